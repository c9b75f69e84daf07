"""Whether a glyph is the mark of a check box or radio button, and whether it is set."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.scene import Colour, Text
from classic.core.screen import Screen
from classic.stages.rules import probes
from classic.stages.rules.page import Glyph, Page
from classic.stages.rules.signs import Sign, sign_of

HEIGHTS = Range(0.75, 2.1)  # text heights
ASPECTS = Range(0.8, 1.3)  # a tick may stick out on the right
SQUARE_FILL, DISC_FILL = 0.87, 0.7  # of the outline's box: a square with soft corners, and a circle's 0.79
MIN_SYMMETRY = 0.86  # the share that is still covered when mirrored both ways
MIN_OUTLINE = 0.6  # of the glyph's box
RIM = 2  # points
INNER = 0.2  # of the side: clear of the rim, also in a circle
BLANK, SHADING = 22, 55  # grey levels within an empty mark: from side to side, and from top to bottom
SIGN_LIKENESS = 0.6  # lower than for a loose glyph: the frame already suggests a tick or dot
ACCENT_CHROMA = 50  # grey levels; only a set mark is filled with the accent colour
MAX_EMPTY_CONTRAST = 75  # an empty mark is about the colour of its ground; a dot or swatch is not
COLUMN_REACH = 4  # text heights
SAME_SIZE = 0.25  # of the side


class Mark(NamedTuple):
    box: Box
    round: bool
    value: int
    ticked: bool = False


def find_marks(page: Page) -> dict[Glyph, Mark]:
    sized = [glyph for glyph in page.glyphs() if glyph.box.height / page.em in HEIGHTS and glyph.box.aspect in ASPECTS]
    sure = {glyph: mark for glyph in sized if (mark := _mark(page, glyph))}
    return _in_line_with(page, [mark for mark in sure.values() if not mark.value]) | sure


def _mark(page: Page, glyph: Glyph) -> Mark | None:
    box, screen = glyph.box, page.screen
    under = probes.ground(screen, box, RIM)
    apart = probes.distance_from(screen, box, under)
    fill = _outline_fill(apart)
    if fill < DISC_FILL:
        # Some themes draw a bright tick over a dim box, and past its top right corner.
        bursts = _has_left_rim(screen, box, under) and sign_of(apart * (apart > apart.max() // 2)) is Sign.TICK
        return Mark(box, False, 1, ticked=True) if bursts else None
    is_round, inner = fill < SQUARE_FILL, box.grown(-INNER * box.height)
    face = probes.colour_at(screen, inner.left, inner.top)
    accented = probes.chroma(face) >= ACCENT_CHROMA
    if _is_blank(screen, inner.grown(-1) if is_round else inner):
        return None if accented or probes.difference(face, under) >= MAX_EMPTY_CONTRAST else Mark(box, is_round, 0)
    sign = sign_of(probes.distance_from(screen, inner, face), SIGN_LIKENESS)
    if sign is Sign.TICK or glyph.sign is Sign.TICK:
        return Mark(box, is_round, 1, ticked=True)
    if sign is Sign.MINUS and accented and not is_round:  # mixed: some of what it stands for is unset
        # Its bar is light on a light theme and may be dark on a dark one; a film's icon has a dark bar on any.
        bar, level = probes.brightness(probes.ink_colour(screen, inner, face)), probes.brightness(face)
        return Mark(box, False, 0) if bar > level or level > probes.brightness(under) else None
    return Mark(box, True, 1) if is_round and sign is Sign.DOT else None


def _outline_fill(apart: np.ndarray) -> float:
    """How much of its box a closed, symmetric outline fills; 0 for any other shape."""
    middle = apart[len(apart) // 2].tolist()
    rim = min(max(middle[: RIM + 1]), max(middle[-RIM - 1 :]))
    mask = (apart > max(probes.FAINT_EDGE - 2, rim // 3)).view(np.uint8)
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return 0
    outline = max(contours, key=cv2.contourArea)
    box = Box.from_xywh(*cv2.boundingRect(outline))
    solid = np.asarray(cv2.fillPoly(np.zeros_like(mask), [outline], 1), np.uint8)[box.slices]
    area = np.count_nonzero(solid)
    symmetric = np.count_nonzero(solid & solid[::-1] & solid[:, ::-1]) >= MIN_SYMMETRY * area
    return float(area / box.area) if symmetric and box.area > MIN_OUTLINE * mask.size else 0


def _is_blank(screen: Screen, area: Box) -> bool:
    grey = screen.grey[area.slices]
    return grey.size > 0 and int(np.ptp(grey)) < SHADING and int(np.ptp(grey, axis=1).max()) < BLANK


def _has_left_rim(screen: Screen, box: Box, under: Colour) -> bool:
    """Whether the left side is drawn along its length, as a mark's is and few icons' are."""
    side = box._replace(right=box.left).grown(RIM * screen.scale, -box.height / 4).clipped(screen.window)
    return side.area > 0 and bool(probes.distance_from(screen, side, under).max(1).min() >= probes.FAINT_EDGE)


def _in_line_with(page: Page, empty_marks: list[Mark]) -> dict[Glyph, Mark]:
    """A rimmed glyph in the same column as an empty mark, and as large, is a mark however oddly it is set."""
    found, screen = {}, page.screen
    for mark in empty_marks:
        for glyph in page.glyphs(mark.box.grown(0, COLUMN_REACH * page.em)):
            box = glyph.box
            as_large = (
                max(abs(box.height - mark.box.height), abs(box.width - mark.box.width)) <= SAME_SIZE * mark.box.height
            )
            if glyph in found or box == mark.box or not as_large or abs(box.left - mark.box.left) >= RIM * page.point:
                continue
            if _has_left_rim(screen, box, probes.ground(screen, box, RIM + 1)):
                found[glyph] = _like(mark, screen, box)
    return found


def glued_marks(page: Page, marks: list[Mark]) -> dict[Text, Mark]:
    """Blur may join a mark to its title. Such a text starts in line with other marks, and with a rim as high."""
    found, screen = {}, page.screen
    for mark in marks:
        for text in page.texts(mark.box.grown(0, COLUMN_REACH * page.em)):
            lined_up = abs(text.box.left - mark.box.left) < RIM * page.point
            if lined_up and abs(text.box.height - mark.box.height) <= SAME_SIZE * mark.box.height:
                own = mark.box.moved(0, round(text.box.centre_y - mark.box.centre_y))
                if _is_framed(screen, own):
                    found[text] = _like(mark, screen, own)
    return found


def _like(mark: Mark, screen: Screen, box: Box) -> Mark:
    """Another of its kind, which is set if anything is drawn in its middle."""
    return Mark(box, mark.round, int(probes.core_contrast(screen, box) > BLANK))


def _is_framed(screen: Screen, box: Box) -> bool:
    """Whether a line runs down its left side and along its top, as along no word."""
    under, top = probes.ground(screen, box, RIM + 1), box.above(0).grown(-box.width / 4, RIM * screen.scale)
    if not _has_left_rim(screen, box, under) or not screen.window.contains(top):
        return False
    return bool(probes.distance_from(screen, top, under).min(1).max() >= 2 * probes.FAINT_EDGE)
