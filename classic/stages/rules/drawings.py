"""Charts, maps and thumbnails: flat art that falls into many pieces, none of them a control."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Patch, Text
from classic.core.spatial import clusters
from classic.stages.rules.page import Page

# Lengths are in text heights.
GAP = 1.0
MIN_PIECES = 12  # fewer may be the strokes of an icon or two
MIN_SIDES = (2, 5)  # the shorter and the longer
LEGIBLE_HEIGHT, LEGIBLE_CONFIDENCE = 0.55, 0.85  # less is a thumbnail's print, or scraps read as letters
BAR_WIDTH = 1.2  # a chart's bar is narrower than a button
ICON_SIDES, ICON_ASPECTS = Range(0.7, 3), Range(0.6, 1.7)
MAX_ICONS, MAX_WORDS = 1 / 3, 1 / 12  # for each piece; more is a palette, or a list


def drawings(page: Page) -> Iterator[Node]:
    """A crowd of scraps, bars and illegible print, with few icons and fewer words among them."""
    em = page.em
    scraps = [box for (box,) in page.scene.glyphs] + [text.box for text in page.texts() if not _is_legible(text, em)]
    bars = [s.box for s in page.scene.regions.surfaces if s.box.width < BAR_WIDTH * em < s.box.height]
    pieces = [Patch(box) for box in scraps + bars if not page.element_grid.encloses(box)]
    for crowd in clusters(pieces, lambda piece: piece.box.grown(GAP * em), lambda a, b: True):
        hull = Box.around(piece.box for piece in crowd)
        if len(crowd) < MIN_PIECES or hull.shorter < MIN_SIDES[0] * em or hull.longer < MIN_SIDES[1] * em:
            continue
        icons = sum(box.longer / em in ICON_SIDES and box.aspect in ICON_ASPECTS for (box,) in crowd)
        words = [text for text in page.texts_in(hull) if _is_legible(text, em)]
        if icons <= MAX_ICONS * len(crowd) and len(words) <= MAX_WORDS * len(crowd):
            page.discard(text for text in page.texts_in(hull) if text not in words)
            yield Node(Role.IMAGE, hull, confidence=0.4)


def _is_legible(text: Text, em: float) -> bool:
    unread = text.content is None and text.box.aspect > ICON_ASPECTS.high  # another script, or no reader
    return text.box.height >= LEGIBLE_HEIGHT * em and (unread or text.confidence >= LEGIBLE_CONFIDENCE)
