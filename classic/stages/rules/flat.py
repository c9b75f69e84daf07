"""Buttons with no face. Their hit areas come from the pitch of their neighbours and the height of their bar."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.rules import probes
from classic.stages.rules.labels import Label, gaps, labels, rows_of
from classic.stages.rules.page import Page
from classic.stages.rules.signs import Sign

# Lengths are in text heights.
BAR_HEIGHT, BAR_LENGTH = 5, 6
BAR_GAP = 4.5  # between the buttons of one cluster
WINDOW_BARS = (2.8, 1.5)  # from the window's top and bottom, where a bar needs no line to bound it
TOOLBAR_DEPTH = 6  # from the top: under a title bar and a menu bar
MIN_TITLED = 3  # fewer icons with titles on one line are a caption or two, not a toolbar
ICON_CELL = Range(0.9, 1.3)  # the square that a small or low glyph is drawn in
MIN_ICON, MIN_ICON_ASPECT = 0.55, 0.2  # less is a speck or a divider
MIN_ICON_CONTRAST = 35  # grey levels
# With no row to vouch for it, an icon must be of the usual size and clear of any text.
LONE_ICONS, LONE_THICKNESS, LONE_CLEARANCE = Range(0.7, 2.2), 0.4, 1.3
MAC_BAR = 3  # a Mac toolbar this high has buttons as high as itself, or nearly
MAC_BAR_SHARE, MAC_PADDING = 0.85, 1.3  # of the bar's height; times control_padding
# A toolbar's icons hug their titles and one edge of the bar, as files in a grid do not.
CAPTIONED_ICONS, CAPTION_GAP, CAPTIONED_MARGIN = Range(1, 4), 0.9, 1.2
RAIL_LENGTH, RAIL_WIDTH = 12, 5  # at least, and at most: a title would need more room
MAX_TITLE = 11  # wider is a message
CAPTIONED_SLACK = 1.5  # icons differ in height, so captioned ones are less level than lines of text
LIST_REACH = 3.4  # to the next row of a list
GRIP = 5  # points from the bottom right corner
IN_LINE = 2  # points

Bar = tuple[int, int]  # its top and bottom


def _bar(page: Page, box: Box) -> Bar | None:
    top, bottom = page.walls.above_and_below(box, BAR_LENGTH * page.em)
    if bottom - top <= BAR_HEIGHT * page.em:
        return top, bottom
    middle, window = box.centre_y, page.window
    at_window_edge = middle - window.top < WINDOW_BARS[0] * page.em or window.bottom - middle < WINDOW_BARS[1] * page.em
    nearer = min(middle - top, bottom - middle)
    return (round(middle - nearer), round(middle + nearer)) if at_window_edge else None


def _is_icon(page: Page, box: Box) -> bool:
    """Not a speck, an upright sliver, a faint scrap of some edge, or the window's resize grip."""
    large = box.longer >= MIN_ICON * page.em and box.aspect > MIN_ICON_ASPECT
    is_grip = max(page.window.right - box.right, page.window.bottom - box.bottom) < GRIP * page.point
    return large and not is_grip and probes.contrast(page.screen, box) >= MIN_ICON_CONTRAST


def _in_list(page: Page, item: Label) -> bool:
    """Whether a like label stands right above or below: then these are rows, not a bar."""
    box, slack = item.box, IN_LINE * page.point
    area = box.grown(0, LIST_REACH * page.em - box.height / 2)
    if own := item.text:
        return any(t is not own and abs(t.box.left - own.box.left) <= slack for t in page.texts(area))
    return any(
        abs(other.centre_x - box.centre_x) <= slack
        and other.overlap_y(box) < 0
        and abs(other.width - box.width) < page.em / 2
        for (other,) in page.scene.glyph_grid.touching(area)
    )


def _hit_area(page: Page, item: Label, gap: float | None, bar: Bar | None) -> Box:
    padding, box = page.params.control_padding * page.point, item.box
    side = max(box.height, min(box.width, ICON_CELL.high * page.em), ICON_CELL.low * page.em)
    width, height = max(box.width, side) + 2 * padding, side + 2 * padding
    if gap is not None:
        width = min(box.width + max(gap, 0), width + padding)
        height = height if item.text else min(height + padding / 2, max(width, side))
    if bar:
        depth = bar[1] - bar[0]
        height = min(height, depth)
        if page.is_mac and depth > MAC_BAR * page.em and abs(sum(bar) / 2 - box.centre_y) < page.em / 2:
            width = max(width, box.width + min(2 * MAC_PADDING * padding, gap or page.window.width))
            height = depth * MAC_BAR_SHARE
    return Box.from_xywh(box.centre_x - width / 2, box.centre_y - height / 2, width, height)


def _flat_button(page: Page, item: Label, gap: float | None, bar: Bar | None, confidence: float) -> Node:
    pops_up = item.trailer is not None and item.trailer.sign is not Sign.CROSS
    return Node(Role.POP_UP_BUTTON if pops_up else Role.BUTTON, _hit_area(page, item, gap, bar), confidence=confidence)


def captioned_buttons(page: Page) -> Iterator[Node]:
    """Icons over their titles, side by side in a bar."""
    icons = [glyph for glyph in page.glyphs() if glyph.box.height / page.em in CAPTIONED_ICONS]
    captioned = [Label.of(title, icon) for icon in icons if (title := page.caption_of(icon.box, CAPTION_GAP))]
    for row in rows_of(captioned, CAPTIONED_SLACK * page.em, BAR_GAP):
        hull = Box.around(item.box for item in row)
        top, bottom = page.walls.above_and_below(hull, hull.width)
        margins = sorted((hull.top - top, bottom - hull.bottom))
        if len(row) > 1 and margins[0] < CAPTIONED_MARGIN * page.em and sum(margins) < BAR_HEIGHT * page.em:
            padding = min(min(gaps(row)) / 2, page.em), page.em / 2
            for item in row:
                yield Node(
                    Role.BUTTON, item.box._replace(top=hull.top, bottom=hull.bottom).grown(*padding), confidence=0.8
                )


def bar_buttons(page: Page) -> Iterator[Node]:
    """Icons in a row; and in a bar, titles with icons too."""
    items = [item for item in labels(page) if (item.icon or item.trailer) and (item.text or _is_icon(page, item.box))]
    for row in rows_of(items, page.em, BAR_GAP):
        loose = [item for item in row if not _in_list(page, item)]
        is_sort_arrow = len(row) == 1 and page.is_mac and row[0].icon and row[0].icon.sign in (Sign.UP, Sign.DOWN)
        if not loose or is_sort_arrow:
            continue
        icons, spaces = [item for item in loose if not item.text], gaps(row)
        bar = _bar(page, Box.around(item.box for item in row))
        # On macOS, icons with titles and nothing else in a bar are a path.
        is_toolbar = bar or (len(icons) > 1 and row[0].box.top - page.window.top < TOOLBAR_DEPTH * page.em)
        with_titles = is_toolbar and len(loose) >= MIN_TITLED and (icons or not page.is_mac)
        members = set(loose if with_titles else icons if bar or len(icons) > 1 else ())
        for index, item in enumerate(row):
            if item in members:
                yield _flat_button(page, item, min(spaces[max(index - 1, 0) : index + 1], default=None), bar, 0.75)


def lone_buttons(page: Page) -> Iterator[Node]:
    """An icon with no title and no list around it."""
    for item in labels(page):
        box = item.box
        if item.text or box.longer / page.em not in LONE_ICONS or box.shorter < LONE_THICKNESS * page.em:
            continue
        clear = not page.texts(box.grown(LONE_CLEARANCE * page.em, page.em / 2))
        if clear and not _in_list(page, item) and _is_icon(page, box):
            yield _flat_button(page, item, None, None, 0.45)


def rail_buttons(page: Page) -> Iterator[Node]:
    """Icons one above another in a strip too narrow for titles."""
    for glyph in page.glyphs():
        box = glyph.box
        if box.shorter <= MIN_ICON * page.em or page.text_beside(box, 1) or not page.is_free(glyph):
            continue
        left, right = page.walls.left_and_right(box, RAIL_LENGTH * page.em)
        width, centred = right - left, abs((left + right) / 2 - box.centre_x) < page.em / 2
        if centred and box.width + page.em / 2 < width < RAIL_WIDTH * page.em:
            yield Node(Role.BUTTON, box.at_least(width, width - page.em / 3), confidence=0.7)


def bar_titles(page: Page) -> Iterator[Node]:
    """Short titles at even gaps in a bar: links on a web page, and else buttons, as in a status bar."""
    if page.is_mac:
        return
    short = [item for item in labels(page) if item.text and item.box.width < MAX_TITLE * page.em]
    for row in rows_of(short, page.em, BAR_GAP):
        spaces = gaps(row)
        if (
            len(row) < MIN_TITLED
            or max(spaces) - min(spaces) > page.em / 2
            or any(_in_list(page, item) for item in row)
        ):
            continue
        hull = Box.around(item.box for item in row)
        if bar := _bar(page, hull):
            is_status_bar = page.window.bottom - hull.bottom < WINDOW_BARS[1] * page.em
            role = Role.LINK if page.is_web and not is_status_bar else Role.BUTTON
            yield from (Node(role, _hit_area(page, item, min(spaces), bar), confidence=0.55) for item in row)
