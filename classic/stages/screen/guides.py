"""The dotted lines that lead to the rows of an outline. They are no ink, and would glue its rows into one picture.

:.. Letters
:   :.. Drafts
:.. Photos
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from classic.core.screen import Pixels
from classic.stages.screen.rings import SAME_DOT

TRUNK, BRANCH = 3, 2  # dots over a fork, and to its right, at least
LONG_BRANCH = 12  # dots; so many are a grid's line or a frame's side
MIN_FORKS = 2
REACH = 60  # px beside the forks, for the guides of rows that have none: a box with a plus stands on theirs

Places = NDArray[np.intp]
"""Pixels, counted as if the picture were one long row."""


def dotted_guides(grey: Pixels, specks: Pixels) -> Places:
    """Their dots, among the `specks_of` it."""
    pitch, row = grey.shape[1], grey.ravel()
    dots = np.flatnonzero(specks[1:-1].view(bool)) + pitch
    for step in (-pitch, pitch):
        dots = dots[np.abs(row[dots + step].astype(int) - row[dots - 1]) <= SAME_DOT]

    def followed(places: Places, step: int, counts: range) -> NDArray[np.bool_]:
        return np.asarray(np.isin(places[:, None] + 2 * step * np.array(counts), dots).all(1))

    forks = dots[followed(dots, -pitch, range(1, TRUNK + 1))]
    forks = forks[followed(forks, 1, range(1, BRANCH + 1)) & ~followed(forks, 1, range(1, LONG_BRANCH))]
    if len(forks) < MIN_FORKS:
        return forks[:0]
    is_near = np.abs(dots[:, None] % pitch - np.unique(forks % pitch)).min(1) <= REACH
    is_paired = np.isin(dots[:, None] + 2 * np.array([-pitch, -1, 1, pitch]), dots).any(1)
    return np.asarray(dots[is_near & is_paired & np.isin(row[dots], row[forks])])


def without_guides(rgb: Pixels, dots: Places) -> Pixels:
    healed = rgb.copy()
    pixels = healed.reshape(-1, 3)
    pixels[dots] = pixels[dots - 1]
    return healed
