"""What the network learns from: crops of labelled screens, with changes of zoom, colour and JPEG."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from classic.core.classes import Kind, kind_of
from classic.core.geometry import areas, corner_array
from classic.core.screen import Pixels
from classic.lab.evaluation.matching import Truth
from classic.learned.net_maps import BLANK, CELL, NEAR, USUAL, in_points

SIDE = 320  # points: enough to show a control with its row, its label and its pane
CELLS = SIDE // CELL
BACKGROUND = 0.12  # the weight of a cell with nothing in it
USUAL_AREA, EVENED, HEAVIEST = 500, 0.7, 2  # a large element has many cells, but should not count much more
TEXT_SHARE = 0.6  # of a control's weight


class Labelled(NamedTuple):
    """In points; the largest leaves come first, so that smaller ones are painted over them."""

    rgb: Pixels
    kinds: list[Kind]
    boxes: NDArray[np.float64]
    ignore: NDArray[np.float64]


class Crop(NamedTuple):
    rgb: Pixels
    kinds: NDArray[np.int64]
    weights: NDArray[np.float32]
    distances: NDArray[np.float32]


def labelled(truth: Truth) -> Labelled:
    scale = float(truth.sample.tags.get("scale", 1))
    leaves = sorted(truth.layout.leaves, key=lambda leaf: -leaf.box.area)
    rgb = in_points(np.asarray(Image.open(truth.sample.image_name).convert("RGB")), scale)
    boxes, ignore = corner_array([leaf.box for leaf in leaves]), corner_array(truth.sample.ignore)
    return Labelled(rgb, [kind_of(leaf.role) for leaf in leaves], boxes / scale, ignore / scale)


def crop_of(screen: Labelled, rng: np.random.Generator) -> Crop:
    zoom = float(np.exp(rng.uniform(-0.25, 0.25))) if rng.random() < 0.6 else 1.0
    side, size = SIDE / zoom, np.array(screen.rgb.shape[1::-1])
    anchor = screen.boxes[rng.integers(len(screen.boxes))].reshape(2, 2).mean(0)
    corner = np.rint((anchor - rng.uniform(0.1, 0.9, 2) * side).clip(0, np.maximum(size - side + 2 * CELL, 0)))
    corner -= rng.integers(2 * CELL, size=2)
    move = np.hstack([np.eye(2) * zoom, -corner[:, None] * zoom + (zoom - 1) / 2])
    rgb = _disturbed(cv2.warpAffine(screen.rgb, move, (SIDE, SIDE), borderValue=(BLANK,) * 3), rng)
    boxes, ignore = ((own - np.tile(corner, 2)) * zoom for own in (screen.boxes, screen.ignore))
    kinds, weights = np.zeros((CELLS, CELLS), np.int64), np.full((CELLS, CELLS), BACKGROUND, np.float32)
    owners = np.zeros((CELLS, CELLS), np.int64)
    for left, top, right, bottom in _cells(ignore):
        weights[top:bottom, left:right] = 0
    shares = np.minimum((USUAL_AREA / (areas(boxes) + 1)) ** EVENED, HEAVIEST)
    for index, (left, top, right, bottom) in enumerate(_cells(boxes)):
        if right > left and bottom > top:
            at, kind = np.s_[top:bottom, left:right], screen.kinds[index]
            kinds[at], owners[at], weights[at] = kind, index, shares[index] * (TEXT_SHARE if kind is Kind.TEXT else 1)
    ys, xs = (np.indices(kinds.shape) + 0.5) * CELL
    lefts, tops, rights, bottoms = boxes.T[:, owners]
    distances = np.stack([xs - lefts, ys - tops, rights - xs, bottoms - ys]).astype(np.float32)
    return Crop(rgb, kinds, weights, np.log(distances.clip(0) + NEAR) - np.float32(USUAL))


def _cells(boxes: NDArray[np.float64]) -> list[list[int]]:
    return np.rint(boxes / CELL).clip(0, CELLS).astype(int).tolist()


def _disturbed(rgb: Pixels, rng: np.random.Generator) -> Pixels:
    """Another theme of the same design."""
    if rng.random() < 0.25:
        rgb = np.ascontiguousarray(rgb[..., rng.permutation(3)])
    if rng.random() < 0.25:  # light for dark, with each colour's hue kept
        red, green, blue = cv2.split(rgb)
        change = 255 - np.maximum(np.maximum(red, green), blue).astype(np.int16)
        change -= np.minimum(np.minimum(red, green), blue)
        rgb = cv2.merge([(channel + change).astype(np.uint8) for channel in (red, green, blue)])
    if rng.random() < 0.5:
        black, white, gamma = rng.uniform(0, 30), rng.uniform(225, 255), np.exp(rng.uniform(-0.5, 0.5))
        rgb = cv2.LUT(rgb, (black + (white - black) * np.linspace(0, 1, 256) ** gamma).astype(np.uint8))
    if rng.random() < 0.15:
        rgb = cv2.imdecode(cv2.imencode(".jpg", rgb, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 90))])[1], 1)
    return rgb
