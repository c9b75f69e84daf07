"""Titles that only their place gives away as controls: a logo, a bar, a sidebar and breadcrumbs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_high, median_low

from classic.core.claims import Claim, Cues, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Ink, Text, Word
from classic.core.spatial import hull_of
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG, MAX_CONTROL, Glyph
from classic.stages.layout.runs import Run, evenness
from classic.stages.layout.selection import odd_ink
from classic.stages.layout.signs import ARROWS, Sign
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import in_a_table, is_command, is_wrapped, prose, rivals, setting
from classic.stages.rules.flat import RAIL_WIDTH, place
from classic.stages.rules.hit_areas import MAX_BULLET, bar_around, flat_area, gap_around, link_area
from classic.stages.rules.tabs import title_rows
from classic.stages.text.painted import line_box

# Lengths are in text heights.
LOGO_CORNER = 24, 4.5
HEAD = 9  # the top of a page, where its bars are
BAR_PADDING = 0.9, 0.6  # around a title, across and down
MIN_LINKS = 3  # fewer line up by chance
SIDEBAR_WIDTHS = Range(7, 30)
SIDE_PANE = 0.6  # of the window's height
NUMBERED = re.compile(r"\d+\.[\d.]* \w")
ROOMY, ROOMY_WITH_ICONS = 2.15, 1.85  # from row to row; closer links are only as large as their text
CRUMB_DEPTH, CRUMB_GAP = 16, 2  # from the top, under the page's bars; and across an arrow
CRUMB_SIGNS, DIVIDERS = frozenset(">»›/"), frozenset("|·•")


def _opens(unit: Unit) -> bool:
    return unit.trailer is not None and unit.trailer.sign in ARROWS


def _title_cues(page: Page, unit: Unit) -> tuple[Cues, Cues]:
    because = {
        "a command": is_command(unit.text),
        "an icon": bool(unit.icon),
        "an arrow after it": _opens(unit),
        "in capitals": unit.title.isupper(),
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
            **rivals(unit),
        }
        yield Claim(Node(Role.LINK, Box.around((link_area(page, unit), *emblem))), because, despite, unit.box)


def _rows(page: Page, in_head: bool) -> Iterator[tuple[Run, Cues]]:
    for row in page.once(title_rows):
        if len(row) > 1 and in_head == (page.style.is_page and row.box.bottom - page.window.top < HEAD * page.em):
            yield (
                row,
                {
                    "several titles": ramp(len(row), 2, 5),
                    "even gaps": evenness(row.gaps, page.em / 2),
                    "set like a menu": min(
                        ramp(min(row.gaps) / page.em, 0.6, 1), ramp(max(row.gaps) / page.em, 6, 3.5)
                    ),
                    "commands beside it": row.share(lambda unit: is_command(unit.text)),
                    "arrows beside it": bool(row.share(_opens)),
                    "one has its own ink": odd_ink(row) is not None,
                    "segments of one face": row.share(
                        lambda u: (
                            u.face
                            and u.face.inner.width < row.box.width + MAX_CONTROL * page.em
                            and len(u.face.texts) > 1
                        )
                    ),
                    "a pager": row.share(lambda unit: unit.title.isdecimal() and len(unit.title) < 3) > 1 / 2
                    and len(row) > 2
                    and max(row.gaps) < 3 * page.em
                    and bool(row.share(lambda unit: unit.face)),
                    "in capitals, on a page": row.share(lambda unit: unit.title.isupper()) * page.style.page,
                },
            )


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


def sidebar_links(page: Page) -> Iterator[Claim]:
    """Titles down a narrow pane at the side of a page. Where they have room, each link is as wide as the pane."""
    for column in page.columns:
        if column[0].text and column.box.width <= SIDEBAR_WIDTHS.high * page.em:
            if len(column) >= MIN_LINKS or (page.style.is_page and _side_pane(page, column.box)):
                yield from _sidebar(page, column)


def _side_pane(page: Page, titles: Box) -> Box | None:
    """The narrow pane around them, if it runs down a side of the window."""
    window = page.window
    left, right = page.edges.left_and_right(titles, SIDE_PANE * window.height)
    at_side = min(left - window.left, window.right - right) < RAIL_WIDTH * page.em
    return window._replace(left=left, right=right) if at_side and (right - left) / page.em in SIDEBAR_WIDTHS else None


def _sidebar(page: Page, column: Run) -> Iterator[Claim]:
    em, window, hull = page.em, page.window, column.box
    pane = _side_pane(page, hull)
    left, right = (pane.left, pane.right) if pane else page.edges.left_and_right(hull, hull.height)
    entries = _entries(column, em)
    steps = [b[0].core.centre_y - a[-1].core.centre_y for a, b in pairwise(entries)] or [ROOMY * em]
    is_walled = (right - left) / em in SIDEBAR_WIDTHS
    pitch, faces = median_high(steps), [unit.face for unit in column if unit.face]
    highlight = faces[0].box if 0 < len(faces) <= len(column) / 3 and faces[0].box.width >= hull.width else None
    icons = column.share(lambda unit: unit.icon and unit.icon.box.longer > MAX_BULLET * em)
    at_left = ramp((hull.left - window.left) / em, 14, 6)
    at_right = ramp((window.right - hull.left) / em, 30, 20) * (window.width > 60 * em)
    at_side = max(at_left, at_right)
    because = {
        "at the left": at_left,
        "at the right": at_right,
        "in a narrow pane": is_walled,
        "in a pane down the side of a page": bool(pane) * page.style.page,
        "numbered like contents": column.share(lambda unit: NUMBERED.match(unit.title)),
        "indented in levels": len({round((unit.box.left - hull.left) / em) for unit in column}) > 1
        and at_side * page.style.page,
        "even pitch": evenness(steps, em / 4),
        "roomy": ramp(pitch / em, 1.6, 2.3),
        "a long list": ramp(len(column), MIN_LINKS, 9),
        "one is highlighted": bool(highlight),
        "one has its own ink": len(column) > 1 and odd_ink(column) is not None,
        "icons": icons,
        "coloured titles": column.share(lambda unit: unit.tint > probes.VIVID),
        "nothing beside them": column.share(
            lambda u: not u.after or u.after.box.left - u.box.left > SIDEBAR_WIDTHS.low * 2 * em
        ),
        "on a page": page.style.page,
    }
    because["a list at the side of a page"] = page.style.page * at_side * max(is_walled, because["nothing beside them"])
    because["a regular one"] = because["a list at the side of a page"] * because["even pitch"] * because["a long list"]
    doubts = {
        "a table's column": column.share(lambda unit: in_a_table(page, unit) > 1 / 2),
        "labels of controls": column.share(lambda u: u.has_mark or (u.after and u.after.on_control)),
        "on faces": len(faces) / len(column),
        "sentences": column.share(lambda unit: prose(page, unit.text)["many words"] > 1 / 2),
        "code": column.share(lambda unit: unit.text and unit.text.pitch),
        "far apart": ramp(pitch / em, 3.6, 4.6),
        "on a phone": page.style.is_phone,
        "too few to be a list": len(column) < MIN_LINKS,
    }
    if not is_walled:
        left, right = hull.left - round(em), max(hull.right + round(em), hull.left + round(2 * SIDEBAR_WIDTHS.low * em))
    left, right = (highlight.left, highlight.right) if highlight else (left, right)
    are_rows = bool(highlight) or pitch >= (ROOMY_WITH_ICONS if icons > 1 / 2 else ROOMY) * em
    usual = median_low(unit.core.left for unit in column)
    for unit, *wrapped in entries:
        ink = hull_of((unit, *wrapped))
        extra = (wrapped[-1].core.centre_y - unit.core.centre_y) if wrapped else 0
        row = Box.from_xywh(left, unit.core.centre_y - pitch / 2, right - left, pitch + extra)
        unfolds = any(glyph.sign in ARROWS for glyph in page.glyphs_in(row._replace(left=unit.core.right)))
        despite = {
            "heads a section": unit.title.isupper() or (icons > 1 / 2 and not unit.icon),
            "outdented": ramp((usual - unit.core.left) / em, 0.2, 0.6),
            "set apart from the next": ramp(
                min(column.steps[max(column.index(unit) - 1, 0) :][:2], default=0) / pitch, 1.15, 1.5
            ),
            "the first of them": unit is column[0],
            "the title of its pane": ramp((unit.box.top - window.top) / em, LOGO_CORNER[1], 2),
            **doubts,
            **rivals(unit),
            **prose(page, unit.text),
        }
        node = Node(
            Role.BUTTON if unfolds else Role.LINK,
            row if are_rows else Box.around((link_area(page, unit), *(u.box for u in wrapped))),
        )
        yield Claim(node, because, despite, row.grown(0, -pitch / 4) if are_rows and is_walled else ink)


def _entries(column: Run, em: float) -> list[list[Unit]]:
    """A line that follows a full one more closely than the entries do is the rest of its title."""
    entries, wide = [[column[0]]], sorted(column.steps or [0])[len(column.steps) * 2 // 3]
    for step, unit in zip(column.steps, column[1:], strict=True):
        if step > min(wide - em / 5, 1.8 * em) or unit.icon or entries[-1][-1].box.right < column.box.centre_x:
            entries.append([])
        entries[-1].append(unit)
    return entries


def breadcrumbs(page: Page) -> Iterator[Claim]:
    """Near the top of a page, each title that an arrow parts from the next; and anywhere, those that bars part."""
    for text in page.texts_in(page.window._replace(bottom=page.window.top + round(CRUMB_DEPTH * page.em))):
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


RULES = logos, navigation_bars, bar_titles, lone_titles, sidebar_links, breadcrumbs
