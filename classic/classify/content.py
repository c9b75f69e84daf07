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
from classic.scene import Surface, Text
from classic.spatial import clusters

TRIANGLE_SIDE = 1.0  # text heights
TRIANGLE_HIT_AREA = (1.15, 1.55)  # text heights
ROW_REACH = 3.4  # text heights to the row's title, past its icon
MIN_IMAGE = 0.65  # text heights
ICON_CELL = 1.55  # text heights: outside macOS an icon's box is its square cell, not its ink
LARGE_ICON = 2.7  # text heights
TILE = 2.3  # text heights
MAX_LEADING = 0.62  # text heights between the lines of a paragraph
LONG_LINE = 9  # text heights
SAME_SHADE = 0.8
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
    tiles = [page.outer(bezel) for bezel in page.bezels() if _is_tile(page, bezel)]
    large = [
        glyph.box
        for glyph in page.glyphs()
        if min(glyph.box.width, glyph.box.height) > 2 * page.em
        and max(glyph.box.width, glyph.box.height) > LARGE_ICON * page.em
    ]
    for box in sorted(tiles + large, key=lambda box: -box.area):
        if any(node.box.holds_centre(box) for node in page.element_grid.touching(box)):
            continue
        if _has_caption(page, box):
            box = box.at_least(max(box.width, box.height), max(box.width, box.height))
        else:
            overprint = page.texts_in(box)
            page.discard(overprint)
            yield from (static_text([text], page.em) for text in overprint)
        yield Node(Role.IMAGE, box, confidence=0.7)


def _is_tile(page: Page, bezel: Surface) -> bool:
    """A flat icon, such as a blank page or a folder, that has a name under or beside it."""
    box = bezel.box
    if not 0.6 < box.aspect < 1.6 or box.height < TILE * page.em or any(len(t.words) > 1 for t in page.texts_in(box)):
        return False
    name = page.text_beside(box, 1.2)
    in_list = name is not None and probes.chroma(bezel.colour) > 60 and not page.bezels(name.box)
    return in_list or (
        _has_caption(page, box)
        and not page.bezels(box.moved(0, box.height // 2 + round(page.em)).grown(-box.width / 3, -box.height / 2 + 1))
    )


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

    def reach(text: Text) -> Box:
        return text.box._replace(bottom=text.box.bottom + round(MAX_LEADING * max(text.box.height, page.em)) + 1)

    for lines in clusters(
        page.texts(), reach, lambda upper, lower: _wraps(page, upper, lower) and _belong(page, upper.box, lower.box)
    ):
        if len(lines) > 1:
            page.discard(lines)
            yield static_text(lines, page.em, "paragraphs")


def _wraps(page: Page, upper: Text, lower: Text) -> bool:
    a, b = upper.box, lower.box
    off_left, off_centre = abs(a.left - b.left), abs(a.centre_x - b.centre_x)
    if min(off_left, off_centre) > page.em / 4 or b.top < a.centre_y or a.width < MIN_WRAPPED * page.em:
        return False
    if off_centre < off_left:
        return True
    filled = a.width + lower.words[0].box.width + page.em >= b.width
    mid_sentence = (upper.content or "").endswith(",") or ((lower.content or "")[:1].islower() and len(upper.words) > 1)
    return filled and (mid_sentence or (len(upper.words) >= 3 and a.width > LONG_LINE * page.em))


def _belong(page: Page, upper: Box, lower: Box) -> bool:
    """Alike in size and shade, with no line between them, and not each behind an icon of its own."""
    if not 0.6 < upper.height / lower.height < 1.7:
        return False
    if page.scene.regions.separator_grid.touching(Box(lower.left, upper.bottom, lower.left + 2, lower.top)):
        return False
    first, second = (page.element_grid.indices_touching(page.beside(line, -1.5)) for line in (upper, lower))
    faint, strong = sorted(probes.contrast(page.screen, line) for line in (upper, lower))
    return faint > SAME_SHADE * strong and not (first and second and first != second)
