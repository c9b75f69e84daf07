"""Give elements the text that is painted on them, and make static text of the rest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import prod
from statistics import median

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, SECURE, Role
from classic.core.scene import Scene, Text
from classic.core.spatial import Grid
from classic.stages.text.monospace import first_cell

LINE_HEIGHT = 1.28  # a line's box over the height of its ink with ascenders and descenders
TURNED = 2  # times its width and the usual height: the ink of a line that runs up or down
SAME_PITCH = 0.3  # of the usual one


def line_box(ink: Box, text_height: float) -> Box:
    """As on macOS, a text's box is its line's and not its ink's."""
    if ink.height > TURNED * max(ink.width, text_height):
        return line_box(ink.transposed(), text_height).transposed()
    font = max(ink.height, min(text_height, LINE_HEIGHT * ink.height))
    return ink.at_least(0, LINE_HEIGHT * font)


def rows_of(texts: Sequence[Text]) -> list[list[Text]]:
    """Top to bottom, and each from left to right."""
    rows: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.box.centre_y):
        if rows and text.box.centre_y < rows[-1][0].box.bottom:
            rows[-1].append(text)
        else:
            rows.append([text])
    return [sorted(row, key=lambda text: text.box.left) for row in rows]


def content_of(texts: Sequence[Text]) -> str | None:
    """In reading order, on one line."""
    return " ".join(filter(None, (Text.joined(row).content for row in rows_of(texts)))) or None


def lines_in(texts: Sequence[Text]) -> str | None:
    """In reading order, line by line. Monospaced lines keep their indents and their runs of spaces."""
    rows = [Text.joined(row) for row in rows_of(texts)]
    usual = median([row.pitch for row in rows if row.pitch] or [0])  # runs of spaces can mislead one line's own
    rows = [replace(row, pitch=usual) if abs(row.pitch - usual) < SAME_PITCH * usual else row for row in rows]
    margin = min((first_cell(row.words[0], row.pitch) for row in rows if row.pitch), default=0)
    return "\n".join(filter(None, (_spaced(row, margin) if row.pitch else row.content for row in rows))) or None


def _spaced(row: Text, margin: float) -> str:
    line, end = "", margin
    for word in row.words:
        start = first_cell(word, row.pitch)
        line += " " * max(round((start - end) / row.pitch), bool(line)) + (word.text or "")
        end = start + len(word.text or "") * row.pitch
    return line


def static_text(lines: Sequence[Text], text_height: float, rule: str = "text") -> Node:
    box, content = Box.around(line_box(line.box, text_height) for line in lines), content_of(lines)
    confidence = round(prod(line.confidence for line in lines), 2)
    return Node(Role.STATIC_TEXT, box, content, value=content, text=content, confidence=confidence, rule=rule)


def painted_with(node: Node, texts: Sequence[Text]) -> Node:
    """A field's text is its value; any other control's is its name."""
    content = lines_in(texts) if node.role == Role.TEXT_AREA else content_of(texts)
    if content is None or node.subrole == SECURE:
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
