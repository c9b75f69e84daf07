"""Labels: a text with the icons that hug it, or an icon alone. Bars and tabs are rows of them."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from classic.core.geometry import Box
from classic.core.scene import Text
from classic.core.spatial import clusters
from classic.stages.rules.page import Glyph, Page
from classic.stages.rules.signs import Sign

ICON_GAP = 1.4  # text heights between an icon and its title
ARROW_GAP = 0.8  # text heights between an icon and its arrow
CROSS_GAP = 1.8  # text heights; a tab's close button stands a little apart
MAX_ICON = 2.7  # text heights
LEVEL = 0.36  # text heights by which the middles of labels on one line may differ
ARROWS = (Sign.DOWN, Sign.UP, Sign.UP_DOWN)


class Label(NamedTuple):
    box: Box
    text: Text | None
    icon: Glyph | None
    trailer: Glyph | None

    @classmethod
    def of(cls, text: Text | None, icon: Glyph | None = None, trailer: Glyph | None = None) -> Label:
        return cls(Box.around([part.box for part in (text, icon, trailer) if part]), text, icon, trailer)


def labels(page: Page) -> list[Label]:
    """All that is still free, as labels."""
    return page.remember(_labels)


def _labels(page: Page) -> list[Label]:
    glyphs = [glyph for glyph in page.glyphs() if glyph.box.height <= MAX_ICON * page.em]
    icons: dict[Text, Glyph] = {}
    trailers: dict[Text, Glyph] = {}
    alone = []
    for glyph in glyphs:
        before = page.text_beside(glyph.box, -CROSS_GAP)
        if before and before not in trailers:
            hugs = glyph.box.left - before.box.right <= ICON_GAP * page.em
            if glyph.sign is Sign.CROSS or (hugs and glyph.sign in ARROWS):
                trailers[before] = glyph
                continue
            if hugs and glyph.sign is Sign.RIGHT:  # it parts the steps of a path
                continue
        if after := page.text_beside(glyph.box, ICON_GAP):
            alone += [icons[after]] if after in icons else []
            icons[after] = glyph
        else:
            alone.append(glyph)
    found = [Label.of(text, icons.get(text), trailers.get(text)) for text in page.texts()]
    spare = set(alone)
    for glyph in sorted(alone, key=lambda glyph: glyph.box):
        if glyph in spare:
            spare.discard(glyph)
            arrow = next(
                (g for g in page.glyphs(page.beside(glyph.box, ARROW_GAP)) if g in spare and g.sign in ARROWS), None
            )
            spare.discard(arrow)
            found.append(Label.of(None, glyph, arrow))
    return found


def rows_of(items: list[Label], em: float, max_gap: float) -> list[list[Label]]:
    """Labels on one line, each within `max_gap` text heights of the next; top rows first."""
    reach, level = round(max_gap * em), LEVEL * em
    rows = clusters(
        items,
        lambda item: Box(item.box.left, item.box.top, item.box.right + reach, item.box.bottom),
        lambda a, b: abs(a.box.centre_y - b.box.centre_y) <= level,
    )
    return sorted((sorted(row, key=lambda item: item.box) for row in rows), key=lambda row: row[0].box.transposed())


def gaps(row: list[Label]) -> list[int]:
    return [after.box.left - before.box.right for before, after in pairwise(row)]
