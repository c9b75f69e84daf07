"""Settle the case of a letter that is drawn alike in both, by its height among the line's small letters."""

from __future__ import annotations

from statistics import median

import numpy as np

from classic.core.screen import Pixels
from classic.stages.text.crops import ink_in
from classic.stages.text.spelling import Letter

SMALL_TWINS = dict(zip("COSUVWXZГДЖЗИЛПЦЧШЩЪЫЬЭЮЯ", "cosuvwxzгджзилпцчшщъыьэюя", strict=True))
CYRILLIC_SMALL_TWINS = dict(zip("BHKMT", "внкмт", strict=True))  # in Latin, these have other small letters
SMALL = frozenset("aemnrαεηπστ" + "".join(SMALL_TWINS.values()) + "внкмт") - frozenset("дцщ")
WITHOUT_TWINS = frozenset("aemnr")
CERTAIN = 0.998  # a capital as sure as this is not measured
MIN_WITNESSES = 2
TALLER = 0.14  # small letters' heights; a capital rises at least this far above them
CLEARANCE = 0.36  # of the way to each neighbour, which is as far as a letter's own ink surely reaches
INK = 0.45  # of the line's contrast


def in_their_case(letters: list[Letter], crop: Pixels, left: int) -> list[Letter]:
    """`crop` is the line's picture, which begins at `left`."""
    doubtful = [i for i, letter in enumerate(letters) if letter.odds < CERTAIN and _small_twin(letter)]
    witnesses = [i for i, letter in enumerate(letters) if letter.shape in SMALL] if doubtful else []
    if len(witnesses) < MIN_WITNESSES:
        return letters
    ink = ink_in(crop, INK)

    def rows_of(index: int) -> tuple[int, int] | None:
        x = letters[index].x
        steps = [abs(other.x - x) for other in letters[max(index - 1, 0) : index + 2] if other.x != x]
        reach = CLEARANCE * max(steps, default=0)
        rows = np.flatnonzero(ink[:, max(round(x - reach - left), 0) : round(x + reach - left) + 1].any(1))
        return (int(rows[0]), int(rows[-1]) + 1) if len(rows) else None

    settled = list(letters)
    for index in doubtful:
        nearest = sorted(witnesses, key=lambda other: abs(other - index))[: 2 * MIN_WITNESSES + 1]
        spans, own = list(filter(None, map(rows_of, nearest))), rows_of(index)
        if own and spans:
            # A tall neighbour may reach over a witness, but nothing makes one lower.
            top, bottom = max(top for top, _ in spans), median(bottom for _, bottom in spans)
            if top - own[0] <= TALLER * (bottom - top + 1):
                letter = letters[index]
                settled[index] = Letter(_small_twin(letter), letter.odds + letter.rival_odds, "\0", 0, letter.x)
    return settled


def as_small_letters(letters: list[Letter]) -> list[Letter]:
    """For a line that is no higher than the screen's small letters: alone, "cos" looks just like "COS"."""
    if any(
        letter.shape.isalnum() and letter.shape not in SMALL and letter.shape not in SMALL_TWINS for letter in letters
    ):
        return letters
    shapes = "".join(letter.shape for letter in letters)
    if shapes.istitle() and not WITHOUT_TWINS.isdisjoint(shapes):
        return letters  # as in "Save": it was seen to rise over a letter that can only be small
    return [letter._replace(shape=SMALL_TWINS.get(letter.shape, letter.shape), rival="\0") for letter in letters]


def _small_twin(letter: Letter) -> str:
    cyrillic = CYRILLIC_SMALL_TWINS.get(letter.shape, "")
    return SMALL_TWINS.get(letter.shape) or (cyrillic if cyrillic == letter.rival else "")
