"""Labels: a text with the icons that hug it, or an icon alone. Bars and tabs are rows of them."""

from __future__ import annotations

from typing import NamedTuple

from classic.classify.page import Glyph, Page
from classic.classify.signs import Sign
from classic.geometry import Box
from classic.scene import Text
from classic.spatial import clusters

ICON_GAP = 1.0  # text heights between an icon and its title
MAX_ICON = 2.7  # text heights
TRAILING = (Sign.DOWN, Sign.UP, Sign.UP_DOWN, Sign.CROSS)
CROSS_GAP = 1.8  # text heights; a tab's close button stands a little apart


class Label(NamedTuple):
    box: Box
    text: Text | None
    icon: Glyph | None
    trailer: Glyph | None


def labels(page: Page) -> list[Label]:
    spare = {glyph for glyph in page.glyphs() if glyph.box.height <= MAX_ICON * page.em}

    def take(area: Box, signs: tuple[Sign, ...] | None = None) -> Glyph | None:
        near = [g for g in page.glyphs(area) if g in spare and (signs is None or g.sign in signs)]
        glyph = min(near, key=lambda g: g.box.left if signs else -g.box.right, default=None)
        spare.discard(glyph)
        return glyph

    def label(text: Text | None, icon: Glyph | None, trailer: Glyph | None) -> Label:
        return Label(Box.around(part.box for part in (text, icon, trailer) if part), text, icon, trailer)

    texts = page.texts()
    trailers = [
        take(page.beside(t.box, ICON_GAP), TRAILING) or take(page.beside(t.box, CROSS_GAP), (Sign.CROSS,))
        for t in texts
    ]
    found = [
        label(text, take(page.beside(text.box, -ICON_GAP)), trailer)
        for text, trailer in zip(texts, trailers, strict=True)
    ]
    for glyph in page.glyphs():
        if glyph in spare:
            spare.discard(glyph)
            found.append(label(None, glyph, take(page.beside(glyph.box, ICON_GAP * 0.8), TRAILING[:3])))
    return found


def rows_of(items: list[Label], em: float, max_gap: float) -> list[list[Label]]:
    """Labels on one line, each within `max_gap` text heights of the next; top rows first."""
    rows = clusters(
        items,
        lambda item: item.box._replace(right=item.box.right + round(max_gap * em)),
        lambda a, b: abs(a.box.centre_y - b.box.centre_y) <= 0.36 * em,
    )
    return sorted((sorted(row, key=lambda item: item.box) for row in rows), key=lambda row: row[0].box.transposed())


def gaps(row: list[Label]) -> list[int]:
    return [after.box.left - before.box.right for before, after in zip(row, row[1:], strict=False)]
