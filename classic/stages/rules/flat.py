"""Icon buttons with no face, and disclosure triangles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from classic.core.claims import Claim, Cues, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import TOGGLE, Role
from classic.core.spatial import clusters, hull_of
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, HUG, MAX_CONTROL, Glyph
from classic.stages.layout.runs import Run, evenness
from classic.stages.layout.selection import only
from classic.stages.layout.signs import ARROWS, Sign
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import ON_A_FACE, in_a_table, is_command, prose, rivals, setting
from classic.stages.rules.hit_areas import BAR_HEIGHT, bar_around, flat_area, gap_around
from classic.stages.rules.pictures import scrappy

# Lengths are in text heights.
MIN_ICON = 0.4
MIN_SEGMENTS, PRESSED = 3, 10  # icons; grey levels
CAPTIONED_ICONS, CAPTION_GAP = Range(1, 4), 1.1
RAIL_LENGTH, RAIL_WIDTH = 12, 5  # at least, and at most: a title would need more room
TRIANGLE_SIDE, TRIANGLE_HIT_AREA = 1.1, (1.15, 1.55)
ROW_REACH = 3.6  # from a triangle to the row's title, past its icon


def place(page: Page, box: Box) -> Cues:
    """Where in the window controls with no face usually are."""
    em, window = page.em, page.window
    return {
        "in a bar": bool(bar_around(page, box)),
        "near the top": ramp((box.top - window.top) / em, 9, 4),
        "at the foot": ramp((window.bottom - box.bottom) / em, 3, 1.5),
        **setting(page),
    }


def _icon_cues(page: Page, unit: Unit) -> tuple[Cues, Cues]:
    box, em, icon = unit.core, page.em, unit.icon
    sign, column = icon and icon.sign, page.column_of[unit]
    crowd = page.scene.glyph_grid.touching(box.grown(em / 2))
    because = {
        "a known sign": sign in (Sign.CROSS, Sign.PLUS, Sign.MAGNIFIER, Sign.LEFT, Sign.RIGHT),
        "of an icon's size": min(ramp(box.longer / em, 0.7, 1), ramp(box.longer / em, 2.2, 1.7)),
        "square": ramp(box.longer / max(box.shorter, 1), 1.5, 1.1),
        "at the end of its line": not unit.after and unit.before is not None,
        "an arrow after it": bool(unit.trailer),
        "in the top right corner": ramp(max(page.window.right - box.right, box.top - page.window.top) / em, 3, 1.5),
        **place(page, unit.box),
    }
    despite = {
        "one of a column": ramp(len(column), 1, 4),
        "text close beside it": bool(page.text_grid.touching(box.grown(HUG * em, 0))),
        "text close under it": bool(page.text_grid.touching(box.below(HUG * em))),
        "crowded by scraps": ramp(len(crowd), 1, 4),
        "colourful": ramp(unit.tint, probes.TINTED, 2 * probes.VIVID),
        "an arrow up or down": sign in ARROWS,
        "a dot, dash or tick": sign in (Sign.DOT, Sign.MINUS, Sign.TICK),
        "in the window's grip": max(page.window.right - box.right, page.window.bottom - box.bottom) < em / 2,
        "inside a field or a card": unit.face is not None and len(unit.face.parts) > 1,
        **scrappy(page, box),
        **rivals(unit),
    }
    return because, despite


def _is_icon(page: Page, unit: Unit) -> bool:
    return not unit.text and unit.core.longer >= MIN_ICON * page.em


def _role(page: Page, unit: Unit) -> Role:
    return (
        Role.POP_UP_BUTTON if unit.trailer and unit.trailer.sign in ARROWS and not page.style.is_page else Role.BUTTON
    )


def bar_buttons(page: Page) -> Iterator[Claim]:
    """Icons in a row, and titles with icons among them."""
    for row in page.rows:
        members = [unit for unit in row if (unit.text and (unit.icon or unit.trailer)) or _is_icon(page, unit)]
        if len(members) < 2:
            continue
        bar, icons = bar_around(page, row.box), [unit for unit in members if not unit.text]
        pressed = _pressed(page, icons)
        segments = _segments(page, row, pressed) if pressed and page.style.lights else []
        company = {
            "one of many": ramp(len(members), 2, 6),
            "even gaps": evenness(row.gaps, page.em / 2),
            "a row of icons": ramp(len(icons), 1, 3),
            "ends in a close button": bool(row[-1].icon and row[-1].icon.sign is Sign.CROSS)
            and page.window.right - row.box.right < BAR_HEIGHT * page.em,
        }
        for index, unit in enumerate(row):
            if unit in members:
                because, despite = _titled_cues(page, unit) if unit.text else page.once(_icon_cues, unit)
                node = Node(_role(page, unit), flat_area(page, unit, gap_around(row, index), bar))
                if unit in segments:
                    node = replace(node, role=Role.RADIO_BUTTON, value=int(unit is pressed))
                elif unit is pressed:
                    node = replace(node, role=Role.CHECK_BOX, subrole=TOGGLE, value=1)
                own = {"pressed": unit is pressed}
                yield Claim(node, because | company | own, despite, unit.box)


def _pressed(page: Page, icons: list[Unit]) -> Unit | None:
    """The one icon of a row that is sunk into a small face, darker or more tinted than the ground of the others."""
    if len(icons) < MIN_SEGMENTS:
        return None
    grounds = [probes.ground(page.screen, unit.box, 1) for unit in icons]
    usual = sorted(grounds, key=sum)[len(grounds) // 2]
    index = only([probes.difference(ground, usual) >= PRESSED for ground in grounds])
    face = None if index is None else icons[index].face
    return icons[index] if index is not None and face and len(face.parts) == 1 and face.relief <= 0 else None


def _segments(page: Page, row: Run, pressed: Unit) -> list[Unit]:
    """On macOS, the icons at an even pitch around a pressed one are one control, of which one part is chosen."""
    at, pitches = row.index(pressed), [b.box.centre_x - a.box.centre_x for a, b in pairwise(row)]
    pitch, first, last = min(pitches[max(at - 1, 0) : at + 1]), at, at
    while first and pitches[first - 1] - pitch < page.em / 4:
        first -= 1
    while last < len(pitches) and pitches[last] - pitch < page.em / 4:
        last += 1
    return list(row[first : last + 1]) if last - first + 1 >= MIN_SEGMENTS else []


def _titled_cues(page: Page, unit: Unit) -> tuple[Cues, Cues]:
    because = {"a command": is_command(unit.text), "an arrow after it": bool(unit.trailer), **place(page, unit.box)}
    despite = {
        "titled": 1,
        "a path on macOS": bool(page.style.lights),
        "in a table": in_a_table(page, unit),
        **rivals(unit),
        **prose(page, unit.text),
    }
    return because, despite


def lone_buttons(page: Page) -> Iterator[Claim]:
    """An icon with no title, and no row of icons around it."""
    for row in page.rows:
        icons = [unit for unit in row if _is_icon(page, unit)]
        if len(icons) == 1:
            unit = icons[0]
            node = Node(_role(page, unit), flat_area(page, unit, None, bar_around(page, unit.box)))
            yield Claim(node, *page.once(_icon_cues, unit), unit.box)


def rail_buttons(page: Page) -> Iterator[Claim]:
    """Icons one above another in a strip too narrow for titles."""
    for unit in (unit for unit in page.units if _is_icon(page, unit)):
        box, column = unit.box, page.column_of[unit]
        left, right = page.edges.left_and_right(box, RAIL_LENGTH * page.em)
        width, centred = right - left, abs((left + right) / 2 - box.centre_x) < page.em / 2
        if centred and box.width + page.em / 2 < width < RAIL_WIDTH * page.em:
            because = {
                "one of a column": ramp(len(column), 1, 3),
                "at the window's side": left == page.window.left or right == page.window.right,
            }
            despite = scrappy(page, box) | rivals(unit) | {"in a table": bool(unit.before and unit.after)}
            yield Claim(Node(Role.BUTTON, box.at_least(width, width - page.em / 3)), because, despite, box)


def captioned_buttons(page: Page) -> Iterator[Claim]:
    """Icons over their titles, side by side in a bar."""
    em = page.em
    icons = (glyph for glyph in page.glyphs if glyph.box.height / em in CAPTIONED_ICONS)
    pairs = [Unit(page, title, icon, None) for icon in icons if (title := page.caption_of(icon.box, CAPTION_GAP))]
    for row in clusters(
        pairs,
        lambda u: u.core.grown(2 * MAX_CONTROL * em, 0),
        lambda a, b: abs(a.core.centre_y - b.core.centre_y) < em / 2,
    ):
        run, hull = Run(sorted(row, key=lambda unit: unit.box)), hull_of(row)
        if len(run) < 2:
            continue
        top, bottom = page.edges.above_and_below(hull, hull.width)
        margins = sorted((hull.top - top, bottom - hull.bottom))
        because = {
            "hugs an edge of its bar": ramp(margins[0] / em, 1.6, 1),
            "fills its bar": ramp(sum(margins) / em, BAR_HEIGHT + 1, BAR_HEIGHT / 2),
            "one of many": ramp(len(run), 2, 4),
            "close under its icon": ramp(median(u.core.top - u.icon.box.bottom for u in run if u.icon) / em, 1.1, 0.6),
            **place(page, hull),
        }
        despite = {"as large as a file's icon": ramp(hull.height / em, 4.5, 6)}
        padding = min(max(min(run.gaps), 0) / 2, (3 if page.style.is_page else 1) * em), em / 2
        for unit in run:
            node = Node(Role.BUTTON, unit.box._replace(top=hull.top, bottom=hull.bottom).grown(*padding))
            yield Claim(node, because, despite | prose(page, unit.text), unit.box)


def disclosure_triangles(page: Page) -> Iterator[Claim]:
    """A small arrow, right or down, at the start of a row."""
    em = page.em
    small = (glyph for glyph in page.glyphs if glyph.box.longer <= TRIANGLE_SIDE * em)
    arrows = [
        glyph for glyph in small if glyph.sign in (Sign.RIGHT, Sign.DOWN) and page.text_beside(glyph.box, ROW_REACH)
    ]
    for glyph in arrows:
        box = glyph.box
        because = {
            "one of a column": any(_is_in_line(page, glyph, other) for other in arrows),
            "first on its line": not page.unit_grid.touching(page.beside(box, -ROW_REACH).moved(-1, 0)),
            **setting(page),
        }
        despite = {
            "after a text": bool(page.text_beside(box, -HUG)),
            ON_A_FACE: any(f.bordered and f.inner.right - box.right < 2 * em for f in page.face_grid.touching(box)),
        }
        hit_area = box.at_least(*(side * em for side in TRIANGLE_HIT_AREA))
        yield Claim(Node(Role.DISCLOSURE_TRIANGLE, hit_area, value=int(glyph.sign is Sign.DOWN)), because, despite, box)


def _is_in_line(page: Page, first: Glyph, second: Glyph) -> bool:
    return first is not second and abs(first.box.centre_x - second.box.centre_x) <= FLUSH * page.point


RULES = bar_buttons, lone_buttons, rail_buttons, captioned_buttons, disclosure_triangles
