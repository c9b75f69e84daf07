"""A profile's correction to the judge: where some named measurements lie within bounds, a little is added to a sum."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from classic.stages.judge import Judge, Question
from classic.stages.judge.forest import Forest, Matrix
from classic.stages.judge.roles import CONTROLS, SORTS
from classic.stages.measure.arrays import Column
from classic.stages.taught.lessons import Nudge

SORT, ROLE, AREA, GROUP = "sort again", "role again", "area", "group"
SUMS: dict[str, tuple[str, ...]] = {
    SORT: SORTS,
    ROLE: tuple(map(str, CONTROLS)),
    AREA: ("left", "top", "right", "bottom"),
    GROUP: ("group",),
}
"""The sums of each question that can be nudged, by the names that a profile gives them."""


def nudged(judge: Judge, nudges: Sequence[Nudge]) -> Judge:
    questions = dict(judge.questions)
    for name, sums in SUMS.items():
        if own := [nudge for nudge in nudges if not nudge.add.keys().isdisjoint(sums)]:
            asked = (measurement for nudge in own for measurement in (*nudge.over, *nudge.at_most))
            names = list(dict.fromkeys((*questions[name].names, *asked)))
            lines = {measurement: line for line, measurement in enumerate(names)}
            questions[name] = Question(names, cast(Forest, _Nudged(questions[name].forest, own, sums, lines)))
    return replace(judge, questions=questions)


def holds(nudge: Nudge, matrix: Matrix, lines: Mapping[str, int]) -> NDArray[np.bool_]:
    found = np.ones(matrix.shape[1], bool)
    for name, limit in nudge.over.items():
        found &= matrix[lines[name]] > np.float32(limit)
    for name, limit in nudge.at_most.items():
        found &= matrix[lines[name]] <= np.float32(limit)
    return found


@dataclass(frozen=True)
class _Nudged:
    """It answers as a forest does, so explanations take the nudges in."""

    forest: Forest
    nudges: Sequence[Nudge]
    sums: Sequence[str]
    lines: Mapping[str, int]

    def __call__(self, matrix: Matrix) -> Column:
        found = self.forest(matrix)
        for nudge in self.nudges:
            found[holds(nudge, matrix, self.lines)] += [nudge.add.get(name, 0) for name in self.sums]
        return found

    def shares(self, matrix: Matrix, output: int = 0) -> tuple[float, Column]:
        base, found = self.forest.shares(matrix, output)
        for nudge in self.nudges:
            by, lines = nudge.add.get(self.sums[output], 0), [self.lines[n] for n in {**nudge.over, **nudge.at_most}]
            base += 0 if lines else by
            found[np.ix_(holds(nudge, matrix, self.lines), np.array(lines, np.intp))] += by / max(len(lines), 1)
        return base, found
