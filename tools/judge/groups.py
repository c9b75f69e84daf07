"""Fit the judge's questions about groups, and about the cells of a row."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from classic.core.pairing import centres_within
from classic.core.roles import Role
from classic.lab.evaluation.matching import Truth
from classic.lab.tuning.labels import labelled_sets
from classic.stages.group import judged_sets
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.neighbours import measure_neighbours
from classic.stages.group.sets import measure_sets
from classic.stages.judge import Question
from classic.stages.measure.arrays import Column
from tools.judge.boosting import Examples


class Grouping(NamedTuple):
    columns: Mapping[str, Column]
    labels: Column
    known: Column
    pairs: Mapping[str, Column]
    in_one_row: Column


def grouping_of(layout: Arrangement, truth: Truth) -> Grouping | None:
    if not truth.layout.groups or not (sets := judged_sets(layout)).offers:
        return None
    return Grouping(measure_sets(layout, sets), *labelled_sets(truth, layout, sets), *_pairs(layout, truth))


def _pairs(layout: Arrangement, truth: Truth) -> tuple[Mapping[str, Column], Column]:
    left, right, columns = measure_neighbours(layout)
    rows = [row.box for row in truth.sample.truth.search(role=Role.ROW) if len(row.search(role=Role.ROW)) == 1]
    boxes = [node.box for node in layout.elements]
    within, unknown = centres_within(rows, boxes), centres_within(truth.sample.ignore, boxes).any(0)
    known = ~(unknown[left] | unknown[right])
    return {name: own[known] for name, own in columns.items()}, (within[:, left] & within[:, right]).any(0)[known]


def fit_groups(groupings: Sequence[Grouping], weights: Sequence[float]) -> dict[str, Question]:
    own = [w * g.known / (g.labels.sum() + 3) ** 0.7 for g, w in zip(groupings, weights, strict=True)]
    every, labels = Examples([g.columns for g in groupings], own), np.concatenate([g.labels for g in groupings])
    settings = {"objective": "cross_entropy", "learning_rate": 0.05, "feature_fraction": 0.25, "extra_trees": True}
    own = [
        np.full(len(g.in_one_row), w / (g.in_one_row.sum() + 10) ** 0.4)
        for g, w in zip(groupings, weights, strict=True)
    ]
    pairs, in_one_row = Examples([g.pairs for g in groupings], own), np.concatenate([g.in_one_row for g in groupings])
    return {
        "group": every.question(every.trees(labels, 400, **settings, num_leaves=48)),
        "row": pairs.question(pairs.trees(in_one_row, 150, **settings | {"learning_rate": 0.08})),
    }
