"""Draw one training line the way screens draw text, and cut it out the way the engine does."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from classic.text.strip import FRAME, ICON, LATIN, OTHER_SCRIPT, line_ink
from tools.reader import fonts, phrases

NO_KIND = -1
FONT_SIZES = (10, 11, 11, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 15, 15, 16, 17, 18, 20, 22, 24, 26, 28, 32)
FOREIGN_LANGUAGES = ("ru", "ru", "ru", "ru", "el", "zh", "zh", "ja", "ja", "ko", "ar", "he", "hi")
BASELINE, CANVAS_HEIGHT = 1.6, 2.4  # in font sizes

Coverage = NDArray[np.uint8]


@dataclass
class Sample:
    ink: NDArray[np.uint8]
    text: str
    kinds: NDArray[np.int8]  # one for each frame


def text_piece(rng: Random, size: int, language: str | None) -> tuple[Coverage, str]:
    if language:
        path = fonts.font_files(rng.choice(fonts.FOREIGN_FAMILIES[language]))[0]
        text = phrases.foreign_phrase(rng, language)
    else:
        path = rng.choices(*fonts.text_fonts())[0]
        text = " ".join("".join(c for c in phrases.latin_phrase(rng) if c in fonts.glyph_names(path)).split())
    font = fonts.load(path, size)
    shown = text.replace("'", "’") if rng.random() < 0.3 else text
    image = Image.new("L", (size * (len(text) * 3 // 2 + 2), int(size * CANVAS_HEIGHT)))
    draw, baseline = ImageDraw.Draw(image), int(size * BASELINE)
    if not language and rng.random() < 0.15:
        # Letter by letter, for tracking and for the uneven spacing of pixel-snapped glyphs.
        x, tracking = size / 2, rng.uniform(-0.04, 0.1) * size
        for char in shown:
            draw.text((x, baseline), char, 255, font, anchor="ls")
            x += font.getlength(char) + tracking
    else:
        draw.text((size / 2, baseline), shown, 255, font, anchor="ls", features=["-calt"])
    decoration = rng.random()
    if text and decoration < 0.13:
        first = rng.randrange(len(text))
        span = (0, len(text)) if decoration < 0.06 else (first, first + 1)  # a link, or a menu letter
        left, right = (size / 2 + font.getlength(shown[:end]) for end in span)
        y = baseline + (-0.3 if decoration < 0.005 else rng.uniform(0.07, 0.22)) * size
        draw.line((left, y, right, y), 255, max(1, round(size / 15)))
    return np.asarray(image), "" if language else text


def icon_piece(rng: Random, size: int) -> Coverage:
    image = Image.new("L", (size * 3, int(size * CANVAS_HEIGHT)))
    side = int(size * rng.uniform(0.8, 1.55))
    x, y = size, int(size * (BASELINE - rng.uniform(0.25, 0.45)) - side / 2)
    draw, style = ImageDraw.Draw(image), rng.random()
    stroke = max(1, round(size * rng.uniform(0.05, 0.13)))
    if style < 0.17:
        icon = Image.open(rng.choice(fonts.colour_icons())).convert("RGBA").convert("LA").resize((side, side))
        grey, alpha = np.moveaxis(np.asarray(icon, np.float32), 2, 0)
        contrast = np.abs(grey - rng.choice((255, 240, 40))) * alpha / 255
        image.paste(Image.fromarray(contrast.astype(np.uint8)), (x, y))
    elif style < 0.27:  # a check box or radio button
        radius = rng.choice((0, side // 6, side // 4, side // 2))
        fill = rng.choice((0, 0, 40, 200))
        draw.rounded_rectangle((x, y, x + side, y + side), radius, fill, rng.randint(70, 255), stroke)
        if rng.random() < 0.5:
            tick = [(x + side * a, y + side * b) for a, b in ((0.25, 0.5), (0.43, 0.72), (0.76, 0.28))]
            draw.line(tick, 0 if fill > 100 else 255, stroke + 1)
    elif style < 0.37:  # a thin chevron or a small triangle, which icon fonts draw too boldly
        across, along = size * rng.uniform(0.22, 0.45), size * rng.uniform(0.12, 0.22) * rng.choice((1, 1, -1))
        corners = [(-across, -along), (0, along), (across, -along)]
        corners = [(b, a) for a, b in corners] if rng.random() < 0.5 else corners
        points = [(x + side / 2 + a, y + side / 2 + b) for a, b in corners]
        if rng.random() < 0.6:
            draw.line(points, 255, stroke)
        else:
            draw.polygon(points, 255)
    else:
        path, char = rng.choice(fonts.icon_glyphs(style < 0.55))
        draw.text((x + side / 2, y + side / 2), char, 255, fonts.load(path, side), anchor="mm")
    return np.asarray(image)


def layout(rng: Random) -> tuple[int, ...]:
    layouts = {
        (LATIN,): 66, (ICON, LATIN): 9, (LATIN, ICON): 4, (ICON, ICON, LATIN): 1, (LATIN, ICON, LATIN): 1,
        (ICON,): 9, (ICON, ICON): 2, (OTHER_SCRIPT,): 7, (ICON, OTHER_SCRIPT): 1,
    }  # fmt: skip
    return rng.choices(list(layouts), list(layouts.values()))[0]


def compose(rng: Random, size: int) -> tuple[Coverage, str, NDArray[np.int8]]:
    """Text and icons side by side: their coverage, their Latin text and each column's kind."""
    margin = np.zeros((int(size * CANVAS_HEIGHT), size // 2), np.uint8)
    columns, kinds, texts = [margin], [np.full(margin.shape[1], NO_KIND)], []
    for kind in layout(rng):
        if kind == ICON:
            piece = icon_piece(rng, size)
        else:
            piece, text = text_piece(rng, size, rng.choice(FOREIGN_LANGUAGES) if kind == OTHER_SCRIPT else None)
            texts.append(text)
        left, _, width, _ = cv2.boundingRect(piece)
        gap = int(size * rng.uniform(0.2, 0.8))
        strength = rng.uniform(0.55, 1) if rng.random() < 0.4 else 1
        columns += [(piece[:, left : left + width] * strength).astype(np.uint8), margin[:, :1].repeat(gap, 1)]
        kinds += [np.full(width, kind), np.full(gap, NO_KIND)]
    return np.hstack(columns), " ".join(texts).strip(), np.concatenate(kinds).astype(np.int8)


def display(rng: Random, coverage: Coverage, shrink: float) -> NDArray[np.uint8]:
    """Coverage as grey pixels: resampled, with a rasteriser's gamma and a file's losses."""
    ink = coverage.astype(np.float32) / 255
    size = round(ink.shape[1] / shrink * rng.uniform(0.9, 1.1)), round(ink.shape[0] / shrink)
    if shrink > 1 or rng.random() < 0.3:
        ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.2:  # LCD fringes, as luminance sees them
        spread = rng.uniform(0.08, 0.22)
        ink = cv2.filter2D(ink, -1, np.array([[spread, 1 - 2 * spread, spread]], np.float32))
    if rng.random() < 0.1:
        ink = cv2.GaussianBlur(ink, (3, 3), rng.uniform(0.3, 0.65))
    contrast = rng.uniform(35, 90) if rng.random() < 0.15 else rng.uniform(90, 240)
    grey = (rng.uniform(0, 255 - contrast) + contrast * ink.clip(0, 1) ** rng.uniform(0.6, 1.4)).astype(np.uint8)
    if rng.random() < 0.15:
        grey = cv2.imdecode(cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 92)))[1], 0)
    return grey


def render(seed: int) -> Sample | None:
    rng = Random(seed)
    size = rng.choice(FONT_SIZES)
    # Drawing large and shrinking undoes hinting, as macOS and scaled screenshots do.
    drawn = rng.choice((26, 32)) if size < 20 and rng.random() < 0.5 else size
    coverage, text, kinds = compose(rng, drawn)
    grey = display(rng, coverage, drawn / size)
    contrast = cv2.absdiff(grey, np.full_like(grey, grey[0, 0]))
    x, y, width, height = cv2.boundingRect((contrast > contrast.max() * rng.uniform(0.15, 0.35)).astype(np.uint8))
    if height < 4:
        return None
    left, top, right, bottom = (rng.choices((1, 0, 2, 3), (16, 1, 3, 0.5))[0] for _ in range(4))
    x1, x2 = max(0, x - left), min(grey.shape[1], x + width + right)
    ink = line_ink(grey[max(0, y - top) : y + height + bottom, x1:x2])
    frames = ink.shape[1] // FRAME
    centres = (x1 + (np.arange(frames) + 0.5) * (x2 - x1) / frames) * len(kinds) / grey.shape[1]
    return Sample(ink, text, kinds[centres.astype(int)]) if frames > len(text) else None
