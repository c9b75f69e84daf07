"""Take the frames off a desktop one by one, from the front.

+------ x +
|    +--------- x +     the front frame has four whole sides; once it is known,
|    |            |     the sides that it covers need not show
+----|            |
     +------------+
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, product
from math import log
from typing import NamedTuple

import numpy as np

from classic.core.claims import ramp
from classic.core.geometry import Box
from classic.core.screen import Pixels
from classic.stages.windows.bars import HEIGHTS, Bar, bar_of
from classic.stages.windows.buttons import Buttons, buttons_at
from classic.stages.windows.outlines import BORDER, CORNER, MIN_SIZE, STRIDE, Corner, Outlines, Rectangle

# What each cue adds to the log odds that a rectangle is a frame, from `python -m tools.desktops.fit`.
WEIGHTS = {
    "base": -3.4,
    "closed": 2.3,
    "no weak side": -1.8,
    "sides that run on": -1.7,
    "sides of the picture": -2.0,
    "found from several corners": 0.2,
    "corners": 0.3,
    "lines run through it": -0.5,
    "a bar of one colour": -1.1,
    "like borders": 0.7,
    "a bar just above": -2.2,
    "a better one has its top": -1.5,
    "two better ones lie in it": -2.5,
    "large": 0.7,
    "a title": 0.4,
    "buttons": 1.0,
    "a title and buttons": -0.3,
    "other ink in its bar": -1.4,
    "a cross": 0.8,
    "a cross among buttons, or lights": 0.8,
    "its bar is covered": -1.3,
    "its buttons are covered": 1.1,
    "mostly covered": 0.1,
    "under the top of another": -2.0,
    "beside the rest of another": -0.5,
}
LIKELY = -2  # log odds; a frame that is a little too large or small counts as wrong in the fit, but serves
PER_CORNER = 3  # rectangles; the best closed is not always the frame
SAME_SHADE = 10  # grey levels
MAX_OVERRUNS = 2  # no frame has more
SMALL_FRAME = 200 * 150  # square points
AREA_PER_WINDOW, MIN_WINDOWS = 300_000, 12  # square points; together they bound the work


class Found(NamedTuple):
    box: Box
    odds: float
    cues: dict[str, float]

    @property
    def has_buttons(self) -> bool:
        """As no card on a page has."""
        is_plain_bar = self.cues["a title and buttons"] and self.cues["buttons"] == 1 and self.cues["a ruled bar"]
        return bool(is_plain_bar or self.cues["a cross among buttons, or lights"])

    @property
    def is_bare(self) -> bool:
        """Whether all of its top shows, and has no buttons."""
        has_bar = self.cues["a title"] and self.cues["buttons"] > 1 / 2
        return not (self.has_buttons or has_bar or self.cues["a cross"] or self.cues["its bar is covered"])


class Desk:
    """`grey` and `rgb` have about one pixel to the point."""

    def __init__(self, grey: Pixels, rgb: Pixels) -> None:
        self.outlines, self._grey = Outlines(rgb), grey
        self.corners = [corner for corner in self.outlines.corners() if self.outlines.is_free(corner)]
        self.buttons = cache(lambda corner: buttons_at(grey, rgb, corner))
        self.taken: list[Box] = []
        self._hidden = np.zeros(grey.shape, bool)
        self._bars: dict[Box, Bar | None] = {}
        self._rectangles: dict[Corner, list[Rectangle]] = {}

    def peeled(self) -> list[Found]:
        found: list[Found] = []
        while len(found) < max(MIN_WINDOWS, self._grey.size / AREA_PER_WINDOW):
            likely = sorted(
                (one for one in self.candidates() if one.odds > LIKELY), key=lambda one: (-one.odds, one.box)
            )
            if not likely:
                break
            best = likely[0]
            for other in likely[1:]:
                is_dialog = other.has_buttons or not best.box.contains(other.box)  # and not a pane or a menu of its own
                best = other if is_dialog and self._lies_on(other.box, best.box) else best
            found.append(best)
            self.take(best.box)
        return found

    def take(self, box: Box) -> None:
        self.taken.append(box)
        self._hidden[box.grown(1).slices] = True
        self.outlines.cover(self.taken)
        near = box.grown(CORNER)
        self._bars = {band: bar for band, bar in self._bars.items() if not band.overlap(near)}
        self._rectangles = {c: r for c, r in self._rectangles.items() if not _may_reach(c, near)}

    def candidates(self) -> list[Found]:
        free = [c for c in self.corners if not any(holds(box.grown(2 * BORDER), c) for box in self.taken)]
        for corner in (corner for corner in free if corner not in self._rectangles):
            best = self.outlines.rectangles(corner, max_borrowed=4 if self.taken else 2)
            self._rectangles[corner] = [one for one in islice(best, PER_CORNER) if one.overruns <= MAX_OVERRUNS]
        closed = dict.fromkeys(one for corner in free for one in self._rectangles[corner])
        boxes = [one.box for corner in free for one in self._rectangles[corner][:1]]
        cued = ((one.box, self._cues(one, boxes, closed)) for one in closed)
        return [Found(box, sum(WEIGHTS.get(name, 0) * cue for name, cue in cues.items()), cues) for box, cues in cued]

    def _cues(self, one: Rectangle, others: Sequence[Box], rivals: Iterable[Rectangle]) -> dict[str, float]:
        box, bounds = one.box, self.outlines.bounds
        key = box._replace(bottom=box.top + int(HEIGHTS.high))
        if key not in self._bars:
            self._bars[key] = bar_of(self._grey, key, self._hidden)
        bar = self._bars[key]
        top = self._hidden[min(box.top + int(HEIGHTS.low) // 2, box.bottom - 1), box.left : box.right]
        is_end_hidden = bool(top[-2 * CORNER :].any())
        ends = Corner(box.left, box.top, False, False), Corner(box.right, box.top, True, False)
        buttons = max(
            (self.buttons(end) for end in ends if not self._hidden[box.top, min(end.x, box.right - 1)]),
            default=Buttons.NONE,
        )
        return {
            "base": 1,
            "closed": ramp(one.closure, 0.88, 1),
            "no weak side": ramp(one.weakest, 0.6, 1),
            "sides that run on": min(one.overruns, 3),
            "sides of the picture": sum(own == side for own, side in zip(box, bounds, strict=True)),
            "found from several corners": min(sum(_is_alike(box, other) for other in others), 4),
            "corners": sum(self._has_corner(box, *which) for which in product((False, True), repeat=2)),
            "lines run through it": min(self.outlines.crossings(box, self.taken), 3),
            "a bar of one colour": self._evenness(box),
            "like borders": self._likeness(box),
            "a bar just above": any(_is_client_of(box, other) for other in others),
            "a better one has its top": any(_outdoes(rival, one) for rival in rivals),
            "two better ones lie in it": all(any(_is_end_of(r, one, side) for r in rivals) for side in (0, 2)),
            "large": min(log(box.area / SMALL_FRAME), 2),
            "a title": bool(bar and bar.title),
            "buttons": max(min(len(bar.buttons), 3) / 3 if bar else 0, buttons is Buttons.SEVERAL),
            "a title and buttons": bool(bar and bar.is_plain),
            "a ruled bar": bool(bar and bar.is_ruled),
            "other ink in its bar": min(bar.strays, 3) / 3 if bar else 0,
            "a cross": buttons > Buttons.NONE,
            "a cross among buttons, or lights": buttons is Buttons.SEVERAL,
            "its bar is covered": float(top.mean()),
            "its buttons are covered": is_end_hidden,
            "mostly covered": float(self._hidden[box.slices][::8, ::8].mean()),
            "under the top of another": any(
                _is_part_of(box, other) and 0 < other.top < box.top - HEIGHTS.low for other in others
            ),
            "beside the rest of another": any(
                _is_part_of(box, other) and other.top >= box.top - HEIGHTS.low for other in others
            ),
        }

    def _has_corner(self, box: Box, is_right: bool, is_bottom: bool) -> bool:
        """Or would have, if it showed."""
        x, y = box[2 * is_right], box[1 + 2 * is_bottom]
        spot = Box(x, y, x, y).grown(2 * BORDER)
        is_drawn = any(c[2:] == (is_right, is_bottom) and holds(spot, c) for c in self.corners)
        return is_drawn or bool(self._hidden[spot.slices].any())

    def _evenness(self, box: Box) -> float:
        """The share of its top, just inside the border, that goes on as it began. Two windows' tops differ."""
        strip = Box(box.left + CORNER, box.top + 1, box.right - CORNER, box.top + BORDER)
        shades = self._grey[strip.slices][:, ::STRIDE].astype(int)[:, ~self._hidden[strip.slices][:, ::STRIDE].any(0)]
        if not shades.size:
            return 1
        return float((abs(shades - np.median(shades, axis=1, keepdims=True)) <= SAME_SHADE).mean())

    def _likeness(self, box: Box) -> float:
        """The share of its left and right border that is of their usual shade."""
        rows, columns = slice(box.top + CORNER, box.bottom - CORNER, STRIDE), [box.left, box.right - 1]
        sides = (self._grey[rows, x][~self._hidden[rows, x]].astype(int) for x in columns)
        steady = [abs(side - np.median(side)) <= SAME_SHADE for side in sides if side.size]
        return float(np.concatenate(steady).mean()) if steady else 1

    def _lies_on(self, upper: Box, lower: Box) -> bool:
        """Where two overlap, the sides of the one in front are drawn."""
        if not upper.overlap(lower.grown(-2 * BORDER)) or _is_part_of(upper, lower) or _is_alike(upper, lower):
            return False
        ours, theirs = self.outlines.drawn(upper, lower), self.outlines.drawn(lower, upper)
        return lower.contains(upper) or (not upper.contains(lower) and ours > theirs)


def holds(box: Box, corner: Corner) -> bool:
    return box.left <= corner.x <= box.right and box.top <= corner.y <= box.bottom


def _may_reach(corner: Corner, box: Box) -> bool:
    """Whether a rectangle with this corner could meet `box`."""
    across = box.left < corner.x if corner.is_right else box.right > corner.x
    return across and (box.top < corner.y if corner.is_bottom else box.bottom > corner.y)


def _is_alike(first: Box, second: Box) -> bool:
    return first.grown(2 * BORDER).contains(second) and second.grown(2 * BORDER).contains(first)


def _outdoes(outer: Rectangle, inner: Rectangle) -> bool:
    """One that borrows a side from a pane starts under the same bar, but is smaller and less well closed."""
    shares_top = _is_alike(outer.box._replace(bottom=inner.box.bottom), inner.box)
    return shares_top and outer.closure > inner.closure and outer.box.contains(inner.box)


def _is_end_of(part: Rectangle, whole: Rectangle, side: int) -> bool:
    """Two windows that stand level close a third rectangle, but for the gap between them."""
    own, box = part.box, whole.box
    shares_corner = max(abs(own[side] - box[side]), abs(own.top - box.top)) <= 2 * BORDER
    return shares_corner and own.width < box.width - MIN_SIZE[0] and part.closure > whole.closure


def _is_client_of(inner: Box, outer: Box) -> bool:
    """All of a frame but its title bar."""
    return inner.top - outer.top in HEIGHTS and _is_alike(inner._replace(top=outer.top), outer)


def _is_part_of(inner: Box, outer: Box) -> bool:
    """A pane or a tab's page keeps to a side of its window."""
    gaps = inner.left - outer.left, outer.right - inner.right
    return outer.grown(BORDER).contains(inner) and min(gaps) < 3 * BORDER and not _is_alike(inner, outer)
