"""The column headers of a table."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import mean

from classic.core.claims import Claim
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH
from classic.stages.layout.selection import choice_in
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import prose, setting

HEIGHTS = Range(1.2, 3.4)  # text heights
MARGIN = 1.2  # text heights from a title to the top of its band
DIVIDERS = Range(0, 5)  # points between two cells
BODY_ROWS = 3  # header heights under it, in which the table's first rows lie

Cell = tuple[Unit, Box]


def column_headers(page: Page) -> Iterator[Claim]:
    """Titles in the cells of a thin, divided band, at the top of a table. Outside macOS they are buttons."""
    bands: list[Box] = []
    for line in [] if page.style.lights else sorted(page.lines, key=lambda line: line.box.top):
        for cells in _adjoining(page, [unit for unit in line if unit.text]) if len(line) > 1 else ():
            band, units = Box.around(cell for _, cell in cells), [unit for unit, _ in cells]
            under = band.below(BODY_ROWS * band.height)
            is_a_later_row = any(other.overlap(band.above(2 * band.height)) for other in bands)
            if len(cells) < 2:
                continue
            bands.append(band)
            grounds = (probes.usual_colour(page.screen, box.clipped(page.window)) for box in (band, under.grown(0, 1)))
            choice = choice_in(page, units)
            because = {
                "shaded unlike its rows": probes.difference(*grounds) >= probes.FAINT_EDGE,
                "a sort arrow": any(len(page.glyphs_in(cell)) == 1 for _, cell in cells)
                and not is_a_later_row
                and len(page.glyphs_in(band)) == 1,
                "heads a table in a window": (1 - page.style.page) * all(_heads(page, unit) for unit in units),
                "columns under it, in a window": (1 - page.style.page)
                * (not is_a_later_row)
                * mean(_has_column(page, cell) for _, cell in cells),
                **setting(page),
            }
            despite = {
                "under another such row": is_a_later_row,
                "holds marks or labels": any(unit.has_mark or unit.title.endswith(":") for unit in units),
                "one is marked as a tab": choice.opened is not None or choice.shaded is not None,
                "no columns under it": not any(_has_column(page, cell) for _, cell in cells),
                "within a table": mean(
                    _has_column(page, cell.moved(0, -(BODY_ROWS + 1) * cell.height)) for _, cell in cells
                ),
                "drawn like the rows under it": (not because["shaded unlike its rows"])
                * mean(_is_ruled_on(page, cell) for _, cell in cells[1:]),
                "rounded": any(unit.face and unit.face.corner > FLUSH for unit in units),
            }
            for unit, cell in cells:
                yield Claim(Node(Role.BUTTON, cell, subrole="AXSortButton"), because, despite | prose(page, unit.text))


def _has_column(page: Page, cell: Box) -> bool:
    """Whether the first rows under a cell each have a text in it, and none has a control."""
    under = page.unit_grid.centred_in(cell.below(BODY_ROWS * cell.height))
    return sum(bool(unit.text) for unit in under) > 1 and not any(unit.on_control > 1 / 2 for unit in under)


def _is_ruled_on(page: Page, cell: Box) -> bool:
    """Whether its left side goes on down through the first row."""
    side = cell.below(cell.height)._replace(right=cell.left).grown(FLUSH * page.point, -FLUSH * page.point)
    strip = page.screen.grey[side.clipped(page.window).slices]
    return strip.size > 0 and bool((strip.max(1) - strip.min(1) >= probes.FAINT_EDGE).all())


def _heads(page: Page, unit: Unit) -> bool:
    return page.column_of[unit][0] is unit or not page.text_grid.touching(unit.box.above(page.em))


def _adjoining(page: Page, titles: list[Unit]) -> list[list[Cell]]:
    runs: list[list[Cell]] = []
    for unit in titles:
        if cell := _cell(page, unit.box):
            if runs and (cell.left - runs[-1][-1][1].right) / page.point in DIVIDERS:
                runs[-1].append((unit, cell))
            else:
                runs.append([(unit, cell)])
    return runs


def _cell(page: Page, title: Box) -> Box | None:
    top, bottom = page.edges.above_and_below(title)
    if title.top - top > MARGIN * page.em:
        return None
    if bottom - title.bottom > MARGIN * page.em:  # no line under the band
        bottom = title.bottom + title.top - top
    if (bottom - top) / page.em not in HEIGHTS:
        return None
    left, right = probes.flanks(page.screen, title, title.top - 1.5 * page.point)  # just clear of the letters
    return Box(left, top, right, bottom)


RULES = (column_headers,)
