"""The judge: fitted trees that give each row of a table its chances, and the choice of reasons to show for them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from classic.stages.judge.forest import Forest, Matrix, matrix_of
from classic.stages.measure.arrays import MISSING, SIDES, Column

MODEL = Path(__file__).with_name("judge.npz")
SHOWN = 6  # reasons in an explanation
BASE, THE_REST = "base", "the other measurements"
LACKING = "the words, face, mark or neighbours that it lacks"
_SIDE = re.compile("|".join(SIDES))  # the four sides of one measurement are one reason


@dataclass(frozen=True)
class Question:
    """A forest, with the names of the columns that it reads."""

    names: Sequence[str]
    forest: Forest

    def matrix(self, columns: Mapping[str, Column]) -> Matrix:
        return matrix_of(columns, self.names, len(next(iter(columns.values()))))

    def __call__(self, columns: Mapping[str, Column]) -> Column:
        return self.forest(self.matrix(columns))

    def reasons(self, columns: Mapping[str, Column], rows: Sequence[int], output: int = 0) -> list[dict[str, float]]:
        """For each of these rows, what each measurement added to its log odds."""
        matrix = self.matrix(columns)[:, rows]
        (base, shares), lacks = self.forest.shares(matrix, output), matrix.T == MISSING
        return [
            {BASE: base, LACKING: lacking, **dict(zip(self.names, own, strict=True))}
            for own, lacking in zip((shares * ~lacks).tolist(), (shares * lacks).sum(1).tolist(), strict=True)
        ]


@dataclass(frozen=True)
class Judge:
    questions: Mapping[str, Question]
    words: Mapping[str, float]
    """The log odds, rounded, that a common word or title is a control's."""


@cache
def load_judge(path: Path = MODEL) -> Judge:
    with np.load(path) as file:
        arrays = dict(file)
    names = (key.removesuffix("/names") for key in arrays if key.endswith("/names"))
    questions = {n: Question(str(arrays[f"{n}/names"]).split("\n"), Forest.stored(arrays, n)) for n in names}
    return Judge(questions, dict(zip(str(arrays["words"]).split("\n"), arrays["odds"].tolist(), strict=True)))


def chance_of(log_odds: Column) -> Column:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def weightiest(reasons: Mapping[str, float], log_odds: float) -> dict[str, float]:
    """The few that weighed most, and the rest as one, so that they add up to `log_odds`."""
    joined = defaultdict[str, float](float)
    for name, weight in reasons.items():
        joined[_SIDE.sub("around it", name).removeprefix("it or its kin is ")] += weight
    heaviest = sorted((name for name in joined if name != BASE), key=lambda name: -abs(joined[name]))
    shown = {name: joined[name] for name in (BASE, *heaviest[:SHOWN])}
    shown[THE_REST] = log_odds - sum(shown.values())
    return {name: round(weight, 2) for name, weight in shown.items() if round(weight, 2)}
