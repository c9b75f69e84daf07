"""Find neighbours among many boxes without comparing every pair."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box

ROW_HEIGHT, COLUMN_WIDTH = 32, 128  # px; a control or two on one line, at any usual scale
STRIPS = 64  # each way; a larger screen uses them again
SWEEP = 256  # boxes that are compared at once with all that lie on their rows
SPANS_KEPT = 4096  # boxes differ, but cover the same few runs of strips again and again
HIT_AREA_SLACK = 0.2  # of its shorter side, which a box gives up on each edge: hit areas overlap a little


class Boxed(Protocol):
    @property
    def box(self) -> Box: ...


T = TypeVar("T", bound=Boxed)
Item = TypeVar("Item")


@lru_cache(SPANS_KEPT)
def _strips(first: float, last: float) -> list[int]:
    first, last = sorted((int(first), int(last)))
    return [strip % STRIPS for strip in range(first, min(last + 1, first + STRIPS))]


class Grid(Generic[T]):
    """Things that have a `box`. Answers keep the order in which things were added.

    Each level strip of the screen, and each upright one, is a set of bits: those of the things that lie in it.
    """

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items: list[T] = list(items)
        self._boxes: list[Box] = []
        self._rows, self._columns = [0] * STRIPS, [0] * STRIPS

    def add(self, item: T) -> None:
        self._items.append(item)

    def _enter(self) -> None:
        """Many grids are never asked, so things enter their strips only when needed."""
        boxes, rows, columns = self._boxes, self._rows, self._columns
        for index in range(len(boxes), len(self._items)):
            left, top, right, bottom = box = self._items[index].box
            bit = 1 << index
            for row in _strips(top // ROW_HEIGHT, bottom // ROW_HEIGHT):
                rows[row] |= bit
            for column in _strips(left // COLUMN_WIDTH, right // COLUMN_WIDTH):
                columns[column] |= bit
            boxes.append(box)

    def indices_touching(self, area: Box) -> list[int]:
        boxes = self._boxes
        if len(boxes) < len(self._items):
            self._enter()
        left, top, right, bottom = area
        rows, columns, level, upright = self._rows, self._columns, 0, 0
        for row in _strips(top // ROW_HEIGHT, bottom // ROW_HEIGHT):
            level |= rows[row]
        if not level:
            return []
        for column in _strips(left // COLUMN_WIDTH, right // COLUMN_WIDTH):
            upright |= columns[column]
        near, found = level & upright, []
        while near:
            index = near.bit_length() - 1
            near ^= 1 << index
            x1, y1, x2, y2 = boxes[index]
            if y1 < bottom and y2 > top and x1 < right and x2 > left:
                found.append(index)
        found.reverse()
        return found

    def touching(self, area: Box) -> list[T]:
        items, found = self._items, self.indices_touching(area)
        return [items[index] for index in found] if found else []

    def centred_in(self, area: Box) -> list[T]:
        return [self._items[index] for index in self.indices_touching(area) if area.holds_centre(self._boxes[index])]

    def encloses(self, box: Box) -> bool:
        """Whether any one thing holds all of `box`, give or take a pixel."""
        left, top, right, bottom = box
        x, y = (left + right) // 2, (top + bottom) // 2
        for index in self.indices_touching(Box(x - 2, y - 2, x + 2, y + 2)):
            x1, y1, x2, y2 = self._boxes[index]
            if y1 <= top + 1 and y2 >= bottom - 1 and x1 <= left + 1 and x2 >= right - 1:
                return True
        return False

    def smallest_around(self, box: Box) -> T | None:
        """The smallest thing that is larger than `box` and holds its centre."""
        x, y = (box.left + box.right) // 2, (box.top + box.bottom) // 2
        around = [item for item in self.touching(Box(x, y, x + 1, y + 1)) if item.box.area > box.area]
        return min(around, key=lambda item: item.box.area, default=None)


def lines_of(items: Iterable[T]) -> list[list[T]]:
    """Things that share a level band, top to bottom and left to right. Boxes may overlap by a quarter."""
    lines: list[list[T]] = []
    reach = float("-inf")
    for item in sorted(items, key=lambda item: 3 * item.box.top + item.box.bottom):
        _, top, _, bottom = item.box
        if 3 * top + bottom >= reach:
            lines.append([])
        lines[-1].append(item)
        reach = max(reach, 3 * bottom + top)
    return [sorted(line, key=lambda item: item.box) for line in lines]


def bands(items: Iterable[T], side_by_side: bool = False) -> list[list[T]]:
    """The sets that clear level strips part, from the top down; or upright ones, from the left."""
    axis, spans = 0 if side_by_side else 1, []
    for index, item in enumerate(items):
        box = item.box
        slack = HIT_AREA_SLACK * min(box[2] - box[0], box[3] - box[1])
        spans.append((box[axis] + slack, box[axis + 2] - slack, index, item))
    found: list[list[T]] = []
    reach = float("-inf")
    for start, end, _, item in sorted(spans):
        if start >= reach:
            found.append([])
        found[-1].append(item)
        if end > reach:
            reach = end
    return found


def runs(marked: NDArray[np.bool_], gap: float) -> list[tuple[int, int]]:
    """The start and end of each. Those that no more than `gap` places part are one."""
    places = np.flatnonzero(marked)
    if not len(places):
        return []
    breaks = np.flatnonzero(np.diff(places) > gap)
    return list(zip(places[np.r_[0, breaks + 1]].tolist(), (places[np.r_[breaks, -1]] + 1).tolist(), strict=True))


def is_near(ordered: Sequence[float], value: float, slack: float) -> bool:
    return bisect_right(ordered, value + slack) > bisect_left(ordered, value - slack)


def hull_of(items: Iterable[Boxed]) -> Box:
    return Box.around([item.box for item in items])


def chains(items: Sequence[T], follower: Callable[[T], T | None]) -> list[list[T]]:
    """Each thing and those that follow it. Where two have one follower, the later of `items` keeps it."""
    leaders = {id(after): item for item in items if (after := follower(item)) is not None}
    followers = {id(leaders[id(item)]): item for item in items if id(item) in leaders}
    found = [[item] for item in items if id(item) not in leaders]
    for run in found:
        while id(run[-1]) in followers:
            run.append(followers[id(run[-1])])
    return found


def connected(items: Sequence[Item], links: Iterable[tuple[int, int]]) -> list[list[Item]]:
    """The sets that `links`, pairs of indices, tie together. Each keeps the order of `items`."""
    leader = list(range(len(items)))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    for first, second in links:
        leader[find(first)] = find(second)
    sets: dict[int, list[Item]] = {}
    for index, item in enumerate(items):
        sets.setdefault(find(index), []).append(item)
    return list(sets.values())


def clusters(items: Sequence[T], reach: Callable[[T], Box], joins: Callable[[T, T], bool]) -> list[list[T]]:
    """Chain things together: `joins(a, b)` is asked for each `b` that touches `reach(a)`."""
    if len(items) < 2:
        return [[item] for item in items]
    pairs = _neighbours([reach(item) for item in items], [item.box for item in items])
    return connected(items, [(first, second) for first, second in pairs if joins(items[first], items[second])])


def _neighbours(areas: Sequence[Box], boxes: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """The index of each area with that of each box that it touches, but for the box of its own index."""
    (left, top, right, bottom), (x1, y1, x2, y2) = (
        np.fromiter(chain.from_iterable(own), float).reshape(-1, 4).T for own in (areas, boxes)
    )
    order = np.argsort(top, kind="stable")
    for start in range(0, len(order), SWEEP):
        own = order[start : start + SWEEP, None]
        near = np.flatnonzero((y1 < bottom[own].max()) & (y2 > top[own[0]]))
        touch = (x1[near] < right[own]) & (x2[near] > left[own]) & (y1[near] < bottom[own]) & (y2[near] > top[own])
        rows, columns = np.nonzero(touch & (near != own))
        yield from zip(own[rows, 0].tolist(), near[columns].tolist(), strict=True)
