"""Containers that follow from their members: menus, toolbars, the Dock, and tabs with their pages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import DOCK_ITEM, INPUTS, PRESSABLE, Role
from classic.core.spatial import clusters, hull_of, lines_of
from classic.stages.group.arrangement import Arrangement, container

# Lengths are in text heights.
TAB_GAP = (9, 1)  # across and down, between the tabs of one strip
MIN_PAGE = 4  # a nearer line belongs to the page's first control
PAGE_PROBE = 2  # from side tabs into their page
PAGE_SHARE = 0.7  # of the height of its side tabs
BAR_DEPTH, BAR_HEIGHT = 12, 6.5  # from the top of the window, and at most
FOOT_DEPTH = 3.5  # from the bottom of the window


def menus(layout: Arrangement) -> Iterator[Node]:
    """Menu items side by side are a menu bar; one above another, a menu."""
    for items in layout.menus:
        yield container(Role.MENU_BAR if len(lines_of(items)) == 1 else Role.MENU, items)


def docks(layout: Arrangement) -> Iterator[Node]:
    if icons := [node for node in layout.elements if node.subrole == DOCK_ITEM]:
        yield replace(container(Role.LIST, icons), name="Dock")


def toolbars(layout: Arrangement) -> Iterator[Node]:
    """A line of buttons near the top of the window."""
    top = layout.window._replace(bottom=layout.window.top + round(BAR_DEPTH * layout.em))
    low = (node for node in layout.grid.centred_in(top) if node.box.height < BAR_HEIGHT * layout.em)
    for line in lines_of(node for node in low if node.role != Role.MENU_ITEM):
        # Window buttons and column headers have subroles that end so.
        tools = [
            n for n in line if (n.role in PRESSABLE or n.role in INPUTS) and not (n.subrole or "").endswith("Button")
        ]
        if len(tools) > 1 and (bar := container(Role.TOOLBAR, tools)).box.height < BAR_HEIGHT * layout.em:
            yield bar


def tab_groups(layout: Arrangement) -> Iterator[Node]:
    """A strip of tabs, with the page that it opens onto."""
    for strip, page in _strips(layout):
        if group := layout.area(Role.TAB_GROUP, Box.around((hull_of(strip), page))):
            yield group


def tab_strips(layout: Arrangement) -> Iterator[Node]:
    """The tabs alone."""
    for strip, _ in _strips(layout):
        if len(strip) > 1:
            yield container(Role.TAB_GROUP if layout.style.is_page else Role.GROUP, strip)


def tab_pages(layout: Arrangement) -> Iterator[Node]:
    """What a tab's page holds, apart from the tabs themselves."""
    for strip, page in _strips(layout):
        content = [node for node in layout.grid.centred_in(page) if node not in strip]
        if len(content) > 1:
            yield container(Role.GROUP, content)


def _strips(layout: Arrangement) -> Iterator[tuple[list[Node], Box]]:
    tabs = [node for node in layout.elements if node.subrole == "AXTabButton"]
    across, down = (length * layout.em for length in TAB_GAP)
    for strip in clusters(
        tabs,
        lambda tab: tab.box.grown(across, down),
        lambda a, b: (
            abs(a.box.centre_x - b.box.centre_x) < layout.em / 2
            or a.box.overlap_y(b.box) > min(a.box.height, b.box.height) / 2
        ),
    ):
        hull = hull_of(strip)
        yield strip, _page_beside(layout, hull) if len(lines_of(strip)) > 2 else _page_under(layout, hull)


def _page_under(layout: Arrangement, tabs: Box) -> Box:
    """From the line that the tabs stand on, down to the next that is as long."""
    em, edges = layout.em, layout.edges
    feet = [line for line in edges.level_between(tabs.bottom - em, tabs.bottom + em) if line.overlap_x(tabs) > -2 * em]
    left, _, right, _ = Box.around((tabs, *feet))
    under = edges.level_between(tabs.bottom + MIN_PAGE * em, layout.window.bottom)
    ends = [line.top for line in under if line.left < left + em / 2 and line.right > right - em / 2]
    foot = min((node.box.top for node in _answers(layout)), default=layout.window.bottom)
    return Box(left, tabs.top, right, min([max(foot, tabs.bottom), *ends]))


def _answers(layout: Arrangement) -> list[Node]:
    """The buttons alone on a dialog's last line, such as Cancel and OK."""
    foot = layout.window._replace(top=layout.window.bottom - round(FOOT_DEPTH * layout.em))
    last = (lines_of(layout.grid.centred_in(foot)) or [[]])[-1]
    return last if all(node.role == Role.BUTTON and node.text for node in last) else []


def _page_beside(layout: Arrangement, tabs: Box) -> Box:
    x = tabs.right + round(PAGE_PROBE * layout.em)
    pages = (page.box for page in layout.scene.regions.surface_grid.touching(tabs._replace(left=x, right=x + 1)))
    fitting = [box for box in pages if box.right > x + MIN_PAGE * layout.em and box.height > PAGE_SHARE * tabs.height]
    return min(fitting, key=lambda box: box.area, default=tabs)


RULES = menus, docks, toolbars, tab_groups, tab_strips, tab_pages
