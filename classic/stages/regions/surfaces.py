"""Sort the holes in the edge mask into surfaces, the marks of toggles, and the insides of glyphs."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.scene import Colour, Surface
from classic.core.spatial import Grid
from classic.stages.regions.canvas import Canvas
from classic.stages.regions.outlines import Outline, Shape, shape_of
from classic.stages.regions.pictures import GLYPH_SIDE

MARK_SIDES = Range(8, 21)  # points; a square or circle of this size may be a check box or radio button
MARK_SOLIDITY = 0.95  # a box or a disc, with no notch
MARK_CONTRAST = 2  # grey levels over the tolerance; less is a ripple in a gradient
MIN_SURFACE = 15  # points, the longer side; smaller holes are inside letters
MIN_SOLIDITY = 0.5  # less is the winding gap between other things
SMALL_SOLIDITY = 0.85  # a small hole with less lies between letters, and a highlight's or a crop's edge
COLOUR_SAMPLES = 7  # along each side


def marks_and_surfaces(
    canvas: Canvas, islands: Sequence[Outline], holes: Sequence[Shape]
) -> tuple[list[Shape], list[Shape]]:
    point = canvas.point

    def is_mark_sized(box: Box) -> bool:
        return box.height / point in MARK_SIDES and box.aspect in SQUARISH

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
