"""A glyph as numbers that ignore its size, colour and polarity. The index's builder shares every line of this."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from classic.core.screen import Pixels

SIDE, MARGIN = 32, 3  # px of the square that a glyph is fitted into
CELLS, CELL_BLUR = 8, 0.5  # along each side; a stroke may fall either side of a cell's edge
STRETCH = 0.35  # how far towards square a narrow glyph is drawn out: a tall chevron is still a chevron
MAX_SIDE = 64  # px; larger crops are shrunk first, which bounds the work
MIN_SIDE = 5  # px; anything smaller is a speck
MIN_CONTRAST = 14  # grey levels; a disabled icon has about 30
FULL_INK = 0.75  # of the strongest; the paler colour of a two-tone icon is ink too
INKED = 100  # of 255

MIN_FRAME_SIDE = 11  # px
FRAME_ASPECT = 1.2  # at most: a ring or a square, not a battery or a card
FRAME_FILL = 0.72  # of its box: a circle fills 0.785
FRAME_SOLIDITY = 0.95  # a gear's teeth make it less
FRAME_DEPTHS = (0.12, 0.19)  # of the side: where to look for a clear band between frame and sign
FLAT_FOOT = 0.7  # of its width
BAND_CLEAR = 0.9  # the share of that band with no ink
LENS_SIGN, SIGN_SPAN = 0.4, 0.7  # of the radius: how far out to look; and the share of that which a stroke crosses


class Glyph(NamedTuple):
    whole: Pixels
    """Its ink, cropped tight."""
    inner: Pixels | None
    """The sign inside, where the glyph is a ring, a disc or a square with a sign in it."""

    @property
    def is_boxy(self) -> bool:
        """Its foot is flat, as a calendar's or a camera's is and a ring's is not."""
        return bool(np.mean(self.whole[-1 - len(self.whole) // 16 :].max(0) > INKED) > FLAT_FOOT)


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
    colour = np.sort(background, axis=0, kind="stable")[len(background) // 2].tolist()
    red, green, blue = cv2.split(cv2.absdiff(crop, np.array([*colour, 0], np.float64)))
    distance = cv2.max(cv2.max(red, green), blue)
    if within is not None:
        distance = cv2.bitwise_and(distance, within)
    strongest = cv2.minMaxLoc(distance)[1]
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
        if sign is not None and np.count_nonzero(sign[band] < INKED) >= BAND_CLEAR * np.count_nonzero(band):
            return _tight(sign, MIN_SIDE - 1)
    return None


def sign_in_lens(ink: Pixels) -> str | None:
    """The "+" or "-" in a magnifying glass, which is too small a part of it for the index to see."""
    outline = cv2.findContours((ink > INKED).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    solid = cv2.fillPoly(np.zeros_like(ink), [cv2.convexHull(max(outline, key=cv2.contourArea))], 255)
    _, radius, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(np.pad(solid, 1), cv2.DIST_L2, 5)[1:-1, 1:-1])
    reach = round(LENS_SIGN * radius)
    middle = ink[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
    # On a filled lens the sign is a gap in the ink.
    ground = float(median(map(int, (middle[0, 0], middle[0, -1], middle[-1, 0], middle[-1, -1]))))
    sign = np.abs(middle - ground) > INKED
    level, upright = sign.mean(1).max() >= SIGN_SPAN, sign.mean(0).max() >= SIGN_SPAN
    return None if not level else "+" if upright else "-"


def features(inks: Sequence[Pixels]) -> NDArray[np.float32]:
    """A row of length 1 for each: in each cell of a grid, how much edge faces each way, and how much ink there is."""
    squares = np.zeros((len(inks), SIDE, SIDE), np.float32)
    for square, ink in zip(squares, inks, strict=True):
        longest = max(ink.shape)
        height, width = (max(1, round((SIDE - 2 * MARGIN) * (side / longest) ** (1 - STRETCH))) for side in ink.shape)
        method = cv2.INTER_AREA if longest > SIDE else cv2.INTER_LINEAR
        top, left = (SIDE - height) // 2, (SIDE - width) // 2
        square[top : top + height, left : left + width] = cv2.resize(ink, (width, height), interpolation=method)
    # One tall image; the margins keep each glyph out of its neighbours' filters.
    smooth = cv2.GaussianBlur(squares.reshape(-1, SIDE), (3, 3), 0)
    across, down = cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1)
    # Each edge is shared between the two nearest directions: one along an axis, one diagonal.
    level, upright = np.abs(across), np.abs(down)
    straight = np.maximum(level - upright, 0), np.maximum(upright - level, 0)
    diagonal, rightward, downward = np.minimum(level, upright) * np.float32(2**0.5), across > 0, down > 0
    planes = [
        *(
            strength * facing
            for strength, sign in zip(straight, (rightward, downward), strict=True)
            for facing in (~sign, sign)
        ),
        *(diagonal * (x & y) for x in (~rightward, rightward) for y in (~downward, downward)),
        smooth,
    ]
    pooled = [cv2.resize(plane, (CELLS, CELLS * len(inks)), interpolation=cv2.INTER_AREA) for plane in planes]
    cells = np.stack(pooled, axis=-1).reshape(len(inks), CELLS, CELLS, -1)
    rows = np.sqrt([cv2.GaussianBlur(grid, (3, 3), CELL_BLUR) for grid in cells]).reshape(len(inks), -1)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), np.float32)
