"""The signs at the end of a face, which make it a pop-up or a stepper."""

from __future__ import annotations

from classic.core.geometry import Box, Range
from classic.stages.layout import probes
from classic.stages.layout.faces import Face, sign_on
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH
from classic.stages.layout.signs import Sign

OPENS = Sign.DOWN, Sign.UP_DOWN
ICON_ZONE = 2.6  # text heights at each end of a face
ACCENT = 100  # chroma
BAR_ASPECTS = Range(1.6, 5)
BADGE_SIZES = Range(0.65, 1.3)  # the arrows' square on macOS, in heights of the face


def end_signs(page: Page, face: Face) -> list[Sign | None]:
    start = max([face.box.right - ICON_ZONE * page.em, *(text.box.right for text in face.texts)])
    return [glyph.sign for glyph in face.glyphs if glyph.box.centre_x > start]


def has_bar(page: Page, face: Face) -> bool:
    """Motif and Tk mark a pop-up with a small bar where others have an arrow."""
    end = face.inner.grown(0, -face.inner.height / 4)._replace(left=face.texts[-1].box.right + round(page.em / 2))
    inks = (
        [box for (box,) in page.scene.regions.ink if end.grown(page.point).contains(box)] if end.width > page.em else []
    )
    inks += [s.box for s in page.scene.regions.surface_grid.centred_in(end) if end.contains(s.box)]
    return bool(inks) and Box.around(inks).aspect in BAR_ASPECTS


def badge_of(page: Page, face: Face) -> Box | None:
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
    return past if is_accented_arrow(page, past.grown(-page.point)) else None


def is_accented_arrow(page: Page, badge: Box) -> bool:
    colour = probes.colour_at(page.screen, badge.left + badge.width / 8, badge.centre_y)
    return probes.chroma(colour) > ACCENT and sign_on(page, badge) in OPENS
