"""Measurements of what a candidate is: its size, its words, its ink, its mark and its face."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

import numpy as np

from classic.core.geometry import corner_array
from classic.stages.layout.marks import Inside, Shape
from classic.stages.layout.signs import ARROWS, Sign
from classic.stages.layout.wording import COMMANDS, MENU_TITLES, PROMPTS, first_word
from classic.stages.measure.arrays import (
    MISSING,
    SIDES,
    Column,
    Columns,
    greatest,
    least,
    mean_by,
    of,
    shared_area,
    touching,
    where,
)
from classic.stages.measure.survey import Survey

INK = "ink lightness", "ink colourfulness", "ink blueness"
SAME_INK = 28  # grey levels
CARET = 0.2  # text heights across
TWIN_REACH = 25, 6  # text heights across and down
WORDING = (
    *("letters", "words", "starts with a capital", "all in capitals", "words with a capital", "share of digits"),
    *("ends in a colon", "ends a sentence", "ends in dots", "a command", "a prompt", "a usual menu title"),
    *("punctuation inside", "a lone question mark"),
)
SIGNS = {
    "an arrow up or down": ARROWS,
    "an arrow left or right": (Sign.LEFT, Sign.RIGHT),
    "a plus or minus": (Sign.PLUS, Sign.MINUS),
    "a cross": (Sign.CROSS,),
    "a tick": (Sign.TICK,),
    "a dot": (Sign.DOT,),
    "a magnifier": (Sign.MAGNIFIER,),
}


def _wording(title: str) -> tuple[float, ...]:
    if not title:
        return (0, 0, *[MISSING] * (len(WORDING) - 2))
    words, first, has_dots = title.split(), first_word(title), title.endswith(("…", ".."))
    return (
        *(len(title), len(words), title[0].isupper(), title.isupper()),
        *(sum(word[0].isupper() for word in words) / max(len(words), 1), sum(map(str.isdigit, title)) / len(title)),
        *(title[-1] == ":", title[-1] in ".,;!?" and not has_dots, has_dots),
        *(first in COMMANDS, first in PROMPTS or "@" in title, first in MENU_TITLES),
        sum(char in "./_,()=-" for char in title[:-1]),
        title == "?",
    )


def size(s: Survey) -> Columns:
    yield "width", s.sizes[:, 0] / s.em
    yield "height", s.sizes[:, 1] / s.em
    yield "height in points", s.sizes[:, 1] / s.page.point
    yield "width over height", s.sizes[:, 0] / np.maximum(s.sizes[:, 1], 1)
    yield "share of the window's width", s.sizes[:, 0] / s.page.window.width


def words(s: Survey) -> Columns:
    known = {title: _wording(title) for title in set(s.titles)}
    yield from zip(WORDING, np.array([known[title] for title in s.titles], np.float32).T, strict=True)
    repeats = Counter(s.titles[row] for row in s.pieces.tolist())
    yield "times that its words are on the screen", np.array([repeats[title] if title else 0 for title in s.titles])
    texts = s.page.texts
    text = np.where(s.main < len(texts), s.main, -1)
    yield "the reader's confidence", of(np.array([t.confidence for t in texts]), text)
    monospaced = np.array([t.pitch > 0 for t in texts], float)
    yield "monospaced", of(monospaced, text)
    spaces = [max((b.box.left - a.box.right for a, b in pairwise(t.words)), default=0) / s.em for t in texts]
    yield "the widest space in its text", of(np.array(spaces), text)
    yield "its share of its text", where(text, np.minimum(s.sizes[:, 0] / of(s.sizes[s.pieces, 0], text), 1))
    row, piece = (own[s.is_text[s.held[1]]] for own in s.held)
    yield "monospaced texts in it", mean_by(s.count, row, monospaced[piece])
    yield "words in each of its texts", mean_by(s.count, row, np.array([len(t.words) for t in texts])[piece])


def ink(s: Survey) -> Columns:
    """Of its main piece, and against that of the screen's usual text."""
    own, texts = s.main_row, s.pieces[s.is_text]
    yield from ((name, column) for name, column in s.pixels.items() if name not in INK)
    yield "height of its main piece", of(s.sizes[:, 1] / s.em, own)
    yield "width of its main piece", of(s.sizes[:, 0] / s.em, own)
    yield from ((name, of(s.pixels[name], own)) for name in INK)
    yield "strength of its ink", of(s.pixels["contrast"] / s.page.body_contrast, own)
    for name in (*INK, "stroke width", "ground lightness"):
        usual = float(np.median(s.pixels[name][texts])) if len(texts) else 0
        yield f"{name} over the usual text's", of(s.pixels[name] - usual, own)
    _, shade = np.unique(
        sum(np.rint(s.pixels[name] / SAME_INK) * 64**at for at, name in enumerate(INK)), return_inverse=True
    )
    yield (
        "share of the texts in its ink",
        of(np.bincount(shade[texts], minlength=s.count)[shade] / (len(texts) + 1), own),
    )


def signs_of(s: Survey) -> dict[str, Column]:
    """For each row that is a glyph."""
    found = {name: np.zeros(s.count) for name in SIGNS}
    for glyph, row in zip(s.page.glyphs, s.pieces[~s.is_text].tolist(), strict=True):
        for name, signs in SIGNS.items() if glyph.sign else ():
            found[name][row] = glyph.sign in signs
    return found


def parts(s: Survey) -> Columns:
    row, piece = s.held
    boxes, is_text = s.boxes[s.pieces[piece]], s.is_text[piece]
    yield "texts in it", np.bincount(row, is_text, s.count)
    yield "glyphs in it", np.bincount(row, ~is_text, s.count)
    is_caret = ~is_text & (boxes[:, 2] - boxes[:, 0] <= CARET * s.em) & (boxes[:, 3] - boxes[:, 1] > s.em / 2)
    yield "a caret", np.bincount(row, is_caret, s.count)
    for axis, name in enumerate(("sideways", "downwards")):
        last, first = (greatest(s.count, row[is_text], ends[is_text]) for ends in (boxes[:, axis], -boxes[:, axis + 2]))
        yield f"gap from its first text to its last, {name}", ((last + first) / s.em).clip(0)
    margins = []
    for side, name in enumerate(SIDES):
        sign = 1 if side > 1 else -1
        margins.append(where(s.main, (sign * s.boxes[:, side] - greatest(s.count, row, sign * boxes[:, side])) / s.em))
        yield f"margin {name}", margins[-1]
    yield "offset of its content, sideways", margins[0] - margins[2]
    yield "offset of its content, downwards", margins[1] - margins[3]
    title = of(s.boxes, s.main_row)
    yield "room before its main piece", where(s.main, (title[:, 0] - s.boxes[:, 0]) / s.em)
    yield "room after its main piece", where(s.main, (s.boxes[:, 2] - title[:, 2]) / s.em)
    signs = signs_of(s)
    own = np.array([glyph.sign is Sign.UP_DOWN for glyph in s.page.glyphs])
    yield "a pair of arrows in it", np.bincount(row[~is_text], own[piece[~is_text] - len(s.page.texts)], s.count)
    for end, cost in (("starts", boxes[:, 0]), ("ends", -boxes[:, 2])):
        first = least(s.count, row, s.pieces[piece], cost)
        yield from ((f"{end} with {name}", of(column, first)) for name, column in signs.items())
        yield f"size of the piece that it {end} with", of(s.sizes.max(1) / s.em, first)
        yield f"colourfulness of the piece that it {end} with", of(s.pixels["ink colourfulness"], first)


def mark(s: Survey) -> Columns:
    marks = s.page.marks
    boxes = corner_array([own.box for own in marks])
    row, held = s.holding(boxes)
    first = least(s.count, row, held, boxes[held, 0] - np.array([own.outline for own in marks])[held] * s.em)
    yield "marks in it", np.bincount(row, minlength=s.count)
    for shape in (Shape.SQUARE, Shape.ROUND):
        yield f"its mark is {shape.name.lower()}", of(np.array([own.shape is shape for own in marks]), first)
    for inside in Inside:
        yield f"its mark holds: {inside.name.lower()}", of(np.array([own.inside is inside for own in marks]), first)
    yield "how closed its mark is", of(np.array([own.outline for own in marks]), first)
    yield "symmetry of its mark", of(np.array([own.symmetry for own in marks]), first)
    yield "size of its mark", of((boxes[:, 3] - boxes[:, 1]) / s.em, first)
    yield "oblongness of its mark", of(np.array([(own.box.longer - 1) / own.box.shorter for own in marks]), first)
    yield "colourfulness of its mark", of(np.array([max(own.colour) - min(own.colour) for own in marks]), first)
    yield "room before its mark", where(first, (of(boxes[:, 0], first) - s.boxes[:, 0]) / s.em)


def face(s: Survey) -> Columns:
    """The one that it is, or lies on."""
    faces, boxes, sizes = s.page.faces, s.boxes[s.faces], s.sizes[s.faces]
    shared = shared_area(s.boxes, of(boxes, s.face))
    yield "how much of its face it is", where(s.face, shared / np.maximum(of(s.areas[s.faces], s.face), s.areas))
    borders = np.abs([s.pixels[f"border {side}"][s.faces] for side in SIDES])
    own: dict[str, Column] = {
        "width": sizes[:, 0] / s.em,
        "height": sizes[:, 1] / s.em,
        "faintest border": borders.min(0),
        "strongest border": borders.max(0),
        "lightness over its ground's": s.pixels["inside lightness over its ground's"][s.faces],
        "lightness": s.canvas.lightness(np.array([f.surface.colour for f in faces]).reshape(-1, 3)),
        "colourfulness": np.array([max(f.surface.colour) - min(f.surface.colour) for f in faces]),
        "centred content": np.array([f.centred for f in faces]),
        "corner radius": np.array([f.corner for f in faces]),
        "roundness": np.array([f.surface.roundness for f in faces]),
        "solidity": np.array([f.surface.solidity for f in faces]),
        "texts": np.array([len(f.texts) for f in faces]),
        "glyphs": np.array([len(f.glyphs) for f in faces]),
        "traced outline": np.array([f.is_traced for f in faces]),
        "selected text": np.array([f.has_selection for f in faces]),
    }
    flush = np.array([f.neighbours for f in faces]).reshape(-1, 4)
    own |= {f"flush neighbour {side}": flush[:, at] for at, side in enumerate(SIDES)}
    first, second = touching(boxes + np.array([-1, -1, 1, 1]) * np.tile(TWIN_REACH, 2) * s.em, boxes)
    apart, slack = np.abs(boxes[first] - boxes[second]), 2 * s.page.point
    is_twin = (np.abs(sizes[first, 1] - sizes[second, 1]) <= slack) & (apart.max(1, initial=0) > s.em)
    is_alike = is_twin & (np.abs(own["lightness"][first] - own["lightness"][second]) < 4)
    for name, holds in {
        "twins": is_alike,
        "twins on its line": is_alike & (apart[:, 1] <= slack),
        "twins in its column": is_alike & (apart[:, 0] <= slack),
        "twins as wide": is_alike & (np.abs(sizes[first, 0] - sizes[second, 0]) <= slack),
        "blank twins": is_alike & (own["texts"][second] == 0),
        "centred twins": is_alike & (own["centred content"][second] > 1 / 2),
        "unlike faces on its line": is_twin & ~is_alike & (apart[:, 1] <= slack),
    }.items():
        own[name] = np.bincount(first, holds, len(faces))
    yield from ((f"its face's {name}", of(column, s.face)) for name, column in own.items())
    row, inner = s.holding(boxes)
    yield "smaller faces in it", np.bincount(row, 1.5 * s.areas[s.faces[inner]] < s.areas[row], s.count)


MEASUREMENTS = size, words, ink, parts, mark, face
