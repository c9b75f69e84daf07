"""macapptree's tree: points from the window's corner, and children from the last to the first."""

from __future__ import annotations

from hashlib import md5
from typing import Any

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.quoting import json_text
from classic.core.roles import Role


def to_macapptree(root: Node) -> str:
    return json_text(_element(root, root.box, root.scale or 1.0))


def _element(node: Node, window: Box, scale: float) -> dict[str, Any]:
    left, top, right, bottom = (edge / scale for edge in node.box.moved(-window.left, -window.top))
    size, enabled = f"{right - left:.0f};{bottom - top:.0f}", node.enabled is not False
    corners = [int(left), int(top), int(right), int(bottom)]
    is_text = node.role == Role.STATIC_TEXT  # on macOS a text has a value and no title
    identity = f"{left:.0f};{top:.0f}{size}{enabled}{node.role}"
    children = sorted(node.children, key=lambda child: (child.box.top, child.box.left), reverse=True)
    return {
        "id": md5(identity.encode(errors="replace"), usedforsecurity=False).hexdigest(),
        "name": node.name.replace(" ", "_") if node.name and not is_text else None,
        "role": node.role,
        "description": None if is_text else node.description,
        "role_description": node.role_description,
        "value": node.text or node.name if is_text and node.value is None else node.value,
        "absolute_position": f"{node.box.left / scale:.2f};{node.box.top / scale:.2f}",
        "position": f"{left:.2f};{top:.2f}",
        "size": size,
        "enabled": enabled,
        "bbox": corners,
        "visible_bbox": corners,
        "children": [_element(child, window, scale) for child in children],
    }
