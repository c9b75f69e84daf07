"""Find neighbours among many boxes without comparing every pair."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, Protocol, TypeVar

from classic.geometry import Box

CELL = 128  # px; a few controls to a cell at any usual scale


class Boxed(Protocol):
    @property
    def box(self) -> Box: ...


T = TypeVar("T", bound=Boxed)
Item = TypeVar("Item")


class Grid(Generic[T]):
    """A bucket grid over things that have a `box`. Answers keep the order in which things were added."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items: list[T] = []
        self._boxes: list[Box] = []
        self._cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for item in items:
            self.add(item)

    def add(self, item: T) -> None:
        for cell in _cells(item.box):
            self._cells[cell].append(len(self._items))
        self._items.append(item)
        self._boxes.append(item.box)

    def indices_touching(self, area: Box) -> list[int]:
        left, top, right, bottom = area
        cells, boxes = self._cells, self._boxes
        near = {index for cell in _cells(area) if cell in cells for index in cells[cell]}
        return sorted([i for i in near if (b := boxes[i])[0] < right and b[2] > left and b[1] < bottom and b[3] > top])

    def touching(self, area: Box) -> list[T]:
        return [self._items[index] for index in self.indices_touching(area)]

    def centred_in(self, area: Box) -> list[T]:
        return [item for item in self.touching(area) if area.holds_centre(item.box)]

    def smallest_around(self, box: Box) -> T | None:
        """The smallest thing that is larger than `box` and holds its centre."""
        x, y = (box.left + box.right) // 2, (box.top + box.bottom) // 2
        around = [item for item in self.touching(Box(x, y, x + 1, y + 1)) if item.box.area > box.area]
        return min(around, key=lambda item: item.box.area, default=None)


def _cells(box: Box) -> list[tuple[int, int]]:
    columns = range(box[0] // CELL, box[2] // CELL + 1)
    return [(x, y) for y in range(box[1] // CELL, box[3] // CELL + 1) for x in columns]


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
