"""An indented outline for people."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.node import Node, headline


def outline(root: Node) -> str:
    return "\n".join(_lines(root, 0))


def _lines(node: Node, depth: int) -> Iterator[str]:
    yield "  " * depth + headline(node)
    for child in node.children:
        yield from _lines(child, depth + 1)
