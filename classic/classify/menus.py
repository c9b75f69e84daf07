"""Menu bars and open menus."""

from __future__ import annotations

import re
from collections.abc import Iterator
from statistics import median

from classic.classify import probes
from classic.classify.labels import Label, gaps, rows_of
from classic.classify.page import Page
from classic.classify.painted import content_of
from classic.classify.tabs import selected_tab
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role

BAR_DEPTH = 5  # text heights from the top of the window: under a title bar at most
BAR_START = 5.5  # text heights from the left: past an app icon or the Apple menu
TITLE_GAP = 2.6  # text heights
BAR_HEIGHT = 2.0  # text heights
MIN_ITEMS = 3
MENU_WIDTHS = (7, 36)  # text heights
ITEM_PITCHES = (1.3, 3.2)  # text heights
SHORTCUT = re.compile(r"^(\w{3,8} ?\+ ?\S|[⌃⌥⇧⌘]|F\d+$)")
SHADOW = 4  # grey levels that the ground lightens by, going away from a floating menu


def menu_bars(page: Page) -> Iterator[Node]:
    """Short titles at even gaps from the top left of the window, none of them marked as a tab."""
    top = page.window._replace(bottom=page.window.top + round(BAR_DEPTH * page.em))
    words = [Label.of(text) for text in page.texts_in(top)]
    for row in rows_of(words, page.em, TITLE_GAP):
        spaces, first = gaps(row), row[0].box
        if len(row) < MIN_ITEMS or first.left - page.window.left > BAR_START * page.em:
            continue
        gap = median(spaces)
        if max(spaces) - min(spaces) > 0.55 * page.em or max(item.box.width for item in row) > 9 * page.em:
            continue
        at_top = first.centre_y - page.window.top < 1.3 * page.em
        if selected_tab(page, row) is not None and not (at_top and _is_open(page, row)):
            continue
        middle = median(item.box.centre_y for item in row)
        for item in row:
            box = Box.from_xywh(
                item.box.left - gap / 2, middle - BAR_HEIGHT * page.em / 2, item.box.width + gap, BAR_HEIGHT * page.em
            )
            yield Node(Role.MENU_ITEM, box, confidence=0.9)
        return


def _is_open(page: Page, row: list[Label]) -> bool:
    below = Box.around(item.box for item in row).moved(0, round(2 * page.em))
    return any(node.role == Role.MENU_ITEM for node in page.element_grid.touching(below))


def open_menus(page: Page) -> Iterator[Node]:
    """A narrow panel of left-aligned lines that has shortcuts down its right side, or floats on a shadow."""
    for panel in _panels(page):
        texts = page.texts_in(panel)
        if len(texts) < MIN_ITEMS:
            continue
        start = (
            median(text.box.left for text in texts if text.box.left <= panel.centre_x)
            if any(t.box.left <= panel.centre_x for t in texts)
            else 0
        )
        titles = sorted((t for t in texts if abs(t.box.left - start) < page.em / 3), key=lambda t: t.box.top)
        shortcuts = [t for t in texts if t not in titles and SHORTCUT.match(t.content or "")]
        steps = [b.box.centre_y - a.box.centre_y for a, b in zip(titles, titles[1:], strict=False)]
        if (
            len(titles) < MIN_ITEMS
            or not ITEM_PITCHES[0] <= (pitch := sorted(steps)[len(steps) // 3]) / page.em <= ITEM_PITCHES[1]
        ):
            continue
        filled = len(titles) * pitch > 0.65 * panel.height and start - panel.left < 4 * page.em
        if not filled or not (len(shortcuts) >= 2 or (len(titles) >= 0.8 * len(texts) and _floats(page, panel))):
            continue
        for title in titles:
            box = Box.from_xywh(panel.left, title.box.centre_y - pitch / 2, panel.width, pitch)
            faint = probes.contrast(page.screen, title.box) < 0.5 * page.body_contrast
            yield Node(Role.MENU_ITEM, box, content_of([title]), enabled=False if faint else None, confidence=0.85)


def _panels(page: Page) -> list[Box]:
    """Narrow surfaces, joined again where separators cut them into sections."""
    narrow = [
        s.box
        for s in page.scene.regions.surfaces
        if MENU_WIDTHS[0] <= s.box.width / page.em <= MENU_WIDTHS[1] and s.box.height > page.em
    ]
    panels: list[Box] = []
    for box in sorted(narrow, key=Box.transposed):
        for index, panel in enumerate(panels):
            if (
                max(abs(panel.left - box.left), abs(panel.right - box.right)) <= 2 * page.point
                and box.top - panel.bottom <= 3 * page.point
            ):
                panels[index] = Box.around((panel, box))
                break
        else:
            panels.append(box)
    return panels


def _floats(page: Page, panel: Box) -> bool:
    def lightens(x: float, y: float, dx: int, dy: int) -> bool:
        near, far = (
            probes.brightness(probes.colour_at(page.screen, x + dx * d * page.point, y + dy * d * page.point))
            for d in (3, 9)
        )
        return SHADOW <= far - near <= 60

    return lightens(panel.right, panel.centre_y, 1, 0) and lightens(panel.centre_x, panel.bottom, 0, 1)
