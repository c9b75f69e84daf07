"""Titles that only their place gives away as controls: a logo, bars, sidebars and breadcrumbs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from classic.core.geometry import Box
from classic.core.roles import Role
from classic.core.scene import Ink, Word
from classic.core.spatial import hull_of
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG, MAX_CONTROL, Glyph
from classic.stages.layout.runs import Run
from classic.stages.layout.signs import Sign
from classic.stages.layout.units import Unit
from classic.stages.layout.wording import COMMANDS, first_word
from classic.stages.rules.candidate import Candidate
from classic.stages.rules.menus import is_sidebar, strips
from classic.stages.rules.tabs import title_rows

# Lengths are in text heights.
LOGO_CORNER = 24, 4.5
HEAD = 9  # the top of a page, where its bars are
CRUMB_DEPTH, CRUMB_GAP = 16, 2  # from the top, under the page's bars; and across an arrow
CRUMB_SIGNS, DIVIDERS = frozenset(">»›/"), frozenset("|·•")
MIN_LINKS, MAX_SIDEBAR = 3, 30  # fewer line up by chance; and its width
NO_PAGE = 0.1  # a screen that is less like a page has no sidebar of links


def logos(page: Page) -> Iterator[Candidate]:
    """The first name in the top left corner, with its emblem: the link home."""
    corner = Box.from_xywh(page.window.left, page.window.top, *(side * page.em for side in LOGO_CORNER))
    titles = [unit for unit in page.unit_grid.touching(corner) if unit.text and corner.bottom > unit.box.bottom]
    if unit := min(titles, key=lambda unit: unit.box.left + 4 * unit.box.top, default=None):
        before = page.beside(unit.box, -HUG)
        near = (piece.box for grid in (page.face_grid, page.glyph_grid) for piece in grid.touching(before))
        emblem = [box for box in near if box.longer < MAX_CONTROL * page.em]
        yield Candidate(Box.around((unit.box, *emblem)), Role.LINK)


def _in_rows(page: Page, in_head: bool) -> Iterator[Unit]:
    for row in page.once(title_rows):
        if len(row) > 1 and in_head == (page.style.is_page and row.box.bottom - page.window.top < HEAD * page.em):
            yield from row


def navigation_bars(page: Page) -> Iterator[Candidate]:
    """Titles along the top of a page."""
    return (Candidate(unit.box, Role.LINK) for unit in _in_rows(page, in_head=True))


def bar_titles(page: Page) -> Iterator[Candidate]:
    """Short titles in a row elsewhere, as in a pager or a status bar."""
    return (Candidate(unit.box, Role.BUTTON) for unit in _in_rows(page, in_head=False))


def lone_titles(page: Page) -> Iterator[Candidate]:
    """A command, or a title with an icon or an arrow, that stands by itself."""
    for unit in (row[0] for row in page.once(title_rows) if len(row) == 1):
        if unit.icon or unit.trailer or first_word(unit.title) in COMMANDS or unit.title.endswith(("…", "...")):
            yield Candidate(unit.box, Role.BUTTON)


def sidebar_links(page: Page) -> Iterator[Candidate]:
    """Titles down a narrow column of a page."""
    for column in page.columns if page.style.page > NO_PAGE else ():
        if column[0].text and column.box.width <= MAX_SIDEBAR * page.em and len(column) >= MIN_LINKS:
            yield from (Candidate(hull_of(entry), Role.LINK) for entry in _entries(column, page.em))
    for panel, strip in page.once(strips) if page.style.page > NO_PAGE else ():
        if is_sidebar(page, panel):
            yield strip._replace(role=Role.LINK)


def _entries(column: Run, em: float) -> list[list[Unit]]:
    """A line that follows a full one more closely than the entries do is the rest of its title."""
    entries, wide = [[column[0]]], sorted(column.steps or [0])[len(column.steps) * 2 // 3]
    for step, unit in zip(column.steps, column[1:], strict=True):
        if step > min(wide - em / 5, 1.8 * em) or unit.icon or entries[-1][-1].box.right < column.box.centre_x:
            entries.append([])
        entries[-1].append(unit)
    return entries


def breadcrumbs(page: Page) -> Iterator[Candidate]:
    """Near the top of a page, each title that an arrow parts from the next; and anywhere, those that bars part."""
    head = page.window._replace(bottom=page.window.top + round(CRUMB_DEPTH * page.em))
    for text in page.texts_in(head) if page.style.page > NO_PAGE else ():
        steps = _parted(sorted([*text.words, *_arrows(page, text.box)], key=lambda word: word.box), CRUMB_SIGNS)
        goes_on = bool(_arrows(page, page.beside(text.box, 1))) and page.text_beside(text.box, CRUMB_GAP) is not None
        yield from (Candidate(step, Role.LINK) for step in (steps if goes_on else steps[:-1]))
    for text in page.texts:
        if len(steps := _parted(text.words, DIVIDERS)) > 1:
            yield from (Candidate(step, Role.LINK, seen={"parted by bars or dots": 1}) for step in steps)


def _parted(words: Sequence[Word], signs: frozenset[str]) -> list[Box]:
    return [hull_of(run) for is_sign, run in groupby(words, lambda word: word.text in signs) if not is_sign]


def _arrows(page: Page, area: Box) -> list[Word]:
    """Those that the reader took for icons."""
    glyphs = (Glyph(box, page.screen) for (box,) in page.scene.glyph_grid.touching(area))
    return [Word(glyph.box, Ink.ICON, ">") for glyph in glyphs if glyph.sign is Sign.RIGHT]


RULES = logos, breadcrumbs, navigation_bars, sidebar_links, bar_titles, lone_titles
