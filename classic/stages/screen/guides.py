"""The dotted lines that lead to the rows of an outline. They are no ink, and would glue its rows into one picture.

:.. Letters
:   :.. Drafts
:.. Photos
"""

from __future__ import annotations

from collections.abc import Iterable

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
    if len(dots) < MIN_FORKS * (TRUNK + BRANCH):
        return np.empty(0, np.intp)

    def are_dots(places: Places, steps: Iterable[int]) -> NDArray[np.bool_]:
        """For each place, and each step from it; every other pixel is a dot."""
        sought = places[:, None] + 2 * np.array(list(steps))
        return np.asarray(dots.take(dots.searchsorted(sought), mode="clip") == sought)

    forks = dots[are_dots(dots, [*range(-pitch * TRUNK, 0, pitch), *range(1, BRANCH + 1)]).all(1)]
    forks = forks[~are_dots(forks, range(1, LONG_BRANCH)).all(1)]
    if len(forks) < MIN_FORKS:
        return np.empty(0, np.intp)
    shade, near = row[forks[0]], np.zeros(pitch, bool)
    for x in set((forks % pitch).tolist()):
        near[max(x - REACH, 0) : x + REACH] = True
    return np.asarray(dots[near[dots % pitch] & are_dots(dots, (-pitch, -1, 1, pitch)).any(1) & (row[dots] == shade)])


def without_guides(rgb: Pixels, dots: Places) -> Pixels:
    healed = rgb.copy()
    pixels = healed.reshape(-1, 3)
    pixels[dots] = pixels[dots - 1]
    return healed
