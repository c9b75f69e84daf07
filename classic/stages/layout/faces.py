"""Faces: small surfaces with what is painted on them, and how each is drawn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from classic.core.claims import ramp
from classic.core.geometry import Box
from classic.core.scene import Surface, Text
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.layout.pieces import FLUSH, MAX_CONTROL, SEAM, Glyph, Pieces
from classic.stages.layout.signs import ARROWS, Sign, sign_of

MAX_TEXTS = 3  # a title, a subtitle, and a size or a shortcut
OWN_TEXT = 0.8  # of a text's width lies on the face; less, and the face is a highlight within a line
MIN_HEIGHT = 1.05  # text heights: a field with no padding at all
MAX_NOTCHED = 5.5  # text heights: a field whose label is set into its top line
KEY_ASPECT = 3  # a squarer face may be a key
SEGMENT_ASPECT, SEGMENT_HEIGHT = 1.7, 0.7  # at most and at least, in heights of the face before it
SEGMENT_LIKENESS = 0.66  # lower than for a loose glyph: the place already suggests a sign
MIN_SIGN_CONTRAST = 12  # grey levels; a disabled arrow is this faint
JOINED = 1.9  # text heights across such a button
MIN_ARROW, MAX_ARROW = 4, 1.1  # px, and text heights
SNUG = 0.65  # text heights of padding, on both sides together
SAME_FACE = 0.6  # of a frame's area


class Face:
    def __init__(self, pieces: Pieces, surface: Surface, texts: list[Text], is_traced: bool = True) -> None:
        self.pieces, self.surface, self.texts, self.inner = pieces, surface, texts, surface.box
        self.is_traced = is_traced
        """False where only the lines around it were found."""
        self.box = surface.box.grown(pieces.point)  # with its border
        self.glyphs = [glyph for glyph in pieces.glyphs_in(self.inner) if not self._is_outside(glyph.box)]
        if not self.glyphs and not texts and self.inner.aspect < KEY_ASPECT:
            # A key's full stop or minus, which is too small to count anywhere else.
            middle = self.inner.grown(-self.inner.width / 3, -FLUSH * pieces.point)
            self.glyphs = [Glyph(box, pieces.screen) for (box,) in pieces.scene.glyph_grid.centred_in(middle)]
        if texts and not self.glyphs:
            # Qt's arrow is as small.
            end = self.inner._replace(left=max(texts[-1].box.right, self.inner.right - round(JOINED * pieces.em)))
            specks = (Glyph(box, pieces.screen) for (box,) in pieces.scene.glyph_grid.centred_in(end))
            self.glyphs = [speck for speck in specks if speck.sign in ARROWS]
        self.has_selection = False
        self.parts = [piece.box for kind in (texts, self.glyphs) for piece in kind]
        self.content = Box.around(self.parts) if self.parts else None
        self.height = self.inner.height / pieces.em

    def _is_outside(self, glyph: Box) -> bool:
        """An arc of its border, which a pill's round end may leave as ink; or a badge on its corner."""
        at_end = glyph.left <= self.inner.left or glyph.right >= self.inner.right
        is_arc = glyph.height >= self.inner.height - 1 and 2 * glyph.width < glyph.height
        return at_end and (
            is_arc or (self.inner.top - glyph.top > glyph.height / 4 and glyph.bottom < self.inner.bottom)
        )

    @cached_property
    def sides(self) -> tuple[probes.Side, ...]:
        return probes.sides_of(self.pieces.screen, self.inner)

    @cached_property
    def bordered(self) -> float:
        """1 where three sides or more have a line."""
        return ramp(sum(abs(side.line) >= probes.FAINT_EDGE for side in self.sides), 1, 3)

    @cached_property
    def relief(self) -> float:
        """From -1 for sunken to 1 for raised. Light falls from the top left."""
        left, top, right, bottom = (side.darkest + side.lightest for side in self.sides)
        across, down = left - right, top - bottom
        return ramp(min(across, down), 10, 50) - ramp(max(across, down), -10, -50)

    @cached_property
    def centred(self) -> float:
        """How far the content is one compact run in the middle."""
        if not (content := self.content):
            return 0
        em, box = self.pieces.em, self.inner
        spread = (content.width - sum(part.width for part in self.parts)) / em
        off = abs(content.centre_x - box.centre_x) / min(em, box.width / 4)
        return min(ramp(off, 1, 0.4), ramp(spread, 4.5, 2.5))

    @cached_property
    def neighbours(self) -> tuple[bool, bool, bool, bool]:
        """Whether a surface that matches it lies flush on its left, top, right and bottom."""
        box, slack, found = self.inner, FLUSH * self.pieces.point, [False] * 4
        for surface in self.pieces.scene.regions.surface_grid.touching(box.grown(SEAM * self.pieces.point)):
            other = surface.box
            if other.shorter < self.pieces.em:
                continue
            if max(abs(other.left - box.left), abs(other.right - box.right)) <= slack and other.overlap_y(box) <= 0:
                found[1 if other.top < box.top else 3] = True
            elif max(abs(other.top - box.top), abs(other.bottom - box.bottom)) <= slack and other.overlap_x(box) <= 0:
                found[0 if other.left < box.left else 2] = True
        return found[0], found[1], found[2], found[3]

    @property
    def stacked(self) -> bool:
        return self.neighbours[1] or self.neighbours[3]

    @property
    def abuts(self) -> bool:
        return self.neighbours[0] or self.neighbours[2]

    @property
    def is_highlight(self) -> bool:
        """A tint that hardly reaches past its one text, as a selection does."""
        if len(self.parts) != 1 or not self.texts or probes.chroma(self.surface.colour) < probes.TINTED:
            return False
        return self.inner.width - self.parts[0].width < SNUG * self.pieces.em and self.corner < FLUSH

    @property
    def corner(self) -> float:
        """Its radius, in points."""
        return self.surface.roundness * self.inner.shorter / 2 / self.pieces.point


def find_faces(pieces: Pieces) -> list[Face]:
    """Smallest first."""
    found, traced = [], [*pieces.bezels, *_across_carets(pieces)]
    for surfaces, is_traced in ((traced, True), (_frames(pieces, Grid(traced)), False)):
        for surface in surfaces:
            box = surface.box
            # A round end may leave a scrap of its border, which is read as a slash or a bracket.
            texts = [t for t in pieces.texts_in(box) if box.contains(t.box.grown(1)) or t.box.width > pieces.em / 2]
            if len(texts) <= MAX_TEXTS and all(t.box.overlap_x(box) > OWN_TEXT * t.box.width for t in texts):
                found.append(Face(pieces, surface, texts, is_traced))
    return sorted(_without_selections(found), key=lambda face: (face.inner.area, face.inner))


def _without_selections(faces: list[Face]) -> Iterator[Face]:
    """A highlight within a border is selected text, and no face of its own."""
    grid = Grid(faces)
    for face in faces:
        around = grid.touching(face.inner) if face.is_highlight else []
        fields = [f for f in around if f is not face and f.texts == face.texts and f.bordered and not f.is_highlight]
        for field in fields:
            field.has_selection = True
        if not fields:
            yield face


def _across_carets(pieces: Pieces) -> Iterator[Surface]:
    """A caret as high as its field cuts it in two, right after the text. A cell's text keeps clear of its border."""
    slack = round(SEAM * pieces.point)
    for right in pieces.bezels:
        seam = right.box._replace(right=right.box.left, left=right.box.left - slack)
        if pieces.text_grid.touching(seam.grown(pieces.point, 0)) and not pieces.texts_in(right.box):
            for left in pieces.scene.regions.surface_grid.touching(seam):
                if left.colour == right.colour and abs(left.box.height - right.box.height) <= 1:
                    yield replace(right, box=Box.around((left.box, right.box)))


def _frames(pieces: Pieces, known: Grid[Surface]) -> Iterator[Surface]:
    """Outlines whose inside is not one surface: a gradient or close text breaks it, or a label's notch lets it out."""
    for box in filter(None, (*_between_lines(pieces), *_notched(pieces))):
        if (
            not any(
                other.box.overlap(box) > SAME_FACE * max(box.area, other.box.area)
                and box.width - other.box.width < pieces.em
                for other in known.touching(box)
            )
            and not _is_tiled(box, known)
            and (closed := _closed(pieces, box))
        ):
            surface = Surface(closed, probes.usual_colour(pieces.screen, closed.grown(-FLUSH)), True, 0, 1)
            known.add(surface)
            yield surface


def _is_tiled(frame: Box, known: Grid[Surface]) -> bool:
    """By several keys, whose sides happen to line up."""
    keys = [s.box for s in known.centred_in(frame) if s.box.aspect > 1 and s.box.area < SAME_FACE * frame.area]
    return len(keys) > 1 and sum(key.area for key in keys) > OWN_TEXT * frame.area


def _between_lines(pieces: Pieces) -> Iterator[Box | None]:
    em, slack = pieces.em, (SEAM + 1) * pieces.point
    for top in pieces.edges.level:
        under = pieces.edges.level_between(top.bottom + MIN_HEIGHT * em, top.bottom + MAX_CONTROL * em)
        foot = next((f for f in under if abs(top.left - f.left) <= slack and abs(top.right - f.right) <= slack), None)
        yield foot and Box(min(top.left, foot.left), top.bottom - 1, max(top.right, foot.right), foot.top)


def _notched(pieces: Pieces) -> Iterator[Box]:
    """The top line starts after a label that is set into it."""
    em, slack = pieces.em, (SEAM + 1) * pieces.point
    for top in pieces.edges.level:
        if label := pieces.text_beside(top, -1):
            for foot in pieces.edges.level_between(top.bottom + 2 * em, top.bottom + MAX_NOTCHED * em):
                if abs(top.right - foot.right) <= slack and 0 < label.box.left - foot.left < 2 * em:
                    yield Box(foot.left, label.box.bottom, foot.right, foot.top)


def _closed(pieces: Pieces, band: Box) -> Box | None:
    """The band between its two ends, if both are drawn."""
    if band.height <= 2 * FLUSH:  # it has no inside
        return None
    reach, ends = round(2 * SEAM * pieces.point), []
    for x in (band.left, band.right):
        strip = Box(x - reach, band.top, x + reach, band.bottom).grown(0, -band.height / 4).clipped(pieces.window)
        grey = pieces.screen.grey[strip.slices].astype("int16")
        edges = (abs(grey[:, 1:] - grey[:, :-1]) >= probes.FAINT_EDGE).all(0).nonzero()[0].tolist()
        if not edges:
            return None
        ends.append(min((strip.left + edge + 1 for edge in edges), key=lambda at: abs(at - x)))
    return band._replace(left=ends[0], right=ends[1]) if ends[1] - ends[0] > band.height else None


def next_segment(pieces: Pieces, box: Box, max_aspect: float = SEGMENT_ASPECT) -> Box | None:
    """The small face that continues `box` on its right; two stacked half faces count as one."""
    seam = box._replace(left=box.right, right=box.right + round((SEAM + FLUSH) * pieces.point))
    band = box.grown(0, FLUSH * pieces.point)
    touching = (surface.box for surface in pieces.scene.regions.surface_grid.touching(seam))
    parts = [part for part in touching if part.left >= box.right - 1 and band.overlap_y(part) == part.height]
    if not parts:
        return None
    segment = Box.around(parts)
    return segment if segment.width < max_aspect * box.height and segment.height > SEGMENT_HEIGHT * box.height else None


def arrows_past(pieces: Pieces, face: Face) -> tuple[list[Sign], Box]:
    """Those on a button joined to its end, whether or not that was traced; and the button."""
    box = face.inner
    button = box._replace(left=box.right, right=box.right + round(min(box.height, JOINED * pieces.em) + pieces.point))
    is_free = box.aspect > 1 and face.centred < 1 and not pieces.has_words(button)
    return _arrows_in(pieces, button) if is_free else [], button


def _arrows_in(pieces: Pieces, area: Box) -> list[Sign]:
    """The small arrows, from the top down, on a face that may be glossy, bevelled or parted in two."""
    grey = pieces.screen.grey[area.clipped(pieces.window).slices]
    if min(grey.shape) < MIN_ARROW or np.ptp(grey) < MIN_SIGN_CONTRAST:
        return []
    across = np.ones((1, int(MAX_ARROW * pieces.em) // 2 * 2 + 1), np.uint8)
    for narrow in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):  # dark ones, then light ones
        ink = np.asarray(cv2.morphologyEx(grey, narrow, across), np.uint8)
        ink = np.asarray(cv2.subtract(ink, np.broadcast_to(np.sort(ink, 0)[len(ink) // 5], ink.shape).copy()), np.uint8)
        if (peak := int(ink.max())) > MIN_SIGN_CONTRAST:
            blobs = cv2.findContours((ink > peak // 2).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
            boxes = sorted((Box.from_xywh(*cv2.boundingRect(blob)) for blob in blobs), key=Box.transposed)
            signs = (sign_of(ink[box.slices]) for box in boxes if box.width >= MIN_ARROW and box.height > 1)
            if arrows := [sign for sign in signs if sign in ARROWS]:
                return arrows
    return []


def sign_on(pieces: Pieces, segment: Box) -> Sign | None:
    inner = segment.grown(-FLUSH * pieces.point).clipped(pieces.window)
    if inner.shorter <= 0:
        return None
    ink = probes.distance_from(pieces.screen, inner, probes.colour_at(pieces.screen, inner.left, inner.centre_y))
    return sign_of(ink, SEGMENT_LIKENESS) if ink.max() > MIN_SIGN_CONTRAST else None
