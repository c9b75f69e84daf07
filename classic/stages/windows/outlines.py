"""The long straight edges of a picture, their corners, and the rectangles that they close."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box
from classic.core.screen import Pixels

Places = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Lengths are in points, and the picture has about one pixel to each.
EDGE, STEADY = 5, 3  # grey levels across an edge; and along it, on the side that is the window's
BREAK, MIN_LINE, LONG_LINE = 10, 20, 44  # a border is lost for a moment where the wallpaper has its shade
BORDER = 3  # the edges of one border
CORNER = 20  # from the end of a line to the corner: the largest rounding
MIN_SIZE = 140, 70
CLOSED, WEAKEST = 0.88, 0.6  # of the sides on average, and of any one: a menu may hang over it
WHOLE = 0.9
MIN_SEEN = 12  # of each side
STRIDE = 4  # along a line, one pixel of so many is looked at
OVERRUN = 8, 40  # past a corner
CLOSURE_WORTH = 25  # a twenty-fifth of the outline is worth an overrun
ENDS = np.minimum, np.maximum
MAX_LINES = 300  # each way, or more on a large screen; a desktop has a hundred or so


class Corner(NamedTuple):
    x: int
    y: int
    is_right: bool
    is_bottom: bool


class Rectangle(NamedTuple):
    box: Box
    closure: float
    weakest: float
    """The share that is drawn: of its sides on average, and of the worst."""
    overruns: int
    """The times that a side goes on past a corner, as a pane's does."""


def _apart(first: Pixels, second: Pixels) -> Pixels:
    """A title bar may differ from the wallpaper in its hue alone."""
    steps = np.asarray(cv2.absdiff(first, second), np.uint8)
    return steps if steps.ndim == 2 else np.asarray(reduce(cv2.max, cv2.split(steps)), np.uint8)


class _Lines:
    """Level ones; for the upright ones the picture is transposed. `grey` has one column of every `STRIDE`."""

    def __init__(self, grey: Pixels, length: int) -> None:
        along = _apart(grey[:, 1:], grey[:, :-1])
        edges = (_apart(grey[1:, 1:], grey[:-1, 1:]) >= EDGE) & (np.minimum(along[1:], along[:-1]) <= STEADY)
        mask = edges.view(np.uint8)
        for step, span in ((cv2.MORPH_OPEN, 2 * BREAK), (cv2.MORPH_CLOSE, BREAK), (cv2.MORPH_OPEN, MIN_LINE)):
            kernel = np.ones((1, span // STRIDE | 1), np.uint8)
            mask = np.asarray(cv2.morphologyEx(mask, step, kernel, borderValue=0), np.uint8)
        rows = np.flatnonzero(mask.any(1))
        at, ends = np.nonzero(np.diff(mask[rows], axis=1, prepend=np.uint8(0), append=np.uint8(0)))
        spans = np.column_stack((rows[at[::2]] + 1, ends[::2] * STRIDE, ends[1::2] * STRIDE))
        self.spans = spans[np.argsort(spans[:, 1] - spans[:, 2], kind="stable")[: max(MAX_LINES, len(grey) // 3)]]
        """The row, start and end of each."""
        self.places = np.unique([0, len(grey), *self.spans[:, 0]])
        # The column of each place; a stretch may reach past either end, and a negative place counts from the last.
        self._columns = np.r_[np.arange(length + OVERRUN[1] + 1).clip(max=length) // STRIDE, np.zeros(OVERRUN[1], int)]
        self.is_long = np.isin(self.places, self.longer(MIN_SIZE[1])[:, 0])
        self._drawn = np.ones((len(self.places), grey.shape[1]), bool)  # the picture's own sides close a window too
        self._drawn[1:-1, 1:] = cv2.dilate(mask, np.ones((2 * BORDER + 1, 1), np.uint8))[self.places[1:-1] - 1]
        self.cover(())

    def longer(self, length: int) -> Places:
        return np.asarray(self.spans[self.spans[:, 2] - self.spans[:, 1] >= length])

    def cover(self, boxes: Sequence[Box]) -> None:
        hidden = np.zeros_like(self._drawn)
        for box in (box.grown(BORDER + 1) for box in boxes):
            hidden[(self.places >= box.top) & (self.places <= box.bottom), box.scaled(1 / STRIDE).slices[1]] = True
        self._seen, self._hidden = (
            np.pad(STRIDE * marks.cumsum(1), ((0, 0), (1, 0))) for marks in (self._drawn & ~hidden, hidden)
        )

    def _along(self, sums: Places, rows: Places, starts: Places, ends: Places) -> Places:
        return np.asarray(sums[rows, self._columns[ends]] - sums[rows, self._columns[starts]])

    def closure(self, rows: Places, starts: Places, ends: Places) -> NDArray[np.float64]:
        """The share that is drawn, of what shows of each stretch; 0 where too little shows."""
        seen, hidden = (self._along(sums, rows, starts, ends) for sums in (self._seen, self._hidden))
        return np.where(seen >= MIN_SEEN, np.minimum(seen / np.maximum(ends - starts - hidden - CORNER, 1), 1), 0)

    def ends(self, row: Places, starts: Places, ends: Places, wanted: Flags, is_long: Flags) -> Places:
        """Which of these stretches of one line could be a side: it stops there, or a long line crosses."""
        closed = wanted & (self.closure(row, starts, ends) >= WEAKEST)
        if not closed.any():
            return np.flatnonzero(closed)
        overruns = self.overruns(row, starts, ends)
        return np.flatnonzero(closed & (is_long | (overruns == overruns[closed].min(initial=2))))

    def seen(self, place: int, start: int, end: int) -> int:
        row = self.places.searchsorted(place)
        return int(self._seen[row, end // STRIDE] - self._seen[row, start // STRIDE])

    def goes_on(self, place: int, at: int, forwards: bool) -> bool:
        near, far = (self._columns[at + (reach if forwards else -reach)] for reach in OVERRUN)
        seen = self._seen[self.places.searchsorted(place)]
        return bool(abs(seen[far] - seen[near]) >= OVERRUN[1] - OVERRUN[0] - STRIDE)

    def overruns(self, rows: Places, starts: Places, ends: Places) -> Places:
        past = (starts - OVERRUN[1], starts - OVERRUN[0]), (ends + OVERRUN[0], ends + OVERRUN[1])
        before, after = (self._along(self._seen, rows, *span) >= OVERRUN[1] - OVERRUN[0] - STRIDE for span in past)
        return np.asarray((before * 1 + after) * (rows > 0) * (rows < len(self.places) - 1))


class Outlines:
    def __init__(self, grey: Pixels) -> None:
        self.bounds = Box(0, 0, grey.shape[1], grey.shape[0])
        self.level = _Lines(np.ascontiguousarray(grey[:, ::STRIDE]), grey.shape[1])
        self.upright = _Lines(np.asarray(cv2.transpose(grey[::STRIDE]), np.uint8), grey.shape[0])

    def cover(self, boxes: Sequence[Box]) -> None:
        self.level.cover(boxes)
        self.upright.cover([box.transposed() for box in boxes])

    def lines(self) -> Iterator[Box]:
        yield from (Box(start, y, end, y + 1) for y, start, end in self.level.longer(2 * LONG_LINE).tolist())
        yield from (Box(x, start, x + 1, end) for x, start, end in self.upright.longer(2 * LONG_LINE).tolist())

    def corners(self) -> list[Corner]:
        """Where a level and an upright line both end, or one runs off the picture. Of a border's edges, the outer."""
        width, height = self.bounds.right, self.bounds.bottom
        level, upright = self.level.longer(MIN_SIZE[0] // 2), self.upright.longer(LONG_LINE)
        found = []
        for is_right, is_bottom in ((False, False), (True, False), (False, True), (True, True)):
            across, down = level[:, 1 + is_right, None], upright[None, :, 1 + is_bottom]
            meets = (abs(across - upright[None, :, 0]) <= CORNER) & (abs(down - level[:, 0, None]) <= CORNER)
            rows, columns = np.nonzero(meets)
            spots = {*zip(upright[columns, 0].tolist(), level[rows, 0].tolist(), strict=True)}
            spots |= {
                (width * is_right, y) for y in level[abs(across[:, 0] - width * is_right) <= 2 * STRIDE, 0].tolist()
            }
            spots |= {
                (x, height * is_bottom) for x in upright[abs(down[0] - height * is_bottom) <= 2 * STRIDE, 0].tolist()
            }
            spots |= {(width * is_right, height * is_bottom)}
            kept: list[tuple[int, int]] = []
            for x, y in sorted(spots, key=lambda s: (s[0] * (1 - 2 * is_right) + s[1] * (1 - 2 * is_bottom), s)):
                if not any(abs(x - u) <= 2 * BORDER and abs(y - v) <= 2 * BORDER for u, v in kept):
                    kept.append((x, y))
            found += [Corner(x, y, is_right, is_bottom) for x, y in kept]
        return found

    def is_free(self, corner: Corner) -> bool:
        """Whether one of its lines, at least, stops there."""
        x, y, is_right, is_bottom = corner
        return not (self.level.goes_on(y, x, is_right) and self.upright.goes_on(x, y, is_bottom))

    def rectangles(self, corner: Corner, closed: float = CLOSED, max_borrowed: int = 2) -> Iterator[Rectangle]:
        """Those that have this corner, the best first. At most `max_borrowed` of its sides are the picture's own."""
        xs, ys = self.upright.places, self.level.places
        x, y = (np.searchsorted(places, [at]) for places, at in ((xs, corner.x), (ys, corner.y)))
        lefts, rights, tops, bottoms = (end(p, at) for p, at in ((xs, corner.x), (ys, corner.y)) for end in ENDS)
        wide = (xs - corner.x) * (1 - 2 * corner.is_right) >= MIN_SIZE[0]
        high = (ys - corner.y) * (1 - 2 * corner.is_bottom) >= MIN_SIZE[1]
        far_x = self.level.ends(y, lefts, rights, wide, self.upright.is_long)
        if not len(far_x):
            return
        far_y = self.upright.ends(x, tops, bottoms, high, self.level.is_long)
        if len(far_y):  # on a large screen, most places are those of lines that lie elsewhere
            far_x = far_x[self.upright.closure(far_x, tops[far_y].min(), bottoms[far_y].max()) > 0]
        if len(far_x):
            far_y = far_y[self.level.closure(far_y, lefts[far_x].min(), rights[far_x].max()) > 0][:, None]
        if not (len(far_x) and len(far_y)):
            return
        lefts, rights, tops, bottoms = lefts[far_x], rights[far_x], tops[far_y], bottoms[far_y]
        stretches = (
            *((self.level, row, lefts, rights) for row in (y, far_y)),
            *((self.upright, column, tops, bottoms) for column in (x, far_x)),
        )
        sides = np.array(np.broadcast_arrays(*(lines.closure(*stretch) for lines, *stretch in stretches)))
        borrowed = (lefts == 0) * 1 + (rights == xs[-1]) + (tops == 0) * 1 + (bottoms == ys[-1])
        shares = sides.mean(0)
        fits = (sides.min(0) >= np.where(borrowed, WHOLE, WEAKEST)) & (shares >= closed) & (borrowed <= max_borrowed)
        if not fits.any():
            return
        overruns = np.asarray(sum(lines.overruns(*stretch) for lines, *stretch in stretches))
        # One that reaches past the window is larger, but less well closed, or closed by the picture's side alone.
        worth = np.log((rights - lefts) * (bottoms - tops)) + CLOSURE_WORTH * shares - overruns - borrowed
        while fits.any():
            row, column = spot = np.unravel_index(np.where(fits, worth, -np.inf).argmax(), worth.shape)
            box = Box(int(lefts[column]), int(tops[row, 0]), int(rights[column]), int(bottoms[row, 0]))
            yield Rectangle(box, float(shares[spot]), float(sides[:, row, column].min()), int(overruns[spot]))
            fits &= (abs(rights - lefts - box.width) > 2 * BORDER) | (abs(bottoms - tops - box.height) > 2 * BORDER)

    def crossings(self, box: Box, covers: Sequence[Box]) -> int:
        """The long lines that run through its sides, where those show. None runs through a window in front."""
        count = 0
        for lines, own, hidden in (
            (self.level, box, covers),
            (self.upright, box.transposed(), [c.transposed() for c in covers]),
        ):
            rows, starts, ends = lines.spans.T
            beside = (rows > own.top + 2 * BORDER) & (rows < own.bottom - 2 * BORDER)
            for x in (own.left, own.right):
                through = rows[beside & (starts < x - CORNER) & (ends > x + CORNER)].tolist()
                count += len(
                    {
                        y // CORNER
                        for y in through
                        if not any(c.grown(BORDER).holds_centre(Box(x, y, x, y)) for c in hidden)
                    }
                )
        return count

    def drawn(self, box: Box, within: Box) -> float:
        """The share that is drawn of those parts of its sides that lie in `within`."""
        seen = whole = 0
        for lines, own, other in ((self.level, box, within), (self.upright, box.transposed(), within.transposed())):
            start, end = max(own.left, other.left), min(own.right, other.right)
            for place in (
                place for place in (own.top, own.bottom) if other.top + BORDER < place < other.bottom - BORDER
            ):
                seen, whole = seen + lines.seen(place, start, end), whole + end - start
        return seen / max(whole, 1)
