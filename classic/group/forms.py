"""The parts of a form: labelled controls, and sections under headings."""

from __future__ import annotations

from collections.abc import Iterator

from classic.geometry import Box
from classic.group.layout import Layout, container, lines_of
from classic.node import Node
from classic.roles import INTERACTIVE, Role

MIN_INDENT = 0.3  # text heights
MAX_SECTION_GAP = 2.6  # text heights of white inside a section


def _is_heading(line: list[Node]) -> bool:
    return len(line) == 1 and line[0].role == Role.STATIC_TEXT


def sections(layout: Layout) -> Iterator[Node]:
    """A text alone on its line, and the controls indented under it."""
    for family in layout.families():
        lines = lines_of(family)
        for index, line in enumerate(lines):
            if not _is_heading(line):
                continue
            heading, body, bottom = line[0], [], line[0].box.bottom
            for below in lines[index + 1 :]:
                box = Box.around(node.box for node in below)
                if (
                    box.left - heading.box.left < MIN_INDENT * layout.em
                    or box.top - bottom > MAX_SECTION_GAP * layout.em
                ):
                    break
                body += below
                bottom = box.bottom
            if any(leaf.role in INTERACTIVE for node in body for leaf in node.walk()):
                yield container(Role.GROUP, (heading, *body), 0.75)
                if len(body) > 1:
                    yield Node(Role.GROUP, Box.around(node.box for node in body), confidence=0.6, rule="section_body")
