"""Reading order, by cutting along the empty bands between boxes (the XY-cut)."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.node import Node

# Hit areas touch and overlap a little, so each box gives up this share of its shorter side on each edge.
SLACK = 0.2
ACROSS, DOWN = 0, 1


def reading_order(nodes: Sequence[Node], leftwards: bool = False) -> list[Node]:
    """Top to bottom, and left to right (or `leftwards`) among things that stand side by side."""
    ordered: list[Node] = []
    pending = [sorted(nodes, key=lambda node: (node.box.top, node.box, node.role, node.text or ""))]
    while pending:
        block = pending.pop()
        parts = _cut(block, DOWN)
        if len(parts) == 1:
            parts = _cut(block, ACROSS)[:: -1 if leftwards else 1]
        if len(parts) > 1:
            pending.extend(reversed(parts))
        else:
            ordered += sorted(block, key=lambda node: (node.box.top, node.box.left))
    return ordered


def _cut(nodes: list[Node], axis: int) -> list[list[Node]]:
    spans = []
    for index, node in enumerate(nodes):
        slack = SLACK * min(node.box.width, node.box.height)
        spans.append((node.box[axis] + slack, node.box[axis + 2] - slack, index))
    parts: list[list[Node]] = []
    reach = float("-inf")
    for start, end, index in sorted(spans):
        if start >= reach:
            parts.append([])
        parts[-1].append(nodes[index])
        reach = max(reach, end)
    return parts
