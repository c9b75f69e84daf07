"""Maximally stable extremal regions: ink that stands out where nothing around it is flat."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from classic.core.geometry import Box
from classic.core.scene import Patch
from classic.core.screen import Pixels
from classic.core.spatial import clusters
from classic.stages.regions.canvas import Canvas

TILE = 256  # px; MSER's time and memory grow badly with the picture
TILE_OVERLAP = 32  # px, more than a letter
MAX_TILES = 24  # a screen that is all photograph gets its sharpest tiles searched, not all
LETTER_HEIGHTS = (6, 30)  # points
LETTER_AREAS = (10, 900)  # square points; touching letters make one region
SHARP_EDGE = 70  # grey levels; text is drawn to stand out from a picture
MIN_SHARP_PIXELS = 60  # in a tile; fewer make no word
MAX_LETTERS = 600  # in a tile; more is noise or gravel, not print
SAME_LINE = 0.65  # of the taller letter
MIN_WORD_ASPECT = 2  # texture gives many square blobs, and few long runs
LETTER_GAP = 0.6  # heights


def stable_regions(grey: Pixels, delta: float, min_area: float, max_area: float) -> list[Box]:
    """Of both polarities."""
    if min(grey.shape) < 3:  # OpenCV refuses these
        return []
    detector = cv2.MSER.create(delta=round(delta), min_area=round(min_area), max_area=round(max_area))
    detector.setMinDiversity(0)
    return sorted({Box.from_xywh(*map(int, box)) for box in detector.detectRegions(np.ascontiguousarray(grey))[1]})


def tiles(area: Box, side: int = TILE, overlap: int = TILE_OVERLAP) -> Iterator[Box]:
    for top in range(area.top, max(area.bottom - overlap, area.top + 1), side - overlap):
        for left in range(area.left, max(area.right - overlap, area.left + 1), side - overlap):
            yield Box(left, top, left + side, top + side).clipped(area)


def words_on_pictures(canvas: Canvas, pictures: Sequence[Box], delta: float) -> list[Box]:
    """Rows of letter-sized regions. Many are only texture; the reader decides."""
    sharpness = {t: np.count_nonzero(canvas.edges[t.slices] > SHARP_EDGE) for box in pictures for t in tiles(box)}
    busy = sorted((t for t, count in sharpness.items() if count >= MIN_SHARP_PIXELS), key=lambda t: -sharpness[t])
    low, high = (side * canvas.point for side in LETTER_HEIGHTS)
    letters: set[Patch] = set()
    for tile in busy[:MAX_TILES]:
        grey = np.asarray(cv2.cvtColor(canvas.rgb[tile.slices], cv2.COLOR_RGB2GRAY), np.uint8)
        regions = stable_regions(grey, delta, *(area * canvas.point**2 for area in LETTER_AREAS))
        sized = [region.moved(tile.left, tile.top) for region in regions if low <= region.height <= high]
        if len(sized) <= MAX_LETTERS:
            letters.update(Patch(box) for box in sized if canvas.edges[box.slices].max() > SHARP_EDGE)
    rows = clusters(
        sorted(letters),
        lambda letter: letter.box.grown(LETTER_GAP * letter.box.height, 0),
        lambda a, b: a.box.overlap_y(b.box) > SAME_LINE * max(a.box.height, b.box.height),
    )
    words = (Box.around(letter.box for letter in row) for row in rows)
    return [word for word in words if word.aspect >= MIN_WORD_ASPECT and word.height <= high]
