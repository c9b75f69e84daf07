"""The pieces that the role rules share out. Each rule sees only what earlier rules left."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Scene, Surface, Text
from classic.core.screen import Screen
from classic.core.spatial import Grid
from classic.stages.layout.edges import Walls
from classic.stages.rules import probes
from classic.stages.rules.signs import Sign, sign_of
from classic.stages.rules.web import is_web
from classic.stages.screen.scale import is_phone_sized

MAX_SIGN = 24  # points
SIGN_LIKE_TEXT = frozenset("+-–—<>«»×xXvV^•·*oO0Q=_")
SIGN_OVER_TEXT = 0.8  # the likeness at which a sign overrules the reader
COLUMN_REACH = 6  # text heights: two rows up and down
ICON_HEIGHTS = Range(1.1, 1.8)  # text heights
DISABLED = 0.5  # of the contrast of body text
OFF_AXIS = 0.45  # text heights
MAX_BEZEL = 4  # text heights
THIN = 4  # times as long as thick
CONTRAST_SAMPLES = 24  # texts; enough to tell the usual shade, and cheap on a dense screen
BORDER = 1  # points that a bezel reaches past its surface


@dataclass(frozen=True, eq=False)
class Glyph:
    box: Box
    screen: Screen

    @cached_property
    def sign(self) -> Sign | None:
        if self.box.longer > MAX_SIGN * self.screen.scale:
            return None
        return sign_of(probes.ink(self.screen, self.box))


T = TypeVar("T")
Piece = TypeVar("Piece", Text, Glyph, Surface)


class Page:
    def __init__(self, scene: Scene, proposals: Sequence[Node], params: Params) -> None:
        self.scene, self.screen, self.params = scene, scene.screen, params
        self.em, self.point, self.window = scene.text_height, scene.screen.scale, scene.screen.window
        self.walls = Walls(scene)
        self.elements: list[Node] = []
        self.is_mac = False
        """Set by the window buttons rule: macOS draws its hit areas differently."""
        self.is_phone = is_phone_sized(self.window)
        surfaces = {surface.box: surface for surface in scene.regions.surfaces}
        bezels, glyphs = [], []
        for box in (node.box for node in proposals if node.role == Role.UNKNOWN):
            if box in surfaces:
                bezels.append(surfaces[box])
            elif box.height < MAX_BEZEL * self.em and any(
                box.contains(text.box) for text in scene.text_grid.touching(box)
            ):
                bezels.append(Surface(box, probes.ground(self.screen, box, -2), True, 0, 1))
            else:
                glyphs.append(Glyph(box, self.screen))
        signs = dict.fromkeys(text for text in scene.texts if self._is_sign(text))
        self._texts = [text for text in scene.texts if text not in signs]
        self._glyphs = sorted([*glyphs, *(Glyph(text.box, self.screen) for text in signs)], key=lambda g: g.box)
        self._bezels = sorted(bezels, key=lambda bezel: (bezel.box.area, bezel.box))
        self._text_grid, self._glyph_grid, self._bezel_grid = Grid(self._texts), Grid(self._glyphs), Grid(self._bezels)
        self.element_grid: Grid[Node] = Grid()
        self._taken: set[object] = set()
        self._surveys: dict[object, Any] = {}

    def _is_sign(self, text: Text) -> bool:
        box = text.box
        if len(text.content or "") == 2 and box.aspect in SQUARISH and box.height / self.em in ICON_HEIGHTS:
            return True  # four squares read as "88", but two letters are wider than they are high
        if text.content not in SIGN_LIKE_TEXT or self._is_among_letters(text):
            return False
        return sign_of(probes.ink(self.screen, box), SIGN_OVER_TEXT) is not None

    def _is_among_letters(self, text: Text) -> bool:
        """The X in a column of sizes is as high as the S and the M, and starts where they do."""
        box = text.box
        column = self.scene.text_grid.touching(box.grown(0, COLUMN_REACH * self.em))
        alike = {
            other.content
            for other in column
            if abs(other.box.height - box.height) <= self.point and len(other.content or "") == 1
        }
        return (text.content or "").isalnum() and len(alike - SIGN_LIKE_TEXT) > 1

    def remember(self, survey: Callable[[Page], T]) -> T:
        """The result of `survey`, worked out again only after something has been taken."""
        key = survey, len(self._taken)
        if key not in self._surveys:
            self._surveys[key] = survey(self)
        result: T = self._surveys[key]
        return result

    def _free(self, pieces: Iterable[Piece]) -> list[Piece]:
        return [piece for piece in pieces if piece not in self._taken]

    def is_free(self, piece: Text | Glyph | Surface) -> bool:
        return piece not in self._taken

    def texts(self, area: Box | None = None) -> list[Text]:
        """The free texts: all, or those that touch `area`."""
        return self._free(self._text_grid.touching(area) if area else self._texts)

    def glyphs(self, area: Box | None = None) -> list[Glyph]:
        return self._free(self._glyph_grid.touching(area) if area else self._glyphs)

    def bezels(self, area: Box | None = None) -> list[Surface]:
        """Smallest first."""
        return self._free(self._bezel_grid.touching(area) if area else self._bezels)

    def texts_in(self, area: Box) -> list[Text]:
        return [text for text in self.texts(area) if area.holds_centre(text.box)]

    def glyphs_in(self, area: Box) -> list[Glyph]:
        return [
            glyph for glyph in self.glyphs(area) if area.holds_centre(glyph.box) and glyph.box.area <= 2 * area.area
        ]

    def beside(self, box: Box, ems: float) -> Box:
        """The strip to the right of `box`, or to its left for a negative length."""
        left, top, right, bottom = box
        length, middle, half = round(ems * self.em), (top + bottom) // 2, int(self.em / 4)
        near, far = (right, right + length) if ems > 0 else (left + length, left)
        return Box(near, middle - half, far, middle + half + 1)

    def text_beside(self, box: Box, ems: float) -> Text | None:
        near = self.texts(self.beside(box, ems))
        return max(near, key=lambda text: text.box.overlap_x(box)) if near else None

    @cached_property
    def body_contrast(self) -> int:
        """Of ordinary text, against which placeholders and disabled titles are faint."""
        sample = self.scene.texts[:: len(self.scene.texts) // CONTRAST_SAMPLES + 1]
        levels = sorted(probes.contrast(self.screen, text.box) for text in sample)
        return levels[len(levels) * 3 // 4] if levels else 0

    @cached_property
    def is_web(self) -> bool:
        """Ask only after the rules for window buttons and menu bars."""
        return is_web(self.scene, self.elements)

    def thin_bars(self) -> list[Box]:
        return [patch.box for patch in self.scene.regions.capsules if patch.box.longer >= THIN * patch.box.shorter]

    def is_covered(self, box: Box) -> bool:
        """Whether an element already lies over its middle."""
        return any(node.box.holds_centre(box) for node in self.element_grid.touching(box))

    def is_faint(self, ink: Box, share: float = DISABLED) -> bool:
        return probes.contrast(self.screen, ink) < share * self.body_contrast

    def caption_of(self, icon: Box, ems: float) -> Text | None:
        """The text centred under an icon."""
        under = self.texts(icon.below(ems * self.em))
        return next((text for text in under if abs(text.box.centre_x - icon.centre_x) < OFF_AXIS * self.em), None)

    def outer(self, bezel: Surface) -> Box:
        return bezel.box.grown(BORDER * self.point)

    def discard(self, pieces: Iterable[Text | Glyph | Surface]) -> None:
        self._taken.update(pieces)

    def place(self, node: Node) -> None:
        """Add an element, which takes every piece that it covers."""
        box = node.box
        self.elements.append(node)
        self.element_grid.add(node)
        if node.role != Role.STATIC_TEXT:
            self.discard(self.texts_in(box))
            self.discard(self.glyphs_in(box))
            self.discard(b for b in self.bezels(box) if b.box.overlap(box) > b.box.area / 2)
