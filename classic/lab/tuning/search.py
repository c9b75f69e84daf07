"""Look for parameter values that help, and keep only the changes that the screens give good evidence for."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

import optuna

from classic.core.params import SPECS, Params
from classic.lab.tuning.journal import Journal
from classic.lab.tuning.rehearsal import Rehearsal, mean_of
from classic.lab.tuning.space import Changes, Space, blocks, grid_points

LOSS_WEIGHT = 2  # a point lost on one screen counts for this many gained on another
CHANGE_COST = 0.25  # points that each changed parameter must earn
DISTANCE_COST = 0.5  # and more, for a move across its whole range
PROBE_SHARE = 2 / 3  # of a study's trials at most, before its model takes over
PROBE_STRIDES = (0.2, -0.2, 0.45, -0.45)  # shares of a range


class Jury:
    """Some screens, and what they make of a change to the starting values."""

    def __init__(self, screens: Sequence[Rehearsal], start: Params, objective: Sequence[str], journal: Journal) -> None:
        self.screens, self.start = screens, start
        self._objective, self._journal = objective, journal

    def figures(self, changes: Changes) -> dict[str, float]:
        """The mean of each of the objective's figures."""
        each = [self._journal.figures(screen, replace(self.start, **changes)) for screen in self.screens]
        known = {name: [figures[name] for figures in each if name in figures] for name in self._objective}
        return {name: fmean(values) for name, values in known.items() if values}

    def gains(self, changes: Changes) -> list[float]:
        """In the objective, for each screen."""
        return [after - before for after, before in zip(self._scores(changes), self._scores({}), strict=True)]

    def merit(self, changes: Changes) -> float:
        """The mean gain, less what makes it unlikely to hold on other screens."""
        moves = (abs(v - getattr(self.start, n)) / (SPECS[n].high - SPECS[n].low) for n, v in changes.items())
        cost = sum(CHANGE_COST + DISTANCE_COST * move for move in moves if move)
        return fmean(min(gain, LOSS_WEIGHT * gain) for gain in self.gains(changes)) - cost

    def _scores(self, changes: Changes) -> list[float]:
        each = (self._journal.figures(screen, replace(self.start, **changes)) for screen in self.screens)
        return [mean_of(figures, self._objective) for figures in each]


def search_grid(jury: Jury, space: Space, trials: int, seed: int, tried: Callable[[], object]) -> Changes:
    points = grid_points(space, trials, seed)
    for point in points:
        jury.merit(point)
        tried()
    return _best_pruned(jury, {}, points)


def search_bayes(jury: Jury, space: Space, trials: int, seed: int, tried: Callable[[], object]) -> Changes:
    """One study for each block of parameters, the others held at their best so far.

    A model of a few parameters learns from few trials, and every trial reuses the stages before its block.
    """
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    best: Changes = {}
    remaining = blocks(space)
    while remaining and trials:
        share = -(-trials // len(remaining))
        block = {name: space[name] for name in remaining.pop(0)}
        best = _best_pruned(jury, best, _study(jury, best, block, share, seed, tried))
        trials -= share
    return best


def _study(
    jury: Jury, held: Changes, block: Space, trials: int, seed: int, tried: Callable[[], object]
) -> list[Changes]:
    # The last two are named because their defaults differ between Optuna 4 and 5.
    sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=1, multivariate=False, constant_liar=False)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    rungs = {name: optuna.distributions.IntDistribution(0, len(values) - 1) for name, values in block.items()}
    here = {name: values.index(getattr(jury.start, name)) for name, values in block.items()}
    study.add_trial(optuna.trial.create_trial(params=here, distributions={**rungs}, value=jury.merit(held)))
    # Random points would move every parameter at once, and one bad value would hide the good ones.
    for name, rung in _probes(block, here)[: math.ceil(PROBE_SHARE * trials)]:
        study.enqueue_trial(here | {name: rung})
    points = []
    for _ in range(trials):
        trial = study.ask({**rungs})
        points.append(held | {name: block[name][rung] for name, rung in trial.params.items()})
        study.tell(trial, jury.merit(points[-1]))
        tried()
    return points


def _probes(block: Space, here: dict[str, int]) -> list[tuple[str, int]]:
    """One parameter moved at a time, the short moves first."""
    moves = (
        (name, min(max(here[name] + round(stride * len(values)), 0), len(values) - 1))
        for stride in PROBE_STRIDES
        for name, values in block.items()
    )
    return [(name, rung) for name, rung in dict.fromkeys(moves) if rung != here[name]]


def _best_pruned(jury: Jury, held: Changes, points: Sequence[Changes]) -> Changes:
    best = max(points, key=jury.merit)
    changes = {name: value for name, value in best.items() if value != getattr(jury.start, name)}
    for name in [name for name in reversed(changes) if name not in held]:
        changes = max(without(changes, name), changes, key=jury.merit)
    return max(held, changes, key=jury.merit)


def without(changes: Changes, name: str) -> Changes:
    return {other: value for other, value in changes.items() if other != name}
