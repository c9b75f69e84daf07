"""The mouse's arrow, which would break the border and the title of whatever it rests on.

|\\
|  \\      an upright side, one at 45 degrees, and a tail
|_ _\\
   \\
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box, Range
from classic.core.screen import Pixels

DARK, LIGHT, SAME_FILL = 70, 215, 70  # grey levels: an arrow is black or white, in an outline that is not
# In points from the tip of its fill: what is filled, what is its upright outline, and rows that its slant crosses.
FILLED, BESIDE, SLANT = ((0, 2), (0, 8), (4, 7), (0, 5), (2, 5)), ((-1, 3), (-1, 8)), (2, 5, 7)
INSIDE = 2, 7
SPAN = 12  # points that those reach
HEIGHTS, ASPECTS, FILLS = Range(13, 22), Range(0.45, 0.75), Range(0.33, 0.66)  # points; of its box
TAIL = 0.45  # of its width, at most: what its last rows hold, away from its upright side
MAX_TRIES = 30  # large letters and icons have such corners too
OUTLINE = 2  # points, with its blur


def find_pointer(grey: Pixels, scale: float) -> Pixels | None:
    """A mask of it, with its outline."""
    step = max(round(scale), 1)
    points = np.ascontiguousarray(grey[::step, ::step])
    if min(points.shape) <= SPAN:
        return None
    for x, y in (*_tips(points < DARK), *_tips(points > LIGHT)):
        x, y = x * step, y * step
        area = Box(x, y, x, y).grown((HEIGHTS.high + OUTLINE) * scale).clipped(Box(0, 0, *grey.shape[::-1]))
        seed = x + INSIDE[0] * step - area.left, y + INSIDE[1] * step - area.top
        if (shape := _arrow(grey[area.slices], seed, scale)) is not None:
            found = np.zeros_like(grey)
            found[area.slices] = cv2.dilate(shape, np.ones((2 * OUTLINE * step + 1,) * 2, np.uint8))
            return found
    return None


def _tips(filled: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The picture is taken as one long row, in which each spot lies a fixed way after its tip."""
    pitch, row = filled.shape[1], filled.ravel()
    tips = np.ones((len(filled) - SPAN) * pitch, bool)
    for spots, is_wanted in ((FILLED[:3], np.logical_and), (BESIDE, np.greater)):
        for x, y in spots:
            is_wanted(tips, row[y * pitch + x :][: len(tips)], out=tips)
    places = np.flatnonzero(tips)
    for x, y in FILLED[3:]:
        places = places[row[places + y * pitch + x]]
    for y in SLANT:
        places = places[~row[places[:, None] + y * pitch + y + np.arange(4)].all(1)]
    return [(place % pitch, place // pitch) for place in places[places % pitch < pitch - SPAN][:MAX_TRIES].tolist()]


def _arrow(grey: Pixels, seed: tuple[int, int], scale: float) -> Pixels | None:
    alike = (cv2.absdiff(grey, np.full_like(grey, grey[seed[::-1]])) < SAME_FILL).view(np.uint8)
    labels = cv2.connectedComponents(alike, connectivity=4)[1]
    shape = (labels == labels[seed[::-1]]).view(np.uint8)
    box = Box.from_xywh(*cv2.boundingRect(shape))
    if box.height / scale not in HEIGHTS or box.aspect not in ASPECTS:
        return None
    own = shape[box.slices]
    foot = own[-round(2 * scale) :].any(0)
    has_tail = not foot[0] and foot.mean() <= TAIL and own[: len(own) * 2 // 3, 0].mean() > 3 / 4
    return shape if has_tail and own.mean() in FILLS else None


def without_pointer(rgb: Pixels, mask: Pixels) -> Pixels:
    """Each row goes on behind it in the row's usual colour, which mends a level border."""
    healed, box = rgb.copy(), Box.from_xywh(*cv2.boundingRect(mask))
    for y in range(box.top, box.bottom):
        around = slice(max(box.left - box.width, 0), box.right + 2)
        if (seen := rgb[y, around][mask[y, around] == 0]).size:
            healed[y][mask[y] > 0] = np.median(seen, axis=0)
    return healed
