"""Buttons with no face. Their hit areas come from the pitch of their neighbours and the height of their bar."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

from classic.classify import probes
from classic.classify.labels import Label, gaps, labels, rows_of
from classic.classify.page import Page
from classic.classify.signs import Sign
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role

BAR_HEIGHT = 5.0  # text heights
BAR_GAP = 4.5  # text heights between the buttons of one cluster
MIN_ICON = 0.55  # text heights
MIN_ICON_ASPECT = 0.2
MIN_ICON_CONTRAST = 35  # grey levels
MAC_BAR_SHARE = 0.85  # a Mac toolbar's buttons are as high as the bar, or nearly
CAPTION_GAP = 0.9  # text heights
RAIL_LENGTH, RAIL_WIDTH = 12, 5  # text heights
MAX_TITLE = 11  # text heights
COLUMN_REACH = 3.4  # text heights to the next row of a list


def _bar(page: Page, box: Box) -> tuple[int, int] | None:
    """The top and bottom of the bar that `box` stands in."""
    top, bottom = page.walls.above_and_below(box, 6 * page.em)
    if bottom - top <= BAR_HEIGHT * page.em:
        return top, bottom
    nearer = min(box.centre_y - top, bottom - box.centre_y)
    at_window_edge = box.centre_y - page.window.top < 2.8 * page.em or page.window.bottom - box.centre_y < 1.5 * page.em
    return (round(box.centre_y - nearer), round(box.centre_y + nearer)) if at_window_edge else None


def _is_icon(page: Page, box: Box) -> bool:
    """Not a speck, an upright sliver or a faint scrap of some edge."""
    large = max(box.width, box.height) >= MIN_ICON * page.em and box.aspect > MIN_ICON_ASPECT
    return large and probes.contrast(page.screen, box) >= MIN_ICON_CONTRAST


def _in_list(page: Page, item: Label) -> bool:
    """Whether a like label stands right above or below: then these are rows, not a bar."""
    box, slack = item.box, 2 * page.point
    area = box.grown(0, COLUMN_REACH * page.em - box.height / 2)
    if item.text:
        own = item.text.box
        return any(
            t is not item.text and abs(t.box.left - own.left) <= slack for t in page.scene.text_grid.touching(area)
        )
    return any(
        abs(g.box.centre_x - box.centre_x) <= slack
        and g.box.overlap_y(box) < 0
        and abs(g.box.width - box.width) < page.em / 2
        for g in page.scene.glyph_grid.touching(area)
    )


def _hit_area(page: Page, item: Label, gap: float | None, bar: tuple[int, int] | None) -> Box:
    padding, box = page.params.control_padding * page.point, item.box
    side = max(box.height, min(box.width, 1.3 * page.em), 0.9 * page.em)
    width, height = max(box.width, side) + 2 * padding, side + 2 * padding
    if gap is not None:
        width = min(box.width + gap, width + padding)
        height = height if item.text else min(height + padding / 2, max(width, side))
    if bar:
        depth = bar[1] - bar[0]
        height = min(height, depth)
        if page.is_mac and depth > 3 * page.em and abs(sum(bar) / 2 - box.centre_y) < page.em / 2:
            width, height = max(width, box.width + min(2.6 * padding, gap or page.window.width)), depth * MAC_BAR_SHARE
    return Box.from_xywh(box.centre_x - width / 2, box.centre_y - height / 2, width, height)


def _flat_button(page: Page, item: Label, gap: float | None, bar: tuple[int, int] | None, confidence: float) -> Node:
    pops_up = item.trailer is not None and item.trailer.sign is not Sign.CROSS
    return Node(Role.POP_UP_BUTTON if pops_up else Role.BUTTON, _hit_area(page, item, gap, bar), confidence=confidence)


def captioned_buttons(page: Page) -> Iterator[Node]:
    """Icons over their titles, side by side in a bar."""
    found = []
    for glyph in page.glyphs():
        icon = glyph.box
        under = page.texts(Box(icon.left, icon.bottom, icon.right, icon.bottom + round(CAPTION_GAP * page.em)))
        if (
            len(under) == 1
            and page.em < icon.height < 4 * page.em
            and abs(under[0].box.centre_x - icon.centre_x) < page.em / 3
        ):
            found.append(Label(Box.around((icon, under[0].box)), under[0], glyph, None))
    for row in rows_of(found, page.em * 1.5, 4):
        hull = Box.around(item.box for item in row)
        top, bottom = page.walls.above_and_below(hull, hull.width)
        if (
            len(row) >= 2
            and min(hull.top - top, bottom - hull.bottom) < 1.2 * page.em
            and bottom - top < hull.height + 5 * page.em
        ):
            for item in row:
                box = item.box._replace(top=hull.top, bottom=hull.bottom).grown(
                    min(median(gaps(row)) / 2, page.em), page.em / 2
                )
                yield Node(Role.BUTTON, box, confidence=0.8)


def bar_buttons(page: Page) -> Iterator[Node]:
    """Icons in a row; and in a bar, titles with icons too."""
    items = [item for item in labels(page) if item.icon or item.trailer]
    for row in rows_of([item for item in items if item.text or _is_icon(page, item.box)], page.em, BAR_GAP):
        hull = Box.around(item.box for item in row)
        bar = _bar(page, hull)
        loose = [item for item in row if not _in_list(page, item)]
        icons = [item for item in loose if not item.text]
        if bar and (len(loose) >= 3 or icons) and not (page.is_mac and not icons):
            members = loose if len(loose) >= 3 else icons
        else:
            members = icons if len(icons) >= 2 else []
        for item in members:
            index = row.index(item)
            gap = min(gaps(row)[max(index - 1, 0) : index + 1], default=None)
            yield _flat_button(page, item, gap, bar, 0.75)


def lone_buttons(page: Page) -> Iterator[Node]:
    """An icon with no title and no list around it."""
    for item in labels(page):
        box = item.box
        if item.text or _in_list(page, item) or not 0.7 * page.em <= max(box.width, box.height) <= 2.2 * page.em:
            continue
        if (
            min(box.width, box.height) >= 0.4 * page.em
            and _is_icon(page, box)
            and not page.texts(box.grown(1.3 * page.em, page.em / 2))
        ):
            yield _flat_button(page, item, None, None, 0.45)


def rail_buttons(page: Page) -> Iterator[Node]:
    """Icons one above another in a strip too narrow for titles."""
    for glyph in page.glyphs():
        box = glyph.box
        left, right = page.walls.left_and_right(box, RAIL_LENGTH * page.em)
        centred = abs((left + right) / 2 - box.centre_x) < page.em / 2
        if (
            centred
            and box.width + page.em / 2 < right - left < RAIL_WIDTH * page.em
            and min(box.width, box.height) > MIN_ICON * page.em
            and page.is_free(glyph)
        ):
            yield Node(Role.BUTTON, box.at_least(right - left, 0.9 * (right - left)), confidence=0.7)


def bar_titles(page: Page) -> Iterator[Node]:
    """Short titles at even gaps in a bar: links at the top of a page, buttons in a status bar."""
    short = [item for item in labels(page) if item.text and item.box.width < MAX_TITLE * page.em]
    for row in rows_of(short, page.em, BAR_GAP):
        hull, spaces = Box.around(item.box for item in row), gaps(row)
        if (
            len(row) < 3
            or max(spaces) - min(spaces) > page.em / 2
            or page.is_mac
            or any(_in_list(page, item) for item in row)
        ):
            continue
        if bar := _bar(page, hull):
            role = Role.BUTTON if page.window.bottom - hull.bottom < 2 * page.em else Role.LINK
            yield from (Node(role, _hit_area(page, item, min(spaces), bar), confidence=0.55) for item in row)
