"""Containers found from repetition: lists, tables, outlines and icon grids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from classic.core.claims import Claim, ramp
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, LEAVES, Role
from classic.core.spatial import bands, clusters, hull_of, is_near, lines_of
from classic.stages.group.arrangement import Arrangement, container
from classic.stages.layout.list_boxes import list_boxes_of
from classic.stages.layout.runs import evenness

MIN_ROWS = 3  # two show no rhythm
MAX_ROW_GAP = 3.2  # text heights of white between two rows
ALIGNED = 0.3  # text heights
INDENT = 3.2  # text heights: how far an outline steps in or out
CELL_GAP = 1.1  # text heights between an icon and its text
TITLED_ASPECT = 2.6  # wider than any switch
LIST_PARTS = 3  # a triangle, an icon and a name
MIN_ALIGNED = 0.55  # of the things on a row; some cells are empty, and some centred
MAX_WORDS = 9  # in the usual cell of a row
HEADER_GAP = 2.5  # text heights
MIN_KEYS, KEY_ASPECT, KEY_GAP = 8, 4, 0.6  # the gap in text heights
GRID_ICON = 2.2  # text heights
GRID_CAPTION_GAP = 2.0  # text heights


def icon_grids(layout: Arrangement) -> Iterator[Claim]:
    """Large icons with their names centred underneath."""
    em, cells = layout.em, []
    for icon in (node for node in layout.elements if node.role == Role.IMAGE and node.box.height >= GRID_ICON * em):
        texts = (n for n in layout.grid.touching(icon.box.below(GRID_CAPTION_GAP * em)) if n.role == Role.STATIC_TEXT)
        if names := [text for text in texts if abs(text.box.centre_x - icon.box.centre_x) < em / 2]:
            cells.append(container(Role.GROUP, (icon, *names)))
    for grid in clusters(cells, lambda cell: cell.box.grown(2 * cell.box.height), lambda a, b: True):
        whole = Node(Role.LIST, hull_of(grid), children=tuple(grid)) if len(grid) >= MIN_ROWS else None
        yield from (Claim(node, {"several icons": bool(whole)}) for node in ([whole] if whole else grid))


def keypads(layout: Arrangement) -> Iterator[Claim]:
    """Buttons close-set in several rows. A wider gap parts one block of keys from the next."""
    keys = [n for n in layout.elements if n.role in (Role.BUTTON, Role.POP_UP_BUTTON) and n.box.aspect < KEY_ASPECT]
    for pad in clusters(keys, lambda key: key.box.grown(KEY_GAP * layout.em), lambda a, b: True):
        if len(pad) >= MIN_KEYS and len(lines_of(pad)) >= MIN_ROWS and (group := layout.area(Role.GROUP, hull_of(pad))):
            yield Claim(group, {"titled keys": sum(bool(key.text) for key in pad) / len(pad)})


def list_boxes(layout: Arrangement) -> Iterator[Claim]:
    """A frame with a column of lines, each of which is a row."""
    for found in list_boxes_of(layout.scene):
        strips = (row.box.at_least(0, layout.em)._replace(left=found.box.left) for row in found.rows)
        lines = [layout.grid.centred_in(strip) for strip in strips]
        if all(any(node.role == Role.STATIC_TEXT for node in line) for line in lines):
            box = Box.around((found.box, *map(hull_of, lines)))
            rows = tuple(_row(box, line, Role.ROW, []) for line in lines)
            role = Role.OUTLINE if found.is_outline else Role.LIST
            yield Claim(Node(role, box, children=rows), {"a column of lines in a frame": 1})


def tables(layout: Arrangement) -> Iterator[Claim]:
    """Rows of one pane that repeat one another's columns."""
    for rows in layout.stacks:
        runs: list[list[list[Node]]] = []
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


def _repeats(run: list[list[Node]], line: list[Node], em: float) -> bool:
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


def _heads(line: list[Node], first: list[Node], em: float) -> bool:
    close = min(n.box.top for n in first) - max(n.box.bottom for n in line) < HEADER_GAP * em
    return (
        close and len(line) > 1 and len(first) > 2 and all(n.role in LEAVES and n.role not in FORM_ROLES for n in line)
    )


def _cells(line: list[Node], em: float) -> list[list[Node]]:
    """A text starts a new cell unless only icons lead up to it."""
    cells: list[list[Node]] = []
    for column in bands(line, side_by_side=True):
        leads = cells and all(node.role in (Role.IMAGE, Role.DISCLOSURE_TRIANGLE) for node in cells[-1])
        if leads and column[0].box.left - cells[-1][-1].box.right < CELL_GAP * em:
            cells[-1] += column
        else:
            cells.append(column)
    return cells


def _table(layout: Arrangement, header: list[Node], run: list[list[Node]]) -> Claim:
    em = layout.em
    rows, hulls = [_cells(line, em) for line in run], list(map(hull_of, run))
    members = [node for line in (header, *run) for node in line]
    box, has_columns = hull_of(members), sum(len(row) > 1 for row in rows) > len(rows) / 2
    parts = [_row(box, header, Role.GROUP, [])] if header else []
    parts += [_row(box, line, Role.ROW, cells if has_columns else []) for line, cells in zip(run, rows, strict=True)]
    nests = any(node.role == Role.DISCLOSURE_TRIANGLE for node in members)
    role = Role.OUTLINE if nests else Role.TABLE if has_columns else Role.LIST
    rules = [line for line in layout.edges.level_between(box.top, box.bottom) if line.overlap_x(box) > box.width / 2]
    because = {
        "a header": bool(header),
        "many rows": ramp(len(run), 2, 8),
        "many columns": ramp(sum(map(len, rows)) / len(rows), 1, 4),
        "even pitch": evenness([b.centre_y - a.centre_y for a, b in pairwise(hulls)], ALIGNED * em),
        "ruled or striped": ramp(len(rules) / len(run), 0.2, 0.8),
        "rows alike": evenness(list(map(len, rows)), 0),
    }
    despite = {"sentences": ramp(sum(len((node.text or "").split()) for node in members) / len(members), 3, 8)}
    return Claim(Node(role, box, children=tuple(parts)), because, despite)


def _row(table: Box, line: list[Node], role: str, cells: list[list[Node]]) -> Node:
    box = hull_of(line)._replace(left=table.left, right=table.right)
    return Node(role, box, children=tuple(container(Role.CELL, cell) for cell in cells))


RULES = icon_grids, keypads, list_boxes, tables
