"""Each box's smallest container, by an interval tree.

The tree is implicit: the containers are sorted by their top edge, and the middle of any range is
that range's root. Each root keeps the hull of its range, so a search skips every range whose
hull does not hold the box.

The kernels are plain loops over arrays. Numba compiles them for large inputs; for the few hundred
boxes of one screen, importing it would cost more than it saves.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Boxes, areas, corner_array

NO_PARENT = -1
COMPILE_FROM = 90_000  # boxes; where compiling starts to pay (bench/nesting.py)
STACK = 64  # deeper than any balanced tree that fits in memory


def _fill_hulls(containers: Any, hulls: Any) -> None:
    count = len(containers)
    for index in range(count):
        box, low, high = containers[index], 0, count
        while True:
            middle = (low + high) // 2
            hull = hulls[middle]
            hull[0], hull[1] = min(hull[0], box[0]), min(hull[1], box[1])
            hull[2], hull[3] = max(hull[2], box[2]), max(hull[3], box[3])
            if middle == index:
                break
            if index < middle:
                high = middle
            else:
                low = middle + 1


def _search(containers: Any, ranks: Any, hulls: Any, boxes: Any, stack: Any, parents: Any) -> None:
    """`boxes` are in rank order. A parent is the container of the highest rank below the box's own."""
    for rank in range(len(boxes)):
        box = boxes[rank]
        left, top, right, bottom = box[0], box[1], box[2], box[3]
        best, depth = NO_PARENT, 2
        stack[0], stack[1] = 0, len(containers)
        while depth:
            depth -= 2
            low, high = stack[depth], stack[depth + 1]
            while low < high:
                middle = (low + high) // 2
                hull = hulls[middle]
                if hull[0] > left or hull[1] > top or hull[2] < right or hull[3] < bottom:
                    break
                own = containers[middle]
                holds = own[0] <= left and own[1] <= top and own[2] >= right and own[3] >= bottom
                if holds and best < ranks[middle] < rank:
                    best = ranks[middle]
                stack[depth], stack[depth + 1] = middle + 1, high
                depth += 2
                high = middle
        parents[rank] = best


@cache
def _compiled(kernel: Callable[..., None]) -> Callable[..., None]:
    import numba

    compiled: Callable[..., None] = numba.njit(nogil=True)(kernel)
    return compiled


def find_parents(boxes: Boxes, container_count: int, compiled: bool | None = None) -> NDArray[np.int64]:
    """For each box, the index of the smallest container that holds it, or `NO_PARENT`.

    The first `container_count` boxes are containers. Among equal areas, the earlier box is the outer one.
    """
    corners = corner_array(boxes).astype(np.int64)
    if compiled is None:
        compiled = len(corners) >= COMPILE_FROM and find_spec("numba") is not None
    by_rank = np.argsort(-areas(corners), kind="stable")
    rank_of = np.argsort(by_rank)
    by_top = np.lexsort((corners[:container_count, 0], corners[:container_count, 1]))
    arrays = corners[by_top], rank_of[by_top], corners[by_top], corners[by_rank]
    scratch = np.zeros(2 * STACK, np.int64), np.zeros(len(corners), np.int64)
    # The interpreter indexes lists several times faster than arrays.
    containers, ranks, hulls, ranked, stack, parents = (a if compiled else a.tolist() for a in (*arrays, *scratch))
    (_compiled(_fill_hulls) if compiled else _fill_hulls)(containers, hulls)
    (_compiled(_search) if compiled else _search)(containers, ranks, hulls, ranked, stack, parents)
    parent_ranks = np.asarray(parents, np.int64)[rank_of]
    return np.where(parent_ranks == NO_PARENT, NO_PARENT, by_rank[parent_ranks])
