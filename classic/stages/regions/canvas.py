"""The window at about one pixel to the point, and its edges.

Retina pixels add nothing to finding surfaces and words, and cost four times as much. Only this
stage sees the reduced picture; every box that leaves it is in pixels of the input.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, floor

import cv2
import numpy as np
from cv2.typing import MatLike

from classic.core.geometry import Box
from classic.core.params import Params
from classic.core.screen import Pixels, Screen
from classic.core.threads import side_by_side

REDUCE_EARLY = 0.25  # a scale this close under a whole number is reduced by that number
NOISE_QUANTILE = 0.7  # of the edges beside ink: zero in a lossless file, the ringing in a JPEG
NOISE_ROW_STEP = 3  # a sample of the rows tells as much as all of them
MAX_SLOPE = 6  # grey levels a row
GLOSS_ROWS, MAX_GLOSS = 3, 16  # rows that all step one way, and grey levels a row
GLOSS_WIDTH = 9  # px; a round knob is glossy too, and has no other edge
MAX_NOISE = 12  # grey levels


@dataclass(frozen=True)
class Canvas:
    rgb: Pixels
    across: Pixels
    """Each pixel's largest channel difference from its left neighbour."""
    down: Pixels
    """The same from the pixel above."""
    edges: Pixels
    tolerance: float
    """Edges up to this are no edges."""
    step: float
    """Input pixels to the canvas pixel."""
    point: float
    """Canvas pixels to the point."""
    window: Box

    def peak(self, box: Box) -> int:
        """The strongest edge in or on a box."""
        return int(self.edges[box.grown(1).slices].max())

    def to_input(self, box: Box) -> Box:
        step, x, y = self.step, self.window.left, self.window.top
        if step < 1:
            return Box(*(floor(side * step) for side in box[:2]), *(ceil(side * step) for side in box[2:])).moved(x, y)
        left, top, right, bottom = box
        return Box(int(left * step) + x, int(top * step) + y, int(right * step) + x, int(bottom * step) + y)


def make_canvas(screen: Screen, params: Params) -> Canvas:
    window = screen.window
    step = max(1, min(int(screen.scale + REDUCE_EARLY), window.shorter // 2))
    if step > 1:
        grey = screen.grey[window.slices]
        columns = cv2.reduce(cv2.absdiff(grey[:, 1:], grey[:, :-1]), 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
        rows = cv2.reduce(cv2.absdiff(grey[1:], grey[:-1]), 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
        window = window._replace(left=window.left + _phase(columns, step), top=window.top + _phase(rows, step))
    rgb = screen.rgb[window.slices]
    if step > 1:
        height, width = rgb.shape[0] // step, rgb.shape[1] // step
        whole = rgb[: height * step, : width * step]
        rgb = np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    elif screen.scale < 1:  # borders and gaps are thinner than a pixel, and wiping one would take the other
        rgb = np.asarray(cv2.resize(rgb, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST), np.uint8)
    steps, gloss = side_by_side(
        lambda: _steps(rgb, screen.lossy), lambda: _gloss(rgb) if len(rgb) > GLOSS_ROWS else None
    )
    across, down = steps
    if gloss is not None:
        cv2.subtract(down[1:], gloss, down[1:])
    edges = np.maximum(across, down)
    tolerance = params.color_tolerance + _noise(edges, params.ink_contrast)
    size = step if screen.scale >= 1 else 1 / 2
    return Canvas(rgb, across, down, edges, tolerance, size, screen.scale / size, window)


def _steps(rgb: Pixels, lossy: bool) -> tuple[Pixels, Pixels]:
    across, down = np.zeros(rgb.shape[:2], np.uint8), np.zeros(rgb.shape[:2], np.uint8)
    if min(rgb.shape[:2]) > 1:
        # Compression smears colour far past its edges.
        for plane in [cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)] if lossy else cv2.split(rgb):
            cv2.max(across[:, 1:], cv2.absdiff(plane[:, 1:], plane[:, :-1]), across[:, 1:])
            cv2.max(down[1:], cv2.absdiff(plane[1:], plane[:-1]), down[1:])
    # A bezel's gradient steps by the same few levels on every row; an edge stands out from its neighbours.
    slope = cv2.threshold(cv2.erode(down, np.ones((3, 1), np.uint8)), MAX_SLOPE, 0, cv2.THRESH_TOZERO_INV)[1]
    cv2.subtract(down, slope, down)
    return across, down


def _gloss(rgb: Pixels) -> MatLike:
    """A glossy face grows lighter or darker by uneven steps, over more rows than any edge takes."""
    green, rows = cv2.extractChannel(rgb, 1), np.ones((GLOSS_ROWS, GLOSS_WIDTH), np.uint8)
    steps = (cv2.subtract(a, b) for a, b in ((green[1:], green[:-1]), (green[:-1], green[1:])))
    gentle = (cv2.threshold(step, MAX_GLOSS, 0, cv2.THRESH_TOZERO_INV)[1] for step in steps)
    lighter, darker = (cv2.morphologyEx(step, cv2.MORPH_OPEN, rows) for step in gentle)
    return cv2.threshold(cv2.max(lighter, darker), 1, MAX_GLOSS, cv2.THRESH_BINARY)[1]


def _noise(edges: Pixels, ink_contrast: float) -> float:
    rows = edges[::NOISE_ROW_STEP]
    ink = (rows >= ink_contrast).view(np.uint8)
    # Anti-aliasing reaches two pixels from ink; compression reaches further.
    near, far = (cv2.dilate(ink, np.ones((1, 2 * reach + 1), np.uint8)) for reach in (2, 4))
    beside = rows[far > near]
    return min(int(np.bincount(beside).cumsum().searchsorted(NOISE_QUANTILE * beside.size)), MAX_NOISE)


def _phase(changes: MatLike, step: int) -> int:
    """Where whole points begin, so that reducing keeps edges crisp however the screenshot was cropped."""
    return max(range(step), key=lambda offset: int(changes.ravel()[(offset - 1) % step :: step].sum()))
