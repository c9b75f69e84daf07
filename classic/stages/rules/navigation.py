"""Titles that only their place gives away as controls: a logo, a bar and breadcrumbs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from classic.core.claims import HOPELESS, Claim, Cues, ramp
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Ink, Text, Word
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG, MAX_CONTROL, Glyph
from classic.stages.layout.runs import Run, evenness
from classic.stages.layout.selection import odd_ink
from classic.stages.layout.signs import ARROWS, Sign
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import in_a_table, is_command, is_wrapped, prose, rivals, setting
from classic.stages.rules.flat import place
from classic.stages.rules.hit_areas import bar_around, flat_area, gap_around, link_area
from classic.stages.rules.tabs import title_rows
from classic.stages.text.painted import line_box

# Lengths are in text heights.
LOGO_CORNER = 24, 4.5
MIN_LIST = 3  # rows
HEAD = 9  # the top of a page, where its bars are
BAR_PADDING = 0.9, 0.6  # around a title, across and down
CRUMB_DEPTH, CRUMB_GAP = 16, 2  # from the top, under the page's bars; and across an arrow
CRUMB_SIGNS, DIVIDERS = frozenset(">»›/"), frozenset("|·•")


def _opens(unit: Unit) -> bool:
    return unit.trailer is not None and unit.trailer.sign in ARROWS


def _title_cues(page: Page, unit: Unit) -> tuple[Cues, Cues]:
    because = {
        "a command": is_command(unit.text),
        "an icon": bool(unit.icon),
        "an arrow after it": _opens(unit),
        "coloured": ramp(unit.tint, probes.TINTED, probes.VIVID),
        **place(page, unit.box),
    }
    despite = {
        "in a table": in_a_table(page, unit),
        "among close lines": is_wrapped(page, unit),
        "one of a column": ramp(len(page.column_of[unit]), 1, 4),
        "before a control": bool(unit.after and (unit.after.face or unit.after.has_mark)) and not unit.face,
        **rivals(unit),
        **prose(page, unit.text),
    }
    return because, despite


def logos(page: Page) -> Iterator[Claim]:
    """The first name in the top left corner of a page, with its emblem: the link home."""
    window, em = page.window, page.em
    corner = Box.from_xywh(window.left, window.top, *(side * em for side in LOGO_CORNER))
    titles = [unit for unit in page.unit_grid.touching(corner) if unit.text and corner.bottom > unit.box.bottom]
    if unit := min(titles, key=lambda unit: unit.box.left + 4 * unit.box.top, default=None):
        emblem = [
            f.box for f in page.face_grid.touching(page.beside(unit.box, -HUG)) if f.box.longer < MAX_CONTROL * em
        ]
        because = {
            "larger than the body": ramp(unit.core.height / em, 0.95, 1.3),
            "an emblem": bool(unit.icon or emblem),
            "in a bar": bool(bar_around(page, unit.box)),
            "in the very corner": ramp((unit.box.left - window.left) / em, 9, 3),
            "on a page": page.style.page,
        }
        despite = {
            "on a phone": page.style.is_phone,
            "many words": prose(page, unit.text)["many words"],
            "the first of a list": _heads_a_list(page, unit),
            **rivals(unit),
        }
        yield Claim(Node(Role.LINK, Box.around((link_area(page, unit), *emblem))), because, despite, unit.box)


def _heads_a_list(page: Page, unit: Unit) -> bool:
    """The rows under it follow at one pitch, with icons and type like its own."""
    column = page.column_of[unit]
    if len(column) < MIN_LIST or not all(other.icon and other.text for other in column[:MIN_LIST]):
        return False
    steps, heights = column.steps[: MIN_LIST - 1], [other.core.height for other in column[:MIN_LIST]]
    return max(steps) - min(steps) < page.em / 4 and unit.core.height <= max(heights[1:])


def _rows(page: Page, in_head: bool) -> Iterator[tuple[Run, Cues]]:
    for row in page.once(title_rows):
        if len(row) > 1 and in_head == (page.style.is_page and row.box.bottom - page.window.top < HEAD * page.em):
            yield row, _company(page, row)


def _company(page: Page, row: Run) -> Cues:
    em, narrowest, widest = page.em, min(row.gaps), max(row.gaps)
    are_numbers = len(row) > 2 and row.share(lambda unit: unit.title.isdecimal() and len(unit.title) < 3) > 1 / 2
    return {
        "several titles": ramp(len(row), 2, 5),
        "even gaps": evenness(row.gaps, em / 2),
        "set like a menu": min(ramp(narrowest / em, 0.6, 1), ramp(widest / em, 6, 3.5)),
        "commands beside it": row.share(lambda unit: is_command(unit.text)),
        "arrows beside it": bool(row.share(_opens)),
        "one has its own ink": odd_ink(row) is not None,
        "a pager": are_numbers and widest < 3 * em and bool(row.share(lambda unit: unit.face)),
        "in capitals, on a page": row.share(lambda unit: unit.title.isupper()) * page.style.page,
    }


def navigation_bars(page: Page) -> Iterator[Claim]:
    """Titles with no faces along the top of a page; one with an arrow opens a menu."""
    for row, company in _rows(page, in_head=True):
        padding = min(min(row.gaps) / 2, BAR_PADDING[0] * page.em), BAR_PADDING[1] * page.em
        for unit in row:
            because, despite = _title_cues(page, unit)
            box = unit.box._replace(top=row.box.top, bottom=row.box.bottom).grown(*padding)
            yield Claim(Node(Role.BUTTON if _opens(unit) else Role.LINK, box), because | company, despite, unit.box)


def bar_titles(page: Page) -> Iterator[Claim]:
    """Short titles at even gaps: links on a page, and else buttons, as in a status bar."""
    for row, company in _rows(page, in_head=False):
        bar = bar_around(page, row.box)
        for index, unit in enumerate(row):
            because, despite = _title_cues(page, unit)
            if despite["in a table"] < 1:
                node = Node(_role(page, unit), flat_area(page, unit, gap_around(row, index), bar))
                yield Claim(node, because | company, despite | {"on macOS": bool(page.style.lights)}, unit.box)


def lone_titles(page: Page) -> Iterator[Claim]:
    """A command, or a title with an icon or an arrow, that stands by itself."""
    for unit in (row[0] for row in page.once(title_rows) if len(row) == 1):
        if unit.icon or unit.trailer or is_command(unit.text):
            yield Claim(Node(_role(page, unit), flat_area(page, unit)), *_title_cues(page, unit), unit.box)


def _role(page: Page, unit: Unit) -> Role:
    if not page.style.is_page:
        return Role.POP_UP_BUTTON if _opens(unit) else Role.BUTTON
    return Role.BUTTON if _opens(unit) or is_command(unit.text) else Role.LINK


def breadcrumbs(page: Page) -> Iterator[Claim]:
    """Near the top of a page, each title that an arrow parts from the next; and anywhere, those that bars part."""
    head = page.window._replace(bottom=page.window.top + round(CRUMB_DEPTH * page.em))
    for text in page.texts_in(head) if page.style.page > HOPELESS else ():
        parts = sorted([*text.words, *_arrows(page, text.box)], key=lambda word: word.box)
        steps = [Text.of(list(run)) for is_sign, run in groupby(parts, lambda w: w.text in CRUMB_SIGNS) if not is_sign]
        goes_on = bool(_arrows(page, page.beside(text.box, 1))) and page.text_beside(text.box, CRUMB_GAP) is not None
        for step in steps if goes_on else steps[:-1]:
            because = {"several steps": len(steps) + goes_on > 2, **setting(page)}
            despite = {"parted by a slash": any(word.text == "/" for word in text.words), **prose(page, step)}
            yield Claim(Node(Role.LINK, line_box(step.box, page.em)), because, despite, step.box)
    for text in page.texts if page.style.is_page else ():
        steps = [
            Text.of(list(run)) for is_sign, run in groupby(text.words, lambda w: w.text in DIVIDERS) if not is_sign
        ]
        for step in steps if len(steps) > 1 else ():
            because = {"several steps": len(steps) > 2, "parted by bars or dots": 1, **setting(page)}
            yield Claim(Node(Role.LINK, line_box(step.box, page.em)), because, prose(page, step), step.box)


def _arrows(page: Page, area: Box) -> list[Word]:
    """Those that the reader took for icons."""
    glyphs = (Glyph(box, page.screen) for (box,) in page.scene.glyph_grid.touching(area))
    return [Word(glyph.box, Ink.ICON, ">") for glyph in glyphs if glyph.sign is Sign.RIGHT]


RULES = logos, navigation_bars, bar_titles, lone_titles, breadcrumbs
