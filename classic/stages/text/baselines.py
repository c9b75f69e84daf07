"""Part close-set lines, whose ink has run together, by their baselines.

The rows between a line's baseline and the top of its small letters cross far more stems than the rows of its
tails and heads, so each line shows as a dense band:

    typing   ######## the band
             ##       tails     <- the cut runs where there is least ink
    little   ###      heads
             #######  the band
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box, Range
from classic.core.screen import Pixels

STEM_CONTRAST = 28  # grey levels across the side of a stem
DENSE = 0.5  # of a band's busiest row
HEADS, TAILS = 0.42, 0.34  # band heights, above and below it
FULL_TAIL = 0.4  # band heights
MIN_BAND = 3  # px
SAME_SIZE = Range(0.55, 1.8)  # a line of capitals has a higher band than one of small letters
MIN_STEMS = 5  # in the busiest band: a short word
MIN_DENSITY = 0.9  # stems for each band height of width; icons have fewer
LONG_LINE = 30  # band heights; a line this long need not fill its block
# Of the stems of the busier band, at most, between two. One short line of digits can have two bands of its own.
VALLEY, LONG_VALLEY = 0.27, 0.4
ICON_ASPECTS = Range(0.55, 1.7)
ICON_GAP = 0.45  # band heights
CUT_SLACK = 0.2  # of the gap between two bands
WORD_GAP = 0.3  # band heights
SCRAP = 0.45  # band heights; what reaches no further past a cut belongs to the other line


def split_at_baselines(grey: Pixels, pieces: Sequence[Box]) -> list[list[Box]]:
    """The pieces of each line, top to bottom; then each icon that stands beside several. Nothing, if it is one line."""
    block = Box.around(pieces)
    crop = grey[block.grown(1, 0).slices]
    if crop.shape[1] < MIN_STEMS:
        return []
    edges = cv2.absdiff(crop[:, 1:], crop[:, :-1]) > STEM_CONTRAST
    stems = np.count_nonzero(edges[:, 1:] > edges[:, :-1], axis=1)
    bands = _bands(stems, block.width)
    if len(bands) < 2:
        return []
    size = float(np.median([end - start for start, end in bands]))
    apart = {piece for piece in pieces if piece.height > 2 * size and _stands_apart(piece, pieces, size)}
    lettered = [piece for piece in pieces if piece not in apart]
    bands = [band for band in bands if any(p.top <= block.top + sum(band) / 2 <= p.bottom for p in lettered)]
    if len(bands) < 2:
        return []
    busy = np.count_nonzero(cv2.absdiff(crop, np.full_like(crop, np.median(crop))) > STEM_CONTRAST, axis=1)
    cuts = [block.top + _cut(busy, upper[1], lower[0]) for upper, lower in pairwise(bands)]
    limits = list(pairwise([block.top, *cuts, block.bottom]))
    lines: list[list[Box]] = [[] for _ in limits]
    icons = []
    for piece in pieces:
        crossed = [index for index, (top, bottom) in enumerate(limits) if piece.top < bottom and piece.bottom > top]
        if len(crossed) == 1:
            lines[crossed[0]].append(piece)
            continue
        ink = _ink(grey, piece)
        if piece in apart and all(_is_solid(ink, cuts[index] - piece.top) for index in crossed[:-1]):
            icons.append([piece])
            continue
        for index in crossed:
            start, end = (block.top + row for row in bands[index])
            full = Range(min(start, end - round((1 + HEADS) * size)), end + round(FULL_TAIL * size))
            lines[index] += (
                _uncut(word, piece, limits[index], full) for word in _words(ink, piece, *limits[index], size)
            )
    return [line for line in lines if line] + icons


def _bands(stems: NDArray[np.intp], width: int) -> list[tuple[int, int]]:
    """The busiest first, so that a long line's heads and tails are not taken for a short line."""
    # A row of serifs or bowls stands out of its band, and would hide the rest of it.
    level = cv2.morphologyEx(stems.astype(np.int16)[None], cv2.MORPH_OPEN, np.ones((1, MIN_BAND), np.uint8))[0]
    free, bands = level.tolist(), list[tuple[int, int]]()
    for peak in np.argsort(-level, kind="stable").tolist():
        if not free[peak]:
            continue
        start, end, least = peak, peak + 1, DENSE * free[peak]
        while start and free[start - 1] >= least:
            start -= 1
        while end < len(free) and free[end] >= least:
            end += 1
        height = end - start
        is_words = height > MIN_BAND and free[peak] >= max(MIN_STEMS, MIN_DENSITY * min(width / height, LONG_LINE))
        if not bands and not is_words:
            return []
        if is_words or (height >= MIN_BAND and height / (bands[0][1] - bands[0][0]) in SAME_SIZE):
            bands.append((start, end))
            start, end = max(start - round(HEADS * height), 0), min(end + round(TAILS * height), len(free))
        free[start:end] = [0] * (end - start)
    kept: list[tuple[int, int]] = []
    for band in sorted(bands):
        if not kept or _is_valley(stems, kept[-1], band, width):
            kept.append(band)
        elif stems[slice(*band)].max() > stems[slice(*kept[-1])].max():
            kept[-1] = band
    return kept


def _is_valley(stems: NDArray[np.intp], upper: tuple[int, int], lower: tuple[int, int], width: int) -> bool:
    is_long = width > LONG_LINE * max(upper[1] - upper[0], lower[1] - lower[0])
    floor = stems[upper[1] : lower[0]].min(initial=width)
    return bool(floor <= (LONG_VALLEY if is_long else VALLEY) * stems[upper[0] : lower[1]].max())


def _cut(busy: NDArray[np.intp], start: int, end: int) -> int:
    """An empty row between two bands; failing that, the emptiest near where tails give way to heads."""
    usual = start + (end - start) * TAILS / (TAILS + HEADS)
    slack = max(CUT_SLACK * (end - start), 1)
    return min(
        range(start, end), key=lambda row: (busy[row] > 0, abs(row - usual) > slack, busy[row], abs(row - usual))
    )


def _ink(grey: Pixels, piece: Box) -> NDArray[np.bool_]:
    crop, around = grey[piece.slices], grey[piece.grown(1).slices]
    ground = np.median(np.concatenate((around[0], around[-1], around[:, 0], around[:, -1])))
    return np.asarray(cv2.absdiff(crop, np.full_like(crop, ground)) > STEM_CONTRAST)


def _uncut(word: Box, piece: Box, limits: tuple[int, int], full: Range) -> Box:
    """A head or a tail that the cut went through is given back, though the lines then overlap."""
    top = min(word.top, max(int(full.low), piece.top)) if word.top == limits[0] else word.top
    bottom = max(word.bottom, min(int(full.high), piece.bottom)) if word.bottom == limits[1] else word.bottom
    return word._replace(top=top, bottom=bottom)


def _stands_apart(piece: Box, pieces: Sequence[Box], size: float) -> bool:
    """As an icon does, and no letter."""
    near = piece.grown(ICON_GAP * size, 0)
    return piece.aspect in ICON_ASPECTS and not any(
        near.overlap(other) for other in pieces if not piece.contains(other)
    )


def _is_solid(ink: NDArray[np.bool_], row: int) -> bool:
    """Two words meet at a tail or two; an icon is about as wide there as anywhere."""
    inked = np.flatnonzero(ink[max(row - 1, 0) : row + 1].all(0))
    return len(inked) > 0 and inked[-1] - inked[0] > ink.shape[1] / 2


def _words(ink: NDArray[np.bool_], piece: Box, top: int, bottom: int, size: float) -> Iterator[Box]:
    first, last = max(top, piece.top), min(bottom, piece.bottom)
    part = ink[first - piece.top : last - piece.top]
    columns = np.flatnonzero(part.any(0))
    for run in np.split(columns, np.flatnonzero(np.diff(columns) > 1 + WORD_GAP * size) + 1) if len(columns) else ():
        rows = np.flatnonzero(part[:, run[0] : run[-1] + 1].any(1))
        box = Box(
            piece.left + int(run[0]), first + int(rows[0]), piece.left + int(run[-1]) + 1, first + int(rows[-1]) + 1
        )
        at_cut = piece.top < top == box.top or piece.bottom > bottom == box.bottom
        if not (at_cut and box.height <= SCRAP * size):
            yield box
