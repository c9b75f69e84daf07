"""Controls with a drawn face: steppers, pop-ups, fields and buttons."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from classic.classify import probes
from classic.classify.page import Glyph, Page
from classic.classify.painted import content_of
from classic.classify.signs import Sign, sign_of
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.scene import Surface, Text

MAX_HEIGHT = 3.7  # text heights; taller faces are keys or panes
MAX_TEXTS = 2
SEAM = 3  # points between the segments of one control
ARROW_ZONE = 2.6  # text heights at the right end
OFF_CENTRE = 0.75  # text heights
MAX_INNER_GAPS = 3.5  # text heights between a title and its icons
MIN_FIELD_ASPECT = 2.1
PLACEHOLDER_CONTRAST = 0.68  # of body text's
DISABLED_CONTRAST = 0.5
LABEL_REACH = 12  # text heights
SAME_GROUND = 10  # grey levels
MAX_TITLE_WORDS = 6
WELL_RIM = 1.1  # text heights
ARROWS = (Sign.DOWN, Sign.UP_DOWN)


class Face(NamedTuple):
    surface: Surface
    box: Box
    texts: list[Text]
    glyphs: list[Glyph]

    @property
    def content(self) -> Box | None:
        parts = [piece.box for pieces in (self.texts, self.glyphs) for piece in pieces]
        return Box.around(parts) if parts else None


def faces(page: Page, max_height: float = MAX_HEIGHT) -> Iterator[Face]:
    """The free bezels that hold one line of content and no other control."""
    for face in page.remember(_all_faces):
        box = face.surface.box
        if box.height <= max_height * page.em and page.is_free(face.surface) and not page.element_grid.centred_in(box):
            yield face


def _all_faces(page: Page) -> list[Face]:
    found = (Face(b, page.outer(b), page.texts_in(b.box), page.glyphs_in(b.box)) for b in page.bezels())
    return [
        f
        for f in found
        if len(f.texts) <= MAX_TEXTS and all(t.box.overlap_x(f.box) > 0.8 * t.box.width for t in f.texts)
    ]


def next_segment(page: Page, box: Box, max_aspect: float = 1.7) -> Box | None:
    """The small face that continues `box` on its right; two stacked half faces count as one."""
    seam = Box(box.right, box.top, box.right + round(SEAM * page.point) + 1, box.bottom)
    parts = [
        s.box
        for s in page.scene.regions.surface_grid.touching(seam)
        if s.box.left >= box.right - 1 and box.grown(0, 2 * page.point).overlap_y(s.box) == s.box.height
    ]
    if not parts:
        return None
    segment = Box.around(parts)
    return segment if segment.width < max_aspect * box.height and segment.height > 0.7 * box.height else None


def _sign_in(page: Page, box: Box) -> Sign | None:
    inner = box.grown(-2 * page.point)
    if min(inner.width, inner.height) < 3:
        return None
    ink = probes.distance_from(page.screen, inner, probes.colour_at(page.screen, inner.left, inner.centre_y))
    return sign_of(ink, 0.66) if ink.max() > 12 else None


def _end_signs(page: Page, face: Face) -> list[Sign | None]:
    start = max([face.box.right - ARROW_ZONE * page.em, *(text.box.right for text in face.texts)])
    return [glyph.sign for glyph in face.glyphs if glyph.box.centre_x > start]


def _is_number(face: Face) -> bool:
    return (content_of(face.texts) or "").lstrip("-+")[:1].isdigit()


def steppers(page: Page) -> Iterator[Node]:
    """A number followed by minus and plus, or by a pair of arrows."""
    for face in faces(page):
        if len(face.texts) > 1 or (face.texts and not _is_number(face)):
            continue
        first = next_segment(page, face.surface.box)
        second = first and next_segment(page, first)
        signs, ends = [glyph.sign for glyph in face.glyphs], _end_signs(page, face)
        box = None
        if (
            first
            and second
            and _sign_in(page, second) in (Sign.PLUS, None)
            and _sign_in(page, first) in (Sign.MINUS, None)
        ):
            if Sign.PLUS is _sign_in(page, second) or Sign.MINUS is _sign_in(page, first):
                box = Box.around((face.box, second))
        elif (
            (pair := next_segment(page, face.surface.box, 3))
            and _is_number(face)
            and Sign.PLUS in (g.sign for g in page.glyphs_in(pair))
        ):
            box = Box.around((face.box, pair))
        elif face.texts and signs[-1:] == [Sign.PLUS] and (Sign.MINUS in signs or _is_number(face)):
            box = face.box
        elif _is_number(face) and not page.is_mac:
            if {Sign.UP, Sign.DOWN} <= set(ends) or Sign.UP_DOWN in ends or Sign.UP in ends:
                box = face.box
            elif first and first.width < 0.8 * first.height:
                box = Box.around((face.box, first))
        if box and (not face.texts or len(face.texts[0].content or "") < 12):
            yield Node(Role.INCREMENTOR, box, confidence=0.8)


def pop_ups(page: Page) -> Iterator[Node]:
    """A face that ends in a down arrow, its own or a joined segment's."""
    for face in faces(page):
        ends, box = _end_signs(page, face), face.box
        has_content = bool(face.texts) or len(face.glyphs) > 1 or box.aspect > MIN_FIELD_ASPECT
        arrow = box if has_content and ends and ends[-1] in ARROWS else box.aspect > 1.2 and _arrow_after(page, face)
        if arrow and not is_row(page, face):
            yield Node(Role.POP_UP_BUTTON, Box.around((box, arrow)), value=content_of(face.texts), confidence=0.85)


def _arrow_after(page: Page, face: Face) -> Box | None:
    box = face.surface.box
    segment = next_segment(page, box)
    if segment and _sign_in(page, segment) in ARROWS:
        return segment
    # macOS puts the arrows on a small square of their own, in the face or cutting it short.
    end = Box(box.right - box.height, box.top, box.right + box.height, box.bottom)
    for square in (piece.box for pieces in (page.glyphs(end), page.bezels(end)) for piece in pieces):
        fits = (
            0.6 < square.height / box.height < 1.3
            and 0.7 < square.aspect < 1.3
            and square.left < box.right + 2 * page.point
        )
        if face.texts and fits and square.left >= face.texts[-1].box.right and _sign_in(page, square) in ARROWS:
            return square
    return None


def is_row(page: Page, face: Face) -> bool:
    """A stripe, a selected row, a table cell or a bar: a face that is no control."""
    box, em = face.surface.box, page.em
    if box.width > 0.97 * page.window.width:
        return True
    if _is_centred(page, face) and box.aspect < 9:
        return False
    above, below = (
        Box(box.left, y, box.right, y + round(SEAM * page.point))
        for y in (box.top - round(SEAM * page.point), box.bottom)
    )
    for strip in (above, below):
        for other in page.scene.regions.surface_grid.touching(strip):
            flush = (
                abs(other.box.left - box.left) <= 2 * page.point and abs(other.box.right - box.right) <= 2 * page.point
            )
            if other is not face.surface and flush and other.box.height > em and other.box.overlap_y(box) <= 0:
                return True
    if probes.has_border(page.screen, box, face.surface.colour) and probes.chroma(face.surface.colour) < 25:
        return False
    for text in face.texts[:2]:
        for other in page.texts(
            Box(text.box.left - 2, box.top - box.height, text.box.left + 3 + round(page.point), box.bottom + box.height)
        ):
            if abs(other.box.left - text.box.left) <= 1.5 * page.point and not box.holds_centre(other.box):
                if page.scene.regions.surface_grid.smallest_around(other.box) not in page.bezels(other.box):
                    return True
    return len(face.texts) > 1 or (bool(face.texts) and probes.chroma(face.surface.colour) > 25)


def _is_centred(page: Page, face: Face) -> bool:
    """Whether the content is one compact run in the middle."""
    content = face.content
    if content is None or abs(content.centre_x - face.box.centre_x) > min(OFF_CENTRE * page.em, face.box.width / 6):
        return False
    inked = sum(piece.box.width for pieces in (face.texts, face.glyphs) for piece in pieces)
    return content.width - inked <= MAX_INNER_GAPS * page.em


def fields(page: Page) -> Iterator[Node]:
    """A wide face that is empty, or whose text keeps to one side."""
    for face in faces(page):
        box = face.box
        texts = Box.around(text.box for text in face.texts) if face.texts else None
        if box.aspect < (MIN_FIELD_ASPECT if not texts else 1.3) or len(face.glyphs) > 4 or is_row(page, face):
            continue
        if texts and abs(texts.centre_y - box.centre_y) > page.em / 2:
            continue
        searches = any(glyph.sign is Sign.MAGNIFIER for glyph in face.glyphs[:1])
        if _is_centred(page, face):
            continue
        if not texts and not (_is_blank_field(page, face) and _is_set_in_one_ground(page, box)):
            continue
        faint = texts and probes.contrast(page.screen, texts) < PLACEHOLDER_CONTRAST * page.body_contrast
        name = content_of(face.texts) if faint else None
        yield Node(Role.TEXT_FIELD, box, name, subrole="AXSearchField" if searches else None, confidence=0.75)


def _is_blank_field(page: Page, face: Face) -> bool:
    box, em = face.surface.box, page.em
    if (
        any(min(g.box.left - box.left, box.right - g.box.right) >= 2 * em for g in face.glyphs)
        or box.height < 1.25 * em
    ):
        return False
    above = page.texts(Box(box.left, box.top - round(1.5 * em), box.left + round(em), box.top))
    labelled = page.text_beside(box, -LABEL_REACH) or above
    return bool(labelled or face.glyphs) or probes.has_border(page.screen, box, face.surface.colour)


def _is_set_in_one_ground(page: Page, box: Box) -> bool:
    """A field lies on a pane; a bar or a header lies between two."""
    above, below = (
        probes.colour_at(page.screen, box.centre_x, y) for y in (box.top - 3 * page.point, box.bottom + 3 * page.point)
    )
    return probes.difference(above, below) <= SAME_GROUND


def buttons(page: Page) -> Iterator[Node]:
    """A face with its content in the middle."""
    for face in faces(page, max_height=7):
        box, content = face.box, face.content
        if (
            content is None
            or not _is_centred(page, face)
            or abs(content.centre_y - box.centre_y) > max(page.em / 2, box.height / 6)
        ):
            continue
        if sum(len(text.words) for text in face.texts) > MAX_TITLE_WORDS or is_row(page, face):
            continue
        if box.height > MAX_HEIGHT * page.em and (len(face.texts) + len(face.glyphs) > 2 or box.aspect > 3):
            continue
        faint = face.texts and probes.contrast(page.screen, content) < DISABLED_CONTRAST * page.body_contrast
        yield Node(Role.BUTTON, box, enabled=False if faint else None, confidence=0.85)


def colour_wells(page: Page) -> Iterator[Node]:
    """A face that holds nothing but a smaller face of another colour."""
    for swatch in page.scene.regions.surfaces:
        box = swatch.box
        if (
            box.height > 2.5 * page.em
            or box.aspect > 6
            or page.texts(box)
            or page.glyphs_in(box.grown(-2 * page.point))
        ):
            continue
        rim = box.grown(WELL_RIM * page.em)
        for frame in page.scene.regions.surface_grid.touching(rim):
            framed = frame.box.contains(box.grown(2 * page.point)) and rim.contains(frame.box)
            if (
                framed
                and not page.element_grid.centred_in(frame.box)
                and probes.difference(swatch.colour, frame.colour) > 12
            ):
                yield Node(Role.BUTTON, page.outer(frame), subrole="AXColorWell", confidence=0.7)
