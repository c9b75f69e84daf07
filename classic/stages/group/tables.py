"""Find tables, lists and outlines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, Role
from classic.core.spatial import bands, clusters, connected, hull_of, is_near
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.cells import (
    HEADER_GAP,
    LEADERS,
    Line,
    across,
    aligned_table,
    cells_of,
    header_of,
    names_columns,
    parted,
    table_of,
    under_headers,
)
from classic.stages.group.neighbours import measure_neighbours
from classic.stages.judge import Judge, chance_of
from classic.stages.layout.headers import ROW_GAP, header_rows
from classic.stages.layout.lattices import lattices_of
from classic.stages.layout.list_boxes import list_boxes_of

# Lengths are in text heights.
MIN_ROWS = 3  # two show no rhythm
MAX_ROW_GAP = 3.2  # of white between two rows
ALIGNED = 0.3
INDENT = 3.2  # how far an outline steps in or out
TITLED_ASPECT = 2.6  # wider than any switch
LIST_PARTS = 3  # a triangle, an icon and a name
UNDER_HEADERS = 0.4  # the chance of a table there, lower than one's that its cells give
ACTION_REACH = 30
WEEK, MONTHS = 7, range(28, 32)  # days
MIN_ALIGNED = 0.55  # of the things on a row; some cells are empty, and some centred
MAX_WORDS = 9  # in the usual cell of a row
ONE_ROW, A_TABLE = 0.25, 0.4  # chances: of each pair in a row, and of the usual pair in a table
MOSTLY_TEXTS, RULED = 0.6, 0.95  # of the leaves in a lattice; and the chance that it is a table then
OPEN_RUN, AN_OUTLINE = 12, 0.6  # from one triangle to the next, past the rows under it; and the chance of an outline


def sure_tables(layout: Arrangement, judge: Judge) -> list[Node]:
    """Those that lines, cells or triangles give away. Where rows run on past a lattice, it is only part of a table."""
    headed, slack = list(_headed_tables(layout)), INDENT * layout.em
    # The judge may doubt a row, as one with a ring around a cell, and so part the rest from their headers.
    found = [grid for grid in _grids(layout, judge) if not any(_is_part_of(table, grid, layout.em) for table in headed)]
    ruled = [
        table
        for table in _ruled_tables(layout)
        if not any(other.box.overlap(table.box) and other.box.width > table.box.width + slack for other in found)
    ]
    return [*_calendars(layout), *ruled, *found, *_outlines(layout), *headed]


def _is_part_of(table: Node, grid: Node, em: float) -> bool:
    return table.box.grown(em / 2).contains(grid.box) and grid.box.top > table.children[0].box.bottom


def _grids(layout: Arrangement, judge: Judge) -> Iterator[Node]:
    """Neighbours that the judge takes for cells of one row, and the rows that stack up."""
    left, right, columns = measure_neighbours(layout)
    if not columns:
        return
    chances, nodes = chance_of(judge.questions["row"](columns)[:, 0]), layout.elements
    linked = chances > ONE_ROW
    links = zip(left[linked].tolist(), right[linked].tolist(), strict=True)
    rows = [Node(Role.ROW, hull_of(own), children=tuple(own)) for own in connected(nodes, links) if len(own) > 1]
    sureness = dict(zip((id(nodes[at]) for at in left[linked]), chances[linked].tolist(), strict=True))
    for stack in clusters(rows, lambda row: row.box.below(MAX_ROW_GAP * layout.em), _continues):
        sure = np.mean([sureness[id(leaf)] for row in stack for leaf in row.children if id(leaf) in sureness])
        lines = _lines(layout, stack)
        if len(lines) > 1 and sure > A_TABLE and any(len(cells_of(line, layout.em)) > 1 for line in lines):
            header, body = header_of(layout, lines)
            yield replace(aligned_table(layout, header, body), confidence=round(float(sure), 2))


def _ruled_tables(layout: Arrangement) -> Iterator[Node]:
    """A lattice that holds mostly texts, unlike a keypad's or a form's."""
    for lattice in lattices_of(layout.scene):
        inside = [node for node in layout.grid.centred_in(lattice.box) if node.box.height < lattice.box.height / 2]
        texts = sum(node.role in (Role.STATIC_TEXT, Role.LINK) or node.subrole == "AXSortButton" for node in inside)
        rows = parted(inside, [row.top for row in lattice.rows], axis=1)
        lines = [sorted(line, key=lambda node: node.box) for line in rows.values()]
        if len(lines) >= MIN_ROWS and texts > MOSTLY_TEXTS * len(inside):
            header, body = header_of(layout, lines)
            cells = [parted(line, lattice.sides, axis=0) for line in (header, *body)]
            yield replace(table_of(header, body, cells), confidence=RULED)


def _calendars(layout: Arrangement) -> Iterator[Node]:
    """Days that go up by one along a line, and by seven down a column."""
    days = {id(node): int(text) for node in layout.elements if (text := node.text or "").isdecimal() and len(text) < 3}

    def follows(a: Node, b: Node) -> bool:
        step = 1 if a.box.overlap_y(b.box) > a.box.height / 2 else WEEK
        return days[id(a)] + step - days[id(b)] in (0, *MONTHS)

    numbers = [node for node in layout.elements if id(node) in days]
    for month in clusters(numbers, lambda node: node.box.grown(INDENT * layout.em), follows):
        lines = [sorted(line, key=lambda node: node.box) for line in bands(month)]
        if len(month) >= min(MONTHS) - WEEK and max(map(len, lines)) == WEEK:
            yield replace(aligned_table(layout, *header_of(layout, lines)), confidence=RULED)


def _continues(upper: Node, lower: Node) -> bool:
    return upper.box.overlap_x(lower.box) > min(upper.box.width, lower.box.width) / 2


def _lines(layout: Arrangement, rows: Sequence[Node]) -> list[Line]:
    """With whatever else lies among them: a cell that the judge was unsure of, or a row that has only one."""
    hull, linked = hull_of(rows), {id(leaf) for row in rows for leaf in row.children}
    others = [n for n in layout.grid.centred_in(hull) if id(n) not in linked and n.box.height < hull.height / 2]
    found = ([leaf for part in band for leaf in part.children or (part,)] for band in bands([*rows, *others]))
    lines = [sorted(line, key=lambda node: node.box) for line in found]
    while True:
        more = [_next_button(layout, line[-1]) for line in lines]
        ((_, repeats),) = Counter(button.text for button in more if button).most_common(1) or [(None, 0)]
        if repeats < max(len(lines) / 2, 2):
            return lines
        lines = [[*line, button] if button else line for line, button in zip(lines, more, strict=True)]


def _next_button(layout: Arrangement, last: Node) -> Node | None:
    """Rows end in the same actions, however far off."""
    y, em = round(last.box.centre_y), layout.em
    ahead = layout.grid.touching(Box(last.box.right, y, last.box.right + round(ACTION_REACH * em), y + 1))
    node = min((n for n in ahead if n.box.left > last.box.centre_x), key=lambda node: node.box, default=None)
    is_action = node and node.role in (Role.BUTTON, Role.LINK) and abs(node.box.centre_y - y) < em / 2
    return node if is_action else None


def _headed_tables(layout: Arrangement) -> Iterator[Node]:
    """Whatever stands line by line under column headers, be it one row."""
    em = layout.em
    for header in header_rows(layout.elements, em):
        band, lines = hull_of(header), list[Line]()
        for line in bands(layout.grid.centred_in(band._replace(top=band.bottom, bottom=layout.window.bottom))):
            box, above = hull_of(line), hull_of(lines[-1]) if lines else band
            is_in_line = box.top - above.bottom < ROW_GAP * em and band.grown(em, layout.window.height).contains(box)
            if len(header) < 2 or not is_in_line or all(node.role in (Role.BUTTON, *FORM_ROLES) for node in line):
                break
            lines.append(sorted(line, key=lambda node: node.box))
        if lines:
            yield replace(under_headers(header, lines), confidence=UNDER_HEADERS)


def list_boxes(layout: Arrangement) -> Iterator[Node]:
    """A frame with a column of lines, each of which is a row."""
    for found in list_boxes_of(layout.scene):
        strips = (row.box.at_least(0, layout.em)._replace(left=found.box.left) for row in found.rows)
        lines = [layout.grid.centred_in(strip) for strip in strips]
        if all(any(node.role == Role.STATIC_TEXT for node in line) for line in lines):
            box = Box.around((found.box, *map(hull_of, lines)))
            rows = tuple(Node(Role.ROW, across(box, line)) for line in lines)
            yield Node(Role.OUTLINE if found.is_outline else Role.LIST, box, children=rows)


def tables(layout: Arrangement) -> Iterator[Node]:
    """Rows of one pane that repeat one another, if only by an icon and a name."""
    for rows in layout.stacks:
        runs: list[list[Line]] = []
        for line in (sorted(row.members, key=lambda node: node.box) for row in rows):
            if runs and _repeats(runs[-1], line, layout.em):
                runs[-1].append(line)
            else:
                runs.append([line])
        for before, run in zip([[], *runs], runs, strict=False):
            header = before[-1] if before and _heads(before[-1], run[0], layout.em) else []
            if len(run) + bool(header) >= MIN_ROWS:
                yield aligned_table(layout, header, run)


def _outlines(layout: Arrangement) -> Iterator[Node]:
    """Close lines of one name each, of which several start with a disclosure triangle."""
    em = layout.em
    triangles = [node for node in layout.elements if node.role == Role.DISCLOSURE_TRIANGLE]
    for run in clusters(triangles, lambda node: node.box.grown(INDENT * em, OPEN_RUN * em), lambda a, b: True):
        panes = (pane for pane in layout.panes if pane.box.contains(hull_of(run)) and not pane.is_row)
        if len(run) > 1 and (pane := min(panes, key=lambda pane: pane.box.area, default=None)):
            lines = [sorted(band, key=lambda node: node.box) for band in bands(pane.members)]
            for are_entries, found in groupby(lines, _is_entry):
                own = list(found)
                if are_entries and len(own) >= MIN_ROWS and sum(line[0] in run for line in own) > 1:
                    yield replace(aligned_table(layout, [], own), confidence=AN_OUTLINE)


def _is_entry(line: Line) -> bool:
    *leaders, name = line
    is_name = name.role not in FORM_ROLES and 0 < len((name.text or "").split()) <= MAX_WORDS
    return is_name and all(node.role in LEADERS for node in leaders)


def _is_data(line: Sequence[Node]) -> bool:
    roles = [node.role for node in line]
    titled_toggle = any(
        node.role in (Role.CHECK_BOX, Role.RADIO_BUTTON) and node.box.aspect > TITLED_ASPECT for node in line
    )
    has_words = Role.STATIC_TEXT in roles or Role.LINK in roles
    is_labelled = (line[0].text or "").endswith(":") or (len(line) == 2 and roles[-1] == Role.CHECK_BOX)
    is_prose = sum(len((node.text or "").split()) for node in line) > MAX_WORDS * len(line) and Role.LINK not in roles
    return (
        has_words
        and all(node.rule != "list_rows" for node in line)
        and not is_prose
        and not titled_toggle
        and not is_labelled
        and (len(line) > LIST_PARTS + 1 or FORM_ROLES.isdisjoint(roles))
    )


def _repeats(run: list[Line], line: Line, em: float) -> bool:
    last = run[-1]
    if not (_is_data(last) and _is_data(line)):
        return False
    if min(n.box.top for n in line) - max(n.box.bottom for n in last) > MAX_ROW_GAP * em:
        return False
    if max(len(line), len(last)) <= LIST_PARTS and abs(line[0].box.left - last[0].box.left) <= INDENT * em:
        return len(cells_of(line, em)) == len(cells_of(last, em)) or len(run) > 1
    known = [node.box for row in run[-2:] for node in row]
    lefts, rights = sorted(box.left for box in known), sorted(box.right for box in known)
    aligned = sum(is_near(lefts, n.box.left, ALIGNED * em) or is_near(rights, n.box.right, ALIGNED * em) for n in line)
    return aligned >= MIN_ALIGNED * max(len(line), len(last))


def _heads(line: Line, first: Line, em: float) -> bool:
    close = min(n.box.top for n in first) - max(n.box.bottom for n in line) < HEADER_GAP * em
    return close and len(first) > 2 and names_columns(line, [first], em)


RULES = list_boxes, tables
