"""Each box's smallest container, by an interval tree.

The tree is implicit: the containers are sorted by their top edge, and the middle of any range is
that range's root. Each root keeps the hull of its range, so a search skips every range whose
hull does not hold the box.
"""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.geometry import Box
from classic.core.kernels import Kernel, Table

NO_PARENT = -1


def find_parents(boxes: Sequence[Box], container_count: int) -> list[int]:
    """For each box, the index of the smallest container that holds it, or `NO_PARENT`.

    The first `container_count` boxes are containers. Among equal areas, the earlier box is the outer one.
    """
    parents = [NO_PARENT] * len(boxes)
    if container_count:
        by_rank = sorted(range(len(boxes)), key=lambda index: -boxes[index].area)
        containers = [(*boxes[index], rank) for rank, index in enumerate(by_rank) if index < container_count]
        containers.sort(key=lambda row: (row[1], row[0]))
        for index, rank in zip(by_rank, _search(containers, [boxes[index] for index in by_rank]), strict=True):
            parents[index] = NO_PARENT if rank == NO_PARENT else by_rank[rank]
    return parents


@Kernel
def _search(containers: Table, boxes: Table) -> list[int]:
    """`boxes` are in rank order. A parent is the container of the highest rank below the box's own."""
    count = len(containers)
    hulls = [(own[0], own[1], own[2], own[3]) for own in containers]
    for index in range(count):
        left, top, right, bottom, _ = containers[index]
        low, high, middle = 0, count, count // 2
        while middle != index:
            x1, y1, x2, y2 = hulls[middle]
            hulls[middle] = min(x1, left), min(y1, top), max(x2, right), max(y2, bottom)
            low, high = (low, middle) if index < middle else (middle + 1, high)
            middle = (low + high) // 2
    parents = [NO_PARENT] * len(boxes)
    for rank in range(len(boxes)):
        left, top, right, bottom = boxes[rank]
        ranges = [(0, count)]
        while ranges:
            low, high = ranges.pop()
            while low < high:
                middle = (low + high) // 2
                x1, y1, x2, y2 = hulls[middle]
                if x1 > left or y1 > top or x2 < right or y2 < bottom:
                    break
                x1, y1, x2, y2, own_rank = containers[middle]
                if x1 <= left and y1 <= top and x2 >= right and y2 >= bottom and parents[rank] < own_rank < rank:
                    parents[rank] = own_rank
                ranges.append((middle + 1, high))
                high = middle
    return parents
