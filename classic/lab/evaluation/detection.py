"""The figures of object detection: precision and recall by class, a confusion matrix, and COCO's AP."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classic.core.classes import CLASS_OF, CLASSES
from classic.lab.datasets.sample import Covers
from classic.lab.evaluation.figures import Tally
from classic.lab.evaluation.matching import Comparison

# Spelt as pycocotools spells them, since a recall can fall exactly on one.
IOU_STEPS = np.linspace(0.5, 0.95, 10)
RECALL_STEPS = np.linspace(0, 1, 101)
NOTHING = "none"  # in the confusion matrix: a miss, or a false alarm


class Ranked(NamedTuple):
    """One screen's predictions of one class, the most confident first."""

    confidence: NDArray[np.float64]
    right: NDArray[np.bool_]  # a row for each prediction, a column for each of IOU_STEPS
    true_count: int


def detection_tallies(c: Comparison) -> dict[str, Tally]:
    tallies = {}
    if c.covers(Covers.ELEMENTS):
        tallies["localisation_precision"] = Tally(len(c.elements), len(c.found_elements))
        tallies["localisation_recall"] = Tally(len(c.elements), len(c.true_elements))
    if c.covers(Covers.ROLES):
        true, found = (Counter(CLASS_OF[node.role] for node in side) for side in (c.true_elements, c.found_elements))
        hits = Counter(CLASS_OF[c.true_elements[row].role] for row in c.roles)
        for name in CLASSES:
            tallies[f"{name}.precision"] = Tally(hits[name], found[name])
            tallies[f"{name}.recall"] = Tally(hits[name], true[name])
            tallies[f"{name}.f1"] = Tally(2 * hits[name], true[name] + found[name])
    return tallies


def confusion(c: Comparison) -> Counter[tuple[str, str]]:
    """How often each true class was given each predicted one."""
    if not c.covers(Covers.ROLES):
        return Counter()
    true, found = ([CLASS_OF[node.role] for node in side] for side in (c.true_elements, c.found_elements))
    counts = Counter((name, found[c.elements[row]] if row in c.elements else NOTHING) for row, name in enumerate(true))
    matched = set(c.elements.values())
    return counts + Counter((NOTHING, name) for column, name in enumerate(found) if column not in matched)


def rankings(c: Comparison) -> dict[str, Ranked]:
    ranked = {}
    for name in CLASSES if c.covers(Covers.ROLES) else ():
        rows = [row for row, node in enumerate(c.true_elements) if CLASS_OF[node.role] == name]
        columns = [column for column, node in enumerate(c.found_elements) if CLASS_OF[node.role] == name]
        columns.sort(key=lambda column: -c.found_elements[column].confidence)
        confidence = np.array([c.found_elements[column].confidence for column in columns], float)
        ranked[name] = Ranked(confidence, _greedy_hits(c.element_ious[rows][:, columns]), len(rows))
    return ranked


def _greedy_hits(ious: NDArray[np.float64]) -> NDArray[np.bool_]:
    """COCO's matching: each prediction in turn takes the closest true box that is still free."""
    right = np.zeros((ious.shape[1], len(IOU_STEPS)), bool)
    candidates = np.flatnonzero((ious >= IOU_STEPS[0]).any(0))
    for step, threshold in enumerate(IOU_STEPS):
        free = ious[::-1].copy()  # of equals, COCO takes the last
        for column in candidates:
            row = free[:, column].argmax()
            if free[row, column] >= threshold:
                right[column, step], free[row] = True, 0
    return right


def average_precision(screens: Sequence[Ranked]) -> NDArray[np.float64] | None:
    """For each of IOU_STEPS; None for a class with no truth."""
    true_count = sum(screen.true_count for screen in screens)
    if not true_count:
        return None
    order = np.argsort(-np.concatenate([screen.confidence for screen in screens]), kind="stable")
    averages = []
    for hits in np.concatenate([screen.right for screen in screens])[order].cumsum(0).T:
        precision = hits / np.arange(1, len(hits) + 1)
        best_from_here = np.append(np.maximum.accumulate(precision[::-1])[::-1], 0)
        averages.append(best_from_here[np.searchsorted(hits / true_count, RECALL_STEPS)].mean())
    return np.array(averages)
