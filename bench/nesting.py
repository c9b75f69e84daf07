"""The interval tree, compiled and not, beside brute force in NumPy: `python -m bench.nesting`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np

from classic.core.geometry import areas
from classic.stages.tree.intervals import find_parents

SIZES = (300, 3_000, 10_000, 30_000, 100_000)
LEAVES_PER_GROUP = 4


def layout(count: int) -> tuple[np.ndarray, int]:
    """A square grid of groups, with a row of leaves in each."""
    groups = count // (LEAVES_PER_GROUP + 1)
    row, column = np.divmod(np.arange(groups), int(groups**0.5))
    corners = np.stack([column * 100, row * 30] * 2, 1)
    leaves = [corners + np.array([2 + 24 * index, 2, 22 + 24 * index, 22]) for index in range(LEAVES_PER_GROUP)]
    return np.concatenate([corners + np.array([0, 0, 98, 28]), *leaves]), groups


def brute_force(boxes: np.ndarray, count: int) -> list[int]:
    left, top, right, bottom = boxes[:count].T.copy()
    sizes, parents = areas(boxes[:count]), []
    for index, (x1, y1, x2, y2) in enumerate(boxes.tolist()):
        around = [c for c in np.flatnonzero((left <= x1) & (top <= y1) & (right >= x2) & (bottom >= y2)) if c != index]
        parents.append(min(around, key=sizes.__getitem__, default=-1))
    return parents


def timed(work: Callable[[], object]) -> tuple[float, list[int]]:
    started = perf_counter()
    result = work()
    return perf_counter() - started, np.asarray(result).tolist()


def main() -> None:
    compiling, _ = timed(partial(find_parents, *layout(10), compiled=True))
    print(f"importing Numba and compiling, once in a process: {compiling:.2f} s")
    print("| boxes | brute force | uncompiled | compiled |\n|---|---|---|---|")
    for size in SIZES:
        ways = brute_force, partial(find_parents, compiled=False), partial(find_parents, compiled=True)
        seconds, answers = zip(*(timed(partial(way, *layout(size))) for way in ways), strict=True)
        assert answers[0] == answers[1] == answers[2]
        print(f"| {size:,} | {' | '.join(f'{s:.3f} s' for s in seconds)} |")


if __name__ == "__main__":
    main()
