"""Pixels per point, from the height of the small letters on the screen."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.screen import Pixels

STEM_CONTRAST = 36  # grey levels across the side of a letter's stem
POOL = 2  # of every other column: joins letters into words, and quarters the work
WORD_HEIGHTS = Range(6, 90)  # px
WORD_ASPECTS = Range(1.2, 30)  # neither an icon nor a rule
MIN_SMALL_LETTER = 3  # px; anything lower is texture
# An image of a phone's shape and width is from a phone, unless twenty words or so agree on another scale.
PHONE_ASPECTS, PHONE_WIDTHS, SURE = Range(0.44, 0.57), Range(1080, 1440), 300
MIN_WORDS, MAX_WORDS = 2, 80  # more would cost time and not move the estimate
DENSE = 0.45  # of a word's busiest row: the rows of its small letters have at least this many stems
LINE_GAP = 4  # px between the small letters of two lines, at least
SMALL_LETTER_QUANTILE = 0.4  # below the words that are all capitals or digits
# Body text has small letters 6 to 8.5 points high. Each scale, with the most pixels that it accounts for:
SCALES = ((9.1, 1.0), (10.1, 1.25), (11.9, 1.5), (19.5, 2.0), (np.inf, 3.0))
SHRUNK, SHRUNK_LETTER = 0.75, 6  # the one scale under 1; px, which small crisp type has too
SOFT, SOFT_EDGE = 0.65, 24  # a share; grey levels
PRINTED = 0.26  # the share of a word that is the side of a stem
MANY_STROKES = 4  # level ones, in one column of pixels; no Latin letter has as many
SQUARE_SCRIPT = 0.06  # the share of such columns; Latin text has a few, where it is underlined or accented
SQUARE_SMALL_LETTER = 0.75  # of the dense rows of a Chinese, Japanese or Korean character
SCRIPT_SAMPLES, SCRIPT_QUANTILE = 40, 0.65  # words; many are Latin names, or kana with few strokes


def is_phone_sized(window: Box) -> bool:
    return window.aspect in PHONE_ASPECTS and window.width in PHONE_WIDTHS


def estimate_scale(grey: Pixels) -> float:
    if grey.shape[1] <= 4 * POOL:
        return 1.0
    columns = np.ascontiguousarray(grey[:, ::2])
    stems = (cv2.absdiff(columns[:, 1:], columns[:, :-1]) > STEM_CONTRAST).view(np.uint8)
    pooled = np.ascontiguousarray(cv2.dilate(stems, np.ones((1, 2 * POOL), np.uint8))[:, ::POOL])
    words = []
    for contour in cv2.findContours(pooled, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        aspect = (width - 2) * 2 * POOL / height
        # The gaps inside a large word are holes, and would pass for small words.
        if height in WORD_HEIGHTS and aspect in WORD_ASPECTS and cv2.contourArea(contour, oriented=True) <= 0:
            words.append(Box.from_xywh(x * POOL, y, width * POOL, height))
    heights, weights = [], []
    for rows in (stems[word.slices].sum(1) for word in words[:: len(words) // MAX_WORDS + 1]):
        stems_across = int(rows.max())
        if (height := _highest_line(rows >= DENSE * stems_across)) >= MIN_SMALL_LETTER:
            heights.append(height)
            weights.append(stems_across)  # long words are surely words
    stems_by_height = np.bincount(np.array(heights, int), weights, 1)
    if is_phone_sized(Box(0, 0, *grey.shape[::-1])) and stems_by_height.max() < SURE:
        return SCALES[-1][1]
    if len(heights) < MIN_WORDS:
        return 1.0
    small_letter = float(stems_by_height.cumsum().searchsorted(SMALL_LETTER_QUANTILE * sum(weights)))
    if small_letter > SCALES[0][0] and _is_square_script(columns, words[:: len(words) // SCRIPT_SAMPLES + 1]):
        small_letter *= SQUARE_SMALL_LETTER
    if small_letter <= SHRUNK_LETTER and _softness(grey) > SOFT and _is_print(stems, words):
        return SHRUNK
    return next(scale for limit, scale in SCALES if small_letter <= limit)


def _highest_line(is_dense: np.ndarray) -> int:
    """Close-set lines touch, and would count as one line of large letters."""
    dense = np.flatnonzero(is_dense)
    if dense[-1] - dense[0] < len(dense):  # one unbroken run, as nearly always
        return len(dense)
    return int(np.bincount(np.cumsum(np.diff(dense, prepend=dense[0]) > LINE_GAP)).max())


def _is_print(stems: Pixels, words: list[Box]) -> bool:
    """A photograph's grain is small and soft too, but sparser."""
    shares = [stems[word.slices].mean() for word in words[:: len(words) // SCRIPT_SAMPLES + 1]]
    return bool(np.median(shares) >= PRINTED)


def _softness(grey: Pixels) -> float:
    """The share of the pixels two from an edge that still vary. Drawn edges are over after one; resampled ones not."""
    columns = grey[:, :: 2 * POOL + 1]
    steps = cv2.absdiff(columns[1:], columns[:-1])
    edges = (steps >= SOFT_EDGE).view(np.uint8)
    near, far = (cv2.dilate(edges, np.ones((2 * reach + 1, 1), np.uint8)) for reach in (1, 2))
    beside = steps[far > near]
    return np.count_nonzero(beside) / max(beside.size, 1)


def _is_square_script(grey: Pixels, words: list[Box]) -> bool:
    """Chinese, Japanese and Korean have no small letters, so they would pass for a larger scale."""
    shares = []
    for word in words:
        crop = grey[word.grown(0, 1).slices]
        rises = cv2.subtract(crop[1:], crop[:-1]) > STEM_CONTRAST
        strokes = (rises[1:] > rises[:-1]).sum(0) + rises[0]
        shares.append(np.count_nonzero(strokes >= MANY_STROKES) / (np.count_nonzero(strokes) or 1))
    return bool(np.quantile(shares, SCRIPT_QUANTILE) >= SQUARE_SCRIPT)
