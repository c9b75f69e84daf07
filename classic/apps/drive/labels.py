"""Which control a text labels, given that the user says that it is a label."""

from __future__ import annotations

from classic.apps.find.places import Side, side_fit
from classic.apps.find.survey import Survey, is_level
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, TOGGLES

GAP = 1.5  # heights of the label, between it and a box on its left or a field under it


def nearest_to_their_labels(controls: list[Node]) -> list[Node]:
    """One label is for one control of a kind."""

    def is_outdone(node: Node) -> bool:
        label = node.labelled_by
        alike = (other for other in controls if other.role == node.role and other.labelled_by == label)
        return bool(
            label and any(side_fit(Side.NEAR, o.box, label) > side_fit(Side.NEAR, node.box, label) for o in alike)
        )

    return [node for node in controls if not is_outdone(node)]


def controls_beside(survey: Survey, label: Node) -> list[Node]:
    """Its very next neighbour, if no other text has a better claim to that."""
    layer, reach = survey.layer(label), GAP * label.box.height
    leaves = [leaf for leaf in layer.leaves() if leaf is not label and survey.layer(leaf) is layer]

    def neighbour(side: Side) -> Node | None:
        fitting = (leaf for leaf in leaves if side_fit(side, leaf.box, label.box))
        return max(fitting, key=lambda leaf: side_fit(side, leaf.box, label.box), default=None)

    left, right, under = map(neighbour, (Side.LEFT, Side.RIGHT, Side.BELOW))
    if left and left.role in TOGGLES and not left.text and label.box.left - left.box.right < reach:
        return [left]
    if under and under.role in FORM_ROLES and under.box.top - label.box.bottom < reach and not under.labelled_by:
        return [under] if not (right and right.role in FORM_ROLES) else []
    is_free = right and not (right.labelled_by and is_level(right.labelled_by, right.box))
    return [right] if right and is_free and right.role in FORM_ROLES else []
