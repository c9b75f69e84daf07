"""Links, by colour and underline, and rows that lead somewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from classic.classify import probes
from classic.classify.page import Page
from classic.classify.painted import line_box, static_text
from classic.classify.signs import Sign
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.scene import Colour, Text

MIN_BLUENESS = 48  # grey levels of blue over red
MAX_GROUND_CHROMA = 60
ADDRESS = re.compile(r"(https?://|www\.)\S+")
MIN_ROW = (14, 2.3)  # text heights, wide and high


def _is_link_blue(colour: Colour, under: Colour) -> bool:
    red, green, blue = colour
    return blue - red - max(under[2] - under[0], 0) / 2 >= MIN_BLUENESS and blue >= green - 15


def _is_underlined(page: Page, text: Box) -> bool:
    foot = Box(text.left, text.bottom - round(page.em / 4), text.right, text.bottom + round(page.em / 4))
    lines = [line.box for line in page.scene.regions.separator_grid.touching(foot) if line.box.aspect > 1]
    return sum(line.width for line in lines if text.grown(3 * page.point, page.em).contains(line)) > 0.6 * text.width


def links(page: Page) -> Iterator[Node]:
    """Blue or underlined words, also inside a line of plain ones."""
    for text in page.texts():
        under = probes.ground(page.screen, text.box)
        if _is_underlined(page, text.box) or ADDRESS.fullmatch(text.content or ""):
            yield Node(Role.LINK, line_box(text.box, page.em), confidence=0.7)
        elif probes.chroma(under) < MAX_GROUND_CHROMA and probes.has_colour(page.screen, text.box):
            blue = [_is_link_blue(probes.ink_colour(page.screen, word.box), under) for word in text.words]
            if not any(blue):
                continue
            page.discard([text])
            for is_link, run in groupby(zip(blue, text.words, strict=True), lambda pair: pair[0]):
                words = tuple(word for _, word in run)
                plain = static_text([Text.of(words)], page.em)
                yield Node(Role.LINK, plain.box, plain.name, text=plain.text, confidence=0.7) if is_link else plain


def link_rows(page: Page) -> Iterator[Node]:
    """A tall row that ends in an arrow to the right, as in a phone's lists."""
    for glyph in page.glyphs():
        if glyph.sign is not Sign.RIGHT:
            continue
        top, bottom = page.walls.above_and_below(glyph.box)
        half = min(glyph.box.centre_y - top, bottom - glyph.box.centre_y)
        surface = page.scene.regions.surface_grid.smallest_around(glyph.box)
        if (
            not surface
            or surface.box.right - glyph.box.right > 2 * page.em
            or not MIN_ROW[1] <= 2 * half / page.em <= 6
        ):
            continue
        row = Box.from_xyxy(surface.box.left, glyph.box.centre_y - half, surface.box.right, glyph.box.centre_y + half)
        if (
            row.width >= MIN_ROW[0] * page.em
            and 1 <= len(page.texts_in(row)) <= 3
            and not page.element_grid.touching(row.grown(-page.em / 2))
        ):
            yield Node(Role.LINK, row, confidence=0.7)
