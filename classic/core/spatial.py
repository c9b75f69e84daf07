"""Find neighbours among many boxes without comparing every pair."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Generic, Protocol, TypeVar

from classic.core.geometry import Box

CELL_WIDTH, CELL_HEIGHT = 384, 48  # px; a few controls on a line or two, at any usual scale
HIT_AREA_SLACK = 0.2  # of its shorter side, which a box gives up on each edge: hit areas overlap a little
FEW, THINGS_A_CELL = 40, 16  # looking at every thing is faster among so few, or than in a cell for each so many
SPANS_KEPT = 4096  # boxes differ, but cover the same few runs of cells again and again


class Boxed(Protocol):
    @property
    def box(self) -> Box: ...


T = TypeVar("T", bound=Boxed)
Item = TypeVar("Item")
Entry = tuple[int, int, int, int, int]  # corners and index


@lru_cache(SPANS_KEPT)
def _cells_under(left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
    return list(product(range(left, right + 1), range(top, bottom + 1)))


class Grid(Generic[T]):
    """Things that have a `box`, kept in low, wide cells. Answers keep the order in which things were added."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items: list[T] = list(items)
        self._entries: list[Entry] = []
        self._cells: defaultdict[tuple[int, int], list[Entry]] = defaultdict(list)
        self._in_cells = 0  # many grids are small or never asked, so things enter their cells only when needed

    def add(self, item: T) -> None:
        self._items.append(item)

    def _near(self, left: int, top: int, right: int, bottom: int) -> list[Entry]:
        """All that may touch the area; a thing that spans cells may come twice."""
        entries, count = self._entries, len(self._items)
        if len(entries) < count:
            entries += [(*item.box, index) for index, item in enumerate(self._items[len(entries) :], len(entries))]
        if count <= FEW:
            return entries
        spanned = _cells_under(left // CELL_WIDTH, top // CELL_HEIGHT, right // CELL_WIDTH, bottom // CELL_HEIGHT)
        if len(spanned) * THINGS_A_CELL > count:
            return entries
        cells = self._cells
        for entry in entries[self._in_cells :]:
            x1, y1, x2, y2, _ = entry
            for cell in _cells_under(x1 // CELL_WIDTH, y1 // CELL_HEIGHT, x2 // CELL_WIDTH, y2 // CELL_HEIGHT):
                cells[cell].append(entry)
        self._in_cells = count
        return [entry for cell in spanned if cell in cells for entry in cells[cell]]

    def indices_touching(self, area: Box) -> list[int]:
        left, top, right, bottom = area
        near = self._near(left, top, right, bottom)
        found = [index for x1, y1, x2, y2, index in near if y1 < bottom and y2 > top and x1 < right and x2 > left]
        return found if near is self._entries or len(found) < 2 else sorted(set(found))

    def touching(self, area: Box) -> list[T]:
        items = self._items
        return [items[index] for index in self.indices_touching(area)]

    def centred_in(self, area: Box) -> list[T]:
        return [item for item in self.touching(area) if area.holds_centre(item.box)]

    def encloses(self, box: Box) -> bool:
        """Whether any one thing holds all of `box`, give or take a pixel."""
        left, top, right, bottom = box
        x, y = (left + right) // 2, (top + bottom) // 2
        return any(
            y1 <= top + 1 and y2 >= bottom - 1 and x1 <= left + 1 and x2 >= right - 1
            for x1, y1, x2, y2, _ in self._near(x, y, x, y)
        )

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


def is_near(ordered: Sequence[float], value: float, slack: float) -> bool:
    return bisect_right(ordered, value + slack) > bisect_left(ordered, value - slack)


def hull_of(items: Iterable[Boxed]) -> Box:
    return Box.around([item.box for item in items])


def chains(items: Sequence[T], follower: Callable[[T], T | None]) -> list[list[T]]:
    """Each thing and those that follow it. Where two have one follower, the later of `items` keeps it."""
    leaders = {id(after): item for item in items if (after := follower(item)) is not None}
    followers = {id(leaders[id(item)]): item for item in items if id(item) in leaders}
    found = [[item] for item in items if id(item) not in leaders]
    for chain in found:
        while id(chain[-1]) in followers:
            chain.append(followers[id(chain[-1])])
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
    grid = Grid(items)

    def links() -> Iterator[tuple[int, int]]:
        for index, item in enumerate(items):
            for other in grid.indices_touching(reach(item)):
                if other != index and joins(item, items[other]):
                    yield index, other

    return connected(items, links())
