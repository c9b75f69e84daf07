"""Give elements the text that is painted on them, and make static text of the rest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from classic.node import Node
from classic.roles import INPUTS, Role
from classic.scene import Scene, Text
from classic.spatial import Grid
from classic.tree.order import reading_order

LINE_HEIGHT = 1.28  # a line's box over the height of its ink with ascenders and descenders


def static_text(text: Text, text_height: float) -> Node:
    """As on macOS, the box is the line's and not the ink's."""
    box = text.box.at_least(0, LINE_HEIGHT * max(text.box.height, min(text_height, LINE_HEIGHT * text.box.height)))
    content = text.content
    return Node(
        Role.STATIC_TEXT, box, content, value=content, text=content, confidence=round(text.confidence, 2), rule="text"
    )


def painted_with(node: Node, content: str | None) -> Node:
    """A field's text is its value; any other control's is its name."""
    if node.role in INPUTS:
        return replace(node, text=content, value=content)
    return replace(node, text=content, name=content)


def with_text(scene: Scene, elements: Sequence[Node]) -> list[Node]:
    """For elements whose roles a model gave: all the leaves of the tree."""
    owners, owned, loose = Grid(elements), defaultdict(list), []
    for text in scene.texts:
        line = static_text(text, scene.text_height)
        if owner := owners.smallest_around(text.box.grown(-text.box.height / 4)):
            owned[id(owner)].append(line)
        else:
            loose.append(line)
    contents = (" ".join(line.text for line in reading_order(owned[id(node)]) if line.text) for node in elements)
    return [painted_with(node, text) if text else node for node, text in zip(elements, contents, strict=True)] + loose
