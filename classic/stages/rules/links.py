"""Links, by colour and underline, and rows that lead somewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Colour, Scene, Text, Word
from classic.core.screen import Screen
from classic.stages.rules import probes
from classic.stages.rules.page import Page
from classic.stages.rules.painted import line_box, static_text
from classic.stages.rules.signs import Sign

BLUE_OVER_RED, GREEN_OVER_BLUE = 48, 15  # grey levels, at least and at most: from navy to teal
MAX_GROUND_CHROMA = 60  # on a selection's colour, white text looks tinted
ADDRESS = re.compile(r"(https?://|www\.)\S+")
MAILBOX = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+")  # a link on a page, but plain text in a mail program
ICON_GAP, MAX_ICON = 0.7, 1.5  # text heights
UNDERLINED, MOSTLY_UNDERLINED = 0.6, 0.8  # of a word's width and of a whole line's; descenders break the stroke
UNBROKEN, UNBROKEN_INK = 0.93, 0.25  # of an underline's length, and of the strongest ink by it
HIGHLIGHT = 40  # grey levels from the ground of the rest of the line
OVERHANG = 3  # points
ROW_WIDTH, ROW_HEIGHTS, ARROW_MARGIN = 14, Range(2.3, 6), 2  # text heights
ROW_TEXTS = Range(1, 3)  # a title, a subtitle and a value


def _is_link_blue(colour: Colour, under: Colour) -> bool:
    red, green, blue = colour
    tint_of_ground = max(under[2] - under[0], 0)
    return blue - red - tint_of_ground / 2 >= BLUE_OVER_RED and green - blue <= GREEN_OVER_BLUE


def _underlined(scene: Scene, text: Text) -> set[Word]:
    box, em = text.box, scene.text_height
    reach = box.grown(OVERHANG * scene.screen.scale, em)
    near = scene.regions.separator_grid.touching(box.below(0).grown(0, em / 4))
    lines = [line for (line,) in near if line.aspect > 1 and reach.contains(line) and _is_drawn(scene.screen, line)]
    if sum(line.width for line in lines) > MOSTLY_UNDERLINED * box.width:
        return set(text.words)
    return {w for w in text.words if sum(max(line.overlap_x(w.box), 0) for line in lines) > UNDERLINED * w.box.width}


def _is_drawn(screen: Screen, line: Box) -> bool:
    """A row of serifs makes a straight edge too, but with gaps."""
    ink = probes.ink(screen, line.grown(0, 2 * screen.scale))
    return bool((ink > ink.max() * UNBROKEN_INK).mean(1).max() > UNBROKEN)


def _blue(screen: Screen, text: Text) -> set[Word]:
    if probes.blueness(screen, text.box) < BLUE_OVER_RED - probes.FAINT_EDGE:
        return set()
    under = probes.ground(screen, text.box)
    if probes.chroma(under) >= MAX_GROUND_CHROMA:
        return set()
    return {word for word in text.words if _is_link_blue(probes.ink_colour(screen, word.box, under), under)}


def linked_words(scene: Scene, text: Text, in_running_text: bool = False) -> set[Word]:
    """Tails break an underline, so blue words carry it on. In an editor, blue alone marks a keyword."""
    underlined = _underlined(scene, text)
    blue = set() if in_running_text and text.pitch and not underlined else _blue(scene.screen, text)
    addresses = {word for word in text.words if in_running_text and ADDRESS.match(word.text or "")}
    marked = blue if underlined <= blue else underlined
    return addresses | {
        word for word in marked if len(marked) == len(text.words) or not _is_highlighted(scene, text, word)
    }


def _is_highlighted(scene: Scene, text: Text, word: Word) -> bool:
    """A selection is blue too, and has a straight lower edge."""
    behind, ground = (
        probes.usual_colour(scene.screen, word.box),
        probes.usual_colour(scene.screen, text.box.grown(0, 2)),
    )
    return probes.difference(behind, ground) > HIGHLIGHT


def links(page: Page) -> Iterator[Node]:
    """Blue or underlined words, also inside a line of plain ones, and addresses."""
    for text in page.texts():
        content = text.content or ""
        is_address = ADDRESS.fullmatch(content) or (page.is_web and MAILBOX.fullmatch(content))
        linked = set(text.words) if is_address else linked_words(page.scene, text)
        if linked:
            page.discard([text])
            for is_link, words in groupby(text.words, linked.__contains__):
                run = Text.of(list(words))
                yield link(page, run, 0.7) if is_link else static_text([run], page.em)


def link(page: Page, text: Text, confidence: float) -> Node:
    """With the small icon that hugs its left side."""
    icons = [glyph.box for glyph in page.glyphs(page.beside(text.box, -ICON_GAP))]
    box = Box.around(
        (
            line_box(text.box, page.em),
            *(icon for icon in icons if icon.longer < MAX_ICON * page.em and icon.aspect > SQUARISH.low),
        )
    )
    return Node(Role.LINK, box, text.content, text=text.content, confidence=confidence)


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
