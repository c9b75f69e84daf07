"""Three dots or three bars: the commonest icons of all, whose parts are too small and too far apart to pass as one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

import cv2
import numpy as np

from classic.core.claims import Claim, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.rules.cues import ON_A_FACE, setting
from classic.stages.rules.hit_areas import bar_around

PARTS = 3
DOT_ASPECTS = Range(0.6, 1.6)
DOTS_LENGTHS = Range(3, 5)  # of all three, in their thickness
MAX_PITCH = 0.85  # text heights from one part to the next; bullets and rules in a list stand a line apart
MAX_THICKNESS, MAX_LENGTH = 0.8, 3.5  # text heights
MIN_EXTENT = 0.6  # text heights; smaller is a grip or a text's ellipsis
TOLERANCE = 1.5  # points, for edges that fall between pixels


def dots_and_bars(page: Page) -> Iterator[Claim]:
    """Three like dots or bars at an even pitch, with nothing close beside them: a menu button."""
    ink = Grid(page.scene.regions.ink)
    for whole in chain(_in_three_pieces(page), _in_one_piece(page)):
        if whole.longer >= MIN_EXTENT * page.em:
            box = whole.at_least(page.em, page.em).grown(page.params.control_padding * page.point)
            because = {"in a bar": bool(bar_around(page, whole)), **setting(page)}
            despite = {
                "ink close beside it": any(
                    not whole.contains(p.box) for p in ink.touching(whole.grown(page.em / 2, 0))
                ),
                "faint": ramp(page.strength(whole), 0.5, 0.2),
                ON_A_FACE: any(f.centred and f.inner.contains(whole) for f in page.face_grid.touching(whole)),
            }
            yield Claim(Node(Role.BUTTON, box), because, despite, whole)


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


RULES = (dots_and_bars,)
