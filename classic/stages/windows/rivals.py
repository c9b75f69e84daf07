"""How each rectangle on a desktop stands to the others. A frame's panes and its neighbours close rectangles too."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box
from classic.stages.measure.arrays import Column
from classic.stages.windows.bars import HEIGHTS
from classic.stages.windows.outlines import BORDER, CLOSURE_WORTH, MIN_SIZE

NONE = -1  # where it has no such rival


def rivalry(boxes: Sequence[Box], cues: Mapping[str, Column], is_first: NDArray[np.bool_]) -> dict[str, Column]:
    """`is_first` marks those that are the best at one of their corners."""
    sides = np.array(boxes, np.int32) * np.array([-1, -1, 1, 1], np.int32)
    x1, y1, x2, y2 = np.abs(sides.T)
    own, other = np.nonzero((x1[:, None] < x2) & (x2[:, None] > x1) & (y1[:, None] < y2) & (y2[:, None] > y1))
    starts = np.searchsorted(own, np.arange(len(boxes)))  # each overlaps itself, at least
    # For each pair, how far the other reaches past it on each side.
    left, top, right, bottom = past = (sides[other] - sides[own]).T
    same = np.abs(past) <= 2 * BORDER
    is_alike, is_as_wide = same.all(0), same[0] & same[2]
    is_around, is_within = (past >= -BORDER).all(0) & ~is_alike, (past <= BORDER).all(0) & ~is_alike
    keeps_to_a_side = np.minimum(np.abs(left), np.abs(right)) < 3 * BORDER
    relations = {
        "is alike": is_alike & (own != other),
        "adds a bar above it": is_as_wide & same[3] & (top >= HEIGHTS.low) & (top <= HEIGHTS.high),
        "is all of it but a bar": is_as_wide & same[3] & (-top >= HEIGHTS.low) & (-top <= HEIGHTS.high),
        "has its top and is higher": is_as_wide & same[1] & (bottom > 2 * BORDER),
        "has its top and is wider": is_around & same[1] & ~is_as_wide,
        "holds it at a side, under its top": is_around & keeps_to_a_side & (top > HEIGHTS.low),
        "is its left end": is_within & same[0] & same[1] & (-right > MIN_SIZE[0]),
        "is its right end": is_within & same[2] & same[1] & (-left > MIN_SIZE[0]),
    }
    closure = cues["closed"] - cues["sides that run on"] / CLOSURE_WORTH
    bars = cues["a title and buttons"] + cues["a cross among buttons, or lights"] + cues["buttons"]
    found = {
        "found from several corners": np.bincount(own, is_alike & is_first[other]).astype(float),
        "alike ones outside it": np.bincount(own, is_alike & (past.sum(0) > 0)).astype(float),
    }
    for name, holds in relations.items():
        for what, values in (("closure", closure[other] - closure[own]), ("bar", bars[other])):
            found[f"the {what} of one that {name}"] = np.maximum.reduceat(np.where(holds, values, NONE), starts)
    return found
