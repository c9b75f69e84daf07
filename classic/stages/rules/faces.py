"""Faces: bezels with what is painted on them, and how to tell a control's face from a row's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from classic.core.geometry import Box
from classic.core.scene import Surface, Text
from classic.stages.rules import probes
from classic.stages.rules.page import Glyph, Page
from classic.stages.rules.signs import Sign, sign_of

MAX_HEIGHT = 3.7  # text heights; taller faces are keys or panes
MAX_TEXTS = 2  # a title, and perhaps a size or a shortcut
OWN_TEXT = 0.8  # of a text's width lies on the face; less, and the face is a highlight within a line
OFF_CENTRE = 0.75  # text heights
OFF_CENTRE_SHARE = 1 / 6  # of a small face
MAX_INNER_GAPS = 3.5  # text heights between a title and its icons
SEAM = 3  # points between the segments of one control, or the rows of one table
FLUSH = 2  # points
SEGMENT_ASPECT, SEGMENT_HEIGHT = 1.7, 0.7  # at most and at least, in heights of the face before it
RIM = 2  # points
SEGMENT_LIKENESS = 0.66  # lower than for a loose glyph: the place already suggests a sign
MIN_SIGN_CONTRAST = 12  # grey levels; a disabled arrow is this faint
FULL_WIDTH = 0.97  # of the window
MAX_BUTTON_ASPECT, KEY_ASPECT = 9, 3  # a longer face may be a row; a longer tall one is a panel
TINTED = 25  # chroma; selections are tinted, fields are not


class Face(NamedTuple):
    surface: Surface
    box: Box
    texts: list[Text]
    glyphs: list[Glyph]

    @property
    def parts(self) -> list[Box]:
        return [piece.box for pieces in (self.texts, self.glyphs) for piece in pieces]


def faces(page: Page, max_height: float = MAX_HEIGHT) -> Iterator[Face]:
    """The free bezels that hold one line of content and no other control."""
    for face in page.remember(_all_faces):
        box = face.surface.box
        if box.height <= max_height * page.em and page.is_free(face.surface) and not page.element_grid.centred_in(box):
            yield face


def _all_faces(page: Page) -> list[Face]:
    found = []
    for bezel in page.bezels():
        texts = page.texts_in(bezel.box)
        if len(texts) <= MAX_TEXTS and all(text.box.overlap_x(bezel.box) > OWN_TEXT * text.box.width for text in texts):
            glyphs = page.glyphs_in(bezel.box) or ([] if texts else _specks(page, bezel.box))
            found.append(Face(bezel, page.outer(bezel), texts, glyphs))
    return found


def _specks(page: Page, face: Box) -> list[Glyph]:
    """A key's full stop or minus, which is too small to count anywhere else."""
    middle = face.grown(-face.width / 3, -RIM * page.point)
    return [Glyph(box, page.screen) for (box,) in page.scene.glyph_grid.centred_in(middle) if face.aspect < KEY_ASPECT]


def is_centred(page: Page, face: Face) -> bool:
    """Whether the content is one compact run in the middle."""
    if not (parts := face.parts):
        return False
    content, slack = Box.around(parts), min(OFF_CENTRE * page.em, OFF_CENTRE_SHARE * face.box.width)
    compact = content.width - sum(part.width for part in parts) <= MAX_INNER_GAPS * page.em
    return compact and abs(content.centre_x - face.box.centre_x) <= slack


def next_segment(page: Page, box: Box, max_aspect: float = SEGMENT_ASPECT) -> Box | None:
    """The small face that continues `box` on its right; two stacked half faces count as one."""
    seam = box._replace(left=box.right, right=box.right + round(SEAM * page.point) + 1)
    band = box.grown(0, FLUSH * page.point)
    touching = (surface.box for surface in page.scene.regions.surface_grid.touching(seam))
    parts = [part for part in touching if part.left >= box.right - 1 and band.overlap_y(part) == part.height]
    if not parts:
        return None
    segment = Box.around(parts)
    return segment if segment.width < max_aspect * box.height and segment.height > SEGMENT_HEIGHT * box.height else None


def sign_on(page: Page, segment: Box) -> Sign | None:
    inner = segment.grown(-RIM * page.point).clipped(page.window)
    if inner.shorter <= 0:
        return None
    ink = probes.distance_from(page.screen, inner, probes.colour_at(page.screen, inner.left, inner.centre_y))
    return sign_of(ink, SEGMENT_LIKENESS) if ink.max() > MIN_SIGN_CONTRAST else None


def is_row(page: Page, face: Face) -> bool:
    """A stripe, a selected row, a table cell or a bar: a face that is no control."""
    box, tinted = face.surface.box, probes.chroma(face.surface.colour) > TINTED
    if box.width > FULL_WIDTH * page.window.width:
        return True
    if box.aspect < MAX_BUTTON_ASPECT and is_centred(page, face):
        return False
    if is_stacked(page, box):
        return True
    if not tinted and probes.has_border(page.screen, box, face.surface.colour):
        return False
    return len(face.texts) > 1 or any(tinted or _continues_a_list(page, text.box, box) for text in face.texts)


def is_stacked(page: Page, box: Box) -> bool:
    """Whether a surface of just its width lies flush above or below."""
    return any(
        other.box.overlap_y(box) <= 0
        and other.box.height > page.em
        and max(abs(other.box.left - box.left), abs(other.box.right - box.right)) <= FLUSH * page.point
        for other in page.scene.regions.surface_grid.touching(box.grown(0, SEAM * page.point))
    )


def _continues_a_list(page: Page, text: Box, face: Box) -> bool:
    """Whether a text with no face of its own starts at the same x on the row above or below."""
    start = Box(text.left, face.top, text.left, face.bottom).grown(FLUSH * page.point, face.height)
    return any(
        abs(other.box.left - text.left) < FLUSH * page.point
        and not face.holds_centre(other.box)
        and page.scene.regions.surface_grid.smallest_around(other.box) not in page.bezels(other.box)
        for other in page.texts(start)
    )
