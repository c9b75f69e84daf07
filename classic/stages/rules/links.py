"""Links, by colour and underline, and rows that lead somewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from classic.core.geometry import Box, Range
from classic.core.roles import Role
from classic.core.scene import Text, Word
from classic.core.spatial import hull_of
from classic.stages.layout.emphasis import ADDRESS, coloured_words, underlined_words, unselected
from classic.stages.layout.page import Page
from classic.stages.layout.signs import Sign
from classic.stages.rules.candidate import AT_LEAST, Candidate
from classic.stages.text.painted import line_box

MAILBOX = re.compile(r"[\w.+-]+@(?!\dx\.)[\w-]+\.[\w.]+")  # but no picture's name, as icon@2x.png
PARTING_SIGNS = frozenset("|·•/»›")
ROW_WIDTH, ROW_HEIGHTS, ARROW_MARGIN = 12, Range(1.8, 7), 3  # text heights
ROW_TEXTS = Range(1, 4)  # a title, a subtitle and a value


def links(page: Page) -> Iterator[Candidate]:
    """Coloured or underlined words, also inside a line of plain ones, and addresses."""
    for unit, text in ((unit, unit.text) for unit in page.units if unit.text):
        coloured, underlined = set(coloured_words(page.screen, text)), underlined_words(page.scene, text)
        dotted = (word for word in text.words if "." in (word.text or ""))
        addresses = {w for w in dotted if ADDRESS.fullmatch(w.text or "") or MAILBOX.fullmatch(w.text or "")}
        marked = addresses | unselected(page.scene, text, coloured if underlined <= coloured else underlined)
        for words in _phrases(text, marked) if marked else ():
            seen = {"underlined": not underlined.isdisjoint(words), "an address": not addresses.isdisjoint(words)}
            for ink in {unit.box, text.box} if len(words) == len(text.words) else {hull_of(words)}:
                yield Candidate(ink, Role.LINK, seen=seen)
            if coloured.issuperset(words) and any(seen.values()):
                ink = hull_of(words)
                yield Candidate(ink, Role.LINK, area=line_box(ink, page.em), chance=AT_LEAST)


def _phrases(text: Text, marked: set[Word]) -> Iterator[list[Word]]:
    """Each run of marked words. A lone sign ends one, and so does a comma in a list of them."""
    phrase: list[Word] = []
    is_list = sum((word.text or "").endswith(",") for word in text.words) >= len(marked) / 3
    for word in text.words:
        said = word.text or "?"
        belongs = word in marked and said not in PARTING_SIGNS
        phrase += [word] * belongs
        if phrase and (not belongs or (is_list and said.endswith(",")) or word is text.words[-1]):
            yield phrase
            phrase = []


def link_rows(page: Page) -> Iterator[Candidate]:
    """A wide row that ends in an arrow: to the right it leads on, as in a phone's lists, and down or up it unfolds."""
    em = page.em
    for glyph in page.glyphs:
        arrow = glyph.box
        if arrow.longer > ARROW_MARGIN * em / 2 or glyph.sign not in (Sign.RIGHT, Sign.DOWN, Sign.UP):
            continue
        pane = page.scene.regions.surface_grid.smallest_around(arrow)
        if not pane or pane.box.right - arrow.right > ARROW_MARGIN * em or pane.box.width < ROW_WIDTH * em:
            continue
        top, bottom = page.edges.above_and_below(arrow)
        half = min(arrow.centre_y - top, bottom - arrow.centre_y)
        is_bounded = 2 * half <= ROW_HEIGHTS.high * em
        half = half if is_bounded else ARROW_MARGIN * em / 2
        row = Box.from_xyxy(pane.box.left, arrow.centre_y - half, pane.box.right, arrow.centre_y + half)
        if row.height >= ROW_HEIGHTS.low * em and len(page.texts_in(row)) in ROW_TEXTS:
            yield Candidate(row, Role.LINK if glyph.sign is Sign.RIGHT else Role.BUTTON)


RULES = links, link_rows
