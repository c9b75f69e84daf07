"""A glyph as numbers that ignore its size, colour and polarity. The index's builder shares every line of this."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from classic.decode import Pixels

SIDE, MARGIN = 32, 3  # px of the square that a glyph is fitted into
CELLS, DIRECTIONS = 8, 8
FEATURES = CELLS * CELLS * (DIRECTIONS + 1)
STRETCH = 0.35  # how far towards square a narrow glyph is drawn out: a tall chevron is still a chevron
MAX_SIDE = 64  # px; larger crops are shrunk first, which bounds the work
MIN_SIDE = 5  # px; anything smaller is a speck
MIN_CONTRAST = 14  # grey levels; a disabled icon has about 30
FULL_INK = 0.75  # of the strongest; the paler colour of a two-tone icon is ink too
INKED = 100  # of 255

MIN_FRAME_SIDE = 11  # px
FRAME_ASPECT = 1.2
FRAME_FILL = 0.72  # of its box: a circle fills 0.785
FRAME_SOLIDITY = 0.95
FRAME_DEPTHS = (0.12, 0.19)  # of the side: where to look for a clear band between frame and sign
BAND_CLEAR = 0.9  # the share of that band with no ink


class Glyph(NamedTuple):
    whole: Pixels
    """Its ink, cropped tight."""
    inner: Pixels | None
    """The sign inside, where the glyph is a ring, a disc or a square with a sign in it."""


def glyph_in(crop: Pixels) -> Glyph | None:
    """`crop` is RGB, with background along most of its rim."""
    if min(crop.shape[:2]) < 3:
        return None
    if (side := max(crop.shape[:2])) > MAX_SIDE:
        size = [max(3, length * MAX_SIDE // side) for length in crop.shape[1::-1]]
        crop = np.asarray(cv2.resize(crop, size, interpolation=cv2.INTER_AREA), np.uint8)
    ink = _ink(crop, np.concatenate((crop[0], crop[-1], crop[:, 0], crop[:, -1])))
    whole = None if ink is None else _tight(ink)
    return None if ink is None or whole is None else Glyph(whole, _inside_frame(crop, ink))


def _ink(crop: Pixels, background: Pixels, within: MatLike | None = None) -> MatLike | None:
    colour = np.sort(background, axis=0)[len(background) // 2]
    red, green, blue = cv2.split(cv2.absdiff(crop, np.array([*colour, 0], np.float64)))
    distance = cv2.max(cv2.max(red, green), blue)
    if within is not None:
        distance = cv2.bitwise_and(distance, within)
    strongest = int(distance.max())
    return cv2.convertScaleAbs(distance, alpha=255 / FULL_INK / strongest) if strongest >= MIN_CONTRAST else None


def _tight(ink: MatLike, min_side: int = MIN_SIDE) -> Pixels | None:
    x, y, width, height = cv2.boundingRect((ink > INKED).view(np.uint8))
    return np.asarray(ink[y : y + height, x : x + width], np.uint8) if max(width, height) >= min_side else None


def _inside_frame(crop: Pixels, ink: MatLike) -> Pixels | None:
    # A button's disc is often much fainter than the sign on it, so the frame is looked for at a low level.
    contours = cv2.findContours((ink > INKED // 2).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    frame = max(contours, key=cv2.contourArea)
    short, long = sorted(cv2.boundingRect(frame)[2:])
    area = cv2.contourArea(frame)
    if short < MIN_FRAME_SIDE or long > FRAME_ASPECT * short or area < FRAME_FILL * (short - 1) * (long - 1):
        return None
    if area < FRAME_SOLIDITY * cv2.contourArea(cv2.convexHull(frame)) - short / 2:
        return None
    filled = cv2.fillPoly(np.zeros((ink.shape[0] + 2, ink.shape[1] + 2), np.uint8), [frame], 255, offset=(1, 1))
    depth = cv2.distanceTransform(filled, cv2.DIST_L2, 3)[1:-1, 1:-1]
    for share in FRAME_DEPTHS:
        inside = depth > share * short + 0.5
        band = inside & (depth <= share * short + 1.5)
        sign = _ink(crop, crop[band], inside.view(np.uint8) * np.uint8(255)) if band.any() else None
        if sign is not None and np.mean(sign[band] < INKED) >= BAND_CLEAR:
            return _tight(sign, MIN_SIDE - 1)
    return None


def features(ink: Pixels) -> NDArray[np.float32]:
    """For each cell of a grid, how much edge faces each way, and how much ink there is. Of length 1."""
    longest = max(ink.shape)
    height, width = (max(1, round((SIDE - 2 * MARGIN) * (side / longest) ** (1 - STRETCH))) for side in ink.shape)
    method = cv2.INTER_AREA if longest > SIDE else cv2.INTER_LINEAR
    square = np.zeros((SIDE, SIDE), np.float32)
    top, left = (SIDE - height) // 2, (SIDE - width) // 2
    square[top : top + height, left : left + width] = cv2.resize(ink, (width, height), interpolation=method)
    smooth = cv2.GaussianBlur(square, (3, 3), 0)
    across, down = cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1)
    # Each edge is shared between the two nearest directions: one along an axis, one diagonal.
    straight, diagonal = np.abs(np.abs(across) - np.abs(down)), np.minimum(np.abs(across), np.abs(down)) * 2**0.5
    level, rightward, downward = np.abs(across) > np.abs(down), across > 0, down > 0
    planes = np.zeros((SIDE * SIDE, DIRECTIONS + 1), np.float32)
    pixels = _pixels()
    planes[pixels, np.where(level, rightward, 2 + downward).ravel()] = straight.ravel()
    planes[pixels, (4 + 2 * rightward + downward).ravel()] = diagonal.ravel()
    planes[:, DIRECTIONS] = smooth.ravel()
    cells = cv2.resize(planes.reshape(SIDE, SIDE, -1), (CELLS, CELLS), interpolation=cv2.INTER_AREA)
    pooled = np.sqrt(cv2.GaussianBlur(cells, (3, 3), 0.5)).ravel()
    return np.asarray(pooled / cv2.norm(pooled), np.float32)


@cache
def _pixels() -> NDArray[np.intp]:
    return np.arange(SIDE * SIDE)
