"""Screen2AX's own tree: seven classes, and corners in pixels."""

from __future__ import annotations

from typing import Any

from classic.core.node import Node
from classic.core.quoting import json_text
from classic.core.roles import INPUTS, LEAVES, Role

CLASSES: dict[str, str] = {
    **dict.fromkeys(LEAVES, Role.BUTTON),
    **dict.fromkeys(INPUTS, Role.TEXT_AREA),
    **{role: role for role in (Role.DISCLOSURE_TRIANGLE, Role.IMAGE, Role.LINK)},
    Role.STATIC_TEXT: "Text",
}
WITHOUT_CLASS = {Role.SCROLL_BAR, Role.PROGRESS_INDICATOR}


def to_screen2ax(root: Node) -> str:
    return json_text(_element(root))


def _element(node: Node) -> dict[str, Any]:
    return {
        "cls": CLASSES.get(node.role, "Group"),
        "value": node.text or node.name or node.description,
        "box": list(node.box),
        "children": [_element(child) for child in node.children if child.role not in WITHOUT_CLASS],
    }
