"""The parts of a form: its sections, its labelled controls and its ruled rows."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from classic.core.node import Node
from classic.core.roles import FORM_ROLES, Role
from classic.core.spatial import hull_of
from classic.stages.group.arrangement import Arrangement, container
from classic.stages.layout.panes import Pane
from classic.stages.layout.pieces import MAX_CONTROL

MIN_INDENT = 0.3  # text heights
MAX_SECTION_GAP = 3.2  # text heights of white inside a section
MAX_HEADING = 8  # words


def _is_heading(layout: Arrangement, row: Pane[Node]) -> bool:
    text = row.members[0]
    is_short = len((text.text or "").split()) <= MAX_HEADING and text.box.height < MAX_CONTROL * layout.em
    return len(row.members) == 1 and text.role == Role.STATIC_TEXT and is_short


def sections(layout: Arrangement) -> Iterator[Node]:
    """A text alone on its line, and the rows under it up to the next such text that is not indented."""
    em = layout.em
    for rows in layout.stacks:
        for index, heading in enumerate(rows):
            if _is_heading(layout, heading) and (body := _body(layout, heading, rows, index + 1)):
                hull = hull_of(body)
                is_indented = len(body) > 1 and hull.left - heading.box.left > MIN_INDENT * em
                parts = (Node(Role.GROUP, hull, rule="section_body"),) if is_indented else ()
                yield Node(Role.GROUP, hull_of((heading, *body)), children=parts)


def _body(layout: Arrangement, heading: Pane[Node], rows: list[Pane[Node]], start: int) -> list[Pane[Node]]:
    body: list[Pane[Node]] = []
    indent = heading.box.left + MIN_INDENT * layout.em
    for index in range(start, len(rows)):
        row = rows[index]
        is_far = row.box.top - rows[index - 1].box.bottom > MAX_SECTION_GAP * layout.em
        steps_out = row.box.left < indent and (_is_heading(layout, row) or (body and body[0].box.left >= indent))
        if is_far or steps_out:
            break
        body.append(row)
    return body


def labelled_controls(layout: Arrangement) -> Iterator[Node]:
    """A text and the field, pop-up or slider that follows it, on its line or under it."""
    for pane in layout.lines:
        line = sorted(pane.members, key=lambda node: node.box)
        for label, control in pairwise(line):
            if label.role == Role.STATIC_TEXT and control.role in FORM_ROLES and label.box.overlap_y(control.box) > 0:
                yield container(Role.GROUP, (label, control))
    for rows in layout.stacks:
        for upper, lower in pairwise(rows):
            if _is_heading(layout, upper) and len(lower.members) == 1 and lower.members[0].role in FORM_ROLES:
                yield Node(Role.GROUP, hull_of((upper, lower)))


def ruled_rows(layout: Arrangement) -> Iterator[Node]:
    """What stands between two level edges."""
    for pane in layout.panes:
        if pane.parts and pane.parent and pane.parent.is_ruled and not pane.parent.is_row:
            yield Node(Role.GROUP, pane.box)


RULES = sections, labelled_controls, ruled_rows
