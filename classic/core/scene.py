"""The plain values that the stages hand to each other."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, wraps
from itertools import pairwise
from math import prod
from statistics import median
from typing import NamedTuple, TypeVar

from classic.core.direction import other_order
from classic.core.geometry import Box
from classic.core.screen import Screen
from classic.core.spatial import Grid

T = TypeVar("T")
Colour = tuple[int, int, int]
BODY_TEXT_HEIGHT = 12  # points from the top of an "l" to the foot of a "p", for screens that show no text
MAX_BODY_TEXT_HEIGHT = 16  # points; a zoomed document does not enlarge the controls around it
MIN_BODY_WORDS = 3  # fewer may all be one heading
# Chinese and Japanese put no space between words, though their punctuation leaves a gap in the ink.
GAP_IN_CJK = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uff60]) (?=[\u3000-\u9fff\uff00-\uff60])")


@dataclass(frozen=True, slots=True, eq=False)
class Surface:
    """An area of one flat colour or a gentle gradient: a pane, a card, a bezel, a selected row."""

    box: Box
    colour: Colour
    rectangular: bool
    """True also with round corners, up to a capsule or a circle."""
    roundness: float
    """Corner radius over half the shorter side: 0 for a sharp rectangle, 1 for a capsule."""
    solidity: float
    """The share of its convex hull that it encloses."""


class Patch(NamedTuple):
    """Something known only by its box: a piece of ink, a separator, a picture, an icon."""

    box: Box


@dataclass(frozen=True)
class Regions:
    surfaces: tuple[Surface, ...]
    separators: tuple[Patch, ...]
    """Straight edges, whether drawn lines or the meeting of two colours."""
    ink: tuple[Patch, ...]
    """Words and glyphs, not yet told apart."""
    pictures: tuple[Patch, ...]
    overprint: tuple[Patch, ...]
    """What may be words on top of the pictures."""
    capsules: tuple[Patch, ...]
    """Low or narrow shapes with round ends, seen from outside: switches, thumbs and bars."""
    complete: bool = True
    """False where the screen held more ink than the engine will look at."""
    lettering: tuple[tuple[Box, ...], ...] = ()
    """Rows of shapes that may be large letters."""

    @cached_property
    def surface_grid(self) -> Grid[Surface]:
        return Grid(self.surfaces)

    @cached_property
    def separator_grid(self) -> Grid[Patch]:
        return Grid(self.separators)


class Line(NamedTuple):
    """Pieces of ink in a row, left to right, ready to be read."""

    box: Box
    pieces: tuple[Box, ...]


class Ink(Enum):
    TEXT = auto()
    ICON = auto()
    OTHER_SCRIPT = auto()


class Word(NamedTuple):
    """A reader's verdict on part of a line. `text` is None where it was not read."""

    box: Box
    kind: Ink
    text: str | None = None
    confidence: float = 1.0


@dataclass(frozen=True, slots=True, eq=False)
class Text:
    """One line of text; its box is tight around the ink."""

    box: Box
    words: tuple[Word, ...]
    pitch: float = 0
    """The width of each character, where it is monospaced."""
    is_joined: bool = False
    """Whether its parts were read apart."""

    @classmethod
    def of(cls, words: Sequence[Word], pitch: float = 0) -> Text:
        return cls(Box.around([word.box for word in words]), tuple(words), pitch)

    @classmethod
    def joined(cls, parts: Sequence[Text]) -> Text:
        if len(parts) == 1:
            return parts[0]
        words = sorted((word for part in parts for word in part.words), key=lambda word: word.box)
        return cls(Box.around([part.box for part in parts]), tuple(words), max(part.pitch for part in parts), True)

    def cut_at(self, starts: Sequence[int]) -> list[Text]:
        """Its parts, where the words of these indices each begin one."""
        if not starts:
            return [self]
        return [Text.of(self.words[start:end], self.pitch) for start, end in pairwise([0, *starts, len(self.words)])]

    @property
    def content(self) -> str | None:
        spaced = " ".join(word.text for word in self.words if word.text)
        if spaced.isascii():
            return spaced or None
        return GAP_IN_CJK.sub("", " ".join(other_order(spaced.split(" "), str)))

    @property
    def confidence(self) -> float:
        """That every word is right."""
        return prod(word.confidence for word in self.words)


@dataclass(frozen=True)
class Scene:
    """All that the pixel stages found."""

    screen: Screen
    regions: Regions
    texts: tuple[Text, ...]
    glyphs: tuple[Patch, ...]
    """The ink that is not text."""

    @cached_property
    def text_height(self) -> float:
        """Of body text, in pixels: the unit of most rules."""
        heights = sorted(text.box.height for text in self.texts)
        if len(heights) < MIN_BODY_WORDS:
            return BODY_TEXT_HEIGHT * self.screen.scale
        # The taller half has both ascenders and descenders; its tallest are headings.
        return min(float(median(heights[len(heights) // 3 :])), MAX_BODY_TEXT_HEIGHT * self.screen.scale)

    @cached_property
    def text_grid(self) -> Grid[Text]:
        return Grid(self.texts)

    @cached_property
    def glyph_grid(self) -> Grid[Patch]:
        return Grid(self.glyphs)


def once_per_scene(survey: Callable[[Scene], T]) -> Callable[[Scene], T]:
    """For what several stages measure. The result is kept on the scene, as a cached property's is."""

    @wraps(survey)
    def remembered(scene: Scene) -> T:
        kept: dict[str, T] = vars(scene)
        if survey.__qualname__ not in kept:
            kept[survey.__qualname__] = survey(scene)
        return kept[survey.__qualname__]

    return remembered


def measured_as(scene: Scene, other: Scene, survey: Callable[[Scene], object]) -> Scene:
    """For a part of a screen, or its next frame: it takes the text height and this survey's result from `other`."""
    vars(scene).update({"text_height": other.text_height, survey.__qualname__: survey(other)})
    return scene
