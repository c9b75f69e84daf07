"""Icon buttons with no face, and disclosure triangles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from classic.core.geometry import Range
from classic.core.roles import TOGGLE, Role
from classic.core.spatial import clusters
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import MAX_CONTROL
from classic.stages.layout.runs import Run
from classic.stages.layout.selection import pressed_among
from classic.stages.layout.signs import Sign
from classic.stages.layout.triplets import triplets
from classic.stages.layout.units import Unit
from classic.stages.rules.candidate import Candidate

# Lengths are in text heights.
MIN_ICON = 0.4
MIN_SEGMENTS = 3  # icons
CAPTIONED_ICONS, CAPTION_GAP = Range(1, 4), 1.1
RAIL_LENGTH, RAIL_WIDTH = 12, 5  # at least, and at most: a title would need more room
TRIANGLE_SIDE = 1.1
HANDLE = (1.15, 1.55)  # a disclosure triangle's hit area
ROW_REACH = 3.6  # from a triangle to the row's title, past its icon
ROW_START, AT_ROW_START = 3, 0.5  # the room before it; and its chance there, since few toolkits give it a node
MIN_DOTS = 0.6  # anything smaller is a grip or a text's ellipsis


def _is_icon(page: Page, unit: Unit) -> bool:
    return not unit.text and unit.core.longer >= MIN_ICON * page.em


def bar_buttons(page: Page) -> Iterator[Candidate]:
    """Icons in a row, and titles with icons among them."""
    for row in page.rows:
        members = [unit for unit in row if (unit.text and (unit.icon or unit.trailer)) or _is_icon(page, unit)]
        icons = [unit for unit in members if not unit.text]
        pressed = pressed_among(icons) if len(icons) >= MIN_SEGMENTS else None
        segments = _segments(page, row, pressed) if pressed and page.style.lights else []
        for unit in members if len(members) > 1 else ():
            if unit in segments:
                yield Candidate(unit.box, Role.RADIO_BUTTON, {"value": int(unit is pressed)}, {"a segment": 1})
            elif unit is pressed:
                yield Candidate(unit.box, Role.CHECK_BOX, {"subrole": TOGGLE, "value": 1}, {"drawn pressed": 1})
            yield Candidate(unit.box, Role.BUTTON)


def _segments(page: Page, row: Run, pressed: Unit) -> list[Unit]:
    """On macOS, the icons at an even pitch around a pressed one are one control, of which one part is chosen."""
    at, pitches = row.index(pressed), [b.box.centre_x - a.box.centre_x for a, b in pairwise(row)]
    pitch, first, last = min(pitches[max(at - 1, 0) : at + 1]), at, at
    while first and pitches[first - 1] - pitch < page.em / 4:
        first -= 1
    while last < len(pitches) and pitches[last] - pitch < page.em / 4:
        last += 1
    return list(row[first : last + 1]) if last - first + 1 >= MIN_SEGMENTS else []


def lone_buttons(page: Page) -> Iterator[Candidate]:
    """An icon with no title, and no row of icons around it."""
    for row in page.rows:
        if len(icons := [unit for unit in row if _is_icon(page, unit)]) == 1:
            yield Candidate(icons[0].box, Role.BUTTON)


def rail_buttons(page: Page) -> Iterator[Candidate]:
    """Icons in the middle of a strip too narrow for titles."""
    for box in (unit.box for unit in page.units if _is_icon(page, unit)):
        left, right = page.edges.left_and_right(box, RAIL_LENGTH * page.em)
        centred = abs((left + right) / 2 - box.centre_x) < page.em / 2
        if centred and box.width + page.em / 2 < right - left < RAIL_WIDTH * page.em:
            yield Candidate(box, Role.BUTTON)


def captioned_buttons(page: Page) -> Iterator[Candidate]:
    """Icons over their titles, side by side."""
    em = page.em
    icons = (glyph for glyph in page.glyphs if glyph.box.height / em in CAPTIONED_ICONS)
    pairs = [Unit(page, title, icon, None) for icon in icons if (title := page.caption_of(icon.box, CAPTION_GAP))]
    for row in clusters(
        pairs,
        lambda u: u.core.grown(2 * MAX_CONTROL * em, 0),
        lambda a, b: abs(a.core.centre_y - b.core.centre_y) < em / 2,
    ):
        for unit in row if len(row) > 1 else ():
            yield Candidate(unit.box, Role.BUTTON, seen={"captioned icons in its row": len(row)})


def dots_and_bars(page: Page) -> Iterator[Candidate]:
    """Three like dots or bars at an even pitch: a menu button."""
    for whole in triplets(page):
        if whole.longer >= MIN_DOTS * page.em:
            yield Candidate(whole, Role.BUTTON)


def disclosure_triangles(page: Page) -> Iterator[Candidate]:
    """A small arrow, right or down, before a title."""
    for glyph in page.glyphs:
        is_arrow = glyph.box.longer <= TRIANGLE_SIDE * page.em and glyph.sign in (Sign.RIGHT, Sign.DOWN)
        if is_arrow and page.text_beside(glyph.box, ROW_REACH):
            found = Candidate(glyph.box, Role.DISCLOSURE_TRIANGLE, {"value": int(glyph.sign is Sign.DOWN)})
            yield found
            before = page.beside(glyph.box.grown(1), -ROW_START)
            if not any(grid.touching(before) for grid in (page.text_grid, page.glyph_grid, page.face_grid)):
                yield found._replace(area=glyph.box.at_least(*(side * page.em for side in HANDLE)), chance=AT_ROW_START)


RULES = dots_and_bars, rail_buttons, captioned_buttons, bar_buttons, lone_buttons, disclosure_triangles
