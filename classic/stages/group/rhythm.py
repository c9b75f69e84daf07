"""Containers found from repetition: lists, tables, outlines and icon grids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, LEAVES, Role
from classic.core.spatial import clusters
from classic.stages.group.layout import Layout, container, lines_of

MIN_ROWS = 3  # two show no rhythm
MAX_ROW_GAP = 3.2  # text heights of white between two rows
ALIGNED = 0.3  # text heights
INDENT = 3.2  # text heights: how far an outline steps in or out
CELL_GAP = 1.1  # text heights between an icon and its text
TITLED_ASPECT = 2.6  # wider than any switch
LIST_PARTS = 3  # a triangle, an icon and a name
MIN_ALIGNED = 0.55  # of the things on a row; some cells are empty, and some centred
HEADER_GAP = 2.5  # text heights
MIN_KEYS, KEY_ASPECT, KEY_GAP = 8, 4, 0.6  # the gap in text heights
GRID_ICON = 2.2  # text heights
GRID_CAPTION_GAP = 2.0  # text heights


def icon_grids(layout: Layout) -> Iterator[Node]:
    """Large icons with their names centred underneath."""
    for family in layout.families():
        cells = []
        for icon in (node for node in family if node.role == Role.IMAGE and node.box.height >= GRID_ICON * layout.em):
            under = layout.grid.touching(icon.box.below(GRID_CAPTION_GAP * layout.em))
            texts = (node for node in under if node.role == Role.STATIC_TEXT)
            if names := [text for text in texts if abs(text.box.centre_x - icon.box.centre_x) < layout.em / 2]:
                cells.append(container(Role.GROUP, (icon, *names), 0.8))
        yield from cells
        if len(cells) >= MIN_ROWS:
            yield container(Role.LIST, cells, 0.8)


def keypads(layout: Layout) -> Iterator[Node]:
    """Buttons with faces, close-set in several rows. A wider gap parts one block of keys from the next."""
    keys = [node for node in layout.elements if node.rule in ("buttons", "pop_ups") and node.box.aspect < KEY_ASPECT]
    for pad in clusters(keys, lambda key: key.box.grown(KEY_GAP * layout.em), lambda a, b: True):
        if (
            len(pad) >= MIN_KEYS
            and len(lines_of(pad)) >= MIN_ROWS
            and (group := layout.area(Role.GROUP, Box.around(k.box for k in pad), 0.7))
        ):
            yield group


def tables(layout: Layout) -> Iterator[Node]:
    """Three or more lines that repeat one another's columns."""
    for family in layout.families():
        runs: list[list[list[Node]]] = []
        for line in lines_of(family):
            if runs and _repeats(runs[-1], line, layout.em):
                runs[-1].append(line)
            else:
                runs.append([line])
        for before, run in zip([[], *runs], runs, strict=False):
            if len(run) >= MIN_ROWS:
                header = before[-1] if before and _heads(before[-1], run[0], layout.em) else []
                yield from _table(header, run, layout.em)


def _is_data(line: Sequence[Node]) -> bool:
    roles = [node.role for node in line]
    titled_toggle = any(
        node.role in (Role.CHECK_BOX, Role.RADIO_BUTTON) and node.box.aspect > TITLED_ASPECT for node in line
    )
    has_words = Role.STATIC_TEXT in roles or Role.LINK in roles
    is_labelled = (line[0].text or "").endswith(":") or (len(line) == 2 and roles[-1] == Role.CHECK_BOX)
    return (
        has_words
        and not titled_toggle
        and not is_labelled
        and all(role in LEAVES and role not in FORM_ROLES for role in roles)
    )


def _repeats(run: list[list[Node]], line: list[Node], em: float) -> bool:
    last = run[-1]
    if not (_is_data(last) and _is_data(line)):
        return False
    if min(n.box.top for n in line) - max(n.box.bottom for n in last) > MAX_ROW_GAP * em:
        return False
    if max(len(line), len(last)) <= LIST_PARTS and abs(line[0].box.left - last[0].box.left) <= INDENT * em:
        return len(_cells(line, em)) == len(_cells(last, em)) or len(run) > 1
    known = [node.box for row in run[-2:] for node in row]
    aligned = sum(
        any(min(abs(n.box.left - b.left), abs(n.box.right - b.right)) <= ALIGNED * em for b in known) for n in line
    )
    return aligned >= MIN_ALIGNED * max(len(line), len(last))


def _heads(line: list[Node], first: list[Node], em: float) -> bool:
    close = min(n.box.top for n in first) - max(n.box.bottom for n in line) < HEADER_GAP * em
    return (
        close and len(line) > 1 and len(first) > 2 and all(n.role in LEAVES and n.role not in FORM_ROLES for n in line)
    )


def _cells(line: list[Node], em: float) -> list[list[Node]]:
    """A text starts a new cell unless only icons lead up to it."""
    cells: list[list[Node]] = []
    for node in line:
        leads = cells and all(n.role in (Role.IMAGE, Role.DISCLOSURE_TRIANGLE) for n in cells[-1])
        stacked = cells and node.box.overlap_x(cells[-1][-1].box) > em
        if stacked or (leads and node.box.left - cells[-1][-1].box.right < CELL_GAP * em):
            cells[-1].append(node)
        else:
            cells.append([node])
    return cells


def _table(header: list[Node], run: list[list[Node]], em: float) -> Iterator[Node]:
    rows = [_cells(line, em) for line in run]
    members = [node for line in (header, *run) for node in line]
    has_columns = sum(len(row) > 1 for row in rows) > len(rows) / 2
    nests = any(node.role == Role.DISCLOSURE_TRIANGLE for node in members)
    whole = container(Role.OUTLINE if nests else Role.TABLE if has_columns else Role.LIST, members, 0.75)
    yield whole
    if header:
        yield _row(whole.box, header, Role.GROUP)
    for line, cells in zip(run, rows, strict=True):
        yield _row(whole.box, line, Role.ROW)
        if has_columns:
            yield from (container(Role.CELL, cell, 0.7) for cell in cells)


def _row(table: Box, line: list[Node], role: str) -> Node:
    return Node(
        role, Box.around(node.box for node in line)._replace(left=table.left, right=table.right), confidence=0.75
    )
