"""Hot loops, written once. They run as plain Python until a process has met enough large trees for Numba to pay.

A kernel takes tables of whole numbers and returns a list, so both ways give the same answer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain
from math import inf
from time import perf_counter
from typing import Any, Generic, TypeVar, cast

import numpy as np

Table = Sequence[Sequence[int]]
"""Rows of one length; there is at least one."""
T = TypeVar("T")

LOADING = 1.0  # seconds that Numba takes to start and read the kernels from disk: see bench/kernels.py
LARGE = 2_000  # rows; on fewer, a kernel is under a hundredth of a tree's time, which does not repay Numba's memory

_patience, _least = inf, LARGE  # seconds that the kernels may still spend uncompiled; and the rows that count


def compile_kernels(after: float = LOADING, rows: int = LARGE) -> None:
    """For the whole process, if it has Numba, once tables of so many rows have taken so many seconds uncompiled.

    The command line asks for this, and a library's user is spared Numba's memory.
    """
    global _patience, _least
    _patience, _least = after if find_spec("numba") else inf, rows


class Kernel(Generic[T]):
    def __init__(self, loop: Callable[..., T]) -> None:
        self._loop = loop

    def __call__(self, *tables: Table) -> T:
        global _patience
        if max(map(len, tables)) < _least:
            return self._loop(*tables)
        if _patience > 0:
            started, found = perf_counter(), self._loop(*tables)
            _patience -= perf_counter() - started
            return found
        arrays = (np.fromiter(chain.from_iterable(rows), np.int64).reshape(len(rows), -1) for rows in tables)
        return cast(T, _compiled(self._loop)(*arrays))


@cache
def _compiled(loop: Callable[..., Any]) -> Any:
    import numba

    try:
        return numba.njit(loop, cache=True)
    except RuntimeError:  # neither the install nor the home folder can be written
        return numba.njit(loop)
