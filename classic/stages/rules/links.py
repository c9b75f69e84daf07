"""Links, by colour and underline, and rows that lead somewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from classic.core.claims import Claim, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Colour, Scene, Text, Word
from classic.core.screen import Screen
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import SEAM
from classic.stages.layout.signs import Sign
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import in_a_table, is_command, is_wrapped, prose, rivals, setting
from classic.stages.rules.hit_areas import link_area
from classic.stages.text.painted import line_box

BLUE_OVER_RED, GREEN_OVER_BLUE = 48, 15  # grey levels, at least and at most: from navy to teal
ACCENT = 45  # chroma of ink, beyond its ground's
ADDRESS = re.compile(r"(https?://|www\.)\S+")
MAILBOX = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+")  # a link on a page, but plain text in a mail program
PARTING_SIGNS = frozenset("|·•/»›")
UNDERLINED, MOSTLY_UNDERLINED = 0.6, 0.8  # of a word's width and of a whole line's; descenders break the stroke
UNBROKEN, UNBROKEN_INK = 0.93, 0.25  # of an underline's length, and of the strongest ink by it
HIGHLIGHT = 40  # grey levels from the ground of the rest of the line
DILUTED = 8  # one coloured word tints the mean of a long line so much less
BOLDER = 1.15  # times the width of its strokes
SAME_HUE = 0.2  # between two colours, each stretched from its least channel to its greatest
ROW_WIDTH, ROW_HEIGHTS, ARROW_MARGIN = 12, Range(1.8, 7), 3  # text heights
ROW_TEXTS = Range(1, 4)  # a title, a subtitle and a value

Hue = tuple[float, ...]


def _is_link_blue(colour: Colour, under: Colour) -> bool:
    red, green, blue = colour
    tint_of_ground = max(under[2] - under[0], 0)
    return blue - red - tint_of_ground / 2 >= BLUE_OVER_RED and green - blue <= GREEN_OVER_BLUE


def _underlined(scene: Scene, text: Text) -> set[Word]:
    box, em = text.box, scene.text_height
    reach = box.grown(SEAM * scene.screen.scale, em)
    near = scene.regions.separator_grid.touching(box.below(0).grown(0, em / 4))
    lines = [line for (line,) in near if line.aspect > 1 and reach.contains(line) and _is_drawn(scene.screen, line)]
    if not lines:
        return set()
    if sum(line.width for line in lines) > MOSTLY_UNDERLINED * box.width:
        return set(text.words)
    return {w for w in text.words if sum(max(line.overlap_x(w.box), 0) for line in lines) > UNDERLINED * w.box.width}


def _is_drawn(screen: Screen, line: Box) -> bool:
    """A row of serifs makes a straight edge too, but with gaps."""
    ink = probes.ink(screen, line.grown(0, 2 * screen.scale))
    return bool((ink > ink.max() * UNBROKEN_INK).mean(1).max() > UNBROKEN)


def _coloured(screen: Screen, text: Text) -> dict[Word, Colour]:
    if probes.peak_chroma(screen, text.box) < probes.TINTED / min(len(text.words), DILUTED):
        return {}
    under = probes.ground(screen, text.box)
    if probes.chroma(under) >= probes.VIVID:  # on a selection's colour, white text looks tinted
        return {}
    tinted = (word for word in text.words if probes.peak_chroma(screen, word.box) >= probes.TINTED)
    inks = {word: probes.ink_colour(screen, word.box, under) for word in tinted}
    return {word: ink for word, ink in inks.items() if probes.chroma(ink) - probes.chroma(under) / 2 >= ACCENT}


def linked_words(scene: Scene, text: Text) -> set[Word]:
    """In a text area. Tails break an underline, so blue words carry it on. In code, blue alone marks a keyword."""
    underlined, under = _underlined(scene, text), probes.ground(scene.screen, text.box)
    coloured = {} if text.pitch and not underlined else _coloured(scene.screen, text)
    blue = {word for word, ink in coloured.items() if _is_link_blue(ink, under)}
    addresses = {word for word in text.words if ADDRESS.match(word.text or "")}
    return addresses | _plain(scene, text, blue if underlined <= blue else underlined)


def _plain(scene: Scene, text: Text, marked: set[Word]) -> set[Word]:
    """Without those in a selection, which is blue too, and has a straight lower edge."""
    if len(marked) in (0, len(text.words)):
        return marked
    ground = probes.usual_colour(scene.screen, text.box.grown(0, 2))
    return {w for w in marked if probes.difference(probes.usual_colour(scene.screen, w.box), ground) <= HIGHLIGHT}


def _hue(colour: Colour) -> Hue:
    return tuple((channel - min(colour)) / max(probes.chroma(colour), 1) for channel in colour)


def _is_like(first: Hue, second: Hue) -> bool:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]), abs(first[2] - second[2])) <= SAME_HUE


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


def links(page: Page) -> Iterator[Claim]:
    """Coloured or underlined words, also inside a line of plain ones, and addresses."""
    inks = {unit: _coloured(page.screen, unit.text) for unit in page.units if unit.text}
    hues = {unit: _hue(next(iter(own.values()))) for unit, own in inks.items() if own}
    for unit, coloured in inks.items():
        text = unit.text or Text.of(())
        underlined = _underlined(page.scene, text)
        dotted = (word for word in text.words if "." in (word.text or ""))
        addresses = {w for w in dotted if ADDRESS.fullmatch(w.text or "") or MAILBOX.fullmatch(w.text or "")}
        if not (underlined or coloured or addresses):
            continue
        marked = addresses | _plain(page.scene, text, set(coloured) if underlined <= set(coloured) else underlined)
        for words in _phrases(text, marked):
            run = text if len(words) == len(text.words) else Text.of(words, text.pitch)
            ink = next((coloured[word] for word in words if word in coloured), None)
            alike = sum(_is_like(_hue(ink), hue) for hue in hues.values()) if ink else 0
            near = [hues[other] for other in page.unit_grid.touching(unit.box.grown(4 * page.em)) if other in hues]
            under = probes.ground(page.screen, text.box)
            is_blue = ink is not None and _is_link_blue(ink, under)
            because = {
                "underlined": not underlined.isdisjoint(words),
                "blue": is_blue,
                "a strong blue": is_blue
                * ramp(probes.chroma(ink or under), 1.5 * ACCENT, 3 * ACCENT)
                * page.style.page,
                "blue words in a plain sentence": is_blue and len(coloured) < len(text.words) / 2 and not text.pitch,
                "in the page's accent colour": alike > len(hues) / 2,
                "one of several in its colour": ramp(alike, 1, 4),
                "an address": not addresses.isdisjoint(words),
                "within plain text": run is not text,
                "a command": is_command(run),
                **setting(page),
            }
            despite = {
                "among other colours": ink is not None
                and ramp(sum(not _is_like(_hue(ink), hue) for hue in near), 0, 3),
                "red or green": ink is not None and ink[2] < max(ink) - ACCENT,
                "a line above it too": ink is None
                and any(
                    line.aspect > 1
                    for (line,) in page.scene.regions.separator_grid.touching(run.box.above(page.em / 2))
                ),
                "among close lines": is_wrapped(page, unit) * (run is text),
                "in a table": in_a_table(page, unit),
                "heads what is under it": run is text and ink is not None and _heads(page, unit),
                "a single sign": len(run.content or "") < 2,
                **rivals(unit),
                **prose(page, run),
            }
            if run is text:
                yield Claim(Node(Role.LINK, link_area(page, unit)), because, despite, unit.box)
            else:
                yield Claim(Node(Role.LINK, line_box(run.box, page.em)), because, despite, run.box)


def _heads(page: Page, unit: Unit) -> bool:
    """Alone on its line, and bolder than the plain text under it."""
    column = page.column_of[unit]
    under = column[column.index(unit) + 1 :][:1]
    return not (unit.before or unit.after) and any(not u.tint and unit.stroke > BOLDER * u.stroke for u in under)


def link_rows(page: Page) -> Iterator[Claim]:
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
        if row.height >= ROW_HEIGHTS.low * em and len(texts := page.texts_in(row)) in ROW_TEXTS:
            column = page.glyph_grid.touching(arrow.grown(0, 2 * row.height))
            because = {
                "one of several": sum(other.sign is glyph.sign for other in column) > 1,
                "very wide": ramp(row.width / em, 25, 45),
                **setting(page),
            }
            despite = {
                "no title at its left": min(text.box.left for text in texts) > row.centre_x,
                "several texts": ramp(len(texts), 2, 4),
            }
            yield Claim(Node(Role.LINK if glyph.sign is Sign.RIGHT else Role.BUTTON, row), because, despite)


RULES = links, link_rows
