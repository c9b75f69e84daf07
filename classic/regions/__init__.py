"""The regions stage: surfaces, separators, ink and pictures.

Screens are rendered, not photographed: flat surfaces with ink on them. So nearly everything
follows from one edge mask, and MSER runs only on the parts that are not flat.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from classic.geometry import Box
from classic.regions.canvas import Canvas, make_canvas
from classic.regions.ink import ink_boxes, line_boxes, straight_lines
from classic.regions.mser import words_on_pictures
from classic.regions.outlines import Shape, capsules, islands_and_holes, shape_of
from classic.regions.pictures import GLYPH_SIDE, is_grain, solid_icons, textured_areas
from classic.scene import Colour, Patch, Regions, Surface
from classic.screen import Screen
from classic.settings.params import Params
from classic.spatial import Grid

MAX_INK = 12_000  # pieces; three dense 5K screens have fewer, and time must stay bounded
MARK_SIDES = (8, 21)  # points; an empty square or circle of this size is a check box or radio button
MARK_ASPECTS = (0.8, 1.25)
MIN_SURFACE = 15  # points, the longer side; smaller holes are inside letters
FAINT_ICON = 0.7  # of the contrast of ink: a white page on white has only its shadow
MIN_SOLIDITY = 0.5
RIM_REACH = 4  # points: how far outside a surface its border and focus ring may lie
COLOUR_SAMPLES = 7  # along each side


def find_regions(screen: Screen, params: Params) -> Regions:
    canvas = make_canvas(screen, params)
    point = canvas.point
    islands, holes = islands_and_holes(canvas)
    icons = [
        i for i in solid_icons(islands, Grid(holes), point) if _peak(canvas, i.box) >= FAINT_ICON * params.ink_contrast
    ]
    icon_grid = Grid(icons)
    photos, wallpaper, zones = textured_areas(canvas)
    pictures = [box for box in photos if not any(i.box.grown(2).contains(box) for i in icon_grid.touching(box))]
    glyphs = [island for island in islands if max(island.box.width, island.box.height) <= GLYPH_SIDE * point]
    opaque = Grid([Patch(box) for box in (*pictures, *(island.box for island in icons))])
    whole = Grid(glyphs)

    open_holes = [hole for hole in holes if not _within(opaque, hole.box)]
    marks = [hole for hole in open_holes if _is_mark(hole, point)]
    surfaces = [hole for hole in open_holes if not _is_mark(hole, point) and not _within(whole, hole.box)]
    surfaces = [
        hole
        for hole in surfaces
        if (hole.solidity >= MIN_SOLIDITY or hole.rectangular)
        and max(hole.box.width, hole.box.height) >= MIN_SURFACE * point
    ]
    rims = [hole for hole in surfaces if hole.rectangular]
    marks += [
        shape
        for glyph in glyphs
        if _is_mark_sized(glyph.box, point)
        and _is_mark(shape := shape_of(glyph, point), point)
        and shape.solidity > 0.95
    ]
    lines = straight_lines(canvas)
    solids = [
        *(mark.hull for mark in marks if _peak(canvas, mark.box) > canvas.tolerance + 2),
        *(icon.contour for icon in icons),
    ]
    ink = sorted(ink_boxes(canvas, params.ink_contrast, lines, rims, solids, pictures, wallpaper), key=Box.transposed)
    rim_grid, rough = Grid(rims), Grid(map(Patch, zones))
    ink = [box for box in ink if not (rough.touching(box) and is_grain(canvas, box))]

    def patches(boxes: Iterable[Box]) -> tuple[Patch, ...]:
        return tuple(Patch(canvas.to_input(box)) for box in boxes)

    return Regions(
        surfaces=tuple(
            Surface(canvas.to_input(s.box), _colour(canvas, s), s.rectangular, s.roundness, s.solidity)
            for s in surfaces[:MAX_INK]
        ),
        separators=patches(box for mask in lines for box in line_boxes(mask) if not _within(opaque, box)),
        ink=patches(box for box in ink[:MAX_INK] if not _is_rim_scrap(box, rim_grid, point)),
        pictures=patches(pictures),
        overprint=patches(
            words_on_pictures(canvas, pictures + ([Box.around(wallpaper)] if wallpaper else []), params.mser_delta)
        ),
        capsules=patches(capsules(islands, holes, point)),
        complete=max(len(ink), len(surfaces)) <= MAX_INK,
    )


def _within(grid: Grid, box: Box) -> bool:
    return any(item.box.grown(1).contains(box) for item in grid.touching(box))


def _is_mark_sized(box: Box, point: float) -> bool:
    return MARK_SIDES[0] <= box.height / point <= MARK_SIDES[1] and MARK_ASPECTS[0] <= box.aspect <= MARK_ASPECTS[1]


def _is_mark(shape: Shape, point: float) -> bool:
    return shape.rectangular and _is_mark_sized(shape.box, point)


def _is_rim_scrap(box: Box, rims: Grid[Shape], point: float) -> bool:
    """What wiping left of a border: a corner, or a short side."""
    reach = RIM_REACH * point
    for rim in rims.touching(box.grown(reach)):
        outer = rim.box
        if outer.grown(reach).contains(box):
            radius = rim.roundness * min(outer.width, outer.height) / 2
            at_side = box.left <= outer.left or box.right >= outer.right
            at_end = box.top <= outer.top or box.bottom >= outer.bottom
            depth_x, depth_y = box.overlap_x(outer), box.overlap_y(outer)
            if (at_side and depth_x <= 1 + (radius + 1) * at_end) or (at_end and depth_y <= 1):
                return True
    return False


def _colour(canvas: Canvas, shape: Shape) -> Colour:
    box = shape.box
    rows, columns = max(1, box.height // COLOUR_SAMPLES), max(1, box.width // COLOUR_SAMPLES)
    samples = canvas.rgb[box.top + rows // 2 : box.bottom : rows, box.left + columns // 2 : box.right : columns]
    flat: Sequence[list[int]] = samples.reshape(-1, 3).tolist()
    red, green, blue = sorted(flat, key=sum)[len(flat) // 2]
    return red, green, blue


def _peak(canvas: Canvas, box: Box) -> int:
    return int(canvas.edges[box.grown(1).slices].max())
