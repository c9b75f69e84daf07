"""Which predicted thing answers which true one. All matching is one to one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from classic.core.classes import CLASS_OF, KIND_OF
from classic.core.geometry import Box, areas, iou_table, overlap_table
from classic.core.node import Node
from classic.core.pairing import Allowed, Pairs, boxes_of, centres_within, pair
from classic.lab.datasets.sample import Covers, Sample
from classic.lab.evaluation.layout import Layout, lay_out, text_boxes

SAME_BOX = 0.5  # IoU
CLICK_SHARE = 0.3  # of the predicted box; else one box over the whole window would hit whatever is in its middle


def clicks_between(true_nodes: Sequence[Node], found_nodes: Sequence[Node], alike: Allowed | bool = True) -> Pairs:
    true, found = boxes_of(true_nodes), boxes_of(found_nodes)
    shared = overlap_table(true, found)
    enough = (shared > 0) & (shared >= CLICK_SHARE * areas(found))
    return pair(centres_within(true, found) & enough & alike, iou_table(true, found))


class Truth:
    """A sample's true tree, made ready once for any number of predictions."""

    def __init__(self, sample: Sample, root: Node) -> None:
        self.sample = sample
        self.texts = text_boxes(root)
        self.layout = lay_out(root, sample.ignore, self.texts)


class Comparison:
    """One prediction against its truth. Each matching is made when first asked for."""

    def __init__(self, truth: Truth, predicted: Node) -> None:
        self.sample = truth.sample
        self.true: Layout = truth.layout
        self.found: Layout = lay_out(predicted, truth.sample.ignore, truth.texts)
        self.true_elements, self.found_elements = self.true.elements, self.found.elements

    def covers(self, wanted: Covers) -> bool:
        return wanted in self.sample.covers

    @cached_property
    def element_ious(self) -> NDArray[np.float64]:
        return iou_table(boxes_of(self.true_elements), boxes_of(self.found_elements))

    @cached_property
    def elements(self) -> Pairs:
        return pair(self.element_ious > SAME_BOX, self.element_ious)

    @cached_property
    def roles(self) -> Pairs:
        true, found = ([CLASS_OF[node.role] for node in side] for side in (self.true_elements, self.found_elements))
        same = np.array(true, str)[:, None] == np.array(found, str)[None]
        return pair((self.element_ious > SAME_BOX) & same, self.element_ious)

    @cached_property
    def clicks(self) -> Pairs:
        """Between the leaves of each side."""
        return clicks_between(self.true.leaves, self.found.leaves)

    @cached_property
    def controls(self) -> tuple[list[Node], list[Node]]:
        """What can be operated, true and predicted."""
        true, found = ([leaf for leaf in side.leaves if leaf.role in KIND_OF] for side in (self.true, self.found))
        return true, found

    @cached_property
    def kinds(self) -> Pairs:
        """Between the controls that are operated in the same way."""
        true, found = (np.array([KIND_OF[node.role] for node in side], str) for side in self.controls)
        return clicks_between(*self.controls, alike=true[:, None] == found[None])

    @cached_property
    def clicked(self) -> list[tuple[Node, Node | None]]:
        """Each true leaf, and the predicted one that a click on it would use."""
        found = {row: self.found.leaves[column] for row, column in self.clicks.items()}
        return [(leaf, found.get(row)) for row, leaf in enumerate(self.true.leaves)]

    @cached_property
    def group_boxes(self) -> tuple[Sequence[Box], Sequence[Box]]:
        """True and predicted. Loose boxes have no leaves to shrink to, so neither side is shrunk then."""
        if self.covers(Covers.NESTING):
            return self.true.groups, self.found.groups
        below = (node for top in self.found.padded.children for node in top.walk())
        return self.sample.group_boxes, list(dict.fromkeys(node.box for node in below if node.children))

    @cached_property
    def groups(self) -> Pairs:
        ious = iou_table(*self.group_boxes)
        return pair(ious > SAME_BOX, ious)
