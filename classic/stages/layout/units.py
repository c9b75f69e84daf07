"""Units: a text with the icon before it and the arrow or cross after it, or an icon alone."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property

from classic.core.geometry import Box
from classic.core.scene import Text
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.layout.faces import Face
from classic.stages.layout.marks import Inside, Mark
from classic.stages.layout.pieces import FLUSH, HUG, MAX_CONTROL, MAX_ICON, Glyph, Pieces
from classic.stages.layout.signs import ARROWS, Sign

ARROW_GAP = 1.0  # text heights between an icon and its arrow
CROSS_GAP = 1.8  # text heights; a tab's close button stands a little apart
LIST_GAP = 3.2  # text heights from an icon to its title, in a roomy list
CLOSED_OUTLINE = 0.9  # of a mark's hull


class Unit:
    def __init__(self, pieces: Pieces, text: Text | None, icon: Glyph | None, trailer: Glyph | None) -> None:
        self.pieces, self.text, self.icon, self.trailer = pieces, text, icon, trailer
        parts = [part.box for part in (text, icon, trailer) if part]
        self.box, self.core = Box.around(parts), parts[0]
        self.title = (text.content or "") if text else ""
        self.face: Face | None = None
        """The smallest that it lies on."""
        self.has_mark = False

    @cached_property
    def on_control(self) -> float:
        """Whether its face looks like a control's, and not like a highlight, a bar or a cell."""
        if not (face := self.face):
            return 0
        is_snug = face.centred and face.inner.width < self.box.width + 2 * MAX_CONTROL * self.pieces.em
        return max(face.bordered * (not face.stacked), is_snug * face.centred)

    @cached_property
    def tint(self) -> int:
        """The chroma of its ink, where that is not the ground's showing through."""
        if probes.peak_chroma(self.pieces.screen, self.core) < probes.TINTED:
            return 0
        ink, ground = self.pieces.paint(self.core)
        return max(probes.chroma(ink) - probes.chroma(ground), 0)

    @cached_property
    def strength(self) -> float:
        return self.pieces.strength(self.core)


def find_units(pieces: Pieces, faces: Grid[Face], marks: Grid[Mark]) -> list[Unit]:
    em = pieces.em

    def face_under(box: Box) -> Face | None:
        around = (face for face in faces.touching(box) if face.height <= MAX_CONTROL and face.inner.area > box.area)
        return next((face for face in around if face.inner.holds_centre(box)), None)

    glyphs = [glyph for glyph in pieces.glyphs if glyph.box.height <= MAX_ICON * em]
    under = {piece: face_under(piece.box) for kind in (glyphs, pieces.texts) for piece in kind}
    icons: dict[Text, Glyph] = {}
    trailers: dict[Text, Glyph] = {}
    alone = []
    for glyph in glyphs:
        before = pieces.text_beside(glyph.box, -CROSS_GAP)
        if before and before not in trailers and under[before] is under[glyph]:
            hugs = glyph.box.left - before.box.right <= HUG * em
            if glyph.sign is Sign.CROSS or (hugs and glyph.sign in ARROWS):
                trailers[before] = glyph
                continue
        after = _title_of(pieces, glyph.box)
        if after and under[after] is under[glyph]:
            alone += [icons[after]] if after in icons else []
            icons[after] = glyph
        else:
            alone.append(glyph)
    for glyph, title in _in_a_list(pieces, alone, icons):
        icons[title] = glyph
        alone.remove(glyph)
    units = [Unit(pieces, text, icons.get(text), trailers.get(text)) for text in pieces.texts]
    spare = set(alone)
    for glyph in sorted(alone, key=lambda glyph: glyph.box):
        if glyph in spare:
            spare.discard(glyph)
            near = pieces.glyph_grid.touching(pieces.beside(glyph.box, ARROW_GAP))
            arrow = next((other for other in near if other in spare and other.sign in ARROWS), None)
            spare.discard(arrow)
            units.append(Unit(pieces, None, glyph, arrow))
    for unit in units:
        unit.face = next(under[piece] for piece in (unit.text, unit.icon) if piece)
        close = marks.touching(unit.icon.box if unit.icon else unit.box._replace(right=unit.box.left + 1).grown(em, 0))
        unit.has_mark = any(mark.outline > CLOSED_OUTLINE and mark.inside is not Inside.OTHER for mark in close)
    return sorted(units, key=lambda unit: unit.box)


def _in_a_list(pieces: Pieces, alone: list[Glyph], taken: Container[Text]) -> list[tuple[Glyph, Text]]:
    """An icon may stand further from its title where the next row has the same pair."""
    em, far = pieces.em, {}
    for glyph in sorted(alone, key=lambda glyph: glyph.box):
        if glyph.box.longer > em / 2 and (title := pieces.text_beside(glyph.box, LIST_GAP)) and title not in taken:
            far[title] = glyph

    def is_paired(title: Text) -> bool:
        near = pieces.text_grid.touching(title.box.grown(0, MAX_CONTROL * em))
        in_line = (t for t in near if t is not title and abs(t.box.left - title.box.left) <= FLUSH * pieces.point)
        return any(other in far or other in taken for other in in_line)

    return [(glyph, title) for title, glyph in far.items() if is_paired(title)]


def _title_of(pieces: Pieces, icon: Box) -> Text | None:
    params, slack = pieces.params, FLUSH * pieces.point
    reach = round(HUG * pieces.em + params.caption_x_gap * pieces.window.width)
    level = (
        text
        for text in pieces.text_grid.touching(Box(icon.right, icon.top, icon.right + reach, icon.bottom))
        if text.box.overlap_y(icon) >= params.caption_y_overlap * min(icon.height, text.box.height) - slack
    )
    return min(
        level,
        key=lambda text: (-text.box.overlap_x(icon) // pieces.em, abs(text.box.centre_y - icon.centre_y)),
        default=None,
    )
