"""A title bar in any theme: the first band of ink under a frame's top, with a title and a few buttons at an end.

| o        Title          _ [] x |
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box, Range
from classic.core.screen import Pixels
from classic.core.spatial import runs

Span = tuple[int, int]

# Lengths are in points, and the picture has about one pixel to each.
HEIGHTS = Range(14, 46)
INK, FAINT_INK, EDGE = 24, 9, 4  # grey levels from pixel to pixel; the title of a window at the back is faint
RIM, ROUNDING = 3, 9  # the frame's own border, and its corner
MIN_INK_HEIGHT = 5
WORD_GAP, BUTTON_GAP, BUTTON_MARGIN = 11, 27, 24  # within a title; between two buttons; and from the side to the first
MAX_BUTTONS, MAX_BUTTON = 4, 1.45  # of the bar's height: one button's width
MIN_TITLE = 14
ALIKE = 2.5  # times the narrowest button's ink, the widest's


class Bar(NamedTuple):
    box: Box
    title: Box | None
    buttons: tuple[Box, ...]
    """The ink of each, from the side of the window inwards."""
    strays: int
    """Other runs of ink than those, and than an icon at the other end."""
    is_ruled: bool
    """Whether its foot is drawn, by a line or a change of colour."""

    @property
    def is_plain(self) -> bool:
        """A title, two or more buttons of about one size, and nothing else."""
        widths = [button.width for button in self.buttons]
        are_alike = len(widths) > 1 and max(widths) <= min(ALIKE * min(widths), MAX_BUTTON * self.box.height)
        return bool(self.title and are_alike and not self.strays)


def bar_of(grey: Pixels, frame: Box, hidden: NDArray[np.bool_] | None = None) -> Bar | None:
    """`hidden` marks the pixels of `grey` that other windows cover."""
    area = Box(frame.left + RIM, frame.top + 1, frame.right - RIM, min(frame.top + int(HEIGHTS.high), frame.bottom))
    band = grey[area.slices]
    if band.shape[0] <= HEIGHTS.low or band.shape[1] <= 2 * MIN_TITLE:
        return None
    steps = np.asarray(cv2.absdiff(band[:, 1:], band[:, :-1]), np.uint8)
    if hidden is not None:
        steps[hidden[area.slices][:, 1:]] = 0
    for row in range(ROUNDING - RIM):
        steps[row, : ROUNDING - RIM - row] = steps[row, row + RIM - ROUNDING :] = 0
    steps[:, (steps >= FAINT_INK).mean(0) > 0.9] = 0  # the inside of a wide border
    rows = _first_band(band, steps)
    if rows is None:
        return None
    top, bottom, foot, is_ruled = rows
    own = steps[top:bottom]
    inked = own.max(0) >= min(INK, max(int(own.max()) // 3, FAINT_INK))
    pieces, width = runs(inked, 2), len(inked)
    right = _buttons([(width - end, width - start) for start, end in reversed(pieces)], foot)
    left = _buttons(pieces, foot)
    is_right = len(right) > 1 or len(left) < 3
    buttons = [(width - end, width - start) for start, end in right] if is_right else left
    for start, end in buttons:
        inked[start:end] = False
    words = runs(inked, WORD_GAP)
    title = max((run for run in words if run[1] - run[0] >= MIN_TITLE), key=lambda run: run[1] - run[0], default=None)
    strays = [
        (a, b) for a, b in words if (a, b) != title and (a if is_right else width - b) > BUTTON_MARGIN and b - a > 2
    ]

    def placed(span: Span) -> Box:
        return Box(span[0], top, span[1] + 1, bottom).moved(area.left, area.top)

    box = frame._replace(bottom=area.top + foot)
    return Bar(box, title and placed(title), tuple(map(placed, buttons)), len(strays), is_ruled)


def _first_band(band: Pixels, steps: Pixels) -> tuple[int, int, int, bool] | None:
    """The first and last row of its ink, the bar's foot, and whether that is drawn."""
    counts = np.count_nonzero(steps >= INK // 2, axis=1)
    ruled = (cv2.absdiff(band[1:], band[:-1]) >= EDGE).mean(1)
    feet = np.flatnonzero(ruled > 3 / 4) + 1
    feet = feet[feet >= HEIGHTS.low - 1]
    bands = [run for run in runs(counts > max(3, counts.min() + 1), 1) if run[1] - run[0] >= MIN_INK_HEIGHT]
    if not bands or bands[0][0] > HEIGHTS.high / 2:
        return None
    top, bottom = bands[0]
    # A glossy bar has an edge through its title, but the foot has none across it.
    quiet = [foot for foot in feet.tolist() if top < foot < bottom and counts[foot - 1] <= counts[top:foot].max() / 3]
    bottom = min(quiet, default=bottom)
    near = [foot for foot in feet.tolist() if bottom - 1 <= foot <= bottom + top + ROUNDING / 2]
    foot = min(near, key=lambda foot: abs(foot - bottom - top), default=bottom + top)
    return (top, bottom, foot, bool(near)) if foot + 1 in HEIGHTS else None


def _buttons(pieces: list[Span], height: int) -> list[Span]:
    """Of the pieces of ink from one side inwards, those that are a row of buttons."""
    found: list[Span] = []
    for start, end in pieces:
        if found and end - found[-1][0] <= 0.8 * height and start - found[-1][1] < height / 2:  # the sides of one
            found[-1] = found[-1][0], end
        elif start - (found[-1][1] if found else 0) > (BUTTON_GAP if found else BUTTON_MARGIN) or (
            len(found) > 1 and start - found[-1][1] > found[1][0] - found[0][1] + height / 2
        ):
            break
        else:
            count = max(round((end - start) / (height - RIM)), 1) if end - start > MAX_BUTTON * height else 1
            if len(found) + count > MAX_BUTTONS:
                break
            ends = np.linspace(start, end, count + 1).round().astype(int).tolist()
            found += pairwise(ends)
    return [span for span in found if span[1] - span[0] > 2]
