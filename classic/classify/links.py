"""Links, by colour and underline, and rows that lead somewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from classic.classify import probes
from classic.classify.page import Page
from classic.classify.painted import line_box, static_text
from classic.classify.signs import Sign
from classic.geometry import Box, Range
from classic.node import Node
from classic.roles import Role
from classic.scene import Colour, Text

BLUE_OVER_RED, GREEN_OVER_BLUE = 48, 15  # grey levels, at least and at most: from navy to teal
MAX_GROUND_CHROMA = 60  # on a selection's colour, white text looks tinted
ADDRESS = re.compile(r"(https?://|www\.)\S+")
UNDERLINED = 0.6  # of the text's width; descenders break the line
OVERHANG = 3  # points
ROW_WIDTH, ROW_HEIGHTS, ARROW_MARGIN = 14, Range(2.3, 6), 2  # text heights
ROW_TEXTS = Range(1, 3)  # a title, a subtitle and a value


def _is_link_blue(colour: Colour, under: Colour) -> bool:
    red, green, blue = colour
    tint_of_ground = max(under[2] - under[0], 0)
    return blue - red - tint_of_ground / 2 >= BLUE_OVER_RED and green - blue <= GREEN_OVER_BLUE


def _is_underlined(page: Page, text: Box) -> bool:
    lines = page.scene.regions.separator_grid.touching(text.below(0).grown(0, page.em / 4))
    reach = text.grown(OVERHANG * page.point, page.em)
    return sum(line.width for (line,) in lines if line.aspect > 1 and reach.contains(line)) > UNDERLINED * text.width


def links(page: Page) -> Iterator[Node]:
    """Blue or underlined words, also inside a line of plain ones."""
    for text in page.texts():
        if _is_underlined(page, text.box) or ADDRESS.fullmatch(text.content or ""):
            yield Node(Role.LINK, line_box(text.box, page.em), confidence=0.7)
        elif probes.blueness(page.screen, text.box) >= BLUE_OVER_RED - probes.FAINT_EDGE:
            yield from _blue_runs(page, text)


def _blue_runs(page: Page, text: Text) -> Iterator[Node]:
    under = probes.ground(page.screen, text.box)
    if probes.chroma(under) >= MAX_GROUND_CHROMA:
        return
    blue = {word for word in text.words if _is_link_blue(probes.ink_colour(page.screen, word.box, under), under)}
    if blue:
        page.discard([text])
        for is_link, words in groupby(text.words, blue.__contains__):
            plain = static_text([Text.of(list(words))], page.em)
            yield Node(Role.LINK, plain.box, plain.name, text=plain.text, confidence=0.7) if is_link else plain


def link_rows(page: Page) -> Iterator[Node]:
    """A tall row that ends in an arrow to the right, as in a phone's lists."""
    for glyph in page.glyphs():
        arrow = glyph.box
        pane = page.scene.regions.surface_grid.smallest_around(arrow) if arrow.aspect < 1 else None
        if not pane or pane.box.right - arrow.right > ARROW_MARGIN * page.em or glyph.sign is not Sign.RIGHT:
            continue
        top, bottom = page.walls.above_and_below(arrow)
        half = min(arrow.centre_y - top, bottom - arrow.centre_y)
        row = Box.from_xyxy(pane.box.left, arrow.centre_y - half, pane.box.right, arrow.centre_y + half)
        fits = row.width >= ROW_WIDTH * page.em and row.height / page.em in ROW_HEIGHTS
        if fits and len(page.texts_in(row)) in ROW_TEXTS and not page.element_grid.touching(row.grown(-page.em / 2)):
            yield Node(Role.LINK, row, confidence=0.7)
