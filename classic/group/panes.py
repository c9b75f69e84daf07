"""Containers that the screen draws: menus, tab pages, bars, cards and split panes."""

from __future__ import annotations

from collections.abc import Iterator

from classic.geometry import Box
from classic.group.layout import Layout, container, lines_of
from classic.node import Node
from classic.roles import INPUTS, PRESSABLE, Role
from classic.spatial import clusters

TAB_GAP = 9  # text heights
MIN_PAGE = 4  # text heights
BAR_DEPTH = 9  # text heights from the top of the window
BAR_HEIGHT = 6.5  # text heights
MIN_BAR_BUTTONS = 3
DIVIDER_LENGTH = 0.55  # of the window's height
MIN_PANE = 2.5  # text heights
MIN_CARD = (8, 3.8)  # text heights, wide and high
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


def _page_under(layout: Layout, tabs: Box) -> Box | None:
    y = tabs.bottom + round(layout.em)
    probe = Box(tabs.left, y, tabs.right, y + 1)
    pages = [s.box for s in layout.scene.regions.surface_grid.touching(probe) if s.box.height > MIN_PAGE * layout.em]
    pages = [box for box in pages if box.overlap_x(tabs) > 0.8 * tabs.width and box.top > tabs.top - layout.em]
    if pages:
        return max(pages, key=lambda box: box.area)
    left, right = layout.walls.left_and_right(tabs.moved(0, tabs.height * 2), 2 * MIN_PAGE * layout.em)
    bottom = layout.walls.above_and_below(probe.moved(0, round(layout.em)), 0.97 * (right - left))[1]
    return Box(left, tabs.top, right, bottom)


def _page_beside(layout: Layout, tabs: Box) -> Box | None:
    x = tabs.right + round(2 * layout.em)
    pages = layout.scene.regions.surface_grid.touching(Box(x, tabs.top, x + 1, tabs.bottom))
    fitting = [s.box for s in pages if s.box.left > tabs.centre_x and s.box.height > 0.7 * tabs.height]
    return max(fitting, key=lambda box: box.area, default=None)


def toolbars(layout: Layout) -> Iterator[Node]:
    """A line of buttons near the top of the window."""
    top = layout.window._replace(bottom=layout.window.top + round(BAR_DEPTH * layout.em))
    free = [n for n in layout.grid.centred_in(top) if not any(g.box.contains(n.box) for g in layout.groups)]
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
    areas = (Box(left, top, right, tallest.bottom) for left, right in zip(cuts, cuts[1:], strict=False))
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
        known = any(group.box.iou(box) > 0.7 for group in layout.groups) if large else True
        if surface.rectangular and not known and box.area < MAX_CARD * layout.window.area:
            if card := layout.area(Role.GROUP, box):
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


def icon_bars(layout: Layout) -> Iterator[Node]:
    """Flat buttons that touch, anywhere in the window, are a small toolbar."""
    for family in layout.families():
        flat = [node for node in family if node.rule in ("bar_buttons", "rail_buttons")]
        for run in clusters(flat, lambda node: node.box.grown(layout.em / 2), lambda a, b: a.rule == b.rule):
            if 1 < len(run) < len(family):
                yield container(Role.TOOLBAR, run, 0.5)
