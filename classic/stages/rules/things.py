"""The layout's own things, so that a design which no rule foresaw is still judged."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from classic.core.geometry import Box
from classic.core.spatial import hull_of
from classic.stages.layout.page import Page
from classic.stages.layout.signs import Sign

# Lengths are in text heights.
MIN_PANEL, MAX_PANEL_TEXTS = 3, 6  # a card that is one link holds a few texts
TITLE_GAP, CAPTION_GAP = 2, 1
WIDE_SPACE = 0.5  # titles that close are read as one text
RUN_OF_CELLS = 2.5  # of a monospaced line, where one space is under two
SEGMENT = 1.9  # from a plus to the minus beside it


def things(page: Page) -> Iterator[tuple[str, Box]]:
    """Each with what it is, which is a column too."""
    em, regions = page.em, page.scene.regions
    yield from (("one text", text.box) for text in page.texts)
    yield from (("a unit", unit.box) for unit in page.units)
    yield from (("one glyph", glyph.box) for glyph in page.glyphs)
    yield from (("a face", face.inner) for face in page.faces)
    for (box,) in regions.capsules:
        yield "a capsule", box
    for mark in page.marks:
        if title := page.text_beside(mark.box, TITLE_GAP):
            yield "a mark and a text", Box.around((mark.box, title.box))
    for box in (surface.box for surface in regions.surfaces if surface.rectangular):
        if box.shorter > MIN_PANEL * em and len(page.text_grid.indices_touching(box)) <= MAX_PANEL_TEXTS:
            yield "a panel", box
    for box in (glyph.box for glyph in page.glyphs if glyph.box.height > em):
        if caption := page.caption_of(box, CAPTION_GAP):
            yield "an icon over a text", Box.around((box, caption.box))
    for plus in (glyph.box for glyph in page.glyphs if glyph.sign is Sign.PLUS):
        # Under an empty list the minus is disabled, and too faint to be ink.
        minus = plus.moved(round(SEGMENT * em), 0)
        if page.window.contains(minus) and not page.unit_grid.touching(minus) and page.strength(minus) > 0:
            yield "a faint sign after a plus", minus
    for text in (text for text in page.texts if len(text.words) > 1):
        least = max(WIDE_SPACE * em, RUN_OF_CELLS * text.pitch)
        cuts = [at for at, (a, b) in enumerate(pairwise(text.words), 1) if b.box.left - a.box.right > least]
        for start, end in pairwise([0, *cuts, len(text.words)]) if cuts else ():
            yield "words set apart", hull_of(text.words[start:end])
