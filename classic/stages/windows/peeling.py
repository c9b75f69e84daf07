"""Take the frames off a desktop one by one, from the front.

+------ x +
|    +--------- x +     the front frame has four whole sides; once it is known,
|    |            |     the sides that it covers need not show
+----|            |
     +------------+
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from classic.core.geometry import Box
from classic.core.screen import Pixels
from classic.core.spatial import clusters
from classic.stages.judge import load_judge
from classic.stages.measure.arrays import Column
from classic.stages.windows.bars import HEIGHTS, Bar, bar_of
from classic.stages.windows.buttons import Buttons, buttons_at
from classic.stages.windows.outlines import BORDER, CORNER, STRIDE, Corner, Outlines, Rectangle
from classic.stages.windows.rivals import rivalry

MODEL = Path(__file__).with_name("frames.npz")  # from `python -m tools.desktops.fit`
LIKELY = -2  # log odds; a frame that is a little too large or small counts as wrong in the fit, but serves
PER_CORNER = 3  # rectangles; the best closed is not always the frame
FRAME = "frame"
# A bar with lights is as good as a plain one, though it may hold a toolbar and have no foot.
WITH_LIGHTS = {"a title": 1, "a title and buttons": 1, "a ruled bar": 1, "other ink in its bar": 0}
LIGHTS = 2  # log odds that they add, since no recorded desktop is a Mac's
SPARSE, LARGE = 8, 300  # points: between samples; and a size past which it says nothing more
MAX_OVERRUNS = 2  # no frame has more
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
        self._taken_bars: list[Bar] = []
        self._cues: dict[Rectangle, dict[str, float]] = {}
        self._rectangles: dict[Corner, list[Rectangle]] = {}

    def peeled(self) -> list[Found]:
        found: list[Found] = []
        while len(found) < max(MIN_WINDOWS, self._grey.size / AREA_PER_WINDOW):
            boxes, cues = self.candidates()
            odds = load_judge(MODEL).questions[FRAME](cues)[:, 0] + LIGHTS * cues["lights"] if boxes else np.zeros(0)
            likely = [
                Found(boxes[row], float(odds[row]), {name: float(column[row]) for name, column in cues.items()})
                for row in np.argsort(-odds, kind="stable")[: np.count_nonzero(odds > LIKELY)].tolist()
            ]
            if not likely:
                break
            for pile in clusters(likely, lambda one: one.box.grown(CORNER), lambda *_: True):  # each by itself
                best = pile[0]
                for other in pile[1:]:
                    is_dialog = other.has_buttons or not best.box.contains(other.box)  # not a pane or a menu of its own
                    best = other if is_dialog and self._lies_on(other.box, best.box) else best
                found.append(best)
            self.take(*(one.box for one in found[len(self.taken) :]))
        return found

    def take(self, *boxes: Box) -> None:
        for box in boxes:
            self._taken_bars += filter(None, [self._bar(box)])
            self._hidden[box.grown(1).slices] = True
            near = box.grown(CORNER)
            self._bars = {band: bar for band, bar in self._bars.items() if not band.overlap(near)}
            self._cues = {one: cues for one, cues in self._cues.items() if not one.box.overlap(near)}
            self._rectangles = {c: r for c, r in self._rectangles.items() if not _may_reach(c, near)}
        self.taken += boxes
        self.outlines.cover(self.taken)

    def candidates(self) -> tuple[list[Box], dict[str, Column]]:
        """The rectangles that are left, and a column for each thing that is measured on them."""
        free = [c for c in self.corners if not any(holds(box.grown(2 * BORDER), c) for box in self.taken)]
        for corner in (corner for corner in free if corner not in self._rectangles):
            best = self.outlines.rectangles(corner, max_borrowed=4 if self.taken else 2)
            self._rectangles[corner] = [one for one in islice(best, PER_CORNER) if one.overruns <= MAX_OVERRUNS]
        closed = list(dict.fromkeys(one for corner in free for one in self._rectangles[corner]))
        if not closed:
            return [], {}
        self._cues |= {one: self._own_cues(one) for one in closed if one not in self._cues}
        rows = [self._cues[one] | self._likeness_of_bars(one.box) for one in closed]
        cues = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
        boxes, firsts = [one.box for one in closed], {one for corner in free for one in self._rectangles[corner][:1]}
        return boxes, cues | rivalry(boxes, cues, np.array([one in firsts for one in closed]))

    def _bar(self, box: Box) -> Bar | None:
        band = box._replace(bottom=box.top + int(HEIGHTS.high))
        if band not in self._bars:
            self._bars[band] = bar_of(self._grey, band, self._hidden)
        return self._bars[band]

    def _likeness_of_bars(self, box: Box) -> dict[str, float]:
        """The frames of one desktop share a theme."""
        bar, known = self._bar(box), self._taken_bars
        apart = [abs(bar.box.height - other.box.height) for other in known] if bar else []
        return {"frames taken": len(self.taken), "its bar's height from theirs": min(apart, default=-1)}

    def _own_cues(self, one: Rectangle) -> dict[str, float]:
        box, bounds, bar = one.box, self.outlines.bounds, self._bar(one.box)
        top = self._hidden[min(box.top + int(HEIGHTS.low) // 2, box.bottom - 1), box.left : box.right]
        ends = Corner(box.left, box.top, False, False), Corner(box.right, box.top, True, False)
        buttons = max(
            (self.buttons(end) for end in ends if not self._hidden[box.top, min(end.x, box.right - 1)]),
            default=Buttons.NONE,
        )
        has_lights = buttons is Buttons.SEVERAL and self.buttons(ends[0]) is Buttons.SEVERAL
        cues = {
            "closed": one.closure,
            "its weakest side": one.weakest,
            "sides that run on": one.overruns,
            "sides of the picture": sum(own == side for own, side in zip(box, bounds, strict=True)),
            "top corners": sum(self._has_corner(box, is_right, False) for is_right in (False, True)),
            "bottom corners": sum(self._has_corner(box, is_right, True) for is_right in (False, True)),
            "lines run through it": self.outlines.crossings(box, self.taken),
            "height": min(box.height, LARGE),
            "width": min(box.width, LARGE),
            "a title": bool(bar and bar.title),
            "buttons": max(min(len(bar.buttons), 3) / 3 if bar else 0, buttons is Buttons.SEVERAL),
            "a title and buttons": bool(bar and bar.is_plain),
            "a ruled bar": bool(bar and bar.is_ruled),
            "other ink in its bar": bar.strays if bar else -1,
            "a cross": buttons > Buttons.NONE,
            "a cross among buttons, or lights": buttons is Buttons.SEVERAL,
            "its bar is covered": np.count_nonzero(top) / len(top),
            "its buttons are covered": bool(top[-2 * CORNER :].any()),
            "mostly covered": float(self._hidden[box.slices][::SPARSE, ::SPARSE].mean()),
            "the most that a side is covered": max(
                float(side.mean()) for side in _sides(self._hidden, box.grown(-BORDER), STRIDE)
            ),
        }
        return cues | {"lights": has_lights} | (WITH_LIGHTS if has_lights else {})

    def _has_corner(self, box: Box, is_right: bool, is_bottom: bool) -> bool:
        """Or would have, if it showed."""
        x, y = box[2 * is_right], box[1 + 2 * is_bottom]
        spot = Box(x, y, x, y).grown(2 * BORDER)
        is_drawn = any(c[2:] == (is_right, is_bottom) and holds(spot, c) for c in self.corners)
        return is_drawn or bool(self._hidden[spot.slices].any())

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


def _sides(plane: np.ndarray, box: Box, step: int) -> Iterator[np.ndarray]:
    own = plane[box.slices]
    yield from (own[0, ::step], own[-1, ::step], own[::step, 0], own[::step, -1])


def _is_part_of(inner: Box, outer: Box) -> bool:
    """A pane or a tab's page keeps to a side of its window."""
    gaps = inner.left - outer.left, outer.right - inner.right
    return outer.grown(BORDER).contains(inner) and min(gaps) < 3 * BORDER and not _is_alike(inner, outer)
