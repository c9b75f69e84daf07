"""Questions about many boxes at once. An index of -1 means that there is none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]
Corners = NDArray[np.float64]
Indices = NDArray[np.intp]
Columns = Iterator[tuple[str, Column | float]]
"""Measurements under their names; one number holds for every row."""

MISSING = -999.0  # lower than any measurement
BLOCK = 512  # boxes that are compared at once, so that time and memory grow with the screen and not with its square
SIDES = "on its left", "above it", "on its right", "below it"


def as_columns(count: int, measured: Iterable[tuple[str, Column | float]]) -> dict[str, Column]:
    columns = {}
    for name, values in measured:
        columns[name] = np.empty(count, np.float32)
        columns[name][:] = values
    return columns


def touching(areas: Corners, boxes: Corners) -> tuple[Indices, Indices]:
    """The index of each area with that of each box that it overlaps."""
    order, found = np.argsort(areas[:, 1], kind="stable"), [np.zeros((2, 0), np.intp)]
    for start in range(0, len(areas), BLOCK):
        block = order[start : start + BLOCK]
        left, top, right, bottom = areas[block].T[..., None].astype(np.float32)
        near = np.flatnonzero((boxes[:, 1] < bottom.max()) & (boxes[:, 3] > top.min()))
        x1, y1, x2, y2 = np.ascontiguousarray(boxes[near].T, np.float32)
        rows, columns = np.divmod(np.flatnonzero((y1 < bottom) & (y2 > top) & (x1 < right) & (x2 > left)), len(near))
        found.append(np.stack([block[rows], near[columns]]))
    first, second = np.concatenate(found, axis=1)
    return first, second


def centres(boxes: Corners) -> Corners:
    """As boxes of no size."""
    return np.tile((boxes[:, :2] + boxes[:, 2:]) / 2, 2)


def shared_area(first: Corners, second: Corners) -> Column:
    """Of each box with the one at its own index."""
    sides = (np.minimum(first[:, 2:], second[:, 2:]) - np.maximum(first[:, :2], second[:, :2])).clip(0)
    return np.asarray(sides[:, 0] * sides[:, 1])


def least(count: int, owners: Indices, others: Indices, cost: Column) -> Indices:
    """For each of `count` owners, the one of its others that costs least."""
    order, best = np.lexsort((others, cost, owners))[::-1], np.full(count, -1, np.intp)
    best[owners[order]] = others[order]  # of several values for one place, the last stays
    return best


def greatest(count: int, owners: Indices, values: Column, default: float = MISSING) -> Column:
    found = np.full(count, default)
    np.maximum.at(found, owners, values)
    return found


def mean_by(count: int, owners: Indices, values: Column) -> Column:
    sizes = np.bincount(owners, minlength=count)
    return np.where(sizes > 0, np.bincount(owners, values, count) / np.maximum(sizes, 1), MISSING)


def of(values: Column, indices: Indices, default: float = MISSING) -> Column:
    """The values at these indices."""
    return np.concatenate([values, np.full((1, *values.shape[1:]), default)])[indices]


def where(indices: Indices, values: Column) -> Column:
    return np.where(indices >= 0, values, MISSING)


def beside(
    boxes: Corners, others: Corners, side: int, reach: float, band: float | None = None
) -> tuple[Indices, Column]:
    """The nearest of `others` on one of `SIDES`, and the gap to it, which is `reach` where there is none.

    With a `band`, it must come that near to the box's middle line.
    """
    axis, sign = side % 2, 1 if side > 1 else -1
    strips, facing = boxes.copy(), (side + 2) % 4
    strips[:, facing], strips[:, side] = boxes[:, side] - sign, boxes[:, side] + sign * reach
    if band is not None:
        middle = (boxes[:, 1 - axis] + boxes[:, 3 - axis]) / 2
        strips[:, 1 - axis], strips[:, 3 - axis] = middle - band, middle + band
    own, other = touching(strips, others)
    gaps = sign * (others[other, facing] - boxes[own, side])
    is_past = (gaps > -reach / 20) & (sign * (centres(others)[other, axis] - boxes[own, side]) > -1)
    nearest = least(len(boxes), own[is_past], other[is_past], gaps[is_past])
    return nearest, np.where(nearest >= 0, sign * (of(others[:, facing], nearest) - boxes[:, side]), reach)
