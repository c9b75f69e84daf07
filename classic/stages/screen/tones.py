"""A night light's tint and a washed-out picture, undone."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.screen import Pixels

SAMPLE_STEP = 3  # px
WARM = 0.85  # blue's greatest level over red's, at most
WHITE = 250  # grey level; a washed-out picture has nothing as light
PALEST_BLACK, MIN_RANGE = 70, 100  # grey levels: ordinary text is darker, and a picture with less range has no text


def restored(rgb: Pixels, grey: Pixels) -> Pixels | None:
    """The picture with its white white and its black black, where they were far from it. `grey` may be a part."""
    darkest, lightest, _, _ = cv2.minMaxLoc(grey)
    if lightest - darkest < MIN_RANGE:
        return None
    sample = (
        cv2.resize(rgb, None, fx=1 / SAMPLE_STEP, fy=1 / SAMPLE_STEP, interpolation=cv2.INTER_NEAREST)
        if min(grey.shape) > SAMPLE_STEP
        else rgb
    )
    red, green, blue = white = [int(channel.max()) for channel in cv2.split(sample)]
    if red > green > blue > MIN_RANGE and blue < WARM * red:
        levels = np.arange(256)[:, None] * red / np.array(white)
    elif darkest > PALEST_BLACK and max(white) < WHITE:
        levels = (np.arange(256)[:, None].repeat(3, 1) - darkest) * 255 / (max(*white, lightest) - darkest)
    else:
        return None
    return np.asarray(cv2.LUT(rgb, levels.round().clip(0, 255).astype(np.uint8)[None]), np.uint8)
