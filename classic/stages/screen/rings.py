"""The dotted rectangle that marks the focus. It is no ink, and would glue a title to its mark or its border."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.screen import Pixels

DOT_CONTRAST, SAME_DOT = 24, 6  # grey levels from one pixel to the next, and to the next but one
MIN_LENGTH = 13  # px; the stems of "llll" alternate over fewer
HEIGHTS = Range(8, 48)  # px
CORNER = 3  # px by which the top and the foot may differ
MAX_LINES = 40  # more are a dithered picture or a tree's guides


def specks_of(grey: Pixels) -> Pixels:
    """1 where a pixel differs from two like ones on its left and right."""
    specks = np.zeros_like(grey)
    if grey.shape[1] > MIN_LENGTH:
        steps, repeats = cv2.absdiff(grey[:, 1:-1], grey[:, 2:]), cv2.absdiff(grey[:, :-2], grey[:, 2:])
        cv2.threshold(steps, DOT_CONTRAST, 1, cv2.THRESH_BINARY, steps)
        cv2.threshold(repeats, SAME_DOT, 1, cv2.THRESH_BINARY_INV, repeats)
        cv2.bitwise_and(steps, repeats, specks[:, 1:-1])
    return specks


def dotted_rings(grey: Pixels, specks: Pixels, scale: float) -> list[Box]:
    """Some toolkits draw dots of a point, and some of a pixel."""
    if (rings := _rings(specks)) or (step := round(scale)) < 2:
        return rings
    return [ring.scaled(step) for ring in _rings(specks_of(grey[::step, ::step].copy()))]


def _rings(specks: Pixels) -> list[Box]:
    runs = cv2.erode(specks, np.ones((1, MIN_LENGTH), np.uint8), borderValue=0)
    if not cv2.countNonZero(runs):
        return []
    found = (cv2.boundingRect(run) for run in cv2.findContours(runs, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    lines = sorted(Box.from_xywh(*line).grown(MIN_LENGTH // 2 + 1, 0) for line in found if line[3] == 1)
    return [
        Box.around((top, foot))
        for top in (lines if len(lines) <= MAX_LINES else ())
        for foot in lines
        if foot.top - top.top in HEIGHTS and max(abs(top.left - foot.left), abs(top.right - foot.right)) <= CORNER
    ]


def without_rings(rgb: Pixels, rings: list[Box], scale: float) -> Pixels:
    """Each is painted over in the colour that it lies on."""
    healed = rgb.copy()
    for ring in rings:
        ground = np.median(rgb[ring.slices].reshape(-1, 3), axis=0)
        inner = ring.grown(-2 * scale, -max(scale, 1)).slices
        healed[ring.slices] = ground
        healed[inner] = rgb[inner]
    return healed
