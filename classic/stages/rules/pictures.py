"""Ink that is neither text nor a control: photos, file icons, charts and small icons."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.claims import Claim, Cues, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Patch, Text
from classic.core.spatial import clusters, hull_of
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG, MAX_ICON
from classic.stages.rules.cues import ON_A_FACE, keys_beside, setting
from classic.stages.rules.hit_areas import BAR_HEIGHT
from classic.stages.rules.resolver import LEGIBLE

# Lengths are in text heights.
CAPTION_GAP = 2
MIN_IMAGE, IMAGE_ASPECTS = 0.55, Range(0.3, 4)
ICON_CELL, PAGE_ICON_CELL = 1.7, 1.25  # outside macOS an icon's box is its square cell, not its ink
MIN_PICTURE = 2  # its shorter side
MAX_FILE_ICON = 12  # anything higher is a photo, and its caption no file name
TILE, ICON_ASPECTS = 2.3, Range(0.6, 1.7)
MIN_SCRAPS = 10  # fewer may be the strokes of an icon or two
MIN_DRAWING = 5  # its longer side
BAR_WIDTH = 1.2  # a chart's bar is narrower than a button


def pictures(page: Page) -> Iterator[Claim]:
    """Anything large that is not text, and flat icons such as a blank page or a folder."""
    em = page.em
    large = [
        glyph.box for glyph in page.glyphs if glyph.box.shorter > MIN_PICTURE * em and glyph.box.longer > MAX_ICON * em
    ]
    tiles = [b.box.grown(page.point) for b in page.bezels if b.box.aspect in ICON_ASPECTS and b.box.height >= TILE * em]
    textured = {box for (box,) in page.scene.regions.pictures}
    for box, is_flat in (*((box, False) for box in large), *((box, True) for box in tiles)):
        caption = page.caption_of(box, CAPTION_GAP) if box.height < MAX_FILE_ICON * em else None
        texts, faces = page.texts_in(box), page.face_grid.touching(box)
        around = [face for face in faces if face.inner.contains(box.grown(em / 4))]
        because = {
            "a caption": bool(caption),
            "a name beside it": bool(page.text_beside(box, HUG)),
            "colourful": ramp(probes.peak_chroma(page.screen, box), probes.TINTED, 2 * probes.VIVID),
            "textured": box in textured,
            "large": ramp(box.shorter / em, 3, 8),
            **setting(page),
        }
        despite = {
            "one flat face": is_flat,
            "holds words": ramp(sum(len(text.words) for text in texts if is_legible(text, em)), 0, 4),
            "a title in its middle": any(f.texts and f.centred and f.inner.iou(box) > 1 / 2 for f in faces),
            "holds controls": ramp(
                sum(box.contains(f.inner) and bool(f.texts) and f.inner.iou(box) < 1 / 2 for f in faces), 0, 2
            ),
            "a key among keys": is_flat
            and any(f.inner.iou(box) > 1 / 2 and (f.stacked or f.abuts or keys_beside(page, f)) for f in faces),
            "in the window's top bar": box.top - page.window.top < BAR_HEIGHT * em / 2 and box.height < MAX_ICON * em,
            "a strip": ramp(box.longer / box.shorter, 3, 8),
            "part of a larger one": any(other.contains(box) and other.area > box.area for other in large + tiles),
            ON_A_FACE: max((face.bordered * face.centred for face in around), default=0),
        }
        # A file's icon is square.
        yield Claim(Node(Role.IMAGE, box.at_least(box.longer, box.longer) if caption else box), because, despite, box)


def images(page: Page) -> Iterator[Claim]:
    """Small icons. Specks and slivers are dropped."""
    em = page.em
    owners = {unit.icon: unit for unit in page.units if unit.icon}
    for glyph in page.glyphs:
        box = glyph.box
        if box.shorter >= MIN_IMAGE * em and box.aspect in IMAGE_ASPECTS:
            because = {
                "a text near it": bool(page.text_grid.touching(box.grown(HUG * em, 0))),
                "in a column of them": ramp(sum(bool(u.icon) for u in page.column_of[owners[glyph]]), 1, 4)
                if glyph in owners
                else 0,
                "of an icon's size": ramp(box.shorter / em, 0.6, 1),
                "colourful": ramp(probes.peak_chroma(page.screen, box), probes.TINTED, 2 * probes.VIVID),
                **setting(page),
            }
            yield Claim(Node(Role.IMAGE, _cell(page, box)), because, scrappy(page, box), box)


def scrappy(page: Page, icon: Box) -> Cues:
    """What makes a glyph a speck, a sliver or a scrap of some edge."""
    em = page.em
    return {
        "a speck": ramp(icon.longer / em, 0.85, 0.45),
        "a sliver": ramp(icon.longer / max(icon.shorter, 1), 1.6, 4),
        "faint": ramp(page.strength(icon), 0.45, 0.15),
        "large for an icon": ramp(icon.longer / em, 2, 3.2),
        "cut by the window's edge": not page.window.grown(-2 * page.point).contains(icon),
    }


def _cell(page: Page, icon: Box) -> Box:
    if page.style.lights:
        return icon
    usual = (ICON_CELL + (PAGE_ICON_CELL - ICON_CELL) * ramp(page.style.page, 0.5, 0.9)) * page.em
    side = max(usual, icon.longer if icon.aspect in ICON_ASPECTS else 0)
    return icon.at_least(side, side)


def drawings(page: Page) -> Iterator[Claim]:
    """A crowd of scraps, bars and illegible print, with few icons and fewer words among them."""
    em = page.em
    scraps = [box for (box,) in page.scene.glyphs] + [text.box for text in page.texts if not is_legible(text, em)]
    bars = [s.box for s in page.scene.regions.surfaces if s.box.width < BAR_WIDTH * em < s.box.height]
    for crowd in clusters([Patch(box) for box in scraps + bars], lambda piece: piece.box.grown(em), lambda a, b: True):
        hull = hull_of(crowd)
        if len(crowd) >= MIN_SCRAPS and hull.shorter >= MIN_PICTURE * em and hull.longer >= MIN_DRAWING * em:
            icons = sum(0.7 <= box.longer / em <= MAX_ICON and box.aspect in ICON_ASPECTS for (box,) in crowd)
            words = sum(is_legible(text, em) for text in page.texts_in(hull))
            because = {"many scraps": ramp(len(crowd), MIN_SCRAPS, 4 * MIN_SCRAPS), **setting(page)}
            despite = {
                "icons among them": ramp(icons / len(crowd), 0.2, 0.45),
                "words among them": ramp(words / len(crowd), 0.04, 0.2),
                "a strip": ramp(hull.longer / hull.shorter, 4, 10),
                "most of the window": ramp(hull.area / page.window.area, 0.3, 0.6),
            }
            yield Claim(Node(Role.IMAGE, hull), because, despite)


def is_legible(text: Text, em: float) -> bool:
    """Not a thumbnail's print, or scraps read as letters."""
    unread = text.content is None and text.box.aspect > ICON_ASPECTS.high  # another script, or no reader
    return text.box.height >= MIN_IMAGE * em and (unread or text.confidence >= LEGIBLE)


RULES = pictures, images, drawings
