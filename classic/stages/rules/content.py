"""The glyphs that are left once the controls are found: disclosure triangles and images."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Surface
from classic.stages.rules import probes
from classic.stages.rules.faces import TINTED
from classic.stages.rules.page import Page
from classic.stages.rules.painted import static_text
from classic.stages.rules.signs import Sign

# Lengths are in text heights.
TRIANGLE_SIDE, TRIANGLE_HIT_AREA = 1.0, (1.15, 1.55)
ROW_REACH = 3.4  # to the row's title, past its icon
NAME_GAP, CAPTION_GAP = 1.5, 2  # to a text beside an icon, and under it
MIN_IMAGE, IMAGE_ASPECTS = 0.65, Range(0.3, 4)
ICON_CELL, WEB_ICON_CELL = 1.7, 1.25  # outside macOS an icon's box is its square cell, not its ink
PICTURE_SIDES = (2, 2.7)  # at least, the shorter and the longer
MAX_FILE_ICON = 12  # anything higher is a photo, and its caption no file name
TILE, TILE_ASPECTS = 2.3, Range(0.6, 1.6)
TILE_CHROMA = 60  # a square button beside a label is grey


def disclosure_triangles(page: Page) -> Iterator[Node]:
    """A small arrow, right or down, at the start of a row."""
    for glyph in page.glyphs():
        box = glyph.box
        if box.longer > TRIANGLE_SIDE * page.em or not page.text_beside(box, ROW_REACH):
            continue
        if not page.scene.text_grid.touching(page.beside(box, -NAME_GAP)) and glyph.sign in (Sign.RIGHT, Sign.DOWN):
            hit_area = box.at_least(*(side * page.em for side in TRIANGLE_HIT_AREA))
            yield Node(Role.DISCLOSURE_TRIANGLE, hit_area, value=int(glyph.sign is Sign.DOWN), confidence=0.6)


def pictures(page: Page) -> Iterator[Node]:
    """Anything large that is not text. A file's icon is square and owns its lettering; words on a photo stay text."""
    shorter, longer = (side * page.em for side in PICTURE_SIDES)
    large = [glyph.box for glyph in page.glyphs() if glyph.box.shorter > shorter and glyph.box.longer > longer]
    tiles = [page.outer(bezel) for bezel in page.bezels() if _is_tile(page, bezel)]
    for box in sorted(tiles + large, key=lambda box: -box.area):
        if page.is_covered(box) or _is_on_button(page, box):
            continue
        if box.height < MAX_FILE_ICON * page.em and page.caption_of(box, CAPTION_GAP):
            yield Node(Role.IMAGE, box.at_least(box.longer, box.longer), confidence=0.8)
        else:
            overprint = page.texts_in(box)
            page.discard(overprint)
            yield from (static_text([text], page.em) for text in overprint)
            yield Node(Role.IMAGE, box, confidence=0.6)


def _is_on_button(page: Page, icon: Box) -> bool:
    """A bordered face holds just the icon and its caption. A selected file's highlight is tinted instead."""
    face = next((bezel for bezel in page.bezels(icon) if bezel.box.contains(icon.grown(page.em / 4))), None)
    if not face or probes.chroma(face.colour) > TINTED or len(page.glyphs_in(face.box)) > 1:
        return False
    captioned = page.texts_in(face.box) == [page.caption_of(icon, CAPTION_GAP)]
    return captioned and probes.has_border(page.screen, face.box, face.colour)


def _is_tile(page: Page, bezel: Surface) -> bool:
    """A flat icon, such as a blank page or a folder, that has a name under or beside it."""
    box = bezel.box
    if (
        box.aspect not in TILE_ASPECTS
        or box.height < TILE * page.em
        or any(len(t.words) > 1 for t in page.texts_in(box))
    ):
        return False
    beside = page.text_beside(box, NAME_GAP) if probes.chroma(bezel.colour) > TILE_CHROMA else None
    name = beside or page.caption_of(box, CAPTION_GAP)
    # The title of the next key is no name.
    return name is not None and not any(
        other.box.shorter < 2 * box.shorter and other.box.height > TILE * page.em for other in page.bezels(name.box)
    )


def images(page: Page) -> Iterator[Node]:
    """The remaining icons. Specks and slivers are dropped."""
    for glyph in page.glyphs():
        box = glyph.box
        if page.is_free(glyph) and box.shorter >= MIN_IMAGE * page.em and box.aspect in IMAGE_ASPECTS:
            named = page.texts(box.grown(NAME_GAP * page.em, 0))
            yield Node(Role.IMAGE, box if page.is_mac else _cell(page, box), confidence=0.6 if named else 0.35)


def _cell(page: Page, icon: Box) -> Box:
    usual = (WEB_ICON_CELL if page.is_web else ICON_CELL) * page.em
    side = max(usual, icon.longer if icon.aspect in TILE_ASPECTS else 0)
    return icon.at_least(side, side)
