"""A view as AccessKit's nodes, in plain values that can be compared."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from classic.apps.bridge.tables import Cell, cells_in
from classic.apps.bridge.view import View
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import HEADING, INPUTS, INTERACTIVE, SECURE, TOGGLE, TOGGLES, Role

ROOT, NOTICE = 0, 1  # a node's id is twice its ref's number; the odd one after it is its text's
DOUBTFUL = 0.5  # a confidence under which it is more likely wrong than right
UNLABELLED = "unlabelled"
CLOSE = 2  # text heights
DIALOGS = Role.WINDOW, Role.SHEET  # published as groups: Orca takes a nested dialog for a window that never closes

ROLES: dict[str, str] = {
    Role.BUTTON: "BUTTON",
    Role.CHECK_BOX: "CHECK_BOX",
    Role.RADIO_BUTTON: "RADIO_BUTTON",
    Role.POP_UP_BUTTON: "COMBO_BOX",
    Role.MENU_ITEM: "MENU_ITEM",
    Role.DISCLOSURE_TRIANGLE: "BUTTON",
    Role.LINK: "LINK",
    Role.TEXT_FIELD: "TEXT_INPUT",
    Role.TEXT_AREA: "MULTILINE_TEXT_INPUT",
    Role.SLIDER: "SLIDER",
    Role.INCREMENTOR: "TEXT_INPUT",
    Role.SCROLL_BAR: "SCROLL_BAR",
    Role.PROGRESS_INDICATOR: "PROGRESS_INDICATOR",
    Role.IMAGE: "IMAGE",
    Role.STATIC_TEXT: "LABEL",
    Role.TOOLBAR: "TOOLBAR",
    Role.MENU_BAR: "MENU_BAR",
    Role.MENU: "MENU",
    Role.TAB_GROUP: "TAB_LIST",
    Role.LIST: "LIST",
    Role.OUTLINE: "TREE",
    Role.TABLE: "TABLE",
    Role.ROW: "ROW",
    "AXSwitch": "SWITCH",
    "AXTabButton": "TAB",
    "AXSearchField": "SEARCH_INPUT",
    SECURE: "PASSWORD_INPUT",
    HEADING: "HEADING",
    TOGGLE: "BUTTON",
}


@dataclass(frozen=True)
class Item:
    role: str
    """The name of one of AccessKit's."""
    box: Box
    """From the corner of the window's content, in the mouse's units."""
    children: tuple[int, ...] = ()
    actions: tuple[str, ...] = ()
    properties: Mapping[str, Any] = field(default_factory=dict)
    """Each is set by AccessKit's `set_` and its name."""


Items = dict[int, Item]


def id_of(node: Node) -> int:
    return 2 * int((node.ref or "e0")[1:])


def items_of(view: View) -> Items:
    content, items = view.layers[0], Items()
    origin = content.live.area
    for layer in view.layers:
        cells = cells_in(layer.root)
        labels: dict[Box | None, int] = {leaf.box: id_of(leaf) for leaf in layer.root.leaves()}
        beside = dict(_texts_after(layer.root))
        for node in layer.root.walk():
            box = layer.on_screen(node.box).moved(-origin.left, -origin.top)
            item = items[id_of(node)] = _item(node, box, cells.get(node.ref), labels, beside.get(node.ref))
            if node.role in INPUTS and node.subrole != SECURE:
                items[id_of(node)] = replace(item, children=(id_of(node) + 1,))
                items[id_of(node) + 1] = _text_run(item)
    whole, menus = items.pop(id_of(content.root)), (id_of(layer.root) for layer in view.layers[1:])
    about = {"label": view.window.title, **({"modal": True} if view.window.is_modal else {})}
    items[ROOT] = Item("WINDOW", whole.box, (*whole.children, *menus), ("FOCUS",), about)
    return items


def _texts_after(root: Node) -> Iterator[tuple[str | None, str]]:
    """For a control with no name, the text that closely follows it on its line. It may well be its label."""
    for node, after in pairwise(root.leaves()):
        is_close = node.box.overlap_y(after.box) > 0 and abs(after.box.left - node.box.right) < after.box.height * CLOSE
        if node.role in INTERACTIVE and not name_of(node) and after.role == Role.STATIC_TEXT and is_close:
            yield node.ref, name_of(after)


def name_of(node: Node) -> str:
    """Never what a field or a pop-up holds."""
    is_own = node.labelled_by or node.role not in (*INPUTS, Role.POP_UP_BUTTON) or node.name != node.text
    name = node.name if is_own else None
    return readable(name or (node.text if node.role not in (*INPUTS, Role.POP_UP_BUTTON) else None) or "")


def value_of(node: Node) -> str:
    is_shown = node.role in (*INPUTS, Role.POP_UP_BUTTON) and node.subrole != SECURE
    said = node.value if node.value is not None or node.extra.get("placeholder") else node.text
    return readable(str(said)) if is_shown and said is not None else ""


def readable(text: str) -> str:
    return " (unreadable) ".join(filter(None, f" {text} ".split("\ufffd"))).strip()


def _item(node: Node, box: Box, cell: Cell | None, labels: Mapping[Box | None, int], beside: str | None) -> Item:
    role, name, value = _role(node, cell), name_of(node), value_of(node)
    if not name and not node.children and (node.role in INTERACTIVE or node.role == Role.IMAGE):
        name = node.extra.get("placeholder") or UNLABELLED
    if node.role == Role.POP_UP_BUTTON and value:  # AT-SPI has no place for it
        name = value if name == UNLABELLED else f"{name} {value}"
    properties = {
        "value" if role == "LABEL" else "label": name,
        **({"value": value} if value else {}),
        "description": ", ".join(_remarks(node, cell, beside)),
        "labelled_by": [labels[node.labelled_by]] if node.labelled_by in labels and node.role in INPUTS else None,
        "role_description": "dialog" if node.role in DIALOGS else None,
        "placeholder": node.extra.get("placeholder"),
        "keyboard_shortcut": node.extra.get("shortcut"),
        "level": node.extra.get("level"),
        "expanded": node.extra.get("expanded"),
        "selected": node.selected if node.role != Role.MENU_ITEM else None,
        "disabled": True if node.enabled is False else None,
        "modal": True if node.extra.get("modal") else None,
        "toggled": _toggled(node) if role != "TAB" else None,
        "numeric_value": node.value if node.role not in TOGGLES and isinstance(node.value, int | float) else None,
        "row_index": cell and cell.row,
        "column_index": cell and cell.column,
    }
    actions = (
        ()
        if node.children
        else ("FOCUS", "CLICK", "SHOW_CONTEXT_MENU")
        if node.role in INTERACTIVE or cell
        else ("FOCUS",)
    )
    given = {key: own for key, own in properties.items() if own is not None and own != ""}
    return Item(role, box, tuple(map(id_of, node.children)), actions, given)


def _role(node: Node, cell: Cell | None) -> str:
    if cell and (cell.row == 0 or node.role == Role.STATIC_TEXT):
        return "CELL" if cell.row else "COLUMN_HEADER"
    plain = "GROUP" if node.name or node.role in DIALOGS else "GENERIC_CONTAINER"
    return ROLES.get(node.subrole or "") or ROLES.get(node.role) or (plain if node.children else "LABEL")


def _toggled(node: Node) -> str | None:
    if node.extra.get("mixed"):
        return "MIXED"
    is_on = node.value if node.role in TOGGLES else None
    return None if is_on is None else "TRUE" if is_on else "FALSE"


def _remarks(node: Node, cell: Cell | None, beside: str | None) -> list[str]:
    """What a screen reader would not say from the role and the states."""
    is_unsure = not node.children and node.confidence < DOUBTFUL
    remarks = {
        f"column {cell and cell.header}": cell and cell.header,
        f"beside {beside}": beside,
        "unavailable": node.enabled is False,  # AccessKit's `disabled` does not reach AT-SPI
        "state unknown": node.role in TOGGLES and _toggled(node) is None,
        "text uncertain": node.extra.get("doubtful") or (is_unsure and node.role == Role.STATIC_TEXT),
        "role uncertain": is_unsure and node.role != Role.STATIC_TEXT,
    }
    return [remark for remark, applies in remarks.items() if applies]


def _text_run(field: Item) -> Item:
    """A field shows its text only through one."""
    text = field.properties.get("value", "")
    lengths = [len(char.encode(errors="replace")) for char in text]
    return Item("TEXT_RUN", field.box, properties={"value": text, "character_lengths": lengths})
