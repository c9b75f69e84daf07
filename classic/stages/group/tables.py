"""Tables, lists and outlines, with their rows, cells and columns. Nothing else knows how they are made up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, LEAVES, Role
from classic.core.spatial import bands, clusters, connected, hull_of, is_near
from classic.stages.group.arrangement import Arrangement, container
from classic.stages.group.neighbours import measure_neighbours
from classic.stages.judge import Judge, chance_of
from classic.stages.layout.list_boxes import list_boxes_of

# Lengths are in text heights.
MIN_ROWS = 3  # two show no rhythm
MAX_ROW_GAP = 3.2  # of white between two rows
ALIGNED = 0.3
INDENT = 3.2  # how far an outline steps in or out
CELL_GAP = 1.1  # between an icon and its text
TITLED_ASPECT = 2.6  # wider than any switch
LIST_PARTS = 3  # a triangle, an icon and a name
MIN_ALIGNED = 0.55  # of the things on a row; some cells are empty, and some centred
MAX_WORDS = 9  # in the usual cell of a row
HEADER_GAP = 2.5
ONE_ROW, A_TABLE = 0.25, 0.4  # chances: of each pair in a row, and of the usual pair in a table
LEADERS = frozenset({Role.IMAGE, Role.DISCLOSURE_TRIANGLE})

Line = list[Node]
"""The leaves of one row, from left to right."""


def grids(layout: Arrangement, judge: Judge) -> Iterator[Node]:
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
        if len(lines) > 1 and sure > A_TABLE and any(len(_cells(line, layout.em)) > 1 for line in lines):
            header, body = _header(layout, lines)
            yield replace(_table(layout, header, body), confidence=round(float(sure), 2))


def _continues(upper: Node, lower: Node) -> bool:
    return upper.box.overlap_x(lower.box) > min(upper.box.width, lower.box.width) / 2


def _lines(layout: Arrangement, rows: Sequence[Node]) -> list[Line]:
    """With whatever else lies among them: a cell that the judge was unsure of, or a row that has only one."""
    hull, linked = hull_of(rows), {id(leaf) for row in rows for leaf in row.children}
    others = [n for n in layout.grid.centred_in(hull) if id(n) not in linked and n.box.height < hull.height / 2]
    found = ([leaf for part in band for leaf in part.children or (part,)] for band in bands([*rows, *others]))
    return [sorted(line, key=lambda node: node.box) for line in found]


def _header(layout: Arrangement, lines: list[Line]) -> tuple[Line, list[Line]]:
    if any(node.subrole == "AXSortButton" for node in lines[0]):
        return lines[0], lines[1:]
    hull = hull_of(node for line in lines for node in line)
    strip = hull.above(HEADER_GAP * layout.em)
    # The last title's cell may reach far past its column's texts.
    over = bands(n for n in layout.grid.touching(strip) if strip.top <= n.box.centre_y <= strip.bottom)
    nearest = sorted(over[-1], key=lambda node: node.box) if over else []
    return nearest if any(n.subrole == "AXSortButton" for n in nearest) or _names(
        nearest, lines, layout.em
    ) else [], lines


def _names(line: Line, rows: list[Line], em: float) -> bool:
    """Whether it has a title for nearly each of their columns."""
    most = max(len(_cells(row, em)) for row in rows)
    are_titles = all(node.text and node.role not in FORM_ROLES for node in line)
    return are_titles and 1 < len(line) <= most + 1 and len(line) >= most - 1


def list_boxes(layout: Arrangement) -> Iterator[Node]:
    """A frame with a column of lines, each of which is a row."""
    for found in list_boxes_of(layout.scene):
        strips = (row.box.at_least(0, layout.em)._replace(left=found.box.left) for row in found.rows)
        lines = [layout.grid.centred_in(strip) for strip in strips]
        if all(any(node.role == Role.STATIC_TEXT for node in line) for line in lines):
            box = Box.around((found.box, *map(hull_of, lines)))
            rows = tuple(Node(Role.ROW, _across(box, line)) for line in lines)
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
                yield _table(layout, header, run)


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
        return len(_cells(line, em)) == len(_cells(last, em)) or len(run) > 1
    known = [node.box for row in run[-2:] for node in row]
    lefts, rights = sorted(box.left for box in known), sorted(box.right for box in known)
    aligned = sum(is_near(lefts, n.box.left, ALIGNED * em) or is_near(rights, n.box.right, ALIGNED * em) for n in line)
    return aligned >= MIN_ALIGNED * max(len(line), len(last))


def _heads(line: Line, first: Line, em: float) -> bool:
    close = min(n.box.top for n in first) - max(n.box.bottom for n in line) < HEADER_GAP * em
    return (
        close and len(line) > 1 and len(first) > 2 and all(n.role in LEAVES and n.role not in FORM_ROLES for n in line)
    )


def _cells(line: Line, em: float) -> list[Line]:
    """A text starts a new cell unless only icons lead up to it."""
    cells: list[Line] = []
    for column in bands(line, side_by_side=True):
        leads = cells and all(node.role in LEADERS for node in cells[-1])
        if leads and column[0].box.left - cells[-1][-1].box.right < CELL_GAP * em:
            cells[-1] += column
        else:
            cells.append(column)
    return cells


@dataclass
class _Column:
    box: Box
    cells: list[Line]


def _columns(rows: Sequence[Sequence[Line]]) -> list[_Column]:
    """The fullest rows set them out. A cell that spans several is in the first."""
    found: list[_Column] = []
    for cell in (cell for row in sorted(rows, key=len, reverse=True) for cell in row):
        box = hull_of(cell)
        if not (under := [column for column in found if column.box.overlap_x(box) > 0]):
            found.append(_Column(box, [cell]))
            continue
        first = min(under, key=lambda column: column.box)
        first.cells.append(cell)
        first.box = Box.around((first.box, box)) if len(under) == 1 else first.box
    return sorted(found, key=lambda column: column.box)


def _titled(columns: list[_Column], titles: Sequence[Line]) -> list[_Column]:
    """Name        Size          a title may keep to one side of its column, and the cells to the other
    Budget          12
    """
    apart, own = [], dict[int, Line]()
    for title in titles:
        box = hull_of(title)
        free = [column for column in columns if id(column) not in own and column.box.overlap_x(box) > 0]
        if best := max(free, key=lambda column: column.box.overlap_x(box), default=None):
            own[id(best)] = title
        else:
            apart.append(_Column(box, []))
            own[id(apart[-1])] = title
    found: list[_Column] = []
    for column in sorted((*columns, *apart), key=lambda column: column.box):
        named, last = own.get(id(column)), found[-1] if found else None
        body = [*column.cells, *(cell for cell in last.cells if cell is not own.get(id(last)))] if last else []
        has_text = any(node.role == Role.STATIC_TEXT for cell in body for node in cell)
        # Several buttons in a row stand under one title.
        if last and id(last) in own and not named and (len(last.cells) == 1 or not has_text):
            last.cells += column.cells
        else:
            column.cells += [named] if named else []
            found.append(column)
    return found


def _table(layout: Arrangement, header: Line, lines: Sequence[Line]) -> Node:
    rows, titles = [_cells(line, layout.em) for line in lines], _cells(header, layout.em)
    members = [node for line in (header, *lines) for node in line]
    box, has_columns = hull_of(members), len(titles) > 1 or sum(len(row) > 1 for row in rows) > len(rows) / 2
    # The first row may be the header, though nothing sets it apart.
    is_headed = bool(titles) or all(node.text for node in lines[0])
    first, rest = (titles, rows) if titles else (rows[0], rows[1:])
    columns = _titled(_columns(rest), first) if is_headed else _columns(rows)
    number = {id(cell): at for at, column in enumerate(columns) for cell in column.cells}

    def row(role: Role, line: Line, cells: Sequence[Line]) -> Node:
        joined = groupby(cells if has_columns else (), lambda cell: number[id(cell)])
        parts = (replace(container(Role.CELL, (n for c in own for n in c)), extra={"column": at}) for at, own in joined)
        return Node(role, _across(box, line), children=tuple(parts))

    parts = [row(Role.GROUP, header, titles)] if header else []
    parts += [row(Role.ROW, line, cells) for line, cells in zip(lines, rows, strict=True)]
    nests = any(node.role == Role.DISCLOSURE_TRIANGLE for node in members)
    return Node(Role.OUTLINE if nests else Role.TABLE if has_columns else Role.LIST, box, children=tuple(parts))


def _across(table: Box, line: Line) -> Box:
    return hull_of(line)._replace(left=table.left, right=table.right)


RULES = list_boxes, tables
