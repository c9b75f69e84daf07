"""Which control a text labels, given that the user says that it is a label."""

from __future__ import annotations

from classic.apps.find.places import Side, side_fit
from classic.apps.find.survey import Survey, is_level
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, TOGGLES, Role

GAP = 1.5  # heights of the label, between it and a box on its left or a field under it


def arrow_of(survey: Survey, field: Node) -> Node | None:
    """A combo box may be seen as a field, and a button with no word that touches its end."""
    if field.role != Role.TEXT_FIELD:
        return None
    arrows = survey.line(field, lambda leaf: leaf.role in (Role.BUTTON, Role.POP_UP_BUTTON) and not leaf.text)
    reach = field.box.height / 4
    touching = (a for a in arrows if a.box.left - reach <= field.box.right <= a.box.right + reach)
    return next((arrow for arrow in touching if arrow.role == Role.POP_UP_BUTTON or arrow.name in (None, "down")), None)


def nearest_to_their_labels(survey: Survey, controls: list[Node]) -> list[Node]:
    """One label is for one control of a kind, and a field stands for its arrow."""
    arrows = {id(arrow_of(survey, node)) for node in controls}

    def is_outdone(node: Node) -> bool:
        label = node.labelled_by
        alike = (other for other in controls if other.role == node.role and other.labelled_by == label)
        return bool(
            label and any(side_fit(Side.NEAR, o.box, label) > side_fit(Side.NEAR, node.box, label) for o in alike)
        )

    return [node for node in controls if not is_outdone(node) and id(node) not in arrows]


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
