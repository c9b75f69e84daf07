"""An icon as screens show it: small, blurred, at another stroke weight, hollow or solid."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from classic.core.screen import Pixels
from tools.icons.sources import DRAWN_SIDE, UNKNOWN

SHOWN_SIDES = (14, 16, 18, 20, 24, 32, 48)  # px
STROKES = (5, 14)  # px of the drawing: a hairline, and bold
MAX_STROKE = 13  # px of the drawing; thicker ink is a filled area, which has no stroke to change
MIRRORED = frozenset({"MAGNIFYING_GLASS", "REFRESH", "SIDEBAR", "CHAT", "COPY", "TAG", "CONTRAST", "PAPERCLIP", "KEY"})
# Drawn both ways, these are different shapes: (hollow, solid).
BY_FILL = {
    "NAV_BAR_RECT": ("NAV_BAR_RECT", "STOP"),
    "STOP": ("NAV_BAR_RECT", "STOP"),
    "NAV_BAR_CIRCLE": ("NAV_BAR_CIRCLE", UNKNOWN),
    "V_FORWARD": ("V_FORWARD", "PLAY"),
}
SOLID = 0.85  # of its convex hull


def settled(shape: str, ink: Pixels) -> str:
    """The shape of an icon whose name does not say whether it is hollow or solid."""
    if shape not in BY_FILL:
        return shape
    mask = (ink > 127).view(np.uint8)
    hull = cv2.contourArea(cv2.convexHull(cv2.findNonZero(mask)))
    pieces = len(cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])
    if pieces > 2 or (pieces == 2 and cv2.countNonZero(mask) > 0.6 * hull):  # a sign in a frame
        return shape
    return BY_FILL[shape][cv2.countNonZero(mask) > SOLID * hull]


def styles(shape: str, ink: Pixels) -> Iterator[Pixels]:
    yield ink
    if shape in MIRRORED:
        yield ink[:, ::-1].copy()
    mask = np.pad(ink > 127, max(STROKES))
    is_stroked = 2 * cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3).max() <= MAX_STROKE
    if shape != UNKNOWN and is_stroked:
        spine = skeletonize(mask).view(np.uint8) * np.uint8(255)
        for stroke in STROKES:
            pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (stroke, stroke))
            yield cv2.dilate(spine, pen)[max(STROKES) // 2 : -max(STROKES) // 2, max(STROKES) // 2 : -max(STROKES) // 2]


def shown(ink: Pixels, random: np.random.Generator) -> Pixels:
    """An RGB crop of the icon at some size, slightly out of proportion and off the pixel grid."""
    side = random.choice(SHOWN_SIDES)
    padded = np.pad(ink, DRAWN_SIDE // 6 + random.integers(0, 6, (2, 2)))
    across, down = side / DRAWN_SIDE * random.uniform(0.92, 1.08, 2)
    small = cv2.resize(padded, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)
    toned = (small / 255) ** random.uniform(0.7, 1.4) * random.uniform(60, 230) + random.normal(10, 1.5, small.shape)
    return cv2.cvtColor(toned.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2RGB)


def drawn_shapes() -> Iterator[tuple[str, Pixels]]:
    """What the icon sets lack: letters, which must stay unnamed, and the plainest toolkit glyphs."""
    font = ImageFont.load_default(DRAWN_SIDE * 0.7)
    for letter in "ACDEFGHJKLMNPQRSTWYZabdefghkmnpqrstwyz23456789#$%&@":
        for weight in (0, 2):
            picture, pen = _sheet()
            pen.text((DRAWN_SIDE / 2, DRAWN_SIDE / 2), letter, 255, font, "mm", stroke_width=weight)
            yield UNKNOWN, np.array(picture)
    for shape, boxes in _block_glyphs():
        picture, pen = _sheet()
        for box in boxes:
            pen.rectangle(box, 255)
        yield shape, np.array(picture)


def _sheet() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("L", (DRAWN_SIDE, DRAWN_SIDE))
    return picture, ImageDraw.Draw(picture)


def _block_glyphs() -> Iterator[tuple[str, list[tuple[int, int, int, int]]]]:
    for height in (36, 44, 52, 60):
        yield "SWATCH", [(4, 10, 92, 10 + height)]
    for size in (12, 16, 20):
        yield "THREE_DOTS", [(40, y, 40 + size, y + size) for y in (6, 38, 70)]
        yield "THREE_DOTS", [(x, 40, x + size, 40 + size) for x in (6, 38, 70)]
    for pitch in (18, 24, 32):
        for stroke in (5, pitch // 2):
            yield "THREE_BARS", [(8, y, 88, y + stroke) for y in (8, 8 + pitch, 8 + 2 * pitch)]
    for stroke in (5, 12, 20):
        yield "MINUS", [(8, 40, 88, 40 + stroke)]
        yield UNKNOWN, [(40, 8, 40 + stroke, 88)]
