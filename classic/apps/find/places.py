"""How well a box fits "left of that one" or "at the top right"."""

from __future__ import annotations

from enum import Enum

from classic.core.geometry import Box

HALF_FIT_DISTANCE = 12  # heights of the anchor's line; a switch may stand a whole row away from its label
OFF_LINE_COST = 10  # a step out of the anchor's column counts as this many steps along it
OFF_COLUMN = 1  # heights of the anchor's line: what is further aside is not above or below it
ADJOINING = 3  # the same: what is further above or below is not near it


class Side(Enum):
    LEFT = "left of"
    RIGHT = "right of"
    ABOVE = "above"
    BELOW = "below"
    BEFORE = "before"
    AFTER = "after"
    NEAR = "near"


_EITHER = {
    Side.BEFORE: ((Side.LEFT, 1.0), (Side.ABOVE, 0.7)),
    Side.AFTER: ((Side.RIGHT, 1.0), (Side.BELOW, 0.7)),
    Side.NEAR: ((Side.RIGHT, 1.0), (Side.LEFT, 0.98), (Side.BELOW, 0.7), (Side.ABOVE, 0.7)),
}


def side_fit(side: Side, box: Box, anchor: Box) -> float:
    """1 for a box right beside the anchor on that side, 0 for one on another side or another line."""
    unit = max(min(anchor.height, anchor.width), 1)
    if side in _EITHER:
        is_near = -box.overlap_y(anchor) <= ADJOINING * unit
        return is_near * max(weight * side_fit(plain, box, anchor) for plain, weight in _EITHER[side])
    if is_upright := side in (Side.ABOVE, Side.BELOW):
        box, anchor = box.transposed(), anchor.transposed()
    beyond = anchor.left - box.centre_x if side in (Side.LEFT, Side.ABOVE) else box.centre_x - anchor.right
    across = max(min(box.height, anchor.height) / 2 - box.overlap_y(anchor), 0)
    is_aside = -box.overlap_y(anchor) > OFF_COLUMN * unit if is_upright else across > 0
    if beyond <= 0 or is_aside or box.contains(anchor):
        return 0.0
    along = max(-box.overlap_x(anchor), 0)
    return 1 / (1 + (along + OFF_LINE_COST * across) / unit / HALF_FIT_DISTANCE)


def area_fit(x: float | None, y: float | None, box: Box, window: Box) -> float:
    """`x` and `y` are shares of the window; None where the command does not say. 0 in the wrong half."""
    at_x = (box.centre_x - window.left) / max(window.width, 1)
    at_y = (box.centre_y - window.top) / max(window.height, 1)
    fit = 1.0
    for wanted, actual in ((x, at_x), (y, at_y)):
        if wanted is not None:
            nearness = 1 - abs(wanted - actual) / max(wanted, 1 - wanted)
            fit *= nearness if nearness >= 1 / 2 else 0
    return fit
