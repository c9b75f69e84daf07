"""Containers that the screen draws: sheets, split panes, cards and scroll areas."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Surface
from classic.core.spatial import clusters
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.colour import colour_regions
from classic.stages.layout import probes
from classic.stages.layout.pieces import FLUSH
from classic.stages.layout.wells import wells_of

# Lengths are in text heights.
INNER_AREAS = Range(0.05, 0.85)  # of the screen, for a sheet
DIMMED = 0.65  # of the contrast of the text on the sheet
DIVIDER_LENGTH = 0.55  # of the window's height
MIN_CARD = (3, 1.5)  # wide and high
MAX_ROW = 2.8  # a higher tinted band is a card's header, not a selection


def sheets(layout: Arrangement) -> Iterator[Node]:
    """A centred, rounded card whose text is crisp while all around it is dimmed."""
    screen, window = layout.scene.screen, layout.window
    for surface in layout.scene.regions.surfaces:
        box = surface.box
        centred = abs(box.centre_x - window.centre_x) < layout.em < box.left - window.left
        if not centred or not surface.roundness or box.area / window.area not in INNER_AREAS:
            continue
        contrasts = [(box.contains(text.box), probes.contrast(screen, text.box)) for text in layout.scene.texts]
        on, around = (
            max((level for inside, level in contrasts if inside is side), default=0) for side in (True, False)
        )
        if 0 < around < DIMMED * on and (sheet := layout.area(Role.SHEET, box)):
            yield sheet


def split_panes(layout: Arrangement) -> Iterator[Node]:
    """Upright edges part the window into panes, such as a sidebar and its content."""
    window, em = layout.window, layout.em
    for whole in (pane for pane in layout.panes if pane.is_row and pane.is_ruled):
        first, second = whole.parts[:2]
        between = layout.edges.upright_between(first.box.right - em, second.box.left + em)
        walls = [line for line in between if line.overlap_y(whole.box) > 0]
        yield from (Node(Role.GROUP, pane.box) for pane in whole.parts)
        if any(wall.height >= DIVIDER_LENGTH * window.height for wall in walls):
            yield Node(Role.SPLIT_GROUP, whole.box)


def cards(layout: Arrangement) -> Iterator[Node]:
    """A framed or tinted rectangle that holds several things."""
    for box in _whole_rectangles(layout):
        if card := layout.area(Role.GROUP, box):
            yield card


def colour(layout: Arrangement) -> Iterator[Node]:
    """Whatever lies in one region of a frequent colour."""
    for box in colour_regions(layout.scene.screen, layout.params):
        if group := layout.area(Role.GROUP, box):
            yield group


def _whole_rectangles(layout: Arrangement) -> list[Box]:
    """The wide surfaces, put together again where a selected row cuts one in two; and those that stack up flush."""
    em, seam = layout.em, FLUSH * layout.point
    surfaces = layout.scene.regions.surfaces
    wide = [s for s in surfaces if s.box.width >= MIN_CARD[0] * em and s.box.height >= MIN_CARD[1] * em]

    def is_flush(upper: Surface, lower: Surface) -> bool:
        return max(abs(upper.box.left - lower.box.left), abs(upper.box.right - lower.box.right)) <= seam

    def continues(upper: Surface, lower: Surface) -> bool:
        row = min(upper, lower, key=lambda surface: surface.box.height)
        return is_flush(upper, lower) and row.box.height < MAX_ROW * em and probes.chroma(row.colour) > probes.TINTED

    stacks = (s for joins in (continues, is_flush) for s in clusters(wide, lambda s: s.box.below(seam + 1), joins))
    return list(dict.fromkeys(Box.around(s.box for s in stack) for stack in stacks))


def scroll_areas(layout: Arrangement) -> Iterator[Node]:
    """The well or pane that a scroll bar runs down the right side of, with the bar."""
    for bar in (node.box for node in layout.scroll_bars if node.box.aspect < 1):
        if area := _well_of(layout, bar) or _pane_of(layout, bar):
            yield area


def _well_of(layout: Arrangement, bar: Box) -> Node | None:
    for well in wells_of(layout.scene):
        if abs(bar.left - well.right) < layout.em / 2 and bar.overlap_y(well) > bar.height - layout.em:
            inside = (node.box for node in layout.grid.centred_in(well) if node.box.area < 2 * well.area)
            return Node(Role.SCROLL_AREA, Box.around((well, bar, *inside)), confidence=0.8)
    return None


def _pane_of(layout: Arrangement, bar: Box) -> Node | None:
    left = layout.edges.left_and_right(bar.moved(-round(2 * layout.em), 0), bar.height)[0]
    top, bottom = layout.edges.above_and_below(bar, (bar.left - left) / 2)
    area = layout.area(Role.SCROLL_AREA, Box(left, top, bar.right, bottom))
    count = len(layout.grid.centred_in(area.box)) if area else 0
    is_pane = area and any(len(pane.members) == count and area.box.contains(pane.box) for pane in layout.panes)
    return area if is_pane else None


RULES = sheets, split_panes, cards, colour, scroll_areas
