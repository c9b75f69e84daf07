"""Sort the holes in the edge mask into surfaces, the marks of toggles, and the insides of glyphs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.scene import Colour, Surface
from classic.core.spatial import Grid
from classic.stages.regions.canvas import Canvas
from classic.stages.regions.outlines import Outline, Shape, shape_of
from classic.stages.regions.pictures import BEZEL_RIM, GLYPH_SIDE

MARK_SIDES = Range(8, 21)  # points; a square or circle of this size may be a check box or radio button
MAX_MARK = 23  # points across; a field for two digits is a little wider
MARK_SOLIDITY = 0.95  # a box or a disc, with no notch
MARK_CONTRAST = 2  # grey levels over the tolerance; less is a ripple in a gradient
MIN_SURFACE = 15  # points, the longer side; smaller holes are inside letters
MIN_SOLIDITY = 0.5  # less is the winding gap between other things
SMALL_SOLIDITY = 0.85  # a small hole with less lies between letters, and a highlight's or a crop's edge
SHORT_HEIGHTS, SHORT_ASPECTS = Range(17, 32), Range(1.15, 1.9)  # points
SHARP, BLANK_SHARE = 0.3, 0.4  # roundness; and the share that neither text nor border takes
COLOUR_SAMPLES = 7  # along each side


def marks_and_surfaces(
    canvas: Canvas, islands: Sequence[Outline], holes: Sequence[Shape]
) -> tuple[list[Shape], list[Shape]]:
    point = canvas.point

    def is_mark_sized(box: Box) -> bool:
        return box.height / point in MARK_SIDES and box.width <= MAX_MARK * point and box.aspect in SQUARISH

    glyphs = Grid(island for island in islands if island.box.longer <= GLYPH_SIDE * point)
    closed = (shape_of(island, point) for island in islands if is_mark_sized(island.box))
    marks, surfaces = [shape for shape in closed if shape.rectangular and shape.solidity > MARK_SOLIDITY], []
    for hole in holes:
        if hole.rectangular and is_mark_sized(hole.box):
            marks.append(hole)
        elif (
            hole.box.longer >= MIN_SURFACE * point
            and (hole.rectangular or hole.solidity >= MIN_SOLIDITY)
            and not glyphs.encloses(hole.box)
            and not (hole.box.longer <= GLYPH_SIDE * point and hole.solidity < SMALL_SOLIDITY)
        ):
            surfaces.append(hole)
    return [mark for mark in marks if canvas.peak(mark.box) > canvas.tolerance + MARK_CONTRAST], surfaces


def short_frames(canvas: Canvas, islands: Sequence[Outline], holes: Grid[Shape]) -> dict[Box, tuple[Shape, Shape]]:
    """Fields too short for their borders to be lines: the outside and the inside of each, by its island's box.

    Their text and their caret touch the border, so that what is inside may be no one surface.
    """
    found = {}
    for island in islands:
        box = island.box
        if box.height / canvas.point in SHORT_HEIGHTS and box.aspect in SHORT_ASPECTS:
            inside, outer = (
                [hole for hole in holes.touching(box) if box.contains(hole.box)],
                shape_of(island, canvas.point),
            )
            is_sharp = outer.rectangular and outer.roundness < SHARP and outer.solidity > MARK_SOLIDITY
            if is_sharp and sum(hole.box.area * hole.solidity for hole in inside) > BLANK_SHARE * box.area:
                inner = Box.around(hole.box for hole in inside)
                if inner.grown(BEZEL_RIM * canvas.point).contains(box):
                    corners = [(inner[x], inner[y]) for x, y in ((0, 1), (2, 1), (2, 3), (0, 3))]
                    found[box] = outer, Shape(inner, np.array(corners, np.int32), True, 0, 1)
    return found


def to_surface(canvas: Canvas, shape: Shape) -> Surface:
    return Surface(
        canvas.to_input(shape.box), _colour(canvas, shape.box), shape.rectangular, shape.roundness, shape.solidity
    )


def _colour(canvas: Canvas, box: Box) -> Colour:
    rows, columns = max(1, box.height // COLOUR_SAMPLES), max(1, box.width // COLOUR_SAMPLES)
    grid = canvas.rgb[box.top + rows // 2 : box.bottom : rows, box.left + columns // 2 : box.right : columns]
    samples = grid.reshape(-1, 3).tolist()
    red, green, blue = sorted(samples, key=sum)[len(samples) // 2]
    return red, green, blue
