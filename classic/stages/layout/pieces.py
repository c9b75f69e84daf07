"""The pieces of a screen, as a detector proposed them: texts, glyphs and bezels, and ways to find one by another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Colour, Scene, Surface, Text
from classic.core.screen import Screen
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.layout.edges import edges_of
from classic.stages.layout.signs import Sign, sign_of

# Lengths that many rules share, in points.
FLUSH = 2  # edges this close are in line: anti-aliasing moves each by a pixel
SEAM = 3  # between the segments of one control, or the rows of one table
# And in text heights.
HUG = 1.4  # between an icon or mark and its title
MAX_CONTROL = 4.5  # the height of a field, a row or a bar with generous padding
MAX_ICON = 2.7  # anything higher is a picture

PLACEHOLDER = 0.68  # of the contrast of body text
MAX_SIGN = 24  # points
SIGN_LIKE_TEXT = frozenset("+-–—<>«»×xXvV^•·*oO0Q=_")
SIGN_OVER_TEXT = 0.8  # the likeness at which a sign overrules the reader
ICON_HEIGHTS = Range(1.1, 1.8)  # text heights
OFF_AXIS = 0.45  # text heights between the middles of an icon and its caption
CONTRAST_SAMPLES = 24  # texts; enough to tell the usual shade, and cheap on a dense screen


class Glyph:
    def __init__(self, box: Box, screen: Screen) -> None:
        self.box, self.screen = box, screen

    @cached_property
    def sign(self) -> Sign | None:
        if self.box.longer > MAX_SIGN * self.screen.scale:
            return None
        return sign_of(probes.ink(self.screen, self.box))


class Paint(NamedTuple):
    ink: Colour
    ground: Colour


class Pieces:
    def __init__(self, scene: Scene, proposals: Sequence[Node], params: Params) -> None:
        self.scene, self.screen, self.params = scene, scene.screen, params
        self.em, self.point, self.window = scene.text_height, scene.screen.scale, scene.screen.window
        self.edges = edges_of(scene)
        surfaces = {surface.box: surface for surface in scene.regions.surfaces}
        bezels, glyphs = [], []
        for box in (node.box for node in proposals if node.role == Role.UNKNOWN):
            if box in surfaces:
                bezels.append(surfaces[box])
            elif box.height < MAX_CONTROL * self.em and any(box.contains(t.box) for t in scene.text_grid.touching(box)):
                bezels.append(Surface(box, probes.ground(self.screen, box, -FLUSH), True, 0, 1))
            else:
                glyphs.append(box)
        signs = dict.fromkeys(text for text in scene.texts if self._is_sign(text))
        self.texts = [text for text in scene.texts if text not in signs]
        self.glyphs = [Glyph(box, self.screen) for box in sorted([*glyphs, *(text.box for text in signs)])]
        self.bezels = sorted(bezels, key=lambda bezel: (bezel.box.area, bezel.box))
        self.text_grid, self.glyph_grid = Grid(self.texts), Grid(self.glyphs)
        self._paints: dict[Box, Paint] = {}

    def _is_sign(self, text: Text) -> bool:
        box, word = text.box, text.words[0].text or ""
        if len(text.words) > 1:
            return False
        if len(word) == 2 and box.aspect in SQUARISH and box.height / self.em in ICON_HEIGHTS:
            return True  # four squares read as "88", but two letters are wider than they are high
        if word not in SIGN_LIKE_TEXT or (word.isalnum() and self._is_among_letters(box)):
            return False
        return sign_of(probes.ink(self.screen, box), SIGN_OVER_TEXT) is not None

    def _is_among_letters(self, box: Box) -> bool:
        """The X in a column of sizes is as high as the S and the M, and starts where they do."""
        column = self.scene.text_grid.touching(box.grown(0, (MAX_CONTROL + HUG) * self.em))
        alike = {
            t.content for t in column if abs(t.box.height - box.height) <= self.point and len(t.content or "") == 1
        }
        return len(alike - SIGN_LIKE_TEXT) > 1

    def texts_in(self, area: Box) -> list[Text]:
        return self.text_grid.centred_in(area)

    def has_words(self, area: Box) -> bool:
        """An arrow on a small button may be read as one letter."""
        return any(len(text.content or "..") > 1 for text in self.texts_in(area))

    def glyphs_in(self, area: Box) -> list[Glyph]:
        return [glyph for glyph in self.glyph_grid.centred_in(area) if glyph.box.area <= 2 * area.area]

    def beside(self, box: Box, ems: float) -> Box:
        """The strip to the right of `box`, or to its left for a negative length."""
        left, top, right, bottom = box
        length, middle, half = round(ems * self.em), (top + bottom) // 2, int(self.em / 4)
        near, far = (right, right + length) if ems > 0 else (left + length, left)
        return Box(near, middle - half, far, middle + half + 1)

    def text_beside(self, box: Box, ems: float) -> Text | None:
        near = self.text_grid.touching(self.beside(box, ems))
        return max(near, key=lambda text: text.box.overlap_x(box)) if near else None

    def caption_of(self, icon: Box, ems: float) -> Text | None:
        """The text centred under an icon."""
        for text in self.text_grid.touching(icon.below(ems * self.em + self.params.caption_y_gap * self.window.height)):
            overlaps = text.box.overlap_x(icon) > self.params.caption_x_overlap * min(icon.width, text.box.width)
            if overlaps and abs(text.box.centre_x - icon.centre_x) < OFF_AXIS * self.em:
                return text
        return None

    def paint(self, box: Box) -> Paint:
        if box not in self._paints:
            ground = probes.ground(self.screen, box)
            self._paints[box] = Paint(probes.ink_colour(self.screen, box, ground), ground)
        return self._paints[box]

    @cached_property
    def body_contrast(self) -> int:
        """Of ordinary text, against which placeholders and disabled titles are faint."""
        sample = self.scene.texts[:: len(self.scene.texts) // CONTRAST_SAMPLES + 1]
        levels = sorted(probes.contrast(self.screen, text.box) for text in sample)
        return max(levels[len(levels) * 3 // 4], 1) if levels else 1

    def strength(self, ink: Box) -> float:
        """Its contrast, over that of body text."""
        return probes.contrast(self.screen, ink) / self.body_contrast
