"""How a table is made up of a header, rows and cells, and which column each cell is in. Nothing else knows."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, Role
from classic.core.spatial import bands, hull_of
from classic.stages.group.arrangement import Arrangement, container

# Lengths are in text heights.
CELL_GAP = 1.1  # between an icon and its text
HEADER_GAP = 2.5
LEADERS = frozenset({Role.IMAGE, Role.DISCLOSURE_TRIANGLE})

Line = list[Node]
"""The leaves of one row, from left to right."""
Cells = dict[int, Line]
"""Those of one row, by their columns."""


def header_of(layout: Arrangement, lines: list[Line]) -> tuple[Line, list[Line]]:
    roles, subroles = zip(*((node.role, node.subrole) for node in lines[0]), strict=True)
    if "AXSortButton" in subroles and Role.STATIC_TEXT not in roles:
        return lines[0], lines[1:]
    hull = hull_of(node for line in lines for node in line)
    strip = hull.above(max(HEADER_GAP * layout.em, hull.height / max(len(lines), 3)))
    # The last title's cell may reach far past its column's texts.
    over = bands(node for node in layout.grid.touching(strip) if node.box.centre_y <= strip.bottom)
    nearest = sorted(over[-1], key=lambda node: node.box) if over else []
    is_header = any(node.subrole == "AXSortButton" for node in nearest) or names_columns(nearest, lines, layout.em)
    return nearest if is_header else [], lines


def names_columns(line: Line, rows: list[Line], em: float) -> bool:
    """Whether it has a title for nearly each of their columns, and not several over one, as a row of tabs would."""
    columns = _columns([cells_of(row, em) for row in rows])
    are_titles = all(node.text and node.role not in FORM_ROLES for node in line)
    nearest = {min(columns, key=lambda c: -c.box.overlap_x(node.box)).box for node in line}
    return (
        are_titles
        and 1 < len(line) <= len(columns) + 1
        and len(nearest) >= max(len(line), len(columns)) - (len(line) > 2)
    )


def cells_of(line: Line, em: float) -> list[Line]:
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


def aligned_table(layout: Arrangement, header: Line, lines: Sequence[Line]) -> Node:
    if _sets_out_the_columns(header, lines, layout.em):
        return under_headers(header, lines)
    rows, titles = [cells_of(line, layout.em) for line in lines], cells_of(header, layout.em)
    if len(titles) <= 1 and sum(len(row) > 1 for row in rows) <= len(rows) / 2:
        return table_of(header, lines, [{}] * (len(lines) + 1))
    # The first row may be the header, though nothing sets it apart.
    is_headed = bool(titles) or all(node.text for node in lines[0])
    first, rest = (titles, rows) if titles else (rows[0], rows[1:])
    columns = _titled(_columns(rest), first) if is_headed else _columns(rows)
    number = {id(cell): at for at, column in enumerate(columns) for cell in column.cells}
    joined = (groupby(cells, lambda cell: number[id(cell)]) for cells in (titles, *rows))
    return table_of(header, lines, [{at: [n for cell in own for n in cell] for at, own in row} for row in joined])


def _sets_out_the_columns(header: Line, lines: Sequence[Line], em: float) -> bool:
    """Whether its titles have cells of their own, which adjoin and span the rows."""
    return (
        len(header) > 1
        and all(title.role == Role.BUTTON for title in header)
        and all(after.box.left - before.box.right < em for before, after in pairwise(header))
        and all(hull_of(header).grown(em, 0).overlap_x(hull_of(line)) >= hull_of(line).width for line in lines)
    )


def under_headers(header: Line, lines: Sequence[Line]) -> Node:
    starts = [title.box.left for title in header]
    return table_of(header, lines, [parted(line, starts, axis=0) for line in (header, *lines)])


def table_of(header: Line, lines: Sequence[Line], cells: Sequence[Cells]) -> Node:
    """`cells` has the header's first; in a list, every row's are empty."""
    members = [node for line in (header, *lines) for node in line]
    box, parts = hull_of(members), []
    for line, own in zip((header, *lines), cells, strict=True):
        made = tuple(replace(container(Role.CELL, cell), extra={"column": at}) for at, cell in own.items())
        parts += [Node(Role.GROUP if line is header else Role.ROW, across(box, line), children=made)] if line else []
    nests = any(node.role == Role.DISCLOSURE_TRIANGLE for line in lines for node in line[:2])  # not a header's arrow
    return Node(Role.OUTLINE if nests else Role.TABLE if any(cells) else Role.LIST, box, children=tuple(parts))


def parted(nodes: Sequence[Node], starts: Sequence[int], axis: int) -> Cells:
    """By the stretch that each one's centre is in, in order."""
    found: Cells = {}
    for node in sorted(nodes, key=lambda node: node.box.centre[axis]):
        found.setdefault(max(bisect(starts, node.box.centre[axis]) - 1, 0), []).append(node)
    return found


def across(table: Box, line: Line) -> Box:
    return hull_of(line)._replace(left=table.left, right=table.right)
