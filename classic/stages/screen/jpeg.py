"""The ripples that JPEG and its like leave around ink: how strong they are, and the picture without them."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.screen import Pixels

ROW_STEP = 5  # a sample of the rows tells as much as all of them
INK = 40  # grey levels from one pixel to the next
REACH = (3, 6)  # px from ink: past its anti-aliasing, but still in its block
RIPPLED = 1 / 3  # of the pixels there; in a lossless file nearly all are flat
QUANTILE = 0.85  # of the ripples; the rest are real detail
MAX_RINGING = 16  # grey levels; more is a photo's own detail
RINGED = 11  # px around ink; further out, a faint edge is a real one
HALO, OVERSHOOT = 5, 5  # px across; and how many times stronger the ink is
SMOOTHING_WIDTH, SMOOTHING_SIGMA = 5, 3  # px


def measure_ringing(grey: Pixels) -> int:
    """In grey levels; 0 for a lossless picture."""
    if grey.shape[1] < 2:
        return 0
    rows = grey[::ROW_STEP]
    steps = cv2.absdiff(rows[:, 1:], rows[:, :-1])
    ink = (steps >= INK).view(np.uint8)
    near, far = (cv2.dilate(ink, np.ones((1, 2 * reach + 1), np.uint8)) for reach in REACH)
    beside = steps[far > near]
    if np.count_nonzero(beside) <= RIPPLED * beside.size:
        return 0
    return min(int(np.bincount(beside).cumsum().searchsorted(QUANTILE * beside.size)), MAX_RINGING)


def without_overshoot(rgb: Pixels) -> Pixels:
    """Beside ink, compression and resampling both leave a halo that is far weaker than the ink itself."""
    ground = cv2.medianBlur(rgb, HALO)
    red, green, blue = cv2.split(cv2.absdiff(rgb, ground))
    apart = cv2.max(cv2.max(red, green), blue)
    is_halo = apart < cv2.dilate(apart, np.ones((HALO, HALO), np.uint8)) // OVERSHOOT
    return np.asarray(cv2.copyTo(ground, is_halo.view(np.uint8), rgb.copy()), np.uint8)


def without_ringing(rgb: Pixels, grey: Pixels, ringing: int) -> tuple[Pixels, Pixels]:
    """Only lightness rings; colour is merely blurred."""
    near_ink = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((RINGED, RINGED), np.uint8)) > INK
    smooth = np.where(near_ink, cv2.bilateralFilter(grey, SMOOTHING_WIDTH, ringing, SMOOTHING_SIGMA), grey)
    lighter, darker = (cv2.merge([cv2.subtract(a, b)] * 3) for a, b in ((smooth, grey), (grey, smooth)))
    return np.asarray(cv2.subtract(cv2.add(rgb, lighter), darker), np.uint8), np.asarray(smooth, np.uint8)
