"""Faces that end in signs: steppers and pop-ups."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.claims import Claim, ramp
from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.layout import probes
from classic.stages.layout.faces import Face, arrows_past, next_segment, sign_on
from classic.stages.layout.marks import Inside
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, ICON_HEIGHTS, MAX_CONTROL
from classic.stages.layout.signs import Sign
from classic.stages.rules.cues import ON_A_FACE, is_command, labels, oddities, prose, setting
from classic.stages.rules.fields import ICON_ZONE, MIN_ASPECT
from classic.stages.text.painted import content_of

OPENS = Sign.DOWN, Sign.UP_DOWN
MAX_NUMBER = 11  # characters, with its unit
PAIR_ASPECT = 3  # minus and plus on one segment
NARROW_SEGMENT = 0.8  # aspect; two arrows too small to make out
MAX_TITLE_GAP = 20  # text heights
ACCENT = 100  # chroma
BAR_ASPECTS = Range(1.6, 5)
BADGE_SIZES = Range(0.65, 1.3)  # the arrows' square on macOS, in heights of the face


def _end_signs(page: Page, face: Face) -> list[Sign | None]:
    start = max([face.box.right - ICON_ZONE * page.em, *(text.box.right for text in face.texts)])
    return [glyph.sign for glyph in face.glyphs if glyph.box.centre_x > start]


def _is_number(face: Face) -> bool:
    content = content_of(face.texts) or ""
    return len(face.texts) == 1 and content.lstrip("-+")[:1].isdigit() and len(content) <= MAX_NUMBER


def _wide_faces(page: Page) -> Iterator[Face]:
    return (face for face in page.faces if 1 <= face.height <= MAX_CONTROL and face.inner.aspect >= 1)


def steppers(page: Page) -> Iterator[Claim]:
    """A number followed by minus and plus, or by a pair of arrows."""
    for face in _wide_faces(page):
        if face.texts and not _is_number(face):
            continue
        ends, first = _end_signs(page, face), next_segment(page, face.inner, PAIR_ASPECT)
        second = first and next_segment(page, first)
        signs = [sign_on(page, segment) for segment in (first, second) if segment]
        past, button = page.once(arrows_past, face)
        ways = {
            "minus and plus": signs in ([Sign.MINUS, Sign.PLUS], [None, Sign.PLUS], [Sign.MINUS, None]) and second,
            "a plus beside it": first and any(glyph.sign is Sign.PLUS for glyph in page.glyphs_in(first)) and first,
            "ends in a plus": Sign.PLUS in ends and face.box,
            "ends in two arrows": (Sign.UP in ends or Sign.UP_DOWN in ends) and face.box,
            "two arrows beside it": signs[:1] == [Sign.UP_DOWN] and first,
            "two arrows on its button": (Sign.UP in past or Sign.UP_DOWN in past) and button,
            "a narrow segment": first and first.aspect < NARROW_SEGMENT and first,
        }
        if end := next(filter(None, ways.values()), None):
            because = {"a number": bool(face.texts), "bordered": face.bordered, **labels(page, face)}
            despite = {
                "a key among keys": face.stacked * face.centred,
                "two arrows mark a pop-up on macOS": bool(page.style.lights and ways["ends in two arrows"]),
                "as high as a key": ramp(face.height, 2.4, 3) * face.centred,
                "one arrow": past == [Sign.DOWN] or (Sign.DOWN in signs and not past),
                "flush in a stack": face.stacked,
            }
            node = Node(Role.INCREMENTOR, Box.around((face.box, end)))
            yield Claim(
                node, because | {name: bool(way) for name, way in ways.items()}, despite, node.box.grown(-page.point)
            )


def pop_ups(page: Page) -> Iterator[Claim]:
    """A face that ends in a down arrow, its own or a joined segment's."""
    for face in _wide_faces(page):
        box, ends = face.inner, _end_signs(page, face)
        segment = next_segment(page, box) if box.aspect > MIN_ASPECT else None
        sign = segment and sign_on(page, segment)
        last = face.glyphs[-1].box if ends and face.texts else None
        past, button = page.once(arrows_past, face)
        ways = {
            "ends in an arrow": bool(ends) and ends[-1] in OPENS and box,
            "an arrow beside it": sign in OPENS and segment,
            "an arrow on its button": past == [Sign.DOWN] and button,
            "arrows on a badge": bool(face.texts) and _badge(page, face),
            "a small sign at its end": last and ends[-1] is None and last.longer < page.em and box,
            "ends in a raised bar": face.relief > 0 and bool(face.texts) and _has_bar(page, face) and box,
            "a segment beside it": segment and sign is None and not page.has_words(segment) and segment,
        }
        if end := next(filter(None, ways.values()), None):
            text = face.texts[0] if face.texts else None
            because = {
                **{name: bool(way) for name, way in ways.items()},
                "bordered": face.bordered,
                "rounded": ramp(face.corner, 1, 3),
                "titled": bool(text),
                "room before the arrow": ramp((end.right - text.box.right) / page.em, 2.5, 4.5) if text else 0,
                **labels(page, face),
                **setting(page),
            }
            despite = {
                "a lone arrow": len(face.parts) == 1 and not text and ramp(box.aspect, 3, 1.5),
                "a command": is_command(text),
                "in an accent colour": ramp(probes.chroma(face.surface.colour), probes.TINTED, ACCENT),
                "a number with two arrows": _is_number(face) and Sign.UP in (*past, *ends),
                "very wide": ramp(box.width / page.em, 30, 50),
                "the header of a column": face.abuts and face.corner < FLUSH and not segment,
                **oddities(page, face),
                **prose(page, text),
            }
            node = Node(Role.POP_UP_BUTTON, Box.around((face.box, end)), value=content_of(face.texts))
            yield Claim(node, because, despite, node.box.grown(-page.point))
    # On macOS the face may be too faint to trace, but the arrows' square has the accent colour.
    for glyph in page.glyphs:
        badge = glyph.box
        fits = badge.aspect in SQUARISH and badge.height / page.em in ICON_HEIGHTS
        fits = fits and all(mark.inside is not Inside.DOT for mark in page.mark_grid.centred_in(badge))
        if fits and _is_accented_arrow(page, badge) and (title := page.text_beside(badge, -MAX_TITLE_GAP)):
            box = Box.around((title.box.grown(page.em / 2, 0), badge.grown(FLUSH * page.point)))
            because = {"arrows on a badge": 1, "titled": 1, "no face to trace": 1, **setting(page)}
            despite = {
                ON_A_FACE: any(face.inner.contains(title.box) for face in page.face_grid.touching(title.box)),
                "an icon before a title": bool(page.text_beside(badge, 1)),
            }
            yield Claim(Node(Role.POP_UP_BUTTON, box, value=title.content), because, despite)


def _has_bar(page: Page, face: Face) -> bool:
    """Motif and Tk mark a pop-up with a small bar where others have an arrow."""
    end = face.inner.grown(0, -face.inner.height / 4)._replace(left=face.texts[-1].box.right + round(page.em / 2))
    inks = (
        [box for (box,) in page.scene.regions.ink if end.grown(page.point).contains(box)] if end.width > page.em else []
    )
    inks += [s.box for s in page.scene.regions.surface_grid.centred_in(end) if end.contains(s.box)]
    return bool(inks) and Box.around(inks).aspect in BAR_ASPECTS


def _badge(page: Page, face: Face) -> Box | None:
    """macOS puts the arrows on a small square of their own, in the face or cutting it short."""
    box, slack = face.inner, round(FLUSH * page.point)
    end = Box(box.right - box.height, box.top, box.right + slack, box.bottom)
    for badge in (piece.box for grid in (page.glyph_grid, page.face_grid) for piece in grid.touching(end)):
        if badge.height / box.height in BADGE_SIZES and badge.left >= face.texts[-1].box.right:
            if badge.aspect in BADGE_SIZES and sign_on(page, badge) in OPENS:
                return badge
            # Where the face has taken a bite of the square, the arrows cannot be made out; the colour is enough.
            if page.style.lights and badge.aspect <= 1 and probes.chroma(page.paint(badge).ink) > ACCENT:
                return badge
    past = box._replace(left=box.right, right=box.right + box.height)
    return past if _is_accented_arrow(page, past.grown(-page.point)) else None


def _is_accented_arrow(page: Page, badge: Box) -> bool:
    colour = probes.colour_at(page.screen, badge.left + badge.width / 8, badge.centre_y)
    return probes.chroma(colour) > ACCENT and sign_on(page, badge) in OPENS


RULES = steppers, pop_ups
