"""The box of a control that has no face: its ink, padded as toolkits pad it."""

from __future__ import annotations

from classic.core.geometry import Box, Range
from classic.stages.layout.page import Page
from classic.stages.layout.runs import Run
from classic.stages.layout.units import Unit
from classic.stages.text.painted import line_box

PADDING = 2  # points
ROW_HEIGHT = 1.6  # text heights that GTK and Qt give a titled mark
STRETCH = 0.06  # of a toggle's width, for each point of control_padding
TOUCH = 44  # points: the least that a finger is given
# The rest are in text heights.
MAX_BULLET = 0.7
BAR_HEIGHT, BAR_LENGTH = 5, 6
WINDOW_BARS = (2.8, 1.5)  # from the window's top and bottom, where a bar needs no line to bound it
ICON_CELL = Range(0.9, 1.3)  # the square that a small or low glyph is drawn in
MAC_BAR = 3  # a Mac toolbar this high has buttons as high as itself, or nearly
MAC_BAR_SHARE, MAC_PADDING = 0.85, 1.3  # of the bar's height; times control_padding

Bar = tuple[int, int]  # its top and bottom


def toggle_area(page: Page, mark: Box, title: Box | None) -> Box:
    """Outside macOS a toggle is padded, and most toolkits stretch it into the free space on its right."""
    box, padding = Box.around((mark, title)) if title else mark, round(PADDING * page.point)
    if page.style.is_phone and title and _has_its_row(page, box):  # the whole row takes a tap
        left, right = page.edges.left_and_right(box, 2 * box.height)
        return box._replace(left=left, right=right).at_least(0, TOUCH * page.point)
    if page.style.lights or not title:
        return box.grown(padding / 2 if page.style.lights else padding)
    box = box.grown(padding, 0).at_least(0, ROW_HEIGHT * page.em)
    if title.left < mark.left or page.style.is_page:
        return box
    ahead = box._replace(left=box.right, right=box.right + round(box.width * STRETCH * page.params.control_padding))
    others = (piece.box for grid in (page.unit_grid, page.face_grid) for piece in grid.touching(ahead))
    limit = min([ahead.right, page.edges.left_and_right(box)[1], *(o.left for o in others if o.left >= box.right)])
    return box._replace(right=max(box.right, limit - padding))


def _has_its_row(page: Page, box: Box) -> bool:
    """Nothing stands close above it, or beside it."""
    around = box.above(page.em), page.beside(box, BAR_LENGTH).moved(1, 0), page.beside(box, -BAR_LENGTH).moved(-1, 0)
    return not any(map(page.unit_grid.touching, around))


def bar_around(page: Page, box: Box) -> Bar | None:
    top, bottom = page.edges.above_and_below(box, BAR_LENGTH * page.em)
    if bottom - top <= BAR_HEIGHT * page.em:
        return top, bottom
    middle, window = box.centre_y, page.window
    at_window_edge = middle - window.top < WINDOW_BARS[0] * page.em or window.bottom - middle < WINDOW_BARS[1] * page.em
    nearer = min(middle - top, bottom - middle)
    return (round(middle - nearer), round(middle + nearer)) if at_window_edge else None


def flat_area(page: Page, unit: Unit, gap: float | None = None, bar: Bar | None = None) -> Box:
    """From the pitch of its neighbours and the height of its bar."""
    padding, box = page.params.control_padding * page.point, unit.box
    if page.style.is_phone:
        return box.at_least(TOUCH * page.point, TOUCH * page.point)
    side = max(box.height, min(box.width, ICON_CELL.high * page.em), ICON_CELL.low * page.em)
    width, height = max(box.width, side) + 2 * padding, side + 2 * padding
    if gap is not None:
        width = min(box.width + max(gap, 0), width + padding)
        height = height if unit.text else min(height + padding / 2, max(width, side))
    if bar:
        depth = bar[1] - bar[0]
        height = min(height, depth)
        if page.style.lights and depth > MAC_BAR * page.em and abs(sum(bar) / 2 - box.centre_y) < page.em / 2:
            width = max(width, box.width + min(2 * MAC_PADDING * padding, gap or page.window.width))
            height = depth * MAC_BAR_SHARE
    return Box.from_xywh(box.centre_x - width / 2, box.centre_y - height / 2, width, height)


def gap_around(run: Run, index: int) -> int | None:
    return min(run.gaps[max(index - 1, 0) : index + 1], default=None)


def link_area(page: Page, unit: Unit) -> Box:
    """Its line of text, with its icon; a list's bullet is no part of it."""
    line = line_box(unit.core, page.em)
    is_bullet = unit.icon and unit.icon.box.longer <= MAX_BULLET * page.em
    return line if is_bullet else Box.around((line, unit.box))
