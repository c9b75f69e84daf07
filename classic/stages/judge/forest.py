"""Boosted trees, run in NumPy. Rows are bits, so one operation takes 64 of them down a branch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from classic.stages.measure.arrays import BLOCK, Column, Indices

STEP = 2**-11  # values are whole numbers of this, so that their sum is the same in any order
Matrix = NDArray[np.float32]
"""A line for each measurement, and a place in it for each row of the table."""


class _Plan(NamedTuple):
    levels: list[tuple[Indices, Indices]]
    """For each depth, its forks and their first children."""
    leaves: NDArray[np.int16]
    """The values of each tree's leaves."""
    planes: list[Indices]
    """For each bit of a leaf's number, the leaves of each tree that have it set."""


@dataclass(frozen=True)
class Forest:
    """Nodes are numbered by depth, the roots first. A fork's second child follows its first."""

    columns: Indices
    limits: NDArray[np.float32]
    """Of each question: whether that column is over that limit, which leads to the second child."""
    questions: NDArray[np.int32]
    """Of each node; -1 for a leaf."""
    values: NDArray[np.int16]
    """Of each node: the mean of the leaves under it."""
    outputs: NDArray[np.uint8]
    """Of each tree, in order: which sum it adds to."""

    @classmethod
    def stored(cls, arrays: Mapping[str, Any], name: str) -> Forest:
        return cls(*(arrays[f"{name}/{part}"] for part in cls.__dataclass_fields__))

    @cached_property
    def _children(self) -> Indices:
        return np.asarray(len(self.outputs) + 2 * (np.cumsum(self.questions >= 0) - 1))

    @cached_property
    def _plan(self) -> _Plan:
        count, levels = len(self.outputs), []
        trees, start, end = np.arange(len(self.questions)), 0, count
        while len(forks := start + np.flatnonzero(self.questions[start:end] >= 0)):
            levels.append((forks, self._children[forks]))
            start, end = end, end + 2 * len(forks)
            trees[start:end] = np.repeat(trees[forks], 2)
        leaves = np.flatnonzero(self.questions < 0)
        leaves = leaves[np.argsort(trees[leaves], kind="stable")]
        numbers = np.arange(len(leaves)) - np.searchsorted(trees[leaves], trees[leaves])
        bits = max(int(numbers.max()).bit_length(), 1)
        table = np.full((count, 2**bits), len(self.questions))  # past the last node is one that no row reaches
        table[trees[leaves], numbers] = leaves
        planes = [np.ascontiguousarray(table[:, np.arange(2**bits) >> bit & 1 > 0].T) for bit in range(bits)]
        return _Plan(levels, np.append(self.values, np.int16(0))[table], planes)

    def __call__(self, matrix: Matrix) -> Column:
        """Each sum, for each row."""
        sums = np.zeros((matrix.shape[1], len(self._sums)))
        for start in range(0, len(sums), BLOCK):
            values = self._leaf_values(matrix[:, start : start + BLOCK])
            for output, (first, last) in enumerate(self._sums):
                sums[start : start + BLOCK, output] = values[first:last].sum(0, dtype=np.int32)
        return sums * STEP

    def _leaf_values(self, matrix: Matrix) -> NDArray[np.int16]:
        (levels, leaves, planes), count = self._plan, matrix.shape[1]
        padded = np.zeros((len(matrix), -(-count // 64) * 64), np.float32)
        padded[:, :count] = matrix
        answers = padded.take(self.columns, axis=0) > self.limits[:, None]
        is_over = np.packbits(answers, axis=1).view(np.uint64)
        reached = np.empty((len(self.questions) + 1, is_over.shape[1]), np.uint64)
        reached[: len(leaves)], reached[-1] = np.iinfo(np.uint64).max, 0
        for forks, children in levels:
            here = reached.take(forks, axis=0)
            over = here & is_over.take(self.questions[forks], axis=0)
            pairs = reached[children[0] : children[-1] + 2]
            pairs[::2], pairs[1::2] = here ^ over, over
        numbers = np.zeros((len(leaves), count), np.uint8)
        for plane in reversed(planes):
            is_set = np.bitwise_or.reduce(reached.take(plane, axis=0), axis=0)
            numbers += numbers + np.unpackbits(is_set.view(np.uint8), axis=1, count=count)
        return leaves.take(numbers + np.arange(0, leaves.size, leaves.shape[1])[:, None])

    @cached_property
    def _sums(self) -> list[tuple[int, int]]:
        """The trees of each."""
        return list(pairwise([*np.flatnonzero(np.diff(self.outputs, prepend=-1)).tolist(), len(self.outputs)]))

    def shares(self, matrix: Matrix, output: int = 0) -> tuple[float, Column]:
        """What a sum starts from, and what each column adds to it in each row on the way down the trees."""
        roots = np.flatnonzero(self.outputs == output)
        found = np.zeros(matrix.shape[::-1])
        rows, nodes = np.repeat(np.arange(len(found)), len(roots)), np.tile(roots, len(found))
        while (is_fork := self.questions[nodes] >= 0).any():
            rows, nodes = rows[is_fork], nodes[is_fork]
            columns, limits = self.columns[self.questions[nodes]], self.limits[self.questions[nodes]]
            children = self._children[nodes] + (matrix[columns, rows] > limits)
            change = self.values[children].astype(float) - self.values[nodes]
            found += np.bincount(rows * len(matrix) + columns, change, found.size).reshape(found.shape)
            nodes = children
        return float(self.values[roots].sum(dtype=np.int32) * STEP), found * STEP


def matrix_of(columns: Mapping[str, Column], names: Sequence[str], count: int) -> Matrix:
    blank = np.zeros(count, np.float32)
    return np.array([columns.get(name, blank) for name in names], np.float32).reshape(len(names), count)
