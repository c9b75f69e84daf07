"""The buttons at the end of a title bar, which tell a window from a card or a pane."""

from __future__ import annotations

from enum import IntEnum
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.screen import Pixels
from classic.stages.windows.outlines import Corner

# Lengths are in points.
CROSS_ZONE, LIGHTS_ZONE = (36, 34), (96, 40)  # from the corner
CROSSES = (6, 2), (7, 1), (7, 2), (8, 2), (10, 1), (10, 2), (12, 1)  # sides and pens
CROSS_LIKENESS = 0.66  # correlation
LIGHTS, LIGHTS_PITCHES = Range(9, 19), Range(1.2, 2)  # and in diameters
DISC = Range(0.55, 0.78)  # of its box, within the middle of its outline
NEXT_BUTTON = 11, 56  # from the middle of the cross
INK = 22  # grey levels


class Buttons(IntEnum):
    NONE = 0
    CLOSE = 1
    """A card or a page's dialog has one too."""
    SEVERAL = 2


def buttons_at(grey: Pixels, rgb: Pixels, corner: Corner) -> Buttons:
    if corner.is_bottom:
        return Buttons.NONE
    if not corner.is_right:
        zone = rgb[Box.from_xywh(corner.x + 2, corner.y + 2, *LIGHTS_ZONE).slices]
        return Buttons.SEVERAL if zone.shape[:2] == LIGHTS_ZONE[::-1] and _has_lights(zone) else Buttons.NONE
    area = Box(corner.x - CROSS_ZONE[0], corner.y + 1, corner.x, corner.y + CROSS_ZONE[1])
    zone = grey[area.slices]
    if zone.shape != (area.height, area.width) or np.ptp(zone) < INK:
        return Buttons.NONE
    best, x, y = 0.0, 0, 0
    for cross in _crosses():
        likeness = np.abs(cv2.matchTemplate(zone.astype(np.float32), cross, cv2.TM_CCOEFF_NORMED))
        _, peak, _, (left, top) = cv2.minMaxLoc(likeness)
        if peak > best and np.ptp(zone[top : top + len(cross), left : left + len(cross)]) >= INK:
            best, x, y = peak, area.left + left + len(cross) // 2, area.top + top + len(cross) // 2
    if best < CROSS_LIKENESS:
        return Buttons.NONE
    beside = grey[Box(x - NEXT_BUTTON[1], y - 6, x - NEXT_BUTTON[0], y + 7).slices]
    return Buttons.SEVERAL if beside.size and np.ptp(beside, axis=1).max() >= INK else Buttons.CLOSE


@cache
def _crosses() -> list[NDArray[np.float32]]:
    found = []
    for side, pen in CROSSES:
        y, x = np.mgrid[:side, :side]
        off = np.minimum(abs(x - y), abs(x + y - side + 1))
        found.append(np.pad(np.clip(pen * 0.7 + 0.5 - off, 0, 1), 1).astype(np.float32))
    return found


def _has_lights(zone: Pixels) -> bool:
    """Three like discs at an even pitch, as macOS and some Linux themes have on the left."""
    apart = cv2.absdiff(zone, np.ascontiguousarray(np.broadcast_to(zone[:, -2:-1], zone.shape)))
    ink = (cv2.cvtColor(apart, cv2.COLOR_RGB2GRAY) > INK // 2).view(np.uint8)
    blobs = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    outer = ((Box.from_xywh(*cv2.boundingRect(b)), -cv2.contourArea(b, oriented=True)) for b in blobs)
    discs = sorted(
        box for box, area in outer if box.aspect in SQUARISH and box.height in LIGHTS and area / box.area in DISC
    )
    if len(discs) != 3:
        return False
    first, second, third = discs
    is_even = (
        abs(first.centre_x + third.centre_x - 2 * second.centre_x) <= 2 and Box.around(discs).height <= first.height + 2
    )
    return is_even and (second.left - first.left) / first.width in LIGHTS_PITCHES
