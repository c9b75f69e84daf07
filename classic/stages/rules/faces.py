"""Controls that have a face: buttons, fields, pop-ups, steppers and colour wells."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.roles import Role
from classic.stages.layout import probes
from classic.stages.layout.ends import OPENS, badge_of, end_signs, has_bar, is_accented_arrow
from classic.stages.layout.faces import Face, arrows_past, next_segment, sign_on
from classic.stages.layout.insides import is_masked, well_in
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import ICON_HEIGHTS, MAX_CONTROL, PLACEHOLDER
from classic.stages.layout.signs import Sign
from classic.stages.layout.surrounds import ends_in_the_open
from classic.stages.rules.candidate import Candidate
from classic.stages.text.painted import content_of

# Lengths are in text heights.
MAX_KEY = 7  # a calculator's
MIN_ASPECT, MIN_FILLED_ASPECT = 1.3, 1.15  # a blank square is a mark, but one may hold two digits
MAX_FIELD = 5.5  # a page that is built around its search field makes it large
WELL_HEIGHTS, WELL_ASPECTS = Range(0.8, 2.5), Range(1.2, 2.5)  # a square patch is an icon
WELL_CONTRAST = 40  # grey levels from its ground
MAX_NUMBER = 16  # characters, with its unit
PAIR_ASPECT = 3  # minus and plus on one segment
NARROW_SEGMENT = 0.8  # aspect; two arrows too small to make out
MAX_TITLE_GAP, NUMBER_GAP = 20, 4
SEARCH_ASPECT, SEARCH_START = 3, 1.3  # in heights of its face
WITH_A_HINT, ON_A_FACE = 0.8, 0.95  # the chances of search fields, which labelled screens seldom show
MIN_UNDERLINE, OVER_UNDERLINE = 7, 2.3  # its length, and the room above it in which the text stands


def buttons(page: Page) -> Iterator[Candidate]:
    """A face with something on it."""
    for face in page.faces:
        if face.content and face.height <= MAX_KEY:
            yield Candidate(face.inner, Role.BUTTON, area=face.box)


def swatches(page: Page) -> Iterator[Candidate]:
    """A small blank face in a strong colour, as a colour well has."""
    frames = {patch: face for face in page.faces if (patch := well_in(page, face))}
    for face in page.faces:
        box, frame = face.inner, frames.get(face)
        fits = frame or (not face.parts and face.height in WELL_HEIGHTS and box.aspect in WELL_ASPECTS)
        if fits and probes.difference(face.surface.colour, page.paint(face.box).ground) > WELL_CONTRAST:
            state, seen = {"subrole": "AXColorWell"}, {"a patch of colour on a button": bool(frame)}
            yield Candidate((frame or face).inner, Role.BUTTON, state, seen, frame.box if frame else None)


def fields(page: Page) -> Iterator[Candidate]:
    """A wide face."""
    for face in page.faces:
        if not face.bordered and face.inner.grown(2 * page.point).contains(page.window):
            continue  # the background of a crop
        if face.inner.aspect >= (MIN_FILLED_ASPECT if face.texts else MIN_ASPECT) and 1 <= face.height <= MAX_FIELD:
            seen = {"a row of dots": page.once(is_masked, face)}
            yield Candidate(face.inner, Role.TEXT_FIELD, seen=seen, area=face.box)


def underlined_fields(page: Page) -> Iterator[Candidate]:
    """A line that ends short of its pane, with room above it and at most one text there."""
    em = page.em
    for line in page.edges.level:
        box = line.above(OVER_UNDERLINE * em).clipped(page.window)
        fits = MIN_UNDERLINE * em <= line.width <= page.window.width - em and box.height >= em
        if fits and len(texts := page.texts_in(box)) < 2 and ends_in_the_open(page, line):
            opens = texts and any(glyph.sign is Sign.DOWN for glyph in page.glyphs_in(box))
            yield Candidate(box, Role.POP_UP_BUTTON if opens else Role.TEXT_FIELD)


def search_fields(page: Page) -> Iterator[Candidate]:
    """A magnifier and a word, though their face has no outline; or a wide face that starts with one."""
    for unit in page.units:
        if unit.text and unit.icon and unit.icon.sign is Sign.MAGNIFIER:
            yield Candidate(unit.box, Role.TEXT_FIELD)
            if page.strength(unit.text.box) < PLACEHOLDER:
                yield Candidate(unit.box, Role.TEXT_FIELD, area=unit.box.grown(page.em / 2), chance=WITH_A_HINT)
    for face in (face for face in page.faces if face.inner.aspect > SEARCH_ASPECT and not face.centred):
        start = face.inner._replace(right=face.inner.left + round(SEARCH_START * face.inner.height))
        if any(glyph.sign is Sign.MAGNIFIER and start.holds_centre(glyph.box) for glyph in face.glyphs):
            yield Candidate(face.inner, Role.TEXT_FIELD, area=face.box, chance=ON_A_FACE)


def _wide_faces(page: Page) -> Iterator[Face]:
    return (face for face in page.faces if 1 <= face.height <= MAX_CONTROL and face.inner.aspect >= 1)


def _joined(page: Page, face: Face, role: Role, ways: Mapping[str, Any]) -> Iterator[Candidate]:
    """Each way that holds gives the box in which the control ends."""
    if end := next(filter(None, ways.values()), None):
        ink = face.inner._replace(right=max(face.inner.right, end.right))
        yield Candidate(ink, role, seen={name: bool(way) for name, way in ways.items()}, area=ink.grown(page.point))


def _is_number(face: Face) -> bool:
    content = content_of(face.texts) or ""
    return len(face.texts) == 1 and content.lstrip("-+")[:1].isdigit() and len(content) <= MAX_NUMBER


def steppers(page: Page) -> Iterator[Candidate]:
    """A number followed by minus and plus, or by a pair of arrows."""
    for face in (face for face in _wide_faces(page) if not face.texts or _is_number(face)):
        ends, first = end_signs(page, face), next_segment(page, face.inner, PAIR_ASPECT)
        second = first and next_segment(page, first)
        signs = [sign_on(page, segment) for segment in (first, second) if segment]
        past, button = page.once(arrows_past, face)
        ways = {
            "minus and plus": signs in ([Sign.MINUS, Sign.PLUS], [None, Sign.PLUS], [Sign.MINUS, None]) and second,
            "a plus beside it": first and any(glyph.sign is Sign.PLUS for glyph in page.glyphs_in(first)) and first,
            "ends in a plus": Sign.PLUS in ends and face.inner,
            "ends in two arrows": (Sign.UP in ends or Sign.UP_DOWN in ends) and face.inner,
            "two arrows beside it": signs[:1] == [Sign.UP_DOWN] and first,
            "two arrows on its button": (Sign.UP in past or Sign.UP_DOWN in past) and button,
            "a narrow segment": first and first.aspect < NARROW_SEGMENT and first,
        }
        yield from _joined(page, face, Role.INCREMENTOR, ways)
    # On macOS the arrows are a control of their own, beside the field.
    for box in (*(glyph.box for glyph in page.glyphs), *(face.inner for face in page.faces)):
        if box.aspect < NARROW_SEGMENT and box.height / page.em in WELL_HEIGHTS:
            before = page.text_beside(box, -NUMBER_GAP)
            if before and (before.content or " ")[0].isdigit():
                yield Candidate(box, Role.INCREMENTOR, seen={"a narrow thing after a number": 1})


def pop_ups(page: Page) -> Iterator[Candidate]:
    """A face that ends in a down arrow, its own or a joined segment's."""
    for face in _wide_faces(page):
        box, ends = face.inner, end_signs(page, face)
        segment = next_segment(page, box) if box.aspect > MIN_ASPECT else None
        sign = segment and sign_on(page, segment)
        last = face.glyphs[-1].box if ends and face.texts else None
        past, button = page.once(arrows_past, face)
        ways = {
            "ends in an arrow": bool(ends) and ends[-1] in OPENS and box,
            "an arrow beside it": sign in OPENS and segment,
            "an arrow on its button": past == [Sign.DOWN] and button,
            "arrows on a badge": bool(face.texts) and badge_of(page, face),
            "a small sign at its end": last and ends[-1] is None and last.longer < page.em and box,
            "ends in a raised bar": face.relief > 0 and bool(face.texts) and has_bar(page, face) and box,
            "a segment beside it": segment and sign is None and not page.has_words(segment) and segment,
        }
        yield from _joined(page, face, Role.POP_UP_BUTTON, ways)
    # On macOS the face may be too faint to trace, but the arrows' square has the accent colour.
    for badge in (glyph.box for glyph in page.glyphs):
        fits = badge.aspect in SQUARISH and badge.height / page.em in ICON_HEIGHTS
        if fits and is_accented_arrow(page, badge) and (title := page.text_beside(badge, -MAX_TITLE_GAP)):
            yield Candidate(Box.around((title.box, badge)), Role.POP_UP_BUTTON, seen={"arrows on a badge": 1})


RULES = steppers, pop_ups, swatches, buttons, fields, underlined_fields, search_fields
