"""Reading order, by cutting along the empty bands between boxes (the XY-cut)."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.node import Node
from classic.core.spatial import bands


def reading_order(nodes: Sequence[Node], leftwards: bool = False) -> list[Node]:
    """Top to bottom, and left to right (or `leftwards`) among things that stand side by side."""
    ordered: list[Node] = []
    pending = [sorted(nodes, key=lambda node: (node.box.top, node.box, node.role, node.text or ""))]
    while pending:
        block = pending.pop()
        parts = bands(block)
        if len(parts) == 1:
            parts = bands(block, side_by_side=True)[:: -1 if leftwards else 1]
        if len(parts) > 1:
            pending.extend(reversed(parts))
        else:
            ordered += sorted(block, key=lambda node: (node.box.top, node.box.left))
    return ordered
