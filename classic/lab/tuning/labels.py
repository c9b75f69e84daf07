"""What each row of the judge's tables truly is, on a labelled screen."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from classic.core.classes import KIND_OF
from classic.core.geometry import Box, areas, corner_array, iou_table, overlap_table
from classic.core.node import Node
from classic.core.pairing import boxes_of, centres_within
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.lab.evaluation.matching import SAME_BOX, Truth
from classic.stages.group import FIRST
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.sets import Sets
from classic.stages.judge.roles import CONTROLS
from classic.stages.measure import Table
from classic.stages.measure.arrays import Column, Corners

NOTHING, IMAGE = -2, -1  # beside the places in `CONTROLS`
AIMED = 0.4  # of a candidate lies in the true box, for a click on it to do
NEARLY_BEST, GOOD = 0.75, 0.6  # of the best candidate's IoU; and an IoU that is enough whatever the best
NEARLY_BEST_SET = 0.1  # IoU under the best set's
OTHER_NAMES = {"AXMenuButton": Role.BUTTON, "AXComboBox": Role.POP_UP_BUTTON}


class Labelled(NamedTuple):
    labels: Column
    known: Column
    """For each row and each sort, whether the truth can tell."""
    areas: Corners
    enabled: Column


def true_elements(truth: Truth) -> list[Node]:
    return [leaf for leaf in truth.layout.leaves if leaf.role in KIND_OF or leaf.role == Role.IMAGE]


def labelled_rows(truth: Truth, table: Table) -> Labelled:
    """The screen must have some `true_elements`."""
    leaves = true_elements(truth)
    true, inks = boxes_of(leaves), [Box.from_xyxy(*box) for box in table.boxes.tolist()]
    # A candidate is a true leaf if a click on it would do, and no other covers that leaf much better.
    aimed = centres_within(true, inks) & (overlap_table(true, inks) >= AIMED * areas(inks))
    # But one that spans two titled controls or two buttons, as a segmented bar does, is neither.
    holds = centres_within(inks, true)
    is_titled, is_button = np.array([(bool(leaf.text), leaf.role == Role.BUTTON) for leaf in leaves]).T
    aimed &= (holds[:, is_titled].sum(1) < 2) & ~(is_button[:, None] & (holds[:, is_button].sum(1) > 1))
    fit = iou_table(true, inks) * aimed
    fit *= (fit >= NEARLY_BEST * fit.max(1, keepdims=True)) | (fit > GOOD)
    roles = (OTHER_NAMES.get(leaf.role, leaf.role) for leaf in leaves)
    places = np.array([IMAGE if role == Role.IMAGE else CONTROLS.index(role) for role in roles])
    labels = np.where(fit.max(0) > 0, places[fit.argmax(0)], NOTHING)
    known = np.tile(~np.asarray(centres_within(truth.sample.ignore, inks).any(0))[:, None], 2)
    # Some toolkits fold a row's icon into its text, and few give the triangle before it a node.
    is_glyph = (table.columns.get("is one glyph", 0) > 0) & (labels == NOTHING)
    known[:, 1] &= ~(is_glyph & centres_within(truth.texts, inks).any(0))
    is_triangle = table.columns.get("proposed by disclosure_triangles", 0) > 0
    known[:, 0] &= ~(is_glyph & is_triangle & ~aimed.any(0) & (table.columns["gap to the piece on its left"] > 3))
    enabled = np.array([leaf.enabled is not False for leaf in leaves])[fit.argmax(0)]
    return Labelled(labels, known, corner_array(true)[fit.argmax(0)], enabled)


def labelled_sets(truth: Truth, layout: Arrangement, sets: Sets) -> tuple[Column, Column]:
    """How far each is a group, and how well the truth can tell. The screen must have some groups."""
    fit = iou_table(truth.layout.groups, sets.hulls)
    labels = ((fit > SAME_BOX) & (fit >= fit.max(1, keepdims=True) - NEARLY_BEST_SET)).any(0).astype(float)
    for row, own in enumerate(sets.offers):
        # A table brings its rows, so it is as right as they are.
        for table in (node for rule, node in own if rule in FIRST and node.children):
            parts = [hull_of(inside) for part in table.children if len(inside := _members(layout, part)) > 1]
            right = (iou_table(truth.layout.groups, parts) > SAME_BOX).any(0)
            labels[row] = (right.sum() + (fit[:, row] > SAME_BOX).any()) / (len(parts) + 1)
    unknown = (iou_table(truth.sample.ignore, sets.hulls) > 0) & (labels == 0)
    return labels, 1 - unknown.any(0) / 2


def _members(layout: Arrangement, group: Node) -> list[Node]:
    return [node for node in layout.grid.touching(group.box) if group.box.contains(node.box)]
