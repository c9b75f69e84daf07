"""The few signs that decide a control's role: arrows, ticks, plus and minus."""

from __future__ import annotations

from enum import Enum, auto
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Range
from classic.core.screen import Pixels


class Sign(Enum):
    DOWN = auto()
    UP = auto()
    LEFT = auto()
    RIGHT = auto()
    UP_DOWN = auto()
    PLUS = auto()
    MINUS = auto()
    CROSS = auto()
    TICK = auto()
    DOT = auto()
    MAGNIFIER = auto()


ARROWS = (Sign.DOWN, Sign.UP, Sign.UP_DOWN)
SIDE = 10  # px; signs are compared at this size
DRAWN = 60  # px; and drawn at this one
MIN_LIKENESS = 0.72  # correlation
TINY = Range(4, 10)  # px
MINUS_ASPECT = 2.7  # at least; it is too thin to match by pattern
Stroke = list[tuple[float, float]]
VEE: Stroke = [(0, 0), (0.5, 1), (1, 0)]


def _turned(stroke: Stroke) -> Stroke:
    return [(y, x) for x, y in stroke]


def _flipped(stroke: Stroke) -> Stroke:
    return [(x, 1 - y) for x, y in stroke]


_LOWER: Stroke = [(0, 0.65), (0.5, 1), (1, 0.65)]
_LENS: Stroke = [(0.38 + 0.38 * np.cos(angle), 0.38 + 0.38 * np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 17)]
_DISC: Stroke = [(x / 0.76, y / 0.76) for x, y in _LENS]
# Each sign's strokes in a unit square, whether they may also be filled, and its range of aspects.
SHAPES: list[tuple[Sign, list[Stroke], bool, tuple[float, float]]] = [
    (Sign.DOWN, [VEE], True, (0.9, 2.7)),
    (Sign.UP, [_flipped(VEE)], True, (0.9, 2.7)),
    (Sign.RIGHT, [_turned(VEE)], True, (0.35, 1.1)),
    (Sign.LEFT, [_turned(_flipped(VEE))], True, (0.35, 1.1)),
    (Sign.UP_DOWN, [_LOWER, _flipped(_LOWER)], True, (0.3, 0.95)),
    (Sign.PLUS, [[(0, 0.5), (1, 0.5)], [(0.5, 0), (0.5, 1)]], False, (0.8, 1.25)),
    (Sign.CROSS, [[(0, 0), (1, 1)], [(0, 1), (1, 0)]], False, (0.8, 1.25)),
    (Sign.TICK, [[(0, 0.55), (0.36, 1), (1, 0)]], False, (0.8, 1.8)),
    (Sign.DOT, [_DISC], True, (0.8, 1.25)),
    (Sign.MAGNIFIER, [_LENS, [(0.66, 0.66), (1, 1)]], False, (0.85, 1.18)),
]
PEN_WIDTHS = (7, 13, 19)  # px at the drawn size: light, regular and bold
PEN_INSET = 0.3  # of its width; the strokes' ends are cropped a little, as a glyph's faint tips are
BLUR = 0.7  # px of pattern, so that a stroke may be off by one


def _pattern(ink: Pixels) -> NDArray[np.float32]:
    small = cv2.resize(ink.astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    centred = np.asarray(cv2.GaussianBlur(small, (3, 3), BLUR).ravel(), np.float32)
    centred -= centred.mean()
    return centred / np.float32(max(float(np.sqrt((centred * centred).sum())), 1e-6))


@cache
def _templates() -> tuple[list[Sign], NDArray[np.float32], NDArray[np.float64]]:
    signs, patterns, aspects = [], [], []
    for sign, strokes, may_fill, aspect in SHAPES:
        for pen in (*(PEN_WIDTHS if sign is not Sign.DOT else ()), *((0,) if may_fill else ())):
            drawing = np.zeros((DRAWN, DRAWN), np.uint8)
            inset = PEN_INSET * pen
            points = [(np.array(stroke) * (DRAWN - 1 - 2 * inset) + inset).astype(np.int32) for stroke in strokes]
            if pen:
                cv2.polylines(drawing, points, False, 255, pen)
            else:
                cv2.fillPoly(drawing, points, 255)
            signs.append(sign)
            patterns.append(_pattern(drawing))
            aspects.append(aspect)
    return signs, np.array(patterns), np.array(aspects)


def sign_of(ink: Pixels, min_likeness: float = MIN_LIKENESS) -> Sign | None:
    """`ink` is each pixel's distance from the ground."""
    x, y, width, height = cv2.boundingRect((ink > int(ink.max(initial=0)) // 3).view(np.uint8))
    if max(width, height) < 3:
        return None
    if width >= MINUS_ASPECT * height:
        return Sign.MINUS
    signs, patterns, aspects = _templates()
    likeness = (patterns * _pattern(ink[y : y + height, x : x + width])).sum(1)
    likeness *= (aspects[:, 0] <= width / height) & (width / height <= aspects[:, 1])
    best = int(likeness.argmax())
    return signs[best] if likeness[best] >= min_likeness else _triangle(ink[y : y + height, x : x + width])


def _triangle(ink: Pixels) -> Sign | None:
    """A solid one of a few pixels, whose steps and blunt tip fit no pattern."""
    if not TINY.low <= min(ink.shape) <= max(ink.shape) <= TINY.high:
        return None
    solid = ink > ink.max() // 3
    for sign, rows in ((Sign.DOWN, solid), (Sign.RIGHT, solid.T)):
        widths = rows.sum(1).tolist()
        tapers = widths[0] == rows.shape[1] >= 3 * widths[-1] and widths == sorted(widths, reverse=True)
        if tapers and rows[:, rows.shape[1] // 2].all() and widths[len(widths) // 2] > len(rows[0]) / 3:
            return sign
    return None
