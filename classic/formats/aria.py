"""Playwright's ARIA snapshot: YAML, one item a node, short enough for a model's prompt."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import HEADING, TOGGLES, Role

ARIA_ROLES: dict[str, str] = {
    Role.BUTTON: "button",
    Role.CHECK_BOX: "checkbox",
    Role.RADIO_BUTTON: "radio",
    Role.POP_UP_BUTTON: "combobox",
    Role.MENU_ITEM: "menuitem",
    Role.DISCLOSURE_TRIANGLE: "button",
    Role.LINK: "link",
    Role.TEXT_FIELD: "textbox",
    Role.TEXT_AREA: "textbox",
    Role.SLIDER: "slider",
    Role.INCREMENTOR: "spinbutton",
    Role.SCROLL_BAR: "scrollbar",
    Role.PROGRESS_INDICATOR: "progressbar",
    Role.IMAGE: "img",
    Role.WINDOW: "application",
    Role.GROUP: "group",
    Role.TOOLBAR: "toolbar",
    Role.MENU_BAR: "menubar",
    Role.MENU: "menu",
    Role.TAB_GROUP: "tablist",
    Role.LIST: "list",
    Role.OUTLINE: "tree",
    Role.TABLE: "table",
    Role.ROW: "row",
    Role.CELL: "cell",
    Role.SHEET: "dialog",
}
ARIA_SUBROLES = {HEADING: "heading", "AXSwitch": "switch", "AXTabButton": "tab", "AXSearchField": "searchbox"}
ROWS_IN = {"list": "listitem", "tree": "treeitem"}  # ARIA keeps "row" for tables
MAX_NAME = 150  # YAML allows a key 1,024 characters, and an escaped character takes six

_PLAIN = re.compile(r"[^\W\d_][\w .,()/'!?&+-]*(?<! )")
_KEYWORDS = {"y", "n", "yes", "no", "true", "false", "on", "off", "null", "nan", "infinity"}


def to_aria(root: Node) -> str:
    return "\n".join(_lines(root, "", "", True))


def to_plain_aria(root: Node) -> str:
    """Without refs and boxes, which Playwright's `to_match_aria_snapshot` rejects."""
    return "\n".join(_lines(root, "", "", False))


def aria_role(node: Node, parent_role: str = "") -> str:
    plain = "text" if node.role == Role.STATIC_TEXT else "generic"
    role = ARIA_SUBROLES.get(node.subrole or "") or ARIA_ROLES.get(node.role, plain)
    return ROWS_IN.get(parent_role, role) if node.role == Role.ROW else role


def _lines(node: Node, indent: str, parent_role: str, is_placed: bool) -> Iterator[str]:
    if (
        node.role == Role.STATIC_TEXT
        and node.subrole != HEADING
        and not node.children
        and not (is_placed and node.extra.get("doubtful"))
        and (words := node.text or node.name)
    ):
        yield f"{indent}- text: {_scalar(words)}"
        return
    role = aria_role(node, parent_role)
    role = "generic" if role == "text" else role
    marks = _place(node) if is_placed else ()
    if node.children:
        yield f"{indent}{aria_line(node, role, node.name, marks)}:"
        for child in node.children:
            yield from _lines(child, indent + "  ", role, is_placed)
    elif isinstance(hint := node.extra.get("placeholder"), str) and hint not in ("", node.name) and not node.value:
        yield f"{indent}{aria_line(node, role, node.name, marks)}:"
        yield f"{indent}  - /placeholder: {_scalar(hint)}"
    else:
        value = node.value if isinstance(node.value, str) and node.value != node.name else None
        yield indent + aria_line(node, role, node.name, marks, value)


def aria_line(node: Node, role: str, name: str | None, marks: Iterable[str], value: str | None = None) -> str:
    return f"- {_key(node, role, name, marks)}" + (f": {_scalar(value)}" if value else "")


def ref_of(node: Node) -> str:
    return node.ref if node.ref and node.ref.isalnum() else f"e{node.id}"


def _key(node: Node, role: str, name: str | None, marks: Iterable[str]) -> str:
    parts = [role]
    if name:
        parts.append(quoted(name if len(name) <= MAX_NAME else name[: MAX_NAME - 1] + "…"))
    states = {
        "active": node.extra.get("focused") is True,
        "checked": node.role in TOGGLES and role != "tab" and node.value == 1,
        "checked=mixed": node.extra.get("mixed") is True,
        "disabled": node.enabled is False,
        "expanded": node.role == Role.DISCLOSURE_TRIANGLE and node.value == 1,
        f"level={node.extra.get('level')}": isinstance(node.extra.get("level"), int),
        "selected": node.selected or (role == "tab" and node.value == 1),
    }
    parts += [f"[{state}]" for state, holds in states.items() if holds]
    key = " ".join((*parts, *marks))
    return "'{}'".format(key.replace("'", "''")) if ": " in key or " #" in key else key


def _place(node: Node) -> Iterator[str]:
    yield f"[ref={ref_of(node)}]"
    yield f"[box={','.join(map(str, node.box.xywh))}]"
    if isinstance(column := node.extra.get("column"), int):
        yield f"[column={column}]"
    if node.extra.get("doubtful"):
        yield "[doubtful]"
    match node.extra.get("screen_point"):
        case [int(x), int(y)]:
            yield f"[screen_point={x},{y}]"


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) and text.lower() not in _KEYWORDS else quoted(text)
