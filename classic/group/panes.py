"""Containers that the screen draws: menus, tab pages, bars, cards and split panes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from classic.geometry import Box
from classic.group.layout import Layout, container, lines_of
from classic.node import Node
from classic.roles import INPUTS, PRESSABLE, Role
from classic.spatial import clusters

TAB_GAP = 9  # text heights
MIN_LOOSE = 3
MIN_PAGE = 4  # text heights
BAR_DEPTH = 9  # text heights from the top of the window
BAR_HEIGHT = 6.5  # text heights
MIN_BAR_BUTTONS = 3
DIVIDER_LENGTH = 0.55  # of the window's height
MIN_PANE = 2.5  # text heights
MIN_CARD = (8, 3.8)  # text heights, wide and high
SAME_PANE = 0.7  # IoU
MIN_SHEET = 0.05  # of the window
DIMMED = 0.65  # of the contrast of the text on the sheet
MAX_CARD = 0.85  # of the window


def menus(layout: Layout) -> Iterator[Node]:
    """Menu items side by side are a menu bar; one above another, a menu."""
    items = [node for node in layout.elements if node.role == Role.MENU_ITEM]
    for members in clusters(
        items, lambda item: item.box.grown(layout.em, 1.5 * layout.em), lambda a, b: a.rule == b.rule
    ):
        yield container(Role.MENU_BAR if len(lines_of(members)) == 1 else Role.MENU, members, 0.9)


def tab_groups(layout: Layout) -> Iterator[Node]:
    """A strip of tabs, with the page that it opens onto where that is drawn."""
    tabs = [node for node in layout.elements if node.subrole == "AXTabButton"]
    for strip in clusters(
        tabs, lambda tab: tab.box.grown(TAB_GAP * layout.em, layout.em), lambda a, b: a.rule == b.rule
    ):
        box = Box.around(tab.box for tab in strip)
        if len(strip) > 2 and box.height > 2 * strip[0].box.height + layout.em:
            page = _page_beside(layout, box)
        else:
            page = _page_under(layout, box)
        if group := layout.area(Role.TAB_GROUP, Box.around((box, page or box)), 0.8):
            yield group


def tab_pages(layout: Layout) -> Iterator[Node]:
    """The loose controls of a tab's page, apart from the tabs themselves."""
    for family in layout.families():
        content = [node for node in family if node.subrole != "AXTabButton"]
        loose = sum(not node.children for node in content)
        if len(content) < len(family) and loose > max(len(content) / 2, MIN_LOOSE):
            yield container(Role.GROUP, content)


def _page_under(layout: Layout, tabs: Box) -> Box:
    """From the line that the tabs stand on, down to the next that is as long."""
    lines, em = layout.walls.level, layout.em
    feet = lines[
        (abs(lines[:, 1] - tabs.bottom) <= em) & (lines[:, 2] > tabs.left - em) & (lines[:, 0] < tabs.right + 2 * em)
    ]
    left, right = min([tabs.left, *feet[:, 0].tolist()]), max([tabs.right, *feet[:, 2].tolist()])
    under = lines[
        (lines[:, 1] > tabs.bottom + MIN_PAGE * em) & (lines[:, 0] < left + em / 2) & (lines[:, 2] > right - em / 2)
    ]
    return Box(left, tabs.top, right, int(under[:, 1].min(initial=layout.window.bottom)))


def _page_beside(layout: Layout, tabs: Box) -> Box | None:
    x = tabs.right + round(2 * layout.em)
    pages = layout.scene.regions.surface_grid.touching(Box(x, tabs.top, x + 1, tabs.bottom))
    fitting = [s.box for s in pages if s.box.right > x + MIN_PAGE * layout.em and s.box.height > 0.7 * tabs.height]
    return min(fitting, key=lambda box: box.area, default=None)


def toolbars(layout: Layout) -> Iterator[Node]:
    """A line of buttons near the top of the window."""
    top = layout.window._replace(bottom=layout.window.top + round(BAR_DEPTH * layout.em))
    free = [
        n
        for n in layout.grid.centred_in(top)
        if not any(g.box.contains(n.box) for g in layout.groups if g.role != Role.GROUP)
    ]
    for line in lines_of([node for node in free if node.box.height < BAR_HEIGHT * layout.em]):
        tools = [n for n in line if n.role in PRESSABLE | INPUTS and not (n.subrole or "").endswith("Button")]
        bar = container(Role.TOOLBAR, tools or line, 0.75)
        if len(tools) >= MIN_BAR_BUTTONS and len(tools) > len(line) / 3 and bar.box.height < BAR_HEIGHT * layout.em:
            yield bar


def split_panes(layout: Layout) -> Iterator[Node]:
    """Long upright dividers part the window into panes, such as a sidebar and its content."""
    window, lines = layout.window, layout.walls.upright
    long = lines[lines[:, 3] - lines[:, 1] >= DIVIDER_LENGTH * window.height].tolist()
    margin = MIN_PANE * layout.em
    dividers = [Box(*line) for line in sorted(long) if window.left + margin < line[0] < window.right - margin]
    bars = [group.box for group in layout.groups if group.role in (Role.TOOLBAR, Role.MENU_BAR)]
    dividers = [d for d in dividers if not _between_columns(layout, d)]
    if not dividers:
        return
    tallest = max(dividers, key=lambda divider: divider.height)
    top = max([tallest.top, *(bar.bottom for bar in bars if bar.top < tallest.top + 3 * layout.em)])
    cuts = [window.left, *(d.left for d in dividers if d.height > 0.8 * tallest.height), window.right]
    areas = (Box(left, top, right, tallest.bottom) for left, right in pairwise(cuts))
    panes = [pane for box in areas if box.width > margin and (pane := layout.area(Role.GROUP, box, 0.7))]
    yield from panes
    if len(panes) > 1:
        yield container(Role.SPLIT_GROUP, panes, 0.6)


def _between_columns(layout: Layout, divider: Box) -> bool:
    """A table's grid line has rows that go on across it."""
    left, right = (
        {round(node.box.centre_y / 2 / layout.point) for node in layout.grid.centred_in(side)}
        for side in (
            divider._replace(left=divider.left - round(15 * layout.em)),
            divider._replace(right=divider.right + round(15 * layout.em)),
        )
    )
    return len(left & right) > max(3, 0.7 * min(len(left), len(right)))


def cards(layout: Layout) -> Iterator[Node]:
    """A framed or tinted rectangle that holds several things."""
    for surface in layout.scene.regions.surfaces:
        box = surface.box
        large = box.width >= MIN_CARD[0] * layout.em and box.height >= MIN_CARD[1] * layout.em
        is_new = large and surface.rectangular and not layout.is_backdrop(box) and not layout.resembles(box, SAME_PANE)
        if is_new and (card := layout.area(Role.GROUP, box)):
            yield card


def scroll_areas(layout: Layout) -> Iterator[Node]:
    """The pane that a scroll bar runs along."""
    for bar in layout.scroll_bars:
        beside = [
            g.box
            for g in layout.groups
            if g.role in (Role.TABLE, Role.OUTLINE, Role.LIST) and g.box.overlap_y(bar.box) > 0
        ]
        content = min(
            (box for box in beside if box.left < bar.box.left), key=lambda box: bar.box.left - box.right, default=None
        )
        if content and bar.box.aspect < 1:
            box = Box.around((content, bar.box))
            if len(layout.grid.centred_in(box)) == len(layout.grid.centred_in(content)):
                yield Node(Role.SCROLL_AREA, box, confidence=0.6)


def docks(layout: Layout) -> Iterator[Node]:
    if icons := [node for node in layout.elements if node.rule == "dock"]:
        yield replace(container(Role.LIST, icons, 0.8), name="Dock")


def windows(layout: Layout) -> Iterator[Node]:
    """On a desktop, the frame around each close button."""
    for button in (node.box for node in layout.elements if node.subrole == "AXCloseButton"):
        left = layout.walls.left_and_right(button, MIN_PAGE * layout.em)[0]
        top = layout.walls.above_and_below(button.moved(2 * button.width, 0), MIN_PAGE * layout.em)[0]
        level, upright, reach = layout.walls.level, layout.walls.upright, 2 * layout.em
        tops = level[(abs(level[:, 1] - top) <= 2 * layout.point) & (level[:, 2] > left)].tolist()
        sides = upright[(abs(upright[:, 0] - left) <= 2 * layout.point) & (upright[:, 3] > top)].tolist()
        right = _chained(left, ((x1, x2) for x1, _, x2, _ in tops), reach)
        bottom = _chained(top, ((y1, y2) for _, y1, _, y2 in sides), reach)
        frame = Box(left, top, right + round(layout.em), bottom + round(layout.em)).clipped(layout.window)
        if (
            tops
            and sides
            and frame.area < MAX_CARD * layout.window.area
            and (window := layout.area(Role.GROUP, frame, 0.8))
        ):
            yield window


def _chained(start: int, spans: Iterable[tuple[int, int]], reach: float) -> int:
    """Where a broken line that begins at `start` ends."""
    for begin, end in sorted(spans):
        if begin <= start + reach:
            start = max(start, end)
    return start


def sheets(layout: Layout) -> Iterator[Node]:
    """A centred card whose text is crisp while all around it is dimmed."""
    screen, window = layout.scene.screen, layout.window
    for surface in layout.scene.regions.surfaces:
        box = surface.box
        centred = abs(box.centre_x - window.centre_x) < layout.em and surface.roundness > 0
        if not centred or not MIN_SHEET < box.area / window.area < MAX_CARD or box.width > 0.95 * window.width:
            continue
        spans: tuple[list[int], list[int]] = [], []
        for text in layout.scene.texts:
            spans[box.contains(text.box)].append(int(np.ptp(screen.grey[text.box.slices])))
        if all(spans) and max(spans[0]) < DIMMED * max(spans[1]) and (sheet := layout.area(Role.SHEET, box, 0.7)):
            yield sheet
