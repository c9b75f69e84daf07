"""Check boxes, radio buttons and switches, with their titles and values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from classic.classify import probes
from classic.classify.page import Glyph, Page
from classic.classify.signs import Sign, sign_of
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.scene import Colour, Text
from classic.screen import Screen
from classic.spatial import Grid

MARK_HEIGHTS = (0.75, 2.1)  # text heights
MARK_ASPECTS = (0.8, 1.3)
SQUARE_FILL, DISC_FILL = 0.87, 0.7  # of the outline's box: a square with soft corners, and a circle's 0.79
INNER = 0.2  # of the side: clear of the rim, also in a circle
BLANK = 22  # grey levels of shading inside an empty mark
MIN_SYMMETRY = 0.86
SIGN_LIKENESS = 0.6
ACCENT_CHROMA = 50
MAX_EMPTY_CONTRAST = 75  # an empty mark is about the colour of its ground; a dot or swatch is not
TITLE_GAP = 1.6  # text heights
STRETCH = 0.06  # of its width, for each point of control_padding
ROW_HEIGHT = 1.6  # text heights of hit area, where the platform pads it


class Mark(NamedTuple):
    box: Box
    round: bool
    value: int
    ticked: bool = False


def outline_fill(screen: Screen, box: Box, under: Colour) -> float:
    """How much of its box a closed, symmetric outline fills; 0 for any other shape."""
    apart = probes.distance_from(screen, box, under)
    rim = min(int(apart[len(apart) // 2, :3].max()), int(apart[len(apart) // 2, -3:].max()))
    mask = (apart > max(probes.FAINT_EDGE - 2, rim // 3)).view(np.uint8)
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return 0
    outline = max(contours, key=cv2.contourArea)
    x, y, width, height = cv2.boundingRect(outline)
    solid = cv2.fillPoly(np.zeros_like(mask), [outline], 1)[y : y + height, x : x + width]
    area = cv2.countNonZero(solid)
    symmetric = cv2.countNonZero(solid & solid[::-1] & solid[:, ::-1]) >= MIN_SYMMETRY * area
    return area / (width * height) if symmetric and width * height > 0.6 * box.area else 0


def _is_bursting_tick(page: Page, box: Box, under: Colour) -> bool:
    """Some themes draw a bright tick over a dim box, and past its top right corner."""
    ink = probes.distance_from(page.screen, box, under)
    return sign_of(ink * (ink > ink.max() // 2)) is Sign.TICK and _has_left_rim(page, box)


def _is_blank(screen: Screen, area: Box) -> bool:
    """Shading may run from top to bottom; a sign changes from left to right as well."""
    grey = screen.grey[area.slices]
    return grey.size > 0 and int((grey.max(1) - grey.min(1)).max()) < BLANK and int(np.ptp(grey)) < 2.5 * BLANK


def mark_of(page: Page, glyph: Glyph) -> Mark | None:
    box, screen = glyph.box, page.screen
    if not (
        MARK_HEIGHTS[0] <= box.height / page.em <= MARK_HEIGHTS[1] and MARK_ASPECTS[0] <= box.aspect <= MARK_ASPECTS[1]
    ):
        return None
    under = probes.ground(screen, box, 2)
    fill = outline_fill(screen, box, under)
    if fill < DISC_FILL:
        return Mark(box, False, 1) if _is_bursting_tick(page, box, under) else None
    is_round, inner = fill < SQUARE_FILL, box.grown(-INNER * box.height)
    face = probes.colour_at(screen, inner.left, inner.top)
    ink = probes.distance_from(screen, inner, face)
    if _is_blank(screen, inner.grown(-1) if is_round else inner):
        plain = probes.chroma(face) < ACCENT_CHROMA and probes.difference(face, under) < MAX_EMPTY_CONTRAST
        return Mark(box, is_round, 0) if plain else None
    sign = sign_of(ink, SIGN_LIKENESS)
    if Sign.TICK in (sign, glyph.sign) or (
        sign is Sign.MINUS and not is_round and probes.chroma(face) >= ACCENT_CHROMA
    ):
        return Mark(box, is_round, 1, ticked=True)
    return Mark(box, True, 1) if is_round and sign is Sign.DOT else None


def title_of(page: Page, mark: Box) -> Text | None:
    title = page.text_beside(mark, TITLE_GAP)
    between = page.glyphs(Box(mark.right, mark.top, title.box.left, mark.bottom)) if title else []
    return None if any(glyph.box.width > 0.6 * page.em for glyph in between) else title


def toggles(page: Page) -> Iterator[Node]:
    """A small square or circle, empty or with a tick or dot, and the title to its right."""
    marks = {glyph: mark for glyph in page.glyphs() if (mark := mark_of(page, glyph))}
    marks |= _ticked_in_line(page, marks)
    grid = Grid(marks.values())
    for glyph, mark in marks.items():
        title = title_of(page, mark.box)
        near = grid.touching(mark.box.grown(30 * page.em, 4 * page.em))
        alike = [other for other in near if other is not mark and other.round == mark.round]
        is_radio = mark.round and not any(other.ticked for other in (mark, *alike))
        if (is_radio and not alike) or not page.is_free(glyph):
            continue
        if not title and not alike and not page.text_beside(mark.box, -3) and not mark.value:
            continue
        box = Box.around((mark.box, title.box)) if title else mark.box
        box = box.grown(page.point) if page.is_mac else _hit_area(page, box, bool(title))
        yield Node(
            Role.RADIO_BUTTON if is_radio else Role.CHECK_BOX,
            box,
            value=mark.value,
            confidence=0.85 if title else 0.7,
        )


def _hit_area(page: Page, box: Box, titled: bool) -> Box:
    """Outside macOS a toggle is padded, and most toolkits stretch it into the free space on its right."""
    if not titled:
        return box.grown(1.5 * page.point)
    box = box.grown(2 * page.point, 0).at_least(0, ROW_HEIGHT * page.em)
    ahead = box._replace(left=box.right, right=box.right + round(box.width * STRETCH * page.params.control_padding))
    others = (piece.box for pieces in (page.texts(ahead), page.glyphs(ahead), page.bezels(ahead)) for piece in pieces)
    limit = min([ahead.right, page.walls.left_and_right(box)[1], *(o.left for o in others if o.left >= box.right)])
    return box._replace(right=max(box.right, limit - round(2 * page.point)))


def _ticked_in_line(page: Page, marks: dict[Glyph, Mark]) -> dict[Glyph, Mark]:
    """Some themes let the tick burst its box. A titled glyph in line with sure marks, and as large, is one too."""
    found = {}
    for mark in marks.values():
        for glyph in page.glyphs(mark.box.grown(0, 4 * page.em)):
            box, slack = glyph.box, 0.25 * mark.box.height
            in_line = abs(box.left - mark.box.left) <= 1.5 * page.point
            as_large = abs(box.height - mark.box.height) <= slack and abs(box.width - mark.box.width) <= slack
            if glyph not in marks and in_line and as_large and not mark.value and _has_left_rim(page, box):
                ticked = probes.contrast(page.screen, box.grown(-0.3 * box.height)) > BLANK
                found[glyph] = Mark(box, mark.round, int(ticked))
    return found


def _has_left_rim(page: Page, box: Box) -> bool:
    """Whether the left side is drawn along its whole length, as a mark's is and few icons' are."""
    inset = box.height // 4
    side = Box(box.left, box.top + inset, box.left, box.bottom - inset).grown(2 * page.point, 0).clipped(page.window)
    apart = probes.distance_from(page.screen, side, probes.ground(page.screen, box, 3))
    return bool(apart.max(1).min() >= probes.FAINT_EDGE)
