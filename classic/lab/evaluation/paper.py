"""The Screen2AX paper's lenient figures for trees. Only the boxes of parents count, many to many."""

from __future__ import annotations

import numpy as np

from classic.core.geometry import iou_table
from classic.core.pairing import boxes_of
from classic.lab.datasets.sample import Covers
from classic.lab.evaluation.figures import Tally
from classic.lab.evaluation.matching import Comparison

SIMILAR_BOX = 0.3  # IoU
NAMES = ("paper_f1", "paper_leaf_f1", "paper_cm")


def paper_tallies(c: Comparison) -> dict[str, Tally]:
    if not c.covers(Covers.NESTING):
        return {}
    true, found = ([node for node in side.padded.walk() if node.children] for side in (c.true, c.found))
    if not true or not found:
        return dict.fromkeys(NAMES, Tally(0, 1))
    ious = iou_table(boxes_of(true), boxes_of(found))

    def edge_f1(to_leaves_only: bool) -> float:
        true_edges, found_edges = (
            np.array([sum(not (to_leaves_only and child.children) for child in node.children) for node in side])
            for side in (true, found)
        )
        similar = (ious >= SIMILAR_BOX) & (true_edges > 0)[:, None] & (found_edges > 0)[None]
        right = found_edges[similar.any(0)].sum()
        wrong = found_edges.sum() - right + true_edges[~similar.any(1)].sum()
        return float(2 * right / (2 * right + wrong))

    values = edge_f1(False), edge_f1(True), float(ious.max(0).mean())
    return {name: Tally(value, 1) for name, value in zip(NAMES, values, strict=True)}
