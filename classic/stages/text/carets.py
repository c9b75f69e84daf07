"""A caret at the end of a line is no letter."""

from __future__ import annotations

import numpy as np

from classic.core.screen import Pixels
from classic.stages.text.crops import ink_in
from classic.stages.text.spelling import Letter

STROKES = frozenset(";:!|Il'")  # what it is read as
WIDTH = 0.13  # of the line's height, at most
LETTER_HEIGHT = 0.8  # of the caret's, at most: a bar that is typed is no higher than the tails and heads around it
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
