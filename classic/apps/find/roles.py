"""Roles and states as people say them."""

from __future__ import annotations

from collections.abc import Callable

from classic.core.classes import role_named as known_role
from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.modality import is_modal
from classic.core.node import Node
from classic.core.roles import INPUTS, PRESSABLE, SECURE, SPOKEN, TOGGLE, TOGGLES, Role, spoken

TAB = "AXTabButton"
ICON, NUMBER_FIELD = "icon", "number field"  # kinds that are no roles

_ALSO = {said: subrole for subrole, spoken in SPOKEN.items() for said in (subrole.casefold(), spoken)}
_ALSO |= {"field": Role.TEXT_FIELD, "radio": Role.RADIO_BUTTON, "popup": Role.POP_UP_BUTTON}

_EVERYDAY: dict[str, set[str]] = {
    "btn, push button": {Role.BUTTON},
    "icon, symbol, arrow, logo, glyph": {ICON},
    "picture, photo, thumbnail, img": {Role.IMAGE},
    "hyperlink": {Role.LINK},
    "field, input, input field, input box, text box, entry field": set(INPUTS),
    "number field, number box, number input, number input box": {NUMBER_FIELD},
    "box": {*INPUTS, Role.CHECK_BOX},
    "bar": {Role.TEXT_FIELD},
    "tick box, toggle": {Role.CHECK_BOX},
    "radio": {Role.RADIO_BUTTON},
    "pop up, pop up menu, drop down, drop down menu, drop down list, drop down button, combo box, picker": {
        Role.POP_UP_BUTTON
    },
    "menu": {Role.MENU, Role.MENU_ITEM},
    "dialog, dialog box, alert": {Role.WINDOW, Role.SHEET},
    "spinner, spin button, spin box": {Role.INCREMENTOR},
    "progress bar": {Role.PROGRESS_INDICATOR},
    "triangle, expander": {Role.DISCLOSURE_TRIANGLE},
    "label, title, word": {Role.STATIC_TEXT},
    "tree": {Role.OUTLINE},
    "list item, tree item": {Role.ROW},
    "tab list": {Role.TAB_GROUP},
}
KINDS = {role.removeprefix("AX").lower(): frozenset[str]({role}) for role in Role if role is not Role.UNKNOWN}
KINDS |= {spoken(role).replace(" ", ""): frozenset({role}) for role in (*Role, *SPOKEN) if role is not Role.UNKNOWN}
KINDS |= {said.replace(" ", ""): frozenset(roles) for forms, roles in _EVERYDAY.items() for said in forms.split(", ")}
"""Without spaces, so that "check box" and "checkbox" are one."""

# Pixels often leave these in doubt, so a title that is right may have a kindred role.
_KIN = (PRESSABLE | {TAB, TOGGLE}, TOGGLES | {"AXSwitch", TOGGLE}, INPUTS | {"AXSearchField", SECURE})


def is_on(node: Node) -> bool:
    return node.role in TOGGLES and node.value == 1 and not node.extra.get("mixed")


def is_off(node: Node) -> bool:
    return node.role in TOGGLES and node.value == 0 and not node.extra.get("mixed")


def is_selected(node: Node) -> bool:
    return bool(node.selected) or (node.role == Role.RADIO_BUTTON and is_on(node))


def expansion(node: Node) -> bool | None:
    if isinstance(expanded := node.extra.get("expanded"), bool):
        return expanded
    if node.role == Role.ROW:
        return next((expansion(leaf) for leaf in node.leaves() if leaf.role == Role.DISCLOSURE_TRIANGLE), None)
    return node.value == 1 if node.role == Role.DISCLOSURE_TRIANGLE and node.value is not None else None


_STATES: dict[str, Callable[[Node], bool]] = {
    "checked ticked pressed": is_on,
    "unchecked unticked notchecked notticked": is_off,
    "mixed indeterminate": lambda node: node.extra.get("mixed") is True,
    "selected highlighted current": is_selected,
    "unselected notselected": lambda node: not is_selected(node),
    "selectable": lambda node: node.extra.get("selectable") is True,
    "enabled notdisabled": lambda node: node.enabled is not False,
    "disabled dimmed greyedout grayedout notenabled": lambda node: node.enabled is False,
    "focused": lambda node: node.extra.get("focused") is True,
    "expanded": lambda node: expansion(node) is True,
    "collapsed notexpanded": lambda node: expansion(node) is False,
    "empty": lambda node: node.role in INPUTS and not node.value and not node.text,
    "modal": is_modal,
}
STATES = {word: test for words, test in _STATES.items() for word in words.split()}


def role_named(name: str) -> str:
    """`AXButton`, `button` or `check box`, or a subrole such as `tab`."""
    if role := _ALSO.get(name.casefold()) or known_role(name):
        return role
    raise SettingsError(unknown("role", name, [role for role in Role if role is not Role.UNKNOWN]))


def has_role(node: Node, role: str | None) -> bool:
    return role is None or role in (node.role, node.subrole)


def is_kin(node: Node, kinds: frozenset[str]) -> bool:
    if Role.LINK in kinds and node.role == Role.STATIC_TEXT and not node.subrole:
        return True  # many links look like plain text
    if node.role in PRESSABLE and not node.text and node.labelled_by:
        return False  # only the text beside it has those words
    if Role.STATIC_TEXT in kinds:
        return bool(node.text) and node.role not in INPUTS
    return any(kinds & family and {node.role, node.subrole} & family for family in _KIN)
