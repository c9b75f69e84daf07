"""Containers that follow from their members: menus, toolbars, the Dock, and tabs with their pages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, PRESSABLE, Role
from classic.core.spatial import clusters
from classic.stages.group.layout import Layout, container, lines_of
from classic.stages.layout import probes

# Lengths are in text heights.
MENU_GAP = (1, 1.5)  # across, and down past a separator
TAB_GAP = (9, 1)  # across and down, between the tabs of one strip
MIN_PAGE = 4  # a nearer line belongs to the page's first control
PAGE_PROBE = 2  # from side tabs into their page
PAST_TABS = 1.0  # from the last tab's hit area to clear ground
PAGE_SHARE = 0.7  # of the height of its side tabs
MIN_LOOSE = 3  # controls; a page of sections needs no group around them
BAR_DEPTH, BAR_HEIGHT = 9, 6.5  # from the top of the window, and at most
FOOT_DEPTH = 3.5  # from the bottom of the window
MIN_TOOLS = 3  # and at least one in as many things on their line


def _runs(layout: Layout, members: list[Node], gap: tuple[float, float]) -> list[list[Node]]:
    across, down = (length * layout.em for length in gap)
    return clusters(members, lambda node: node.box.grown(across, down), lambda a, b: a.rule == b.rule)


def menus(layout: Layout) -> Iterator[Node]:
    """Menu items side by side are a menu bar; one above another, a menu."""
    for items in _runs(layout, [node for node in layout.elements if node.role == Role.MENU_ITEM], MENU_GAP):
        yield container(Role.MENU_BAR if len(lines_of(items)) == 1 else Role.MENU, items, 0.9)


def docks(layout: Layout) -> Iterator[Node]:
    if icons := [node for node in layout.elements if node.rule == "dock"]:
        yield replace(container(Role.LIST, icons, 0.8), name="Dock")


def toolbars(layout: Layout) -> Iterator[Node]:
    """A line of buttons near the top of the window."""
    top = layout.window._replace(bottom=layout.window.top + round(BAR_DEPTH * layout.em))
    taken = [group.box for group in layout.groups if group.role != Role.GROUP]
    low = (node for node in layout.grid.centred_in(top) if node.box.height < BAR_HEIGHT * layout.em)
    for line in lines_of([node for node in low if not any(box.contains(node.box) for box in taken)]):
        # Window buttons and column headers have subroles that end so.
        tools = [
            n for n in line if (n.role in PRESSABLE or n.role in INPUTS) and not (n.subrole or "").endswith("Button")
        ]
        if len(tools) >= MIN_TOOLS and len(tools) > len(line) / MIN_TOOLS:
            bar = container(Role.TOOLBAR, tools, 0.75)
            if bar.box.height < BAR_HEIGHT * layout.em:
                yield bar


def tab_groups(layout: Layout) -> Iterator[Node]:
    """A strip of tabs, with the page that it opens onto."""
    for strip in _strips(layout):
        tabs = Box.around(tab.box for tab in strip)
        page = _page_beside(layout, tabs) if len(lines_of(strip)) > 2 else _page_under(layout, tabs)
        if group := layout.area(Role.TAB_GROUP, Box.around((tabs, page)), 0.8):
            yield group


def tab_strips(layout: Layout) -> Iterator[Node]:
    """The tabs alone: on a web page, or where they are a shaded block of their own. Not so on macOS."""
    for strip in [] if layout.is_mac else _strips(layout):
        if len(strip) > 1 and len(lines_of(strip)) == 1 and (layout.is_web or _is_block(layout, strip)):
            yield container(Role.GROUP, strip)


def _strips(layout: Layout) -> list[list[Node]]:
    return _runs(layout, [node for node in layout.elements if node.subrole == "AXTabButton"], TAB_GAP)


def _is_block(layout: Layout, strip: list[Node]) -> bool:
    """Whether a tab that is not chosen has a face, unlike the ground past the strip's end."""
    screen, hull = layout.scene.screen, Box.around(tab.box for tab in strip)
    beyond = probes.colour_at(screen, hull.right + PAST_TABS * layout.em, hull.centre_y)
    faces = (probes.colour_at(screen, tab.box.left + layout.point, hull.centre_y) for tab in strip if not tab.selected)
    has_page = _page_under(layout, hull).right > hull.right + PAST_TABS * layout.em + layout.point
    return has_page and all(probes.difference(face, beyond) >= probes.FAINT_EDGE for face in faces)


def _page_under(layout: Layout, tabs: Box) -> Box:
    """From the line that the tabs stand on, down to the next that is as long."""
    (starts, ys, ends, _), em = layout.level.T, layout.em
    feet = (abs(ys - tabs.bottom) <= em) & (ends > tabs.left - em) & (starts < tabs.right + 2 * em)
    left, right = int(starts[feet].min(initial=tabs.left)), int(ends[feet].max(initial=tabs.right))
    under = (ys > tabs.bottom + MIN_PAGE * em) & (starts < left + em / 2) & (ends > right - em / 2)
    answers = _answers(layout)
    foot = min(node.box.top for node in answers) if answers else layout.window.bottom
    return Box(left, tabs.top, right, int(ys[under].min(initial=max(foot, tabs.bottom))))


def _answers(layout: Layout) -> list[Node]:
    """The buttons alone on a dialog's last line, such as Cancel and OK."""
    foot = layout.window._replace(top=layout.window.bottom - round(FOOT_DEPTH * layout.em))
    last = (lines_of(layout.grid.centred_in(foot)) or [[]])[-1]
    return last if all(node.rule == "buttons" and node.text for node in last) else []


def _page_beside(layout: Layout, tabs: Box) -> Box:
    x = tabs.right + round(PAGE_PROBE * layout.em)
    pages = (page.box for page in layout.scene.regions.surface_grid.touching(tabs._replace(left=x, right=x + 1)))
    fitting = [box for box in pages if box.right > x + MIN_PAGE * layout.em and box.height > PAGE_SHARE * tabs.height]
    return min(fitting, key=lambda box: box.area, default=tabs)


def tab_pages(layout: Layout) -> Iterator[Node]:
    """The loose controls of a tab's page, apart from the tabs themselves."""
    for family in layout.families():
        content = [node for node in family if node.subrole != "AXTabButton"]
        loose = sum(not node.children for node in content)
        if len(content) < len(family) and loose > max(len(content) / 2, MIN_LOOSE):
            yield container(Role.GROUP, content)
