"""Faces that end in signs: steppers and pop-ups."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.rules import probes
from classic.stages.rules.faces import FLUSH, Face, faces, is_centred, is_row, is_stacked, next_segment, sign_on
from classic.stages.rules.page import Page
from classic.stages.rules.painted import content_of
from classic.stages.rules.signs import Sign

ARROWS = (Sign.DOWN, Sign.UP_DOWN)
ARROW_ZONE = 2.6  # text heights at the right end
MAX_NUMBER = 11  # characters, with its unit
MAX_HEADER_ASPECT = 40  # a column may be very wide
PAIR_ASPECT = 3  # minus and plus on one segment
NARROW_SEGMENT = 0.8  # aspect; two arrows too small to make out
MIN_ASPECT, BLANK_ASPECT = 1.2, 2.1  # a squarer face with only an arrow is a button
BADGE_HEIGHTS, MAX_TITLE_GAP = Range(1.1, 1.8), 20  # text heights
ACCENT = 100  # chroma
BADGE_SIZES = Range(0.65, 1.3)  # the arrows' square on macOS, in heights of the face


def _end_signs(page: Page, face: Face) -> list[Sign | None]:
    start = max([face.box.right - ARROW_ZONE * page.em, *(text.box.right for text in face.texts)])
    return [glyph.sign for glyph in face.glyphs if glyph.box.centre_x > start]


def steppers(page: Page) -> Iterator[Node]:
    """A number followed by minus and plus, or by a pair of arrows."""
    for face in faces(page):
        content = content_of(face.texts) or ""
        is_number = len(face.texts) == 1 and content.lstrip("-+")[:1].isdigit() and len(content) <= MAX_NUMBER
        # A calculator has a plus beside a digit too.
        is_key = is_centred(page, face) and is_stacked(page, face.surface.box)
        if is_key or (face.texts and not is_number):
            continue
        if end := _two_segments(page, face) or (_steps_of(page, face) if is_number else None):
            yield Node(Role.INCREMENTOR, Box.around((face.box, end)), confidence=0.8)


def _two_segments(page: Page, face: Face) -> Box | None:
    """[ 12 | - | + ], where one of the two may be disabled and unreadable."""
    first = next_segment(page, face.surface.box)
    second = first and next_segment(page, first)
    if not first or not second:
        return None
    signs = sign_on(page, first), sign_on(page, second)
    return second if signs in ((Sign.MINUS, Sign.PLUS), (None, Sign.PLUS), (Sign.MINUS, None)) else None


def _steps_of(page: Page, face: Face) -> Box | None:
    pair, ends = next_segment(page, face.surface.box, PAIR_ASPECT), _end_signs(page, face)
    if pair and any(glyph.sign is Sign.PLUS for glyph in page.glyphs_in(pair)):
        return pair
    if Sign.PLUS in ends:
        return face.box
    if page.is_mac:  # there, a pair of arrows marks a pop-up
        return None
    if Sign.UP in ends or Sign.UP_DOWN in ends:
        return face.box
    return pair if pair and pair.aspect < NARROW_SEGMENT else None


def pop_ups(page: Page) -> Iterator[Node]:
    """A face that ends in a down arrow, its own or a joined segment's."""
    for face in faces(page):
        if (arrow := _arrow_of(page, face)) and not is_row(page, face):
            if not _is_sorted_column(page, face):
                box = Box.around((face.box, arrow))
                yield Node(Role.POP_UP_BUTTON, box, value=content_of(face.texts), confidence=0.85)
            elif not page.is_mac:
                yield Node(Role.BUTTON, face.box, subrole="AXSortButton", confidence=0.75)
    # On macOS the face may be too faint to trace, but the arrows' square has the accent colour.
    for glyph in page.glyphs():
        badge = glyph.box
        fits = badge.aspect in SQUARISH and badge.height / page.em in BADGE_HEIGHTS
        if fits and _is_accented_arrow(page, badge) and (title := page.text_beside(badge, -MAX_TITLE_GAP)):
            box = Box.around((title.box.grown(page.em / 2, 0), badge.grown(FLUSH * page.point)))
            yield Node(Role.POP_UP_BUTTON, box, value=title.content, confidence=0.7)


def _is_sorted_column(page: Page, face: Face) -> bool:
    """A column's header has an arrow too, but square corners and the next header flush against it."""
    box = face.surface.box
    is_square = face.surface.roundness * box.height / 2 < FLUSH * page.point
    neighbour = next_segment(page, box, MAX_HEADER_ASPECT) if is_square else None
    return bool(neighbour and page.texts_in(neighbour))


def _arrow_of(page: Page, face: Face) -> Box | None:
    box, ends = face.surface.box, _end_signs(page, face)
    if ends and ends[-1] in ARROWS and (len(face.parts) > 1 or box.aspect > BLANK_ASPECT):
        return box
    if box.aspect <= MIN_ASPECT:
        return None
    if (segment := next_segment(page, box)) and sign_on(page, segment) in ARROWS:
        return segment
    # macOS puts the arrows on a small square of their own, in the face or cutting it short.
    end = Box(box.right - box.height, box.top, box.right + round(FLUSH * page.point), box.bottom)
    for badge in (piece.box for pieces in (page.glyphs(end), page.bezels(end)) for piece in pieces):
        fits = badge.height / box.height in BADGE_SIZES and badge.aspect in BADGE_SIZES
        if fits and face.texts and badge.left >= face.texts[-1].box.right and sign_on(page, badge) in ARROWS:
            return badge
    past = box._replace(left=box.right, right=box.right + box.height)  # the square may cut its face short
    if face.texts and _is_accented_arrow(page, past.grown(-page.point)):
        return past
    return _accented_end(page, box, past) if page.is_mac and face.texts else None


def _accented_end(page: Page, face: Box, past: Box) -> Box | None:
    """Where the face has taken a bite of the square, the arrows cannot be made out; the colour is enough."""
    for badge in (glyph.box for glyph in page.glyphs(past)):
        fits = badge.left - face.right <= FLUSH * page.point and badge.height / face.height in BADGE_SIZES
        if fits and badge.aspect <= 1:
            colour = probes.ink_colour(page.screen, badge, probes.ground(page.screen, face))
            if probes.chroma(colour) > ACCENT:
                return badge
    return None


def _is_accented_arrow(page: Page, badge: Box) -> bool:
    colour = probes.colour_at(page.screen, badge.left + badge.width / 8, badge.centre_y)
    return probes.chroma(colour) > ACCENT and sign_on(page, badge) in ARROWS
