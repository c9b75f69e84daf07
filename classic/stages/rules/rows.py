"""The headers of tables, and the rows of list boxes and outlines."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import mean

from classic.core.geometry import Box, Range
from classic.core.roles import Role
from classic.stages.layout.list_boxes import ListBox, list_boxes_of
from classic.stages.layout.page import Page
from classic.stages.layout.selection import choice_in
from classic.stages.layout.surrounds import cell_around
from classic.stages.layout.units import Unit
from classic.stages.rules.candidate import Candidate
from classic.stages.rules.icons import HANDLE

DIVIDERS = Range(0, 5)  # points between two cells
BODY_ROWS = 3  # header heights under it, in which the table's first rows lie
HEADED = 0.95  # that cells over whole columns are their headers; those of a page seldom sort
LIST_CHANCE = 0.97  # only a menu that the judge is sure of comes first

Cell = tuple[Unit, Box]


def column_headers(page: Page) -> Iterator[Candidate]:
    """Titles in the cells of a thin, divided band."""
    bands: list[Box] = []
    for line in sorted(page.lines, key=lambda line: line.box.top):
        for cells in _adjoining(page, [unit for unit in line if unit.text]) if len(line) > 1 else ():
            if len(cells) > 1:
                band = Box.around(cell for _, cell in cells)
                seen = {
                    "under another row of cells": any(other.overlap(band.above(2 * band.height)) for other in bands),
                    "the share of its band with columns under it": mean(_has_column(page, c) for _, c in cells),
                }
                bands.append(band)
                around = page.face_grid.touching(band.grown(0, band.height / 2))
                are_keys = any(face.centred and not face.abuts and not face.inner.overlap(band) for face in around)
                state = {} if are_keys or seen["under another row of cells"] else {"subrole": "AXSortButton"}
                yield from (Candidate(cell, Role.BUTTON, state, seen, cell) for _, cell in cells)
                if state and not page.style.is_page and _head_a_table(page, cells):
                    yield from (Candidate(cell, Role.BUTTON, state, area=cell, chance=HEADED) for _, cell in cells)


def _head_a_table(page: Page, cells: list[Cell]) -> bool:
    """None is marked as a tab would be; and the lines under them have a thing in each column, and none across two."""
    band = Box.around(cell for _, cell in cells)
    body = band.below(BODY_ROWS * band.height)
    pieces = [piece.box for grid in (page.text_grid, page.glyph_grid) for piece in grid.centred_in(body)]
    counts = [sum(cell.overlap_x(box) >= box.width - 1 for box in pieces) for _, cell in cells]
    has_faces = any(face.box.width > 2 * page.em and face.centred for face in page.face_grid.centred_in(body))
    is_plain = choice_in(page, [unit for unit, _ in cells]).chosen is None
    return min(counts) > 1 and sum(counts) >= len(pieces) and not has_faces and is_plain


def _has_column(page: Page, cell: Box) -> bool:
    """Whether the first rows under a cell each have a text in it, and none has a control."""
    under = page.unit_grid.centred_in(cell.below(BODY_ROWS * cell.height))
    return sum(bool(unit.text) for unit in under) > 1 and not any(unit.on_control > 1 / 2 for unit in under)


def _adjoining(page: Page, titles: list[Unit]) -> list[list[Cell]]:
    runs: list[list[Cell]] = []
    for unit in titles:
        if cell := cell_around(page, unit.box):
            if runs and (cell.left - runs[-1][-1][1].right) / page.point in DIVIDERS:
                runs[-1].append((unit, cell))
            else:
                runs.append([(unit, cell)])
    return runs


def list_rows(page: Page) -> Iterator[Candidate]:
    """Each line is a text of its own: no part of a paragraph, and on its band no button."""
    for box in list_boxes_of(page.scene):
        if all(page.mark_grid.touching(row.glyphs[0]) if row.glyphs else False for row in box.rows):
            continue  # check boxes, each with its title
        for row in box.rows:
            yield Candidate(row.box._replace(right=box.box.right), Role.STATIC_TEXT, chance=LIST_CHANCE)
        if box.is_outline:
            yield from _handles(page, box)


def _handles(page: Page, box: ListBox) -> Iterator[Candidate]:
    """Whatever its shape, what stands before a parent's text and icon opens and closes it."""
    icons, deepest = all(row.glyphs for row in box.rows), max(row.box.left for row in box.rows)
    for row in box.rows:
        if icons:
            yield Candidate(row.glyphs[0], Role.IMAGE, area=row.glyphs[0], chance=LIST_CHANCE)
        if len(row.glyphs) > icons and row.box.left < deepest - page.em / 2:
            ink, state = row.glyphs[icons], {"value": int(row.is_open)}
            area = ink.at_least(*(side * page.em for side in HANDLE))
            yield Candidate(ink, Role.DISCLOSURE_TRIANGLE, state, area=area, chance=LIST_CHANCE)


RULES = column_headers, list_rows
