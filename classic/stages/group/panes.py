"""Containers that the screen draws: windows, sheets, split panes, cards and scroll areas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Surface
from classic.core.spatial import clusters
from classic.stages.group.layout import Layout, container

# Lengths are in text heights.
MIN_FRAME_SIDE, FRAME_BREAK = 4, 2  # a frame's edge is broken where a pane meets it
ON_LINE = 2  # points
INNER_AREAS = Range(0.05, 0.85)  # of the screen, for a sheet or one window among others
DIMMED = 0.65  # of the contrast of the text on the sheet
DIVIDER_LENGTH = 0.55  # of the window's height
SAME_LENGTH = 0.8  # of the tallest divider; shorter ones split a pane, not the window
# A narrower pane is a margin; how far a divider may run into a toolbar; where a row's cells are sought.
MIN_PANE, BAR_OVERLAP, ROW_REACH = 2.5, 3, 15
MIN_SHARED_ROWS, SHARED_ROWS = 3, 0.7  # a count and a share; two panes have some level rows by chance
MIN_CARD = (8, 3.8)  # wide and high
MAX_ROW = 2.8  # a higher tinted band is a card's header, not a selection
SELECTION_CHROMA = 25  # grey levels
SAME_PANE = 0.7  # IoU


def windows(layout: Layout) -> Iterator[Node]:
    """On a desktop, the frame around each close button."""
    walls, em, slack = layout.walls, layout.em, ON_LINE * layout.point
    for button in (node.box for node in layout.elements if node.subrole == "AXCloseButton"):
        left = walls.left_and_right(button, MIN_FRAME_SIDE * em)[0]
        top = walls.above_and_below(button.moved(2 * button.width, 0), MIN_FRAME_SIDE * em)[0]  # past the round corner
        right = _chained(left, layout.level[abs(layout.level[:, 1] - top) <= slack, ::2].tolist(), FRAME_BREAK * em)
        bottom = _chained(
            top, layout.upright[abs(layout.upright[:, 0] - left) <= slack, 1::2].tolist(), FRAME_BREAK * em
        )
        frame = Box(left, top, right + round(em), bottom + round(em)).clipped(layout.window)
        if frame.area / layout.window.area in INNER_AREAS and (window := layout.area(Role.GROUP, frame, 0.8)):
            yield window


def _chained(start: int, spans: Iterable[list[int]], reach: float) -> int:
    """Where a broken line that begins at `start` ends."""
    for begin, end in sorted(spans):
        if begin <= start + reach:
            start = max(start, end)
    return start


def sheets(layout: Layout) -> Iterator[Node]:
    """A centred, rounded card whose text is crisp while all around it is dimmed."""
    grey, window = layout.scene.screen.grey, layout.window
    for surface in layout.scene.regions.surfaces:
        box = surface.box
        centred = abs(box.centre_x - window.centre_x) < layout.em < box.left - window.left
        if not centred or not surface.roundness or box.area / window.area not in INNER_AREAS:
            continue
        contrasts = [(box.contains(text.box), int(np.ptp(grey[text.box.slices]))) for text in layout.scene.texts]
        on, around = (
            max((level for inside, level in contrasts if inside is side), default=0) for side in (True, False)
        )
        if 0 < around < DIMMED * on and (sheet := layout.area(Role.SHEET, box, 0.7)):
            yield sheet


def split_panes(layout: Layout) -> Iterator[Node]:
    """Long upright dividers part the window into panes, such as a sidebar and its content."""
    window, lines, margin = layout.window, layout.upright, MIN_PANE * layout.em
    long = map(Box._make, sorted(lines[lines[:, 3] - lines[:, 1] >= DIVIDER_LENGTH * window.height].tolist()))
    dividers = [
        line
        for line in long
        if window.left + margin < line.left < window.right - margin and not _is_grid_line(layout, line)
    ]
    if not dividers:
        return
    tallest = max(dividers, key=lambda divider: divider.height)
    bars = [group.box for group in layout.groups if group.role in (Role.TOOLBAR, Role.MENU_BAR)]
    top = max([tallest.top, *(bar.bottom for bar in bars if bar.top < tallest.top + BAR_OVERLAP * layout.em)])
    cuts = [window.left, *(line.left for line in dividers if line.height > SAME_LENGTH * tallest.height), window.right]
    areas = (Box(left, top, right, tallest.bottom) for left, right in pairwise(cuts))
    panes = [pane for box in areas if box.width > margin and (pane := layout.area(Role.GROUP, box, 0.7))]
    yield from panes
    if len(panes) > 1:
        yield container(Role.SPLIT_GROUP, panes)


def _is_grid_line(layout: Layout, line: Box) -> bool:
    """A table's rows go on across it."""
    near = [node.box for node in layout.grid.centred_in(line.grown(ROW_REACH * layout.em, 0))]
    left, right = (
        {round(box.centre_y / ON_LINE / layout.point) for box in near if (box.centre_x < line.left) is side}
        for side in (True, False)
    )
    return len(left & right) > max(MIN_SHARED_ROWS, SHARED_ROWS * min(len(left), len(right)))


def cards(layout: Layout) -> Iterator[Node]:
    """A framed or tinted rectangle that holds several things."""
    for box in _whole_rectangles(layout):
        is_new = (
            box.height >= MIN_CARD[1] * layout.em
            and not layout.is_backdrop(box)
            and not layout.is_chrome(box)
            and not layout.resembles(box, SAME_PANE)
        )
        if is_new and (card := layout.area(Role.GROUP, box)):
            yield card


def _whole_rectangles(layout: Layout) -> list[Box]:
    """The wide surfaces, put together again where a selected row cuts one in two."""
    wide = [s for s in layout.scene.regions.surfaces if s.rectangular and s.box.width >= MIN_CARD[0] * layout.em]
    seam = ON_LINE * layout.point

    def continues(upper: Surface, lower: Surface) -> bool:
        a, b = upper.box, lower.box
        flush = max(abs(a.left - b.left), abs(a.right - b.right)) <= seam
        row = min(upper, lower, key=lambda surface: surface.box.height)
        return flush and row.box.height < MAX_ROW * layout.em and max(row.colour) - min(row.colour) > SELECTION_CHROMA

    return [Box.around(s.box for s in stack) for stack in clusters(wide, lambda s: s.box.below(seam + 1), continues)]


def scroll_areas(layout: Layout) -> Iterator[Node]:
    """A list or table together with the scroll bar down its right side."""
    lists = [group.box for group in layout.groups if group.role in (Role.TABLE, Role.OUTLINE, Role.LIST)]
    for bar in (node.box for node in layout.scroll_bars if node.box.aspect < 1):
        if beside := [box for box in lists if box.overlap_y(bar) > 0 and box.left < bar.left]:
            content = max(beside, key=lambda box: box.right)
            area = Box.around((content, bar))
            if len(layout.grid.centred_in(area)) == len(layout.grid.centred_in(content)):
                yield Node(Role.SCROLL_AREA, area, confidence=0.6)
