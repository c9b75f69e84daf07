"""What is left once the controls are found: disclosure triangles, images and plain text."""

from __future__ import annotations

from collections.abc import Iterator

from classic.classify import probes
from classic.classify.page import Page
from classic.classify.painted import static_text
from classic.classify.signs import Sign
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.scene import Text
from classic.spatial import clusters

TRIANGLE_SIDE = 1.0  # text heights
TRIANGLE_HIT_AREA = (1.15, 1.55)  # text heights
ROW_REACH = 3.4  # text heights to the row's title, past its icon
MIN_IMAGE = 0.65  # text heights
ICON_CELL = 1.55  # text heights: outside macOS an icon's box is its square cell, not its ink
LARGE_ICON = 2.7  # text heights
MAX_LEADING = 0.62  # text heights between the lines of a paragraph
MIN_WRAPPED = 4.5  # text heights; a shorter line was not wrapped, but ended


def disclosure_triangles(page: Page) -> Iterator[Node]:
    """A small arrow, right or down, at the start of a row."""
    for glyph in page.glyphs():
        box = glyph.box
        if max(box.width, box.height) > TRIANGLE_SIDE * page.em or glyph.sign not in (Sign.RIGHT, Sign.DOWN):
            continue
        if page.text_beside(box, ROW_REACH) and not page.scene.text_grid.touching(page.beside(box, -1.5)):
            hit_area = box.at_least(*(side * page.em for side in TRIANGLE_HIT_AREA))
            yield Node(Role.DISCLOSURE_TRIANGLE, hit_area, value=int(glyph.sign is Sign.DOWN), confidence=0.6)


def pictures(page: Page) -> Iterator[Node]:
    """Anything large that is not text; words on top of a photo stay text."""
    upright_pages = [
        page.outer(bezel)
        for bezel in page.bezels()
        if 0.6 < bezel.box.aspect < 0.9 and bezel.box.height > LARGE_ICON * page.em and _has_caption(page, bezel.box)
    ]
    large = [
        glyph.box
        for glyph in page.glyphs()
        if min(glyph.box.width, glyph.box.height) > 2 * page.em
        and max(glyph.box.width, glyph.box.height) > LARGE_ICON * page.em
    ]
    for box in sorted(upright_pages + large, key=lambda box: -box.area):
        if any(node.box.holds_centre(box) for node in page.element_grid.touching(box)):
            continue
        if _has_caption(page, box):
            box = box.at_least(max(box.width, box.height), max(box.width, box.height))
        else:
            overprint = page.texts_in(box)
            page.discard(overprint)
            yield from (static_text([text], page.em) for text in overprint)
        yield Node(Role.IMAGE, box, confidence=0.7)


def _has_caption(page: Page, box: Box) -> bool:
    under = page.texts(Box(box.left, box.bottom, box.right, box.bottom + round(2 * page.em)))
    return box.height < 12 * page.em and any(abs(text.box.centre_x - box.centre_x) < page.em / 2 for text in under)


def images(page: Page) -> Iterator[Node]:
    """The remaining icons. Specks and slivers are dropped."""
    for glyph in page.glyphs():
        box = glyph.box
        if not page.is_free(glyph) or min(box.width, box.height) < MIN_IMAGE * page.em or not 0.3 < box.aspect < 4:
            continue
        cell = max(ICON_CELL * page.em, box.width if box.aspect < 1.5 else 0, box.height)
        beside_text = page.texts(box.grown(1.5 * page.em, 0))
        yield Node(
            Role.IMAGE, box if page.is_mac else box.at_least(cell, cell), confidence=0.6 if beside_text else 0.35
        )


def paragraphs(page: Page) -> Iterator[Node]:
    """Close-set lines of one size and shade, each filled before the next begins, are one text."""

    def continues(upper: Text, lower: Text) -> bool:
        a, b = upper.box, lower.box
        aligned = min(abs(a.left - b.left), abs(a.centre_x - b.centre_x)) <= page.em / 4
        if not aligned or b.top < a.centre_y or a.width < MIN_WRAPPED * page.em or not 0.6 < a.height / b.height < 1.7:
            return False
        centred = abs(a.centre_x - b.centre_x) < abs(a.left - b.left)
        wrapped = centred or (
            len(upper.words) >= 3 and a.width + lower.words[0].box.width + page.em >= b.width and a.width > 9 * page.em
        )
        if not wrapped or page.scene.regions.separator_grid.touching(Box(b.left, a.bottom, b.left + 2, b.top)):
            return False
        if (
            page.element_grid.touching(page.beside(b, -1.5))
            and page.element_grid.touching(page.beside(a, -1.5))
            and page.element_grid.touching(page.beside(b, -1.5)) != page.element_grid.touching(page.beside(a, -1.5))
        ):
            return False
        shades = probes.contrast(page.screen, a), probes.contrast(page.screen, b)
        return min(shades) > 0.8 * max(shades)

    def reach(text: Text) -> Box:
        return text.box._replace(bottom=text.box.bottom + round(MAX_LEADING * max(text.box.height, page.em)) + 1)

    for lines in clusters(page.texts(), reach, continues):
        if len(lines) > 1:
            page.discard(lines)
            yield static_text(lines, page.em, "paragraphs")
