"""Give elements the text that is painted on them, and make static text of the rest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from classic.geometry import Box
from classic.node import Node
from classic.roles import INPUTS, Role
from classic.scene import Scene, Text
from classic.spatial import Grid

LINE_HEIGHT = 1.28  # a line's box over the height of its ink with ascenders and descenders


def line_box(ink: Box, text_height: float) -> Box:
    """As on macOS, a text's box is its line's and not its ink's."""
    font = max(ink.height, min(text_height, LINE_HEIGHT * ink.height))
    return ink.at_least(0, LINE_HEIGHT * font)


def content_of(texts: Sequence[Text], line_break: str = " ") -> str | None:
    """In reading order."""
    lines: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.box.centre_y):
        if lines and text.box.centre_y < lines[-1][0].box.bottom:
            lines[-1].append(text)
        else:
            lines.append([text])
    rows = (" ".join(t.content for t in sorted(line, key=lambda t: t.box.left) if t.content) for line in lines)
    return line_break.join(row for row in rows if row) or None


def static_text(lines: Sequence[Text], text_height: float, rule: str = "text") -> Node:
    box, content = Box.around(line_box(line.box, text_height) for line in lines), content_of(lines)
    confidence = round(min(line.confidence for line in lines), 2)
    return Node(Role.STATIC_TEXT, box, content, value=content, text=content, confidence=confidence, rule=rule)


def painted_with(node: Node, texts: Sequence[Text]) -> Node:
    """A field's text is its value; any other control's is its name."""
    content = content_of(texts, "\n" if node.role == Role.TEXT_AREA else " ")
    if content is None:
        return node
    if node.role in INPUTS and node.name is None:
        return replace(node, text=content, value=content)
    return replace(node, text=content, name=node.name or content)


def with_text(scene: Scene, elements: Sequence[Node]) -> list[Node]:
    """For elements whose roles a model gave: all the leaves of the tree."""
    owners, owned, loose = Grid(elements), defaultdict(list), []
    for text in scene.texts:
        if owner := owners.smallest_around(text.box.grown(-min(text.box.width, text.box.height) / 4)):
            owned[id(owner)].append(text)
        else:
            loose.append(static_text([text], scene.text_height))
    return [painted_with(node, owned[id(node)]) for node in elements] + loose
