"""Find a control by its picture, at any scale."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from classic.apps.find import Match, scope_of
from classic.apps.find.roles import has_role, role_named
from classic.core.errors import InputError, SettingsError
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.screen import Pixels, Screen
from classic.stages.screen import load_screen
from classic.stages.screen.decode import ImageSource

FACTORS, STEP = Range(0.3, 3.4), 1.07  # from a 3x crop on a 1x screen to the reverse
FINE = np.linspace(1 / STEP, STEP, 9)
COARSE_AREA, MIN_SIDE = 400, 7  # px of the crop, when the whole screen is searched; and at the least
LIKELY, SAME = 0.6, 0.86  # correlation, of the reduced pictures and of the real ones
PEAKS, LOOKED_AT = 6, 48  # at each scale, and in all
MIN_CONTRAST = 12  # grey levels


class _Spot(NamedTuple):
    likeness: float
    box: Box


def find_picture(
    root: Node, screen: Screen | None, picture: ImageSource, *, role: str | None = None, within: str | None = None
) -> list[Match]:
    """The leaves of `root` that look like `picture`, best first."""
    if screen is None:
        raise SettingsError("a picture can only be found on a screenshot, and not in a stored tree")
    grey, crop = screen.grey, load_screen(picture, scale=1).grey
    if np.ptp(crop) < MIN_CONTRAST:
        raise InputError("the picture to find is one flat colour")
    wanted, scope = None if role is None else role_named(role), scope_of(root, within)
    if not scope:
        return []
    rough = sorted((spot for factor in _factors() for spot in _rough(grey, scope.box, crop, factor)), reverse=True)
    leaves, matches = scope.leaves(), list[Match]()
    for likeness, box in sorted((_refined(grey, crop, spot.box) for spot in rough[:LOOKED_AT]), reverse=True):
        if likeness >= SAME and not any(match.node.box.holds_centre(box) for match in matches):
            under = [leaf for leaf in leaves if leaf.box.holds_centre(box) or box.holds_centre(leaf.box)]
            node = max(under, key=lambda leaf: leaf.box.iou(box), default=Node(Role.IMAGE, box, rule="picture"))
            if all(match.node != node for match in matches):
                matches.append(Match(node, round(likeness, 3)))
    return [match for match in matches if has_role(match.node, wanted)]


def _factors() -> list[float]:
    powers = range(round(np.log(FACTORS.low) / np.log(STEP)), round(np.log(FACTORS.high) / np.log(STEP)) + 1)
    return [STEP**power for power in powers]


def _resized(picture: Pixels, factor: float) -> Pixels:
    size = [max(round(side * factor), 1) for side in picture.shape[::-1]]
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC))


def _likeness(area: Pixels, wanted: Pixels) -> np.ndarray:
    if min(np.subtract(area.shape, wanted.shape)) < 0 or not np.ptp(wanted):
        return np.zeros((1, 1), np.float32)
    return np.nan_to_num(cv2.matchTemplate(area, wanted, cv2.TM_CCOEFF_NORMED))


def _rough(grey: Pixels, area: Box, crop: Pixels, factor: float) -> list[_Spot]:
    height, width = (side * factor for side in crop.shape)
    if min(height, width) < MIN_SIDE:
        return []
    shrink = min(max((COARSE_AREA / (height * width)) ** 0.5, MIN_SIDE / min(height, width)), 1)
    likeness, found = _likeness(_resized(grey[area.slices], shrink), _resized(crop, factor * shrink)), []
    for _ in range(PEAKS):
        _, peak, _, (x, y) = cv2.minMaxLoc(likeness)
        if peak < LIKELY:
            break
        found.append(_Spot(peak, Box.from_xywh(area.left + x / shrink, area.top + y / shrink, width, height)))
        likeness[Box(x, y, x + 1, y + 1).grown(width * shrink / 2, height * shrink / 2).slices] = 0
    return found


def _refined(grey: Pixels, crop: Pixels, box: Box) -> _Spot:
    """A little blur forgives what another scale does to thin strokes."""
    area = box.grown(box.width * (STEP - 1) + MIN_SIDE, box.height * (STEP - 1) + MIN_SIDE)
    area = area.clipped(Box(0, 0, *grey.shape[::-1]))
    around, spots = np.asarray(cv2.GaussianBlur(grey[area.slices], (3, 3), 0), np.uint8), []
    for factor in (FINE * box.width / crop.shape[1]).tolist():
        wanted = np.asarray(cv2.GaussianBlur(_resized(crop, factor), (3, 3), 0), np.uint8)
        _, peak, _, (x, y) = cv2.minMaxLoc(_likeness(around, wanted))
        spots.append(_Spot(peak, Box.from_xywh(area.left + x, area.top + y, *wanted.shape[::-1])))
    return max(spots)
