"""Fit a few nudges to what the judge gets wrong on one app, each to what those before it have left."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from classic.stages.judge.forest import Matrix, matrix_of
from classic.stages.measure.arrays import Column
from classic.stages.taught.lessons import Nudge
from classic.stages.taught.nudges import holds

ROUNDS, BOUNDS = 30, 3  # nudges to one question, and measurements in each, at most
RATE = 0.5  # of the step that would be best alone
STIFFNESS = 2.0  # so that a few rows move a sum only a little
OFFERED = 0.3  # of the bounds, in each round; an app's accidents are then harder to learn by heart
CUTS = np.linspace(0.04, 0.96, 9)  # quantiles of each measurement
MIN_GAIN, MIN_ADD = 0.5, 0.05  # in log likelihood; and in a sum
PATIENCE = 3  # rounds with no gain
NEAR_MARGIN = 0.2  # beyond this, a wrong margin pulls no harder


class Rows(NamedTuple):
    """Of one screen. The last three have a column for each sum."""

    columns: Mapping[str, Column]
    sums: Column
    wanted: Column
    weights: Column


Slopes = Callable[[Column, Column], tuple[Column, Column]]
"""From sums and what is wanted: the likelihood's slope, and its curvature."""


def of_chances(sums: Column, wanted: Column) -> tuple[Column, Column]:
    return wanted - (chances := expit(sums)), chances * (1 - chances)


def of_shares(sums: Column, wanted: Column) -> tuple[Column, Column]:
    return wanted - (shares := softmax(sums, axis=1)), shares * (1 - shares)


def of_margins(sums: Column, wanted: Column) -> tuple[Column, Column]:
    pull = 1 / np.maximum(np.abs(wanted - sums), NEAR_MARGIN)
    return (wanted - sums) * pull, pull


def fitted(screens: Sequence[Rows], slopes: Slopes, sum_names: Sequence[str]) -> Iterator[Nudge]:
    names = sorted({name for rows in screens for name in rows.columns})
    matrix = np.hstack([matrix_of(rows.columns, names, len(rows.sums)) for rows in screens])
    sums, wanted, weights = map(np.vstack, zip(*(rows[1:] for rows in screens), strict=True))
    bounds, lines = _bounds(matrix), {name: line for line, name in enumerate(names)}
    is_over = np.array([matrix[line] > np.float32(limit) for line, limit in bounds], bool).reshape(-1, len(sums))
    random, misses = np.random.default_rng(0), 0
    for _ in range(ROUNDS):
        slope, curve = (weights * part for part in slopes(sums, wanted))
        offered = np.flatnonzero(random.random(len(bounds)) < OFFERED)
        over, at_most = dict[str, float](), dict[str, float]()
        for index, side in _narrowed(is_over[offered], np.hstack([slope, curve]).astype(np.float32)):
            line, limit = bounds[offered[index]]
            (over if side else at_most)[names[line]] = limit
        within = holds(Nudge({}, over, at_most), matrix, lines)
        pull, stiffness = slope[within].sum(0), curve[within].sum(0) + STIFFNESS
        steps = np.round(RATE * pull / stiffness, 2)
        steps *= (np.abs(steps) >= MIN_ADD) & (pull**2 / stiffness >= MIN_GAIN)
        if steps.any():
            sums[within] += steps
            yield Nudge({name: by for name, by in zip(sum_names, steps.tolist(), strict=True) if by}, over, at_most)
        elif (misses := misses + 1) == PATIENCE:
            return


def _bounds(matrix: Matrix) -> list[tuple[int, float]]:
    """Each lies between two values that were seen, so that none of them stands on it."""
    found = []
    for line, values in enumerate(np.sort(matrix, axis=1)):
        lower = np.unique(values[np.append(CUTS * len(values), 0).astype(int)])
        upper = values[np.searchsorted(values, lower, "right").clip(max=len(values) - 1)]
        found += [(line, float(f"{middle:.3g}")) for middle in ((lower + upper) / 2)[upper > lower].tolist()]
    return list(dict.fromkeys(found))


def _narrowed(is_over: Column, pulls: Column) -> Iterator[tuple[int, bool]]:
    """The bounds, and the side of each, that close in on the rows where one step gains most."""

    def gains(totals: Column) -> Column:
        slope, curve = np.split(totals, 2, axis=-1)
        return np.asarray((slope**2 / (curve + STIFFNESS)).sum(-1))

    for _ in range(BOUNDS if len(is_over) else 0):
        whole, over = pulls.sum(0), is_over.astype(np.float32) @ pulls
        both = gains(np.stack([whole - over, over]))
        side, index = np.unravel_index(both.argmax(), both.shape)
        if both[side, index] < gains(whole) + MIN_GAIN:
            return
        yield int(index), bool(side)
        kept = is_over[index] == side
        is_over, pulls = is_over[:, kept], pulls[kept]
