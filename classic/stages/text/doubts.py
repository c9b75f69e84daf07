"""Text that is too small to read is given as it was read, and marked."""

from __future__ import annotations

from dataclasses import replace

from classic.core.node import Node
from classic.core.scene import Scene, Text
from classic.core.spatial import Grid

TINY = 7  # px of ink; in type of 7 px a third of all lines are misread, and in type of 9 px hardly any
UNSURE = 0.6  # the confidence of every misread line of that size was lower
MIN_LETTERS = 4  # fewer are more often the specks of a picture
TOO_SMALL = 'some text is too small to read, and is marked "doubtful": zoom in, or capture at a higher resolution'


def is_doubtful(text: Text) -> bool:
    is_tiny = text.box.height <= TINY and text.confidence < UNSURE
    return is_tiny and sum(map(str.isalnum, text.content or "")) >= MIN_LETTERS


def with_doubts(scene: Scene, root: Node) -> Node:
    doubtful = list(filter(is_doubtful, scene.texts))
    return _marked(root, Grid(doubtful)) if doubtful else root


def _marked(node: Node, doubtful: Grid[Text]) -> Node:
    if node.children:
        return replace(node, children=tuple(_marked(child, doubtful) for child in node.children))
    return (
        replace(node, extra={**node.extra, "doubtful": True}) if node.text and doubtful.centred_in(node.box) else node
    )
