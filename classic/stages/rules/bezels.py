"""Plain faces: fields, buttons and colour wells."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.rules import probes
from classic.stages.rules.faces import (
    KEY_ASPECT,
    MAX_BUTTON_ASPECT,
    MAX_HEIGHT,
    OFF_CENTRE_SHARE,
    SEAM,
    Face,
    faces,
    is_centred,
    is_row,
)
from classic.stages.rules.page import Page
from classic.stages.rules.painted import content_of
from classic.stages.rules.signs import Sign

FIELD_ASPECT, BLANK_FIELD_ASPECT = 1.3, 2.1  # at least
MIN_BLANK_HEIGHT = 1.25  # text heights; lower ones are tracks and progress bars
MAX_FIELD_ICONS = 4  # more is a toolbar
SEARCH_HEIGHT = 5  # text heights; a page that is built around its search field makes it large
ICON_ZONE = 2  # text heights at each end of a field
PLACEHOLDER = 0.68  # of the contrast of body text
LABEL_REACH = (12, 1.5)  # text heights to the left, and above
HINT_GAP = 1.5  # text heights
SAME_GROUND = 10  # grey levels
MAX_TITLE_WORDS = 6  # more is a sentence in a bubble or a banner
KEY_HEIGHT = 7  # text heights at most: a calculator's keys
WELL_HEIGHT = 2.5  # text heights at most
SWATCH_ASPECTS, SWATCH_CONTRAST = Range(1.2, 2.5), 40  # a square one is an icon; grey levels from its ground


def fields(page: Page) -> Iterator[Node]:
    """A wide face that is empty, or whose text keeps to one side."""
    for face in faces(page, SEARCH_HEIGHT):
        if len(face.glyphs) > MAX_FIELD_ICONS or is_centred(page, face):
            continue
        # A pill's round end may leave an arc of its border as ink, which reaches the top or the bottom.
        inside = face.surface.box.grown(0, -1)
        icons = [glyph for glyph in face.glyphs if inside.overlap_y(glyph.box) == glyph.box.height]
        searches = bool(icons) and icons[0].sign is Sign.MAGNIFIER
        if face.surface.box.height > MAX_HEIGHT * page.em and not searches:
            continue
        text = Box.around(text.box for text in face.texts) if face.texts else None
        if text:
            fits = face.box.aspect >= FIELD_ASPECT and abs(text.centre_y - face.box.centre_y) <= page.em / 2
        else:
            is_long_pill = searches and face.surface.roundness > 1 / 2 and face.box.aspect > MAX_BUTTON_ASPECT
            fits = is_long_pill or (face.box.aspect >= BLANK_FIELD_ASPECT and _is_blank_field(page, face))
        if fits and not is_row(page, face):
            placeholder = content_of(face.texts) if text and page.is_faint(text, PLACEHOLDER) else None
            subrole = "AXSearchField" if searches else None
            yield Node(Role.TEXT_FIELD, face.box, placeholder, subrole=subrole, confidence=0.75)


def _is_blank_field(page: Page, face: Face) -> bool:
    box, em = face.surface.box, page.em
    if box.height < MIN_BLANK_HEIGHT * em or any(box.grown(-ICON_ZONE * em, 0).contains(g.box) for g in face.glyphs):
        return False
    # A field lies on one pane; a bar or a header lies between two.
    outside = face.box.grown(SEAM * page.point)
    above, below = (probes.colour_at(page.screen, box.centre_x, y) for y in (outside.top, outside.bottom))
    if probes.difference(above, below) > SAME_GROUND:
        return False
    corner = box._replace(right=box.left + round(em)).above(LABEL_REACH[1] * em)
    labelled = page.text_beside(box, -LABEL_REACH[0]) or page.texts(corner)
    return bool(labelled or face.glyphs) or probes.has_border(page.screen, box, face.surface.colour)


def buttons(page: Page) -> Iterator[Node]:
    """A face with its content in the middle."""
    for face in faces(page, KEY_HEIGHT):
        if not is_centred(page, face) or sum(len(text.words) for text in face.texts) > MAX_TITLE_WORDS:
            continue
        box, content = face.box, Box.around(face.parts)
        level = abs(content.centre_y - box.centre_y) <= max(page.em / 2, OFF_CENTRE_SHARE * box.height)
        is_panel = box.height > MAX_HEIGHT * page.em and (len(face.parts) > 2 or box.aspect > KEY_ASPECT)
        if level and not is_panel and not is_row(page, face):
            yield Node(
                Role.BUTTON, box, enabled=False if face.texts and page.is_faint(content) else None, confidence=0.85
            )


def swatches(page: Page) -> Iterator[Node]:
    """A small blank face in a strong colour, as a colour well has."""
    for face in faces(page, WELL_HEIGHT):
        box = face.surface.box
        if not face.parts and box.aspect in SWATCH_ASPECTS and face.surface.roundness < 1 / 2:
            under = probes.ground(page.screen, box, 3)
            if probes.difference(face.surface.colour, under) > SWATCH_CONTRAST:
                yield Node(Role.BUTTON, box.grown(page.em / 2, page.em / 3), subrole="AXColorWell", confidence=0.5)


def search_fields(page: Page) -> Iterator[Node]:
    """A magnifier and a faint word: a search field, though its face has no outline or fills its pane."""
    for glyph in page.glyphs():
        hint = page.text_beside(glyph.box, HINT_GAP) if glyph.box.aspect in SQUARISH else None
        if hint and page.is_faint(hint.box, PLACEHOLDER) and glyph.sign is Sign.MAGNIFIER:
            content = Box.around((glyph.box, hint.box))
            _, right = probes.flanks(page.screen, content, content.centre_y)
            box = content.grown(page.em / 2, page.em / 3)._replace(right=max(right, content.right))
            yield Node(Role.TEXT_FIELD, box, hint.content, subrole="AXSearchField", confidence=0.6)
