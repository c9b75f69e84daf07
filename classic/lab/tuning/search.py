"""Look for parameter values that help, and keep only the changes that the screens give good evidence for."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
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
PROBE_STRIDES = 0.45, 0.2  # shares of a range
SCOUTS, PROMISING = 2, 2.0  # screens that try a probe first; and the points that it must gain on one of them
PATIENCE = 6  # trials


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

    def scouts(self) -> Jury:
        """The screens that have most to gain."""
        worst = sorted(zip(self._scores({}), self.screens, strict=True), key=lambda entry: entry[0])[:SCOUTS]
        return Jury([screen for _, screen in worst], self.start, self._objective, self._journal)

    def gains(self, changes: Changes, over: Changes | None = None) -> list[float]:
        """In the objective, for each screen."""
        return [after - before for after, before in zip(self._scores(changes), self._scores(over or {}), strict=True)]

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
    """One block of parameters after another, so that every trial reuses the stages before its block.

    Each is first moved alone. Only those that gain by it are studied together, so where none does, it ends there.
    """
    best: Changes = {}
    remaining = blocks(space)
    while remaining and trials:
        share = -(-trials // len(remaining))
        block = {name: space[name] for name in remaining.pop(0)}
        points = []
        for point, is_promising in islice(_probes(jury.scouts(), best, block), math.ceil(PROBE_SHARE * share)):
            points += [point] if is_promising else []
            share, trials = share - 1, trials - 1
            tried()
        gaining = [point for point in points if jury.merit(point) > jury.merit(best)]
        moved = {name: values for name, values in block.items() if any(name in point for point in gaining)}
        for point in islice(_study(jury, best, moved, points, seed), share if moved else 0):
            gaining.append(point)
            trials -= 1
            tried()
        best = _best_pruned(jury, best, [best, *gaining])
    return best


def _probes(scouts: Jury, held: Changes, block: Space) -> Iterator[tuple[Changes, bool]]:
    """Each with whether it gains on a scout. Where a long move changes nothing, no shorter one is tried."""
    for (name, values), side in product(block.items(), (1, -1)):
        here = values.index(getattr(scouts.start, name))
        rungs = (min(max(here + side * round(stride * len(values)), 0), len(values) - 1) for stride in PROBE_STRIDES)
        for rung in (rung for rung in dict.fromkeys(rungs) if rung != here):
            gains = scouts.gains(point := held | {name: values[rung]}, held)
            yield point, max(gains) >= PROMISING
            if not any(gains):
                break


def _study(jury: Jury, held: Changes, block: Space, known: Sequence[Changes], seed: int) -> Iterator[Changes]:
    """Until `PATIENCE` trials in a row have found nothing better."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    # The last two are named because their defaults differ between Optuna 4 and 5.
    sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=1, multivariate=False, constant_liar=False)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    rungs = {name: optuna.distributions.IntDistribution(0, len(values) - 1) for name, values in block.items()}
    for point in (point for point in (held, *known) if point.keys() <= held.keys() | block.keys()):
        at = {name: values.index(point.get(name, getattr(jury.start, name))) for name, values in block.items()}
        study.add_trial(optuna.trial.create_trial(params=at, distributions={**rungs}, value=jury.merit(point)))
    idle = 0
    while idle < PATIENCE:
        trial = study.ask({**rungs})
        merit = jury.merit(point := held | {name: block[name][rung] for name, rung in trial.params.items()})
        idle = 0 if merit > study.best_value else idle + 1
        study.tell(trial, merit)
        yield point


def _best_pruned(jury: Jury, held: Changes, points: Sequence[Changes]) -> Changes:
    best = max(points, key=jury.merit)
    changes = {name: value for name, value in best.items() if value != getattr(jury.start, name)}
    for name in [name for name in reversed(changes) if name not in held]:
        changes = max(without(changes, name), changes, key=jury.merit)
    return max(held, changes, key=jury.merit)


def without(changes: Changes, name: str) -> Changes:
    return {other: value for other, value in changes.items() if other != name}
