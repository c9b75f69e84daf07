"""Whether two screenshots show nearly the same thing."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from skimage.metrics import structural_similarity

from classic.core.screen import Pixels
from classic.core.spatial import connected

THUMBNAIL_SIDE = 384  # px; text is still a texture, and a blinking caret is not
SSIM_WINDOW = 7  # px
NEAR_DUPLICATE = 0.95  # mean structural similarity of the painted parts
FLAT = 4  # grey levels


def thumbnail(grey: Pixels) -> Pixels:
    shrink = min(THUMBNAIL_SIDE / max(grey.shape), 1)
    size = [max(round(side * shrink), SSIM_WINDOW) for side in reversed(grey.shape)]
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)


def near_duplicates(first: Pixels, second: Pixels) -> bool:
    """Of two thumbnails. Only where something is painted counts: any two windows agree in their blank parts."""
    if first.shape != second.shape:
        return False
    _, likeness = structural_similarity(first, second, win_size=SSIM_WINDOW, full=True)
    window = np.ones((SSIM_WINDOW, SSIM_WINDOW), np.uint8)
    painted = np.maximum(*(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, window) for image in (first, second))) > FLAT
    return bool((likeness[painted] if painted.any() else likeness).mean() >= NEAR_DUPLICATE)


def families(thumbnails: Sequence[Pixels]) -> list[list[int]]:
    """Indices, with near-duplicates together."""
    indices = range(len(thumbnails))
    return connected(
        indices, ((a, b) for a, b in combinations(indices, 2) if near_duplicates(thumbnails[a], thumbnails[b]))
    )
