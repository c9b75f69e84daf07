"""The speckle with which a GIF makes up the colours that its palette lacks."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.screen import Pixels

SAMPLED_ROWS, STRETCH = 24, 8  # rows; px of a row
SPECKLE = 16  # grey levels; JPEG's ripples and gradients vary by less over a stretch
SPECKLED = 0.4  # of the stretches that hold no ink
PALETTE = 256
WIDTH, STEP, PASSES = 5, 70, 3  # px; grey levels, a little over those between the web's 216 colours


def is_dithered(rgb: Pixels) -> bool:
    rows = rgb[:: len(rgb) // SAMPLED_ROWS + 1, : rgb.shape[1] // STRETCH * STRETCH]
    if rows[..., 0].size <= PALETTE:
        return False
    spreads = np.ptp(rows[..., 1].reshape(-1, STRETCH), axis=1)
    blank = spreads[spreads < STEP]
    if np.count_nonzero(blank >= SPECKLE) <= SPECKLED * max(blank.size, spreads.size / 2):
        return False
    return len(np.unique(rows.reshape(-1, 3), axis=0)) <= PALETTE


def without_dithering(rgb: Pixels) -> Pixels:
    for _ in range(PASSES):
        rgb = np.asarray(cv2.bilateralFilter(rgb, WIDTH, STEP, WIDTH), np.uint8)
    return rgb
