"""What a pipeline made of one window of a labelled screen, beside the truth there."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from classic.core.classes import CLASS_OF, TEXT_ROLES, UNSCORED
from classic.core.geometry import iou_table
from classic.core.node import Node
from classic.core.pairing import boxes_of, pair
from classic.core.roles import Role
from classic.core.spatial import Grid
from classic.engine.pipeline import Trace
from classic.lab.datasets.sample import Covers
from classic.lab.evaluation.matching import Truth

SAME_THING = 0.15  # IoU: a padded box around a small icon
OUR_ROLES = {"AXMenuButton": Role.POP_UP_BUTTON, "AXComboBox": Role.POP_UP_BUTTON, "AXHeading": Role.STATIC_TEXT}


class Reading:
    def __init__(self, found: Trace, truth: Truth, is_corrected: bool = False) -> None:
        self.found, self.scene, self.truth, self.is_corrected = found, found.scene, truth, is_corrected
        window = found.scene.screen.window
        self.true = [leaf for leaf in truth.layout.leaves if window.holds_centre(leaf.box)]
        self.true_grid = Grid(self.true)
        self.knows_roles = Covers.ROLES in truth.sample.covers
        self.elements = [node for node in found.elements if self.is_scored(node)]

    def is_scored(self, node: Node) -> bool:
        unknown = (*self.truth.sample.ignore, *(self.truth.texts if node.role == Role.IMAGE else ()))
        return node.role not in UNSCORED and not any(area.holds_centre(node.box) for area in unknown)

    @cached_property
    def twins(self) -> dict[int, Node]:
        """The true leaf of each element, by its `id()`; a text's is a control only if that has no other."""
        found: dict[int, Node] = {}
        for are_texts in (False, True):
            ours = [node for node in self.elements if (node.role in TEXT_ROLES) is are_texts]
            theirs = [node for node in self.true if not any(node is twin for twin in found.values())]
            ious = iou_table(boxes_of(ours), boxes_of(theirs))
            found |= {id(ours[row]): theirs[column] for row, column in pair(ious > SAME_THING, ious).items()}
        return found

    def wrong(self) -> Iterator[Node]:
        """The controls and images that are nothing."""
        return (node for node in self.elements if node.role in CLASS_OF and id(node) not in self.twins)


def our_role(true: Node) -> str:
    return str(OUR_ROLES.get(true.role, true.role))
