"""Fit the judge's questions about groups, and about the cells of a row."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from classic.core.geometry import iou_table
from classic.core.node import Node
from classic.core.pairing import centres_within
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.lab.evaluation.matching import SAME_BOX, Truth
from classic.stages.group import FIRST, judged_sets
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.neighbours import measure_neighbours
from classic.stages.group.sets import measure_sets
from classic.stages.judge import Question
from classic.stages.measure.arrays import Column
from tools.judge.boosting import Examples

NEARLY_BEST = 0.1  # IoU under the best set's


class Grouping(NamedTuple):
    columns: Mapping[str, Column]
    labels: Column
    known: Column
    pairs: Mapping[str, Column]
    in_one_row: Column


def grouping_of(layout: Arrangement, truth: Truth) -> Grouping | None:
    if not truth.layout.groups or not (sets := judged_sets(layout)).offers:
        return None
    fit = iou_table(truth.layout.groups, sets.hulls)
    labels = ((fit > SAME_BOX) & (fit >= fit.max(1, keepdims=True) - NEARLY_BEST)).any(0).astype(float)
    for row, own in enumerate(sets.offers):
        # A table brings its rows, so it is as right as they are.
        for table in (node for rule, node in own if rule in FIRST and node.children):
            parts = [hull_of(inside) for part in table.children if len(inside := _members(layout, part)) > 1]
            right = (iou_table(truth.layout.groups, parts) > SAME_BOX).any(0)
            labels[row] = (right.sum() + (fit[:, row] > SAME_BOX).any()) / (len(parts) + 1)
    unknown = (iou_table(truth.sample.ignore, sets.hulls) > 0) & (labels == 0)
    return Grouping(measure_sets(layout, sets), labels, 1 - unknown.any(0) / 2, *_pairs(layout, truth))


def _pairs(layout: Arrangement, truth: Truth) -> tuple[Mapping[str, Column], Column]:
    left, right, columns = measure_neighbours(layout)
    rows = [row.box for row in truth.sample.truth.search(role=Role.ROW) if len(row.search(role=Role.ROW)) == 1]
    boxes = [node.box for node in layout.elements]
    within, unknown = centres_within(rows, boxes), centres_within(truth.sample.ignore, boxes).any(0)
    known = ~(unknown[left] | unknown[right])
    return {name: own[known] for name, own in columns.items()}, (within[:, left] & within[:, right]).any(0)[known]


def _members(layout: Arrangement, group: Node) -> list[Node]:
    return [node for node in layout.grid.touching(group.box) if group.box.contains(node.box)]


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
