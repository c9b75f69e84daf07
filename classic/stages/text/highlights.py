"""A selection or a marker behind some words of a line: the line goes on across it."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.screen import Pixels

TINT = 6  # grey levels from the ground; less is noise
MIN_LENGTH = 1.2  # line heights; a shorter block is a letter or an icon
MIN_FLAT = 0.4  # the share of a highlight that shows its own colour


def without_highlights(crop: Pixels) -> Pixels:
    """A line's grey crop, with each stretch that lies on another colour redrawn on the line's own."""
    height, width = crop.shape
    least = round(MIN_LENGTH * height)
    if width <= least + 2:
        return crop
    ground = int(crop[0, 0])
    inner = crop[height // 6 : height - height // 6]
    # A letter on the highlight may have the very colour of the ground, but the row above it has not.
    tinted = cv2.reduce(cv2.absdiff(inner, np.full_like(inner, ground)), 0, cv2.REDUCE_MIN)[0] > TINT
    tinted |= np.abs(crop[0].astype(np.int16) - ground) > TINT
    if np.count_nonzero(tinted) < least:
        return crop
    ink = cv2.absdiff(crop, np.full_like(crop, ground))
    ends, found = np.flatnonzero(np.diff(tinted, prepend=False, append=False)).tolist(), False
    for left, right in zip(ends[::2], ends[1::2], strict=True):
        if right - left >= least:
            own = crop[:, left:right]
            colour = int(np.median(inner[:, left:right]))
            apart = cv2.absdiff(own, np.full_like(own, colour))
            covered = np.flatnonzero((apart <= TINT).mean(1) > MIN_FLAT / 2)
            if abs(colour - ground) > TINT and len(covered) and (apart <= TINT).mean() > MIN_FLAT:
                ink[:, max(left - 1, 0) : right + 1] = 0
                rows = slice(covered[0], covered[-1] + 1)
                ink[rows, left:right], found = apart[rows], True
    return np.asarray(ink, np.uint8) if found else crop
