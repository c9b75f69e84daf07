"""An indented outline for people."""

from __future__ import annotations

import json
from collections.abc import Iterator

from classic.node import Node


def outline(root: Node) -> str:
    return "\n".join(_lines(root, 0))


def _lines(node: Node, depth: int) -> Iterator[str]:
    parts = [str(node.role)]
    if node.subrole:
        parts.append(f"({node.subrole})")
    if node.name:
        parts.append(json.dumps(node.name, ensure_ascii=False))
    if node.value is not None and node.value != node.name:
        parts.append(f"= {json.dumps(node.value, ensure_ascii=False)}")
    parts += ["selected"] * bool(node.selected) + ["disabled"] * (node.enabled is False)
    yield f"{'  ' * depth}{' '.join(parts)}  {node.box.xywh}"
    for child in node.children:
        yield from _lines(child, depth + 1)
