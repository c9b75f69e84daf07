"""Draw one training line the way screens draw text, and cut it out the way the engine does."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from classic.stages.text.alphabet import UNREAD, shapes_of
from classic.stages.text.strip import FRAME, ICON, LETTERS, OTHER_SCRIPT, line_ink
from tools.reader import code, fonts, marks, phrases

NO_KIND = -1
SIGN = 3  # a part of a layout only: its frames count as letters
FONT_SIZES = (7, 8, 9, 9, 10, 10, *(11, 12, 13, 14) * 5, 12, 13, 15, 15, 16, 16, 16, 17, 18, 19, 20, 22, 24, 26, 26, 28,
              32, 48)  # fmt: skip
FOREIGN_LANGUAGES = (*("zh", "ja") * 4, *("ko", "ar") * 2, "ar", "he", "hi", "bn", "ta", "th", "ka", "hy")
UNKNOWN_SIGNS = "₱₦₡₭₮₲₵₸₿฿‰†‡∑∫∂∇∈∩∪⊂∀∃≡⅓⅔⅛⅜♪♫♠♣♥♦☺☎✈✉✂⚠☀☂♀♂ℵ℮¤"
BASELINE, CANVAS_HEIGHT = 1.6, 2.4  # in font sizes
LEGIBLE = 22  # grey levels; the engine finds no fainter ink
SHARPER = (cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4)
MIN_RESHAPED = 22  # px; smaller letters would only blur
ACCENT_STEP = 0.25  # of its letter's width
BITMAP_SHARE = 0.04  # of the lines
SAME_FACE = 8  # lines in a row; opening a face costs more than drawing with it

Coverage = NDArray[np.uint8]


@dataclass
class Sample:
    ink: NDArray[np.uint8]
    text: str
    kinds: NDArray[np.int8]  # one for each frame
    places: NDArray[np.float32]  # for each shape of the text, the frame of its middle; NaN where it has none


class Piece(NamedTuple):
    coverage: Coverage
    text: str
    """As the reader should say it."""
    places: list[float]


class Face(NamedTuple):
    path: Path
    size: int
    language: str
    monospaced: bool
    jagged: bool
    """Without anti-aliasing, as old toolkits draw."""


def text_piece(rng: Random, face: Face) -> Piece:
    is_code = rng.random() < (0.7 if face.monospaced else 0.04) and face.language == "en"
    text = code.code_line(rng) if is_code else phrases.phrase(rng, face.language)
    if face.monospaced:  # there a hyphen is as long as a dash, and far commoner
        text = text.replace("–", "-").replace("—", "-").replace("…", "...")
    known = fonts.glyph_names(face.path)
    text = "".join(char for char in text if char in known and phrases.is_sayable(char)).strip() or "0"
    text = text.replace("'", "’") if rng.random() < 0.3 and not is_code else text
    if "−" in known and rng.random() < 0.1:
        text = re.sub(r"(?<!\S)-(?=[\d$€£.])", "−", text)
    return _said(text, *written(rng, face, text, plain=False))


def _said(text: str, coverage: Coverage, edges: list[float]) -> Piece:
    """Runs of spaces are said as one, and an accent a little after its letter."""
    shapes, places = "", []
    for index, char in enumerate(text):
        width, middle = edges[index + 1] - edges[index], (edges[index] + edges[index + 1]) / 2
        if char == " " and shapes.endswith(" "):
            places[-1] = np.nan
            continue
        own = shapes_of(char) if phrases.is_sayable(char) else UNREAD
        shapes += own
        places += [middle + width * ACCENT_STEP * order for order in range(len(own))]
    return Piece(coverage, shapes, places)


def written(rng: Random, face: Face, text: str, plain: bool = True) -> tuple[Coverage, list[float]]:
    """The picture, and where each character begins and the last one ends."""
    size, font = face.size, fonts.load(face.path, face.size)
    image = Image.new("L", (size * (len(text) * 3 // 2 + 2), int(size * CANVAS_HEIGHT)))
    draw, baseline = ImageDraw.Draw(image), int(size * BASELINE)
    draw.fontmode = "1" if face.jagged else "L"
    spaced = not face.monospaced and rng.random() < (0.25 if text.isupper() else 0.006)
    if not plain and (spaced or rng.random() < 0.1):
        # Letter by letter, for tracking and for the uneven spacing of pixel-snapped glyphs.
        tracking = (rng.uniform(0.06, 0.26) if spaced else rng.uniform(-0.03, 0.04)) * size
        edges = list(accumulate((fonts.advance(font, char, ()) + tracking for char in text), initial=size / 2))
        for x, char in zip(edges, text, strict=False):
            draw.text((x + tracking / 2, baseline), char, 255, font, anchor="ls")
    else:
        # A code face's ligatures join signs such as != into one picture.
        features = [] if face.monospaced and rng.random() < 0.6 else ["-calt"]
        features += ["-liga"] * (face.monospaced or rng.random() < 0.3)
        figures = rng.choices(((), ("tnum",), ("onum",)), (7, 1.5, 1.5))[0]
        draw.text((size / 2, baseline), text, 255, font, anchor="ls", features=[*features, *figures])
        unkerned = list(accumulate((fonts.advance(font, char, figures) for char in text), initial=0))
        kerning = font.getlength(text, features=[*features, *figures]) / max(unkerned[-1], 1)
        edges = [size / 2 + x * kerning for x in unkerned]
    if not plain and size >= MIN_RESHAPED and rng.random() < 0.6:
        image = Image.fromarray(reshaped(rng, np.asarray(image), baseline, size))
    if not plain:
        marks.decorate(rng, image, text, edges, baseline, size)
    return np.asarray(image), edges


def reshaped(rng: Random, coverage: Coverage, baseline: int, size: int) -> Coverage:
    """Another face, much like this one: with higher or lower small letters, longer tails, and other strokes."""
    rows, columns = np.arange(coverage.shape[0]), np.arange(coverage.shape[1])
    was = baseline + size * np.array([-2, -0.73, -0.5, 0, 0.22, 2])
    now = was + size * np.array([0, 0, rng.uniform(-0.05, 0.07), 0, rng.uniform(-0.04, 0.05), 0])
    # Each part of a letter is a little wider or narrower.
    sway = sum(
        rng.uniform(0, 0.022) * size * np.sin(columns / size * rng.uniform(4, 16) + rng.uniform(0, 7)) for _ in "ab"
    )
    across, down = np.meshgrid((columns + sway).astype(np.float32), np.interp(rows, now, was).astype(np.float32))
    moved = cv2.remap(coverage, across, down, cv2.INTER_LINEAR)
    change = cv2.dilate if rng.random() < 0.6 else cv2.erode
    other = change(moved, np.ones(rng.choice(((1, 2), (2, 1), (2, 2))), np.uint8))
    share = rng.uniform(0, 0.9 if change is cv2.dilate else 0.5)
    return np.asarray(cv2.addWeighted(moved, 1 - share, other, share, 0), np.uint8)


def foreign_piece(rng: Random, size: int) -> Piece:
    language = rng.choice(FOREIGN_LANGUAGES)
    path = fonts.font_files(rng.choice(fonts.FOREIGN_FAMILIES[language]))[0]
    text = phrases.foreign_phrase(rng, language)
    said = " ".join(UNREAD for _ in text.split())
    return Piece(written(rng, Face(path, size, language, False, False), text)[0], said, [np.nan] * len(said))


def sign_piece(rng: Random, size: int) -> Piece:
    """A sign that is not in the alphabet, and often the number that it belongs to."""
    path = fonts.font_files(rng.choice(("DejaVuSans.", "NotoSans-Regular", "Inter-Regular", "FreeSerif.")))[0]
    sign = rng.choice([char for char in UNKNOWN_SIGNS if char in fonts.glyph_names(path)])
    number = str(rng.randrange(1000))
    text = rng.choice((sign + number, sign + number, number + sign, f"{number} {sign} {rng.randrange(10)}"))
    return _said(text, *written(rng, Face(path, size, "en", False, False), text))


def icon_piece(rng: Random, size: int) -> Coverage:
    image = Image.new("L", (size * 3, int(size * CANVAS_HEIGHT)))
    side = int(size * rng.uniform(0.8, 1.7))
    x, y = size, int(size * (BASELINE - rng.uniform(0.25, 0.45)) - side / 2)
    draw, style = ImageDraw.Draw(image), rng.random()
    stroke = max(1, round(size * rng.uniform(0.05, 0.13)))
    if style < 0.3:
        icon = rng.choice(fonts.colour_icons()).resize((side, side))
        grey, alpha = np.moveaxis(np.asarray(icon, np.float32), 2, 0)
        contrast = np.abs(grey - rng.choice((255, 240, 240, 40))) * alpha / 255
        image.paste(Image.fromarray(contrast.astype(np.uint8)), (x, y))
    elif style < 0.4:  # a check box or radio button
        radius = rng.choice((0, side // 6, side // 4, side // 2))
        fill = rng.choice((0, 0, 40, 200))
        draw.rounded_rectangle((x, y, x + side, y + side), radius, fill, rng.randint(70, 255), stroke)
        if rng.random() < 0.5:
            tick = [(x + side * a, y + side * b) for a, b in ((0.25, 0.5), (0.43, 0.72), (0.76, 0.28))]
            draw.line(tick, 0 if fill > 100 else 255, stroke + 1)
    elif style < 0.49:  # a thin chevron or a small triangle, which icon fonts draw too boldly
        across, along = size * rng.uniform(0.22, 0.45), size * rng.uniform(0.12, 0.22) * rng.choice((1, 1, -1))
        corners = [(-across, -along), (0, along), (across, -along)]
        corners = [(b, a) for a, b in corners] if rng.random() < 0.5 else corners
        points = [(x + side / 2 + a, y + side / 2 + b) for a, b in corners]
        if rng.random() < 0.6:
            draw.line(points, 255, stroke)
        else:
            draw.polygon(points, 255)
    else:
        path, char = rng.choice(fonts.icon_glyphs(style < 0.66))
        draw.text((x + side / 2, y + side / 2), char, 255, fonts.load(path, side), anchor="mm")
    return np.asarray(image)


def layout(rng: Random) -> tuple[int, ...]:
    layouts = {
        (LETTERS,): 68, (ICON, LETTERS): 9, (LETTERS, ICON): 3, (ICON, ICON, LETTERS): 0.7,
        (LETTERS, ICON, LETTERS): 0.7, (ICON,): 12, (ICON, ICON): 4, (ICON, ICON, ICON): 1.5,
        (OTHER_SCRIPT,): 3.5, (ICON, OTHER_SCRIPT): 0.7,
        (OTHER_SCRIPT, LETTERS): 1, (LETTERS, OTHER_SCRIPT): 1, (SIGN,): 0.7,
    }  # fmt: skip
    return rng.choices(list(layouts), list(layouts.values()))[0]


def compose(rng: Random, face: Face) -> tuple[Piece, NDArray[np.int8]]:
    """Text and icons side by side, and each column's kind."""
    size, parts = face.size, layout(rng)
    margin = np.zeros((int(size * CANVAS_HEIGHT), size // 2), np.uint8)
    columns, kinds, texts = [margin], [np.full(margin.shape[1], NO_KIND)], []
    places: list[float] = []
    for kind in parts:
        if kind == ICON:
            piece, text, own = icon_piece(rng, size), "", []
        else:
            other = foreign_piece if kind == OTHER_SCRIPT else sign_piece
            piece, text, own = text_piece(rng, face) if kind == LETTERS else other(rng, size)
        left, _, width, _ = cv2.boundingRect(piece)
        if text:
            start = sum(column.shape[1] for column in columns) - left
            places += [np.nan] * bool(texts) + [start + place for place in own]
            texts.append(text)
        gap = int(size * rng.uniform(0.12 if ICON in parts else 0.3, 0.8))
        strength = rng.uniform(0.55, 1) if rng.random() < 0.4 else 1
        piece = (piece[:, left : left + width] * strength).astype(np.uint8)
        if kind == LETTERS and rng.random() < 0.08:  # coloured code, or a link in a sentence
            cut = rng.randint(0, width)
            part = piece[:, :cut] if rng.random() < 0.5 else piece[:, cut:]
            part[:] = part * rng.uniform(0.4, 0.8)
        columns += [piece, margin[:, :1].repeat(gap, 1)]
        kinds += [np.full(width, LETTERS if kind == SIGN else kind), np.full(gap, NO_KIND)]
    return Piece(np.hstack(columns), " ".join(texts), places), np.concatenate(kinds).astype(np.int8)


def with_neighbours(rng: Random, coverage: Coverage, size: int) -> Coverage:
    """The tails of a close-set line above, and the heads of one below."""
    _, top, _, height = cv2.boundingRect(coverage)
    pitch = max(round(size * rng.uniform(0.98, 1.2)), height - size // 12)
    above, below = (np.roll(coverage, rng.randrange(coverage.shape[1]), 1) for _ in range(2))
    crowded = coverage.copy()
    if pitch < len(coverage) and top:
        crowded[:-pitch] = np.maximum(crowded[:-pitch], above[pitch:])
        crowded[pitch:] = np.maximum(crowded[pitch:], below[:-pitch])
    return crowded


def display(rng: Random, coverage: Coverage, shrink: float) -> NDArray[np.uint8]:
    """Coverage as grey pixels: resampled, with a rasteriser's gamma and a file's losses."""
    ink = coverage.astype(np.float32) / 255
    size = round(ink.shape[1] / shrink * rng.uniform(0.88, 1.12)), round(ink.shape[0] / shrink)
    if shrink > 1 or rng.random() < 0.3:
        smooth = shrink >= 2 or rng.random() < 0.5
        ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if smooth else rng.choice(SHARPER))
    if rng.random() < 0.2:  # LCD fringes, as luminance sees them
        spread = rng.uniform(0.08, 0.22)
        ink = cv2.filter2D(ink, -1, np.array([[spread, 1 - 2 * spread, spread]], np.float32))
    if rng.random() < 0.08:
        ink = cv2.GaussianBlur(ink, (3, 3), rng.uniform(0.3, 0.6))
    contrast = rng.uniform(45, 100) if rng.random() < 0.12 else rng.uniform(100, 245)
    grey = (rng.uniform(0, 255 - contrast) + contrast * ink.clip(0, 1) ** rng.uniform(0.6, 1.4)).astype(np.uint8)
    if rng.random() < 0.1:
        grey = cv2.imdecode(cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(65, 92)))[1], 0)
    return grey


def choose_face(rng: Random) -> tuple[Face, int]:
    """A face to draw with, and the size at which it is shown."""
    if rng.random() < BITMAP_SHARE:
        name, size = rng.choice(fonts.BITMAP_FACES)
        return Face(fonts.BITMAPS / f"{name}-ISO8859-1.pcf.gz", size, "en", name.startswith("misc"), True), size
    language = rng.choices(list(phrases.LANGUAGES), [weight for weight, _ in phrases.LANGUAGES.values()])[0]
    monospaced = rng.random() < (0.3 if language == "en" else 0.08)
    paths, weights = fonts.text_fonts(monospaced, phrases.LANGUAGES[language][1])
    size, way = rng.choice(FONT_SIZES), rng.random()
    # Drawing large and shrinking undoes hinting, as macOS does; agents shrink whole screens to two thirds.
    drawn = size if size >= 20 or way > 0.55 else rng.choice((26, 32)) if way < 0.4 else round(size * 1.5)
    jagged = drawn == size and 11 <= size <= 16 and rng.random() < 0.08
    return Face(rng.choices(paths, cum_weights=weights)[0], drawn, language, monospaced, jagged), size


def render(seed: int) -> Sample | None:
    rng = Random(seed)
    face, size = choose_face(Random(f"face {seed // SAME_FACE}"))
    (coverage, text, places), kinds = compose(rng, face)
    same = rng.random()
    grey = display(Random(same), coverage, face.size / size)
    contrast = cv2.absdiff(grey, np.full_like(grey, grey[0, 0]))
    x, y, width, height = cv2.boundingRect((contrast > contrast.max() * rng.uniform(0.15, 0.35)).astype(np.uint8))
    if height < 4 or int(contrast.max()) < LEGIBLE:
        return None
    if len(text) > 8 and rng.random() < 0.1:
        grey = display(Random(same), with_neighbours(rng, coverage, face.size), face.size / size)
    left, top, right, bottom = (rng.choices((1, 0, 2, 3), (16, 2, 3, 0.5))[0] for _ in range(4))
    if len(text) > 3 and rng.random() < 0.3:  # as in a longer line, with taller and deeper letters elsewhere
        baseline = round(int(face.size * BASELINE) * size / face.size)
        top += max(0, y - baseline + round(size * rng.uniform(0.72, 0.95)))
        bottom += max(0, baseline + round(size * rng.uniform(0, 0.26)) - y - height)
    x1, x2 = max(0, x - left), min(grey.shape[1], x + width + right)
    ink = line_ink(grey[max(0, y - top) : y + height + bottom, x1:x2])
    frames = ink.shape[1] // FRAME
    centres = (x1 + (np.arange(frames) + 0.5) * (x2 - x1) / frames) * len(kinds) / grey.shape[1]
    in_frames = (np.array(places, np.float32) * grey.shape[1] / len(kinds) - x1) * frames / (x2 - x1)
    return Sample(ink, text, kinds[centres.astype(int)], in_frames) if frames > 1.5 * len(text) else None
