"""Pixels per point, from the height of the words on the screen."""

from __future__ import annotations

import cv2
import numpy as np

from classic.decode import Pixels

STEM_CONTRAST = 36  # grey levels across the side of a letter's stem
POOL = 4  # columns merged into one, which joins letters into words and quarters the work
WORD_HEIGHTS = (6, 90)  # px
WORD_ASPECTS = (1.2, 30)
MIN_WORDS = 2
# A capital of body text is 8 to 12 points high. Each scale is given with the most pixels that it accounts for.
SCALES = ((12.9, 1.0), (14.4, 1.25), (16.4, 1.5), (27.0, 2.0), (np.inf, 3.0))
# Words with descenders are taller; this far up the sorted heights are those with capitals and none.
CAPITAL_QUANTILE = 0.35


def estimate_scale(grey: Pixels) -> float:
    if grey.shape[1] <= 2 * POOL:
        return 1.0
    steps = cv2.absdiff(grey[:, 2::2], grey[:, :-2:2])
    stems = cv2.dilate((steps > STEM_CONTRAST).view(np.uint8), np.ones((1, POOL), np.uint8))
    pooled = np.ascontiguousarray(stems[:, :: POOL // 2])
    boxes = np.array([cv2.boundingRect(c) for c in cv2.findContours(pooled, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]])
    widths, heights = boxes.reshape(-1, 4)[:, 2] * POOL - 2 * POOL, boxes.reshape(-1, 4)[:, 3]
    wordlike = (heights >= WORD_HEIGHTS[0]) & (heights <= WORD_HEIGHTS[1])
    wordlike &= (widths >= WORD_ASPECTS[0] * heights) & (widths <= WORD_ASPECTS[1] * heights)
    if wordlike.sum() < MIN_WORDS:
        return 1.0
    order = np.argsort(heights[wordlike])
    shares = np.cumsum(widths[wordlike][order]) / widths[wordlike].sum()
    capital = heights[wordlike][order][np.searchsorted(shares, CAPITAL_QUANTILE)]
    return next(scale for limit, scale in SCALES if capital <= limit)
