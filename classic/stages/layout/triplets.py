"""Three dots or three bars: the commonest icons of all, whose parts are too small and too far apart to pass as one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.layout.page import Page

PARTS = 3
DOT_ASPECTS = Range(0.6, 1.6)
DOTS_LENGTHS = Range(3, 5)  # of all three, in their thickness
MAX_PITCH = 0.85  # text heights from one part to the next; bullets and rules in a list stand a line apart
MAX_THICKNESS, MAX_LENGTH = 0.8, 3.5  # text heights
TOLERANCE = 1.5  # points, for edges that fall between pixels


def triplets(page: Page) -> Iterator[Box]:
    return chain(_in_three_pieces(page), _in_one_piece(page))


def _in_three_pieces(page: Page) -> Iterator[Box]:
    em, slack = page.em, TOLERANCE * page.point + 1
    small = (p for p in page.scene.regions.ink if p.box.height <= MAX_THICKNESS * em and p.box.width <= MAX_LENGTH * em)
    parts = list(small)
    grid = Grid(parts)
    for (first,) in parts:
        near = (box for (box,) in grid.touching(first.grown(PARTS * MAX_PITCH * em)))
        alike = [box for box in near if max(abs(box.width - first.width), abs(box.height - first.height)) <= slack]
        column = [b for b in alike if abs(b.centre_x - first.centre_x) <= slack and b.aspect > DOT_ASPECTS.low]
        row = [b for b in alike if abs(b.centre_y - first.centre_y) <= slack and b.aspect in DOT_ASPECTS]
        for run, upright in ((column, column), (row, [box.transposed() for box in row])):
            if len(run) == PARTS and min(run) == first and _is_even(upright, em, slack):
                yield Box.around(run)


def _in_one_piece(page: Page) -> Iterator[Box]:
    """Close-set dots merge into one piece of ink."""
    for box in (glyph.box for glyph in page.glyphs if glyph.box.longer / max(glyph.box.shorter, 1) in DOTS_LENGTHS):
        ink = probes.ink(page.screen, box)
        if cv2.connectedComponents((ink > ink.max() // 2).view(np.uint8))[0] == PARTS + 1:  # the ground counts too
            yield box


def _is_even(column: list[Box], em: float, slack: float) -> bool:
    top, middle, bottom = sorted(box.centre_y for box in column)
    pitch = (bottom - top) / 2
    return abs(middle - top - pitch) <= slack and column[0].height <= pitch <= MAX_PITCH * em
