"""Find a control by its picture, at any scale."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from classic.apps.find import Match
from classic.apps.find.roles import has_role, role_named
from classic.apps.find.searching import scopes_of
from classic.core.errors import InputError, SettingsError
from classic.core.geometry import Box, Range
from classic.core.names import SAME as SAME_WORDS
from classic.core.names import Words, holds, split
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.screen import Pixels, Screen
from classic.engine import Engine, default_engine, pipeline_of
from classic.stages.screen import load_screen
from classic.stages.screen.decode import ImageSource

FACTORS, STEP = Range(0.3, 3.4), 1.07  # from a 3x crop on a 1x screen to the reverse
FINE = np.linspace(1 / STEP, STEP, 9)
COARSE_AREA, MIN_SIDE = 400, 7  # px of the crop, when the whole screen is searched; and at the least
LIKELY, SAME = 0.6, 0.86  # correlation, of the reduced pictures and of the real ones
PEAKS, LOOKED_AT = 6, 48  # at each scale, and in all
MIN_CONTRAST = 12  # grey levels
# Correlation is blind to colour, to fading and to one changed letter, so the pixels are then compared as they are.
OTHER_SHADE, OTHER_HUE = 16, 14  # on average, in levels of RGB; at the worst spot, in CIELAB's a and b
CONTRASTS = Range(0.72, 1.39)  # of the crop's
SPOT = 3  # px; about a stroke and its two edges
IDENTICAL, REDRAWN = 0.06, 0.3  # of the crop's contrast, at the worst spot: the same pixels; another scale's


class _Spot(NamedTuple):
    likeness: float
    box: Box


def find_picture(
    root: Node,
    screen: Screen | None,
    picture: ImageSource,
    *,
    role: str | None = None,
    within: str | None = None,
    engine: Engine | None = None,
) -> list[Match]:
    """The leaves of `root` that look like `picture`, in its colours and with its words; best first."""
    if screen is None:
        raise SettingsError("a picture can only be found on a screenshot, and not in a stored tree")
    crop = load_screen(picture, scale=1)
    if np.ptp(crop.grey) < MIN_CONTRAST:
        raise InputError("the picture to find is one flat colour")
    wanted, matches = None if role is None else role_named(role), list[Match]()
    written = cache(lambda: _words_in(engine or default_engine(), picture))
    for scope in scopes_of(root, within):
        rough = sorted(
            (s for factor in _factors() for s in _rough(screen.grey, scope.box, crop.grey, factor)), reverse=True
        )
        leaves = scope.leaves()
        for likeness, box in sorted((_refined(screen.grey, crop.grey, s.box) for s in rough[:LOOKED_AT]), reverse=True):
            if likeness < SAME or any(match.node.box.holds_centre(box) for match in matches):
                continue
            under = [leaf for leaf in leaves if leaf.box.holds_centre(box) or box.holds_centre(leaf.box)]
            node = max(under, key=lambda leaf: leaf.box.iou(box), default=Node(Role.IMAGE, box, rule="picture"))
            if all(match.node != node for match in matches) and _is_same(
                screen.rgb[box.slices], crop.rgb, under, written
            ):
                matches.append(Match(node, round(likeness, 3)))
    return sorted((match for match in matches if has_role(match.node, wanted)), key=lambda match: -match.score)


def _words_in(engine: Engine, picture: ImageSource) -> Words:
    found = pipeline_of(engine).read(load_screen(picture), engine.params)
    return split(" ".join(leaf.text for leaf in found.root.leaves() if leaf.text))


def _is_same(seen: Pixels, crop: Pixels, under: list[Node], written: Callable[[], Words]) -> bool:
    """Text is drawn anew at another scale, so there it is compared by what it says."""
    size = min(seen.shape[1::-1], crop.shape[1::-1])
    first, second = (
        cv2.blur(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA).astype(np.float32), (SPOT, SPOT))
        for pixels in (seen, crop)
    )
    hues = [cv2.cvtColor(pixels / 255, cv2.COLOR_RGB2Lab)[..., 1:] for pixels in (first, second)]
    other_hue = cv2.blur(hues[0] - hues[1], (2 * SPOT, 2 * SPOT))
    apart = (first - second).mean(2)
    if (
        np.abs((first - second).mean((0, 1))).max() > OTHER_SHADE
        or np.linalg.norm(other_hue, axis=2).max() > OTHER_HUE
        or first.mean(2).std() / second.mean(2).std() not in CONTRASTS
    ):
        return False
    worst = cv2.blur(np.abs(apart - np.median(apart)), (SPOT, SPOT)).max() / np.ptp(crop.mean(2))
    said = split(" ".join(leaf.text for leaf in under if leaf.text))
    if worst > IDENTICAL and said and written():
        return holds(said, written()) == SAME_WORDS
    return bool(worst <= REDRAWN)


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
