"""A caret is no letter."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.screen import Pixels
from classic.stages.text.crops import ink_in
from classic.stages.text.spelling import Letter

STROKES = frozenset(";:!|Il'")  # what it is read as
WIDTH = 0.13  # of the line's height, at most
LETTER_HEIGHT = 0.8  # of the caret's, at most: a bar that is typed is no higher than the tails and heads around it
INNER_HEIGHT, CLOSE = 0.9, 0.07  # of a caret between letters: their height, and its gap to the nearer
SPARSE = 0.12  # the share of a row or column that a tail or two take
MIN_HEIGHT, MIN_CONTRAST = 12, 60  # px; grey levels
INK = 0.45  # of the line's contrast


def without_caret(letters: list[Letter], crop: Pixels, left: int) -> list[Letter]:
    """`crop` is the line's picture, which begins at `left`."""
    if len(letters) < 2 or letters[-1].shape not in STROKES or letters[-2].shape == " ":
        return letters
    ink, height = ink_in(crop, INK), len(crop) - 2
    solid = np.flatnonzero(ink.sum(0) >= height - 1)
    if not len(solid) or crop.shape[1] - 2 - solid[0] > WIDTH * height:
        return letters
    is_said = abs(letters[-1].x - left - solid[0]) <= 2 * WIDTH * height
    return letters[:-1] if is_said and ink[:, : solid[0] - 1].any(1).sum() <= LETTER_HEIGHT * height else letters


def without_inner_caret(crop: Pixels) -> Pixels:
    """A line's picture without a caret between its letters. Unlike a typed bar, that takes no room of its own."""
    height = len(crop) - 2
    if height < MIN_HEIGHT:
        return crop
    ends = cv2.absdiff(crop[1 : -1 : height - 1], crop[:: height + 1]).min(0)  # only a caret reaches both
    if ends.max() < MIN_CONTRAST:
        return crop
    ink = ink_in(crop, INK)
    solid = np.flatnonzero(ink.sum(0) >= height)
    if not len(solid) or solid[-1] - solid[0] >= max(WIDTH * height, 1):
        return crop
    left, right = int(solid[0]), int(solid[-1]) + 1
    ink[:, left:right] = False
    rows, columns = np.flatnonzero(ink.any(1)), np.flatnonzero(ink.any(0))
    if not len(rows) or not columns[0] < left < columns[-1] or rows[0] < 2 or len(rows) > INNER_HEIGHT * height:
        return crop
    if np.abs(columns - (left + right - 1) / 2).min() > CLOSE * height + (right - left) / 2:
        return crop
    is_crossed = np.count_nonzero(ink[:, left - 1] & ink[:, right]) > SPARSE * height  # as the stem of a "$" is
    if is_crossed or ink[height].mean() > SPARSE:  # a caret reaches below the baseline, unlike the stem of a "d"
        return crop
    # A stroke that it crosses goes on; elsewhere the ground does.
    sides = crop[:, [left - 1, right]]
    nearer = np.abs(sides.astype(np.int16) - crop[0, 0]).argmin(1)
    healed = crop.copy()
    healed[:, left:right] = sides[np.arange(len(crop)), nearer, None]
    return healed[rows[0] - 1 : rows[-1] + 2]
