"""The words of a line that are coloured or underlined."""

from __future__ import annotations

import re

from classic.core.geometry import Box
from classic.core.scene import Colour, Scene, Text, Word
from classic.core.screen import Screen
from classic.stages.layout import probes
from classic.stages.layout.pieces import SEAM

BLUE_OVER_RED, GREEN_OVER_BLUE = 48, 15  # grey levels, at least and at most: from navy to teal
ACCENT = 45  # chroma of ink, beyond its ground's
ADDRESS = re.compile(r"(https?://|www\.)\S+")
UNDERLINED, MOSTLY_UNDERLINED = 0.6, 0.8  # of a word's width and of a whole line's; descenders break the stroke
UNBROKEN, UNBROKEN_INK = 0.93, 0.25  # of an underline's length, and of the strongest ink by it
HIGHLIGHT = 40  # grey levels from the ground of the rest of the line
SQUIGGLE = 0.3  # of a word's height, at its foot: a spelling checker's colour is not the word's
DILUTED = 8  # one coloured word tints the mean of a long line so much less


def _is_link_blue(colour: Colour, under: Colour) -> bool:
    red, green, blue = colour
    tint_of_ground = max(under[2] - under[0], 0)
    return blue - red - tint_of_ground / 2 >= BLUE_OVER_RED and green - blue <= GREEN_OVER_BLUE


def underlined_words(scene: Scene, text: Text) -> set[Word]:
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


def coloured_words(screen: Screen, text: Text) -> dict[Word, Colour]:
    if probes.peak_chroma(screen, text.box) < probes.TINTED / min(len(text.words), DILUTED):
        return {}
    under = probes.ground(screen, text.box)
    if probes.chroma(under) >= probes.VIVID:  # on a selection's colour, white text looks tinted
        return {}
    letters = {word: word.box._replace(bottom=word.box.bottom - int(SQUIGGLE * word.box.height)) for word in text.words}
    tinted = (word for word in text.words if probes.peak_chroma(screen, letters[word]) >= probes.TINTED)
    inks = {word: probes.ink_colour(screen, letters[word], under) for word in tinted}
    return {word: ink for word, ink in inks.items() if probes.chroma(ink) - probes.chroma(under) / 2 >= ACCENT}


def linked_words(scene: Scene, text: Text) -> set[Word]:
    """In a text area. Tails break an underline, so blue words carry it on. In code, blue alone marks a keyword."""
    underlined, under = underlined_words(scene, text), probes.ground(scene.screen, text.box)
    coloured = {} if text.pitch and not underlined else coloured_words(scene.screen, text)
    blue = {word for word, ink in coloured.items() if _is_link_blue(ink, under)}
    addresses = {word for word in text.words if ADDRESS.match(word.text or "")}
    return addresses | unselected(scene, text, blue if underlined <= blue else underlined)


def unselected(scene: Scene, text: Text, marked: set[Word]) -> set[Word]:
    """Without those in a selection, which is blue too, and has a straight lower edge."""
    if len(marked) in (0, len(text.words)):
        return marked
    ground = probes.usual_colour(scene.screen, text.box.grown(0, 2))
    return {w for w in marked if probes.difference(probes.usual_colour(scene.screen, w.box), ground) <= HIGHLIGHT}
