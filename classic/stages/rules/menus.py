"""Menu bars and open menus."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Text
from classic.core.spatial import clusters
from classic.stages.rules import probes
from classic.stages.rules.labels import Label, gaps, rows_of
from classic.stages.rules.page import Page
from classic.stages.rules.selection import selected_tab

# Lengths are in text heights.
BAR_DEPTH = 5  # from the top of the window: under a title bar at most
BAR_START = 5.5  # from the left: past an app icon or the Apple menu
BAR_HEIGHT = 2.0  # of a title's hit area
TITLE_GAP, GAP_SPREAD, MAX_TITLE = 2.6, 0.55, 9  # at most: a menu bar's titles are single words, set close and evenly
MIN_ITEMS = 3  # two show no rhythm
MENU_WIDTHS, ITEM_PITCHES = Range(7, 36), Range(1.3, 3.2)
MAX_INDENT = 4  # room for a tick and an icon
FILLED, LEFT_ALIGNED = 0.65, 0.8  # the share of a menu's height that items take, and of its texts that are titles
SHORTCUT = re.compile(r"\w{3,8} ?\+ ?\S|[⌃⌥⇧⌘]|F\d+$")
SEAM = 3  # points
SHADOW_REACH = (3, 9)  # points from a panel: in its shadow, and nearly out of it
SHADOW = Range(4, 60)  # grey levels between the two


def menu_bars(page: Page) -> Iterator[Node]:
    """Short titles at even gaps from the top left of the window, none of them marked as a tab."""
    top, height = page.window._replace(bottom=page.window.top + round(BAR_DEPTH * page.em)), BAR_HEIGHT * page.em
    for row in rows_of([Label.of(text) for text in page.texts_in(top)], page.em, TITLE_GAP):
        spaces, titles = gaps(row), [item.box for item in row]
        if len(row) < MIN_ITEMS or titles[0].left - page.window.left > BAR_START * page.em:
            continue
        if (
            max(spaces) - min(spaces) > GAP_SPREAD * page.em
            or max(title.width for title in titles) > MAX_TITLE * page.em
        ):
            continue
        # An open menu highlights its title as a selected tab would.
        is_open = any(
            node.role == Role.MENU_ITEM for node in page.element_grid.touching(Box.around(titles).below(height))
        )
        if is_open or selected_tab(page, titles) is None:
            gap, middle = median(spaces), median(title.centre_y for title in titles)
            for title in titles:
                box = Box.from_xywh(title.left - gap / 2, middle - height / 2, title.width + gap, height)
                yield Node(Role.MENU_ITEM, box, confidence=0.9)
            return


def open_menus(page: Page) -> Iterator[Node]:
    """A narrow panel of left-aligned lines that has shortcuts down its right side, or floats on a shadow."""
    for panel in _panels(page):
        texts = page.texts_in(panel)
        titles = _left_aligned(page, texts, panel)
        if len(titles) < MIN_ITEMS:
            continue
        steps = sorted(lower.box.centre_y - upper.box.centre_y for upper, lower in pairwise(titles))
        pitch = steps[len(steps) // 3]  # separators make some steps longer
        if pitch / page.em not in ITEM_PITCHES or len(titles) * pitch <= FILLED * panel.height:
            continue
        shortcuts = [text for text in texts if text not in titles and SHORTCUT.match(text.content or "")]
        if len(shortcuts) > 1 or (len(titles) >= LEFT_ALIGNED * len(texts) and _floats(page, panel)):
            for title in titles:
                box = Box.from_xywh(panel.left, title.box.centre_y - pitch / 2, panel.width, pitch)
                yield Node(
                    Role.MENU_ITEM,
                    box,
                    title.content,
                    enabled=False if page.is_faint(title.box) else None,
                    confidence=0.85,
                )


def _left_aligned(page: Page, texts: list[Text], panel: Box) -> list[Text]:
    starts = [text.box.left for text in texts if text.box.left <= panel.centre_x]
    if not starts or (start := median(starts)) - panel.left >= MAX_INDENT * page.em:
        return []
    return sorted((text for text in texts if abs(text.box.left - start) < page.em / 3), key=lambda text: text.box.top)


def _panels(page: Page) -> list[Box]:
    """Narrow surfaces, joined again where separators cut them into sections."""
    narrow = [s for s in page.scene.regions.surfaces if s.box.width / page.em in MENU_WIDTHS and s.box.height > page.em]
    seam = SEAM * page.point
    stacks = clusters(
        narrow,
        lambda s: s.box.below(seam + 1),
        lambda a, b: max(abs(a.box.left - b.box.left), abs(a.box.right - b.box.right)) < seam,
    )
    return sorted((Box.around(section.box for section in stack) for stack in stacks), key=Box.transposed)


def _floats(page: Page, panel: Box) -> bool:
    def lightens(x: float, y: float, across: int, down: int) -> bool:
        spots = ((x + across * reach * page.point, y + down * reach * page.point) for reach in SHADOW_REACH)
        near, far = (probes.brightness(probes.colour_at(page.screen, *spot)) for spot in spots)
        return far - near in SHADOW

    return lightens(panel.right, panel.centre_y, 1, 0) and lightens(panel.centre_x, panel.bottom, 0, 1)
