"""Screens and changes in few tokens."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from classic.apps.drive.page import Page
from classic.apps.drive.selectors import text_of
from classic.apps.watch import Change
from classic.core.modality import is_modal
from classic.core.node import Node
from classic.core.roles import INTERACTIVE, Role
from classic.formats.aria import aria_line, ref_of, to_aria

MAX_ROW, MAX_VALUE = 40, 200  # characters
STATES = ("selected", "enabled", "focused", "expanded", "mixed", "screen_point", "ref")


def controls(page: Page, root: Node, has_points: bool) -> tuple[str, list[Node]]:
    """What can be operated, under its window or dialog, and under its row if it is one of several alike."""
    unused = {id(node) for node in page.furniture.values() if node.name != "close"}
    usable = [
        node
        for node in root.walk()
        if node.role in INTERACTIVE - {Role.SCROLL_BAR} and id(node) not in unused and not page.is_blocked(node)
    ]
    alike, lines, shown, before = Counter((n.role, n.name) for n in usable), list[str](), list[Node](), list[Node]()
    for node in usable:
        above = reversed(page.survey.ancestors(node)[:-1])
        is_repeated = alike[node.role, node.name] > 1 or not node.name
        path = [n for n in above if _is_layer(page, n) or (n.role == Role.ROW and is_repeated)]
        for depth, holder in enumerate(path):
            if depth >= len(before) or before[depth] is not holder:
                name = text_of(holder)[:MAX_ROW].strip() if holder.role == Role.ROW else holder.name
                marks = ["[modal]"] * _is_modal(page, holder)
                lines.append("  " * depth + aria_line(holder, page.role(holder), name, [*marks, *_marks(holder)]) + ":")
                shown.append(holder)
        before, value = path, node.value if isinstance(node.value, str) and node.value != node.name else None
        marks = list(_marks(node, has_points))
        lines.append("  " * len(path) + aria_line(node, page.role(node), node.name, marks, value and value[:MAX_VALUE]))
        shown.append(node)
    return "\n".join(lines), shown


def _is_layer(page: Page, node: Node) -> bool:
    return node.role in (Role.WINDOW, Role.MENU) or page.is_dialog(node)


def _is_modal(page: Page, node: Node) -> bool:
    listed = page.listed(node) if node.role == Role.WINDOW else None
    return is_modal(node) or bool(listed and listed.is_modal)


def _marks(node: Node, has_point: bool = False) -> Iterator[str]:
    yield f"[ref={ref_of(node)}]"
    if has_point and "screen_point" in node.extra:
        yield "[screen_point={},{}]".format(*node.extra["screen_point"])


def account(page: Page, root: Node, changes: Sequence[Change], has_points: bool) -> tuple[dict[str, Any], list[Node]]:
    """The changes; or, where those would be longer, the screen as it now is. And the nodes that it names."""
    listed = [
        {"change": c.change, **{side: _short(n, has_points) for side, n in (("before", c.before), ("after", c.after))}}
        for c in changes
    ]
    room = len(to_aria(root))
    if len(compact({"changes": listed})) <= room or not changes:
        return {"changes": listed}, [node for change in changes if change.after for node in change.after.walk()]
    snapshot, shown = controls(page, root, has_points)
    leaves = (leaf for change in changes if change.after for leaf in change.after.walk())
    new_text = "\n".join(n.text for n in leaves if n.text and n.role == Role.STATIC_TEXT)
    return {"snapshot": snapshot, "new_text": new_text}, shown


def compact(answer: dict[str, Any]) -> str:
    return json.dumps(answer, separators=(",", ":"), ensure_ascii=False)


def _short(node: Node | None, has_points: bool) -> dict[str, Any] | None:
    """Only what it has. Groups give way to what they hold."""
    if node is None:
        return None
    whole = node.to_dict()
    keys = ("role", "name", *["value"] * (node.value != node.name), *STATES)
    short = {key: whole[key] for key in keys if whole.get(key) is not None and (has_points or key != "screen_point")}
    return short | ({"children": [_short(leaf, has_points) for leaf in node.leaves()]} if node.children else {})
