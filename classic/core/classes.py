"""The coarse classes that roles are scored and exported as: the Screen2AX paper's five, and slider."""

from __future__ import annotations

import re
from enum import IntEnum

from classic.core.node import Node
from classic.core.roles import INPUTS, TOGGLES, Role, spoken

CLASSES: tuple[str, ...] = tuple(
    map(str, (Role.BUTTON, Role.DISCLOSURE_TRIANGLE, Role.IMAGE, Role.LINK, Role.TEXT_AREA, Role.SLIDER))
)
CLASS_OF: dict[str, str] = {
    **{name: name for name in CLASSES},
    **dict.fromkeys((*TOGGLES, Role.POP_UP_BUTTON, Role.MENU_ITEM, "AXMenuButton"), str(Role.BUTTON)),
    **dict.fromkeys((*INPUTS, "AXComboBox"), str(Role.TEXT_AREA)),
}
# How a control is operated. Markup alone tells a link from a button or a menu item, so they are one kind.
KIND_OF: dict[str, str] = {
    **dict.fromkeys((Role.BUTTON, Role.LINK, Role.MENU_ITEM, Role.DISCLOSURE_TRIANGLE, "AXMenuButton"), "press"),
    **dict.fromkeys(INPUTS, "type"),
    **dict.fromkeys((Role.POP_UP_BUTTON, "AXComboBox"), "choose"),
    **{role: role for role in (*TOGGLES, Role.SLIDER)},
}
TEXT_ROLES = frozenset({Role.STATIC_TEXT, "AXHeading"})
UNSCORED = frozenset({Role.SCROLL_BAR, Role.PROGRESS_INDICATOR})


class Kind(IntEnum):
    """What the judge and the network tell apart. Those from `PRESS` on are controls."""

    NOTHING = 0
    TEXT = 1
    IMAGE = 2
    PRESS = 3
    LINK = 4
    TYPE = 5
    CHOOSE = 6
    CHECK = 7
    RADIO = 8
    SLIDE = 9


_OPERATED = {"press": Kind.PRESS, "type": Kind.TYPE, "choose": Kind.CHOOSE}
_KINDS: dict[str, Kind] = {
    **{role: _OPERATED[way] for role, way in KIND_OF.items() if way in _OPERATED},
    **dict.fromkeys(TEXT_ROLES, Kind.TEXT),
    Role.IMAGE: Kind.IMAGE,
    Role.LINK: Kind.LINK,
    Role.CHECK_BOX: Kind.CHECK,
    Role.RADIO_BUTTON: Kind.RADIO,
    Role.SLIDER: Kind.SLIDE,
}


def kind_of(role: str | None) -> Kind:
    return _KINDS.get(role or "", Kind.NOTHING)


def is_leaf_role(node: Node) -> bool:
    """Whatever a tree puts below a control or a text is part of it."""
    return node.role in CLASS_OF or node.role in TEXT_ROLES


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold().removeprefix("ax")


_ROLES = [*(role for role in Role if role is not Role.UNKNOWN), *CLASS_OF, *TEXT_ROLES]
_NAMED = {_letters(name): str(role) for role in _ROLES for name in (role, spoken(role))} | {"icon": str(Role.IMAGE)}


def role_named(label: str) -> str | None:
    """The role that a data set's class stands for: `AXCheckBox`, `check_box` and `Checkbox` are one."""
    return _NAMED.get(_letters(label))
