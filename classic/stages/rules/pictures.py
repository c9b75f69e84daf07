"""Ink that is neither text nor a control: photos, file icons, charts and small icons."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from classic.core.geometry import Range
from classic.core.roles import Role
from classic.core.scene import Patch, Text
from classic.core.spatial import clusters, hull_of
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import MAX_ICON
from classic.stages.rules.candidate import AT_LEAST, Candidate

# Lengths are in text heights.
MIN_IMAGE, IMAGE_ASPECTS = 0.55, Range(0.3, 4)
MIN_PICTURE = 2  # its shorter side
TILE, ICON_ASPECTS = 2.3, Range(0.6, 1.7)
MIN_SCRAPS = 10  # fewer may be the strokes of an icon or two
MIN_DRAWING = 5  # its longer side
BAR_WIDTH = 1.2  # a chart's bar is narrower than a button
BAR_CHART = 0.8  # the chance of many bars on one line; an app's own tree often leaves out a chart, or a photo
LEGIBLE = 0.8  # the reader's confidence


def pictures(page: Page) -> Iterator[Candidate]:
    """Anything large that is not text, and flat icons such as a blank page or a folder."""
    em, textured = page.em, {box for (box,) in page.scene.regions.pictures}
    for box in (glyph.box for glyph in page.glyphs):
        if box.shorter > MIN_PICTURE * em and box.longer > MAX_ICON * em:
            yield Candidate(box, Role.IMAGE, seen={"textured": box in textured})
            if box in textured or not page.has_words(box):
                yield Candidate(box, Role.IMAGE, area=box, chance=AT_LEAST)
    for box in (bezel.box for bezel in page.bezels):
        if box.aspect in ICON_ASPECTS and box.height >= TILE * em:
            yield Candidate(box, Role.IMAGE)


def images(page: Page) -> Iterator[Candidate]:
    """Small icons, but no specks or slivers."""
    for glyph in page.glyphs:
        if glyph.box.shorter >= MIN_IMAGE * page.em and glyph.box.aspect in IMAGE_ASPECTS:
            yield Candidate(glyph.box, Role.IMAGE)


def drawings(page: Page) -> Iterator[Candidate]:
    """A crowd of scraps, bars and illegible print."""
    em = page.em
    scraps = [box for (box,) in page.scene.glyphs] + [text.box for text in page.texts if not _is_legible(text, em)]
    bars = [s.box for s in page.scene.regions.surfaces if s.box.width < BAR_WIDTH * em < s.box.height]
    for crowd in clusters([Patch(box) for box in scraps + bars], lambda piece: piece.box.grown(em), lambda a, b: True):
        hull = hull_of(crowd)
        if len(crowd) >= MIN_SCRAPS and hull.shorter >= MIN_PICTURE * em and hull.longer >= MIN_DRAWING * em:
            icons = sum(0.7 <= box.longer / em <= MAX_ICON and box.aspect in ICON_ASPECTS for (box,) in crowd)
            yield Candidate(hull, Role.IMAGE, seen={"the share of icons among its scraps": icons / len(crowd)})
            feet = Counter(box.bottom for (box,) in crowd if box.height > em and box.aspect < 1)
            if max(feet.values(), default=0) >= MIN_SCRAPS and not page.has_words(hull):
                yield Candidate(hull, Role.IMAGE, area=hull, chance=BAR_CHART)


def _is_legible(text: Text, em: float) -> bool:
    """Not a thumbnail's print, or scraps read as letters."""
    unread = text.content is None and text.box.aspect > ICON_ASPECTS.high  # another script, or no reader
    return text.box.height >= MIN_IMAGE * em and (unread or text.confidence >= LEGIBLE)


RULES = pictures, images, drawings
