"""The column headers of a table."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.rules import probes
from classic.stages.rules.labels import rows_of
from classic.stages.rules.page import Page
from classic.stages.rules.tabs import titles

MAX_COLUMN = 60  # text heights
MIN_TABLE = 12  # text heights, wide
HEIGHTS = Range(1.3, 3.2)  # text heights
MARGIN = 1.1  # text heights from a title to the top of its band
DIVIDERS = Range(0, 4)  # points between two cells
OVER_TITLE = 1.5  # points; the row of pixels along which dividers are sought
BODY_ROWS = 3  # header heights under it, in which the table's first rows must lie


def column_headers(page: Page) -> Iterator[Node]:
    """Titles at the left of the cells of a thin, divided band. Outside macOS they are buttons."""
    if page.is_mac:
        return
    headed: list[Box] = []
    for row in rows_of(titles(page), page.em, MAX_COLUMN):
        if len(row) < 2 or any(band.overlap_x(row[-1].box) > 0 for band in headed):  # the rows of a grid look the same
            continue
        for cells in _adjoining([_cell(page, item.box) for item in row], page.point):
            band = Box.around(cells)
            if (
                len(cells) > 1
                and band.width > MIN_TABLE * page.em
                and len(page.texts_in(band.below(BODY_ROWS * band.height))) > 1
            ):
                headed.append(band)
                yield from (Node(Role.BUTTON, cell, subrole="AXSortButton", confidence=0.75) for cell in cells)


def _adjoining(cells: list[Box | None], point: float) -> list[list[Box]]:
    runs: list[list[Box]] = []
    for before, cell in zip([None, *cells], cells, strict=False):
        if cell and before and (cell.left - before.right) / point in DIVIDERS:
            runs[-1].append(cell)
        elif cell:
            runs.append([cell])
    return runs


def _cell(page: Page, title: Box) -> Box | None:
    top, bottom = page.walls.above_and_below(title)
    if title.top - top > MARGIN * page.em:
        return None
    if bottom - title.bottom > MARGIN * page.em:  # no line under the band
        bottom = title.bottom + title.top - top
    left, right = probes.flanks(page.screen, title, title.top - OVER_TITLE * page.point)
    keeps_left = title.left - left < right - title.right + page.em
    return Box(left, top, right, bottom) if keeps_left and (bottom - top) / page.em in HEIGHTS else None
