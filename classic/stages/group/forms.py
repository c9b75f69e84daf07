"""The parts of a form: its sections and its ruled rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INTERACTIVE, Role
from classic.core.scene import Patch
from classic.core.spatial import Grid
from classic.stages.group.layout import CLOSED, Layout, container, lines_of
from classic.stages.screen.scale import is_phone_sized

MIN_INDENT = 0.3  # text heights
MIN_RULE, MAX_RULED_ROW = 15, 9  # text heights, long and high
SAME_ROW = 0.6  # IoU
MAX_LINES = 40  # in a section; it bounds the work on a long page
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


def ruled_rows(layout: Layout) -> Iterator[Node]:
    """On a web page, what stands between two level lines of the same length, outside any list."""
    if not layout.is_web or is_phone_sized(layout.window):
        return
    em, level = layout.em, map(Box._make, layout.level.tolist())
    rules = Grid(Patch(line) for line in sorted(level, key=Box.transposed) if line.width > MIN_RULE * em)
    lists = Grid(group for group in layout.groups if group.role in CLOSED)
    for (upper,) in rules.touching(layout.window):
        under = rules.touching(upper.moved(0, round(em)).below(MAX_RULED_ROW * em))
        lower = next((line for (line,) in under if line.overlap_x(upper) > upper.width / 2), None)
        if lower and max(abs(upper.left - lower.left), abs(upper.right - lower.right)) < em:
            band = upper._replace(top=upper.bottom, bottom=lower.top)
            if not (lists.touching(band) or layout.resembles(band, SAME_ROW)) and (
                row := layout.area(Role.GROUP, band)
            ):
                yield row
