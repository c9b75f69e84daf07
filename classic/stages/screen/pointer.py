"""The mouse's arrow, which would break the border and the title of whatever it rests on.

|\\
|  \\      an upright side, one at 45 degrees, and a tail
|_ _\\
   \\
"""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.screen import Pixels

DARK, SAME_FILL = 110, 70  # grey levels
# In points from its tip: what is dark in a black arrow and in a black outline alike, and what lies outside both.
ON_SIDES, OUTSIDE, INSIDE = ((0, 4), (0, 8), (0, 11), (3, 3), (5, 5), (7, 7)), ((-2, 8), (7, 4)), (2, 7)
SPAN = 12  # points that those reach
HEIGHTS, ASPECTS, FILLS = Range(14, 22), Range(0.45, 0.75), Range(0.33, 0.66)  # points; of its box
TAIL = 0.45  # of its width, at most: what its last rows hold, away from its upright side
MAX_TRIES = 60  # large letters and icons have such corners too


def find_pointer(grey: Pixels, scale: float) -> Pixels | None:
    """A mask of it, with its outline."""
    step = max(round(scale), 1)
    dark = np.ascontiguousarray(grey[::step, ::step]) < DARK
    height, width = (side - SPAN for side in dark.shape)
    if min(height, width) <= 0:
        return None
    # As one long row, in which each spot lies a fixed way after its tip.
    pitch, row = dark.shape[1], dark.ravel()
    tips = np.ones(height * pitch, bool)
    for spots, is_wanted in ((ON_SIDES, np.logical_and), (OUTSIDE, np.greater)):
        for x, y in spots:
            is_wanted(tips, row[y * pitch + x + 2 :][: len(tips)], out=tips)
    places = np.flatnonzero(tips)
    for index in places[places % pitch < width][:MAX_TRIES].tolist():
        x, y = (index % pitch + 2) * step, index // pitch * step
        area = Box(x, y, x, y).grown(HEIGHTS.high * scale + 2).clipped(Box(0, 0, *grey.shape[::-1]))
        seed = x + INSIDE[0] * step - area.left, y + INSIDE[1] * step - area.top
        if (shape := _arrow(grey[area.slices], seed, scale)) is not None:
            found = np.zeros_like(grey)
            found[area.slices] = cv2.dilate(shape, np.ones((4 * step + 1,) * 2, np.uint8))
            return found
    return None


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
