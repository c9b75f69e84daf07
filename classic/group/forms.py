"""The sections of a form, under their headings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from classic.geometry import Box
from classic.group.layout import Layout, container, lines_of
from classic.node import Node
from classic.roles import INTERACTIVE, Role

MIN_INDENT = 0.3  # text heights
MAX_LINES = 40
MAX_SECTION_GAP = 2.6  # text heights of white inside a section


def sections(layout: Layout) -> Iterator[Node]:
    """A text with no control on its line, and the controls indented under it."""
    for family in layout.families():
        lines = lines_of(family)
        for index, line in enumerate(lines):
            if all(node.role == Role.STATIC_TEXT for node in line):
                limits = [node.box.left - layout.em for node in line[1:]] + [layout.window.right]
                for heading, limit in zip(line, limits, strict=True):
                    start = heading.box.left - layout.em if heading is not line[0] else layout.window.left
                    body = _indented(heading, lines[index + 1 : index + MAX_LINES], (start, limit), layout.em)
                    if any(leaf.role in INTERACTIVE for node in body for leaf in node.walk()):
                        yield container(Role.GROUP, (heading, *body), 0.75)
                        if len(body) > 1:
                            yield replace(container(Role.GROUP, body), rule="section_body")


def _indented(heading: Node, lines: list[list[Node]], column: tuple[float, float], em: float) -> list[Node]:
    body: list[Node] = []
    bottom = heading.box.bottom
    for line in lines:
        if below := [node for node in line if column[0] <= node.box.left < column[1]]:
            box = Box.around(node.box for node in below)
            if not (box.left - heading.box.left) / em >= MIN_INDENT or box.top - bottom > MAX_SECTION_GAP * em:
                break
            body += below
            bottom = box.bottom
    return body
