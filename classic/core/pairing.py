"""Pair the things of two trees one to one. Inference does not import this, since SciPy is slow to load."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from classic.core.geometry import Box, corner_array
from classic.core.node import Node

ONE_MORE_PAIR = 1000  # outweighs any sum of IoUs that could be traded for it

Allowed = NDArray[np.bool_]
Pairs = dict[int, int]


def boxes_of(nodes: Sequence[Node]) -> list[Box]:
    return [node.box for node in nodes]


def pair(allowed: Allowed, closeness: NDArray[np.float64]) -> Pairs:
    """Row to column: as many allowed pairs as can be had, ties going to the closer."""
    rows, columns = linear_sum_assignment(-(allowed * (ONE_MORE_PAIR + closeness)))
    return {row: column for row, column in zip(rows.tolist(), columns.tolist(), strict=True) if allowed[row, column]}


def centres_within(outer: Sequence[Box], inner: Sequence[Box]) -> Allowed:
    """Whether each of `outer` (rows) holds the centre of each of `inner` (columns)."""
    bounds, corners = corner_array(outer)[:, None], corner_array(inner)[None]
    centres = (corners[..., :2] + corners[..., 2:]) / 2
    return np.asarray(((centres >= bounds[..., :2]) & (centres <= bounds[..., 2:])).all(2))
