"""The regions stage: surfaces, separators, ink and pictures.

Screens are rendered, not photographed: flat surfaces with ink on them. So nearly everything
follows from one edge mask, and MSER runs only on the parts that are not flat.
"""

from __future__ import annotations

from collections.abc import Iterable

from classic.core.geometry import Box
from classic.core.params import Params
from classic.core.scene import Patch, Regions
from classic.core.screen import Screen, limit_for
from classic.core.spatial import Grid
from classic.core.threads import side_by_side
from classic.stages.regions.canvas import make_canvas
from classic.stages.regions.ink import ink_boxes, is_rim_scrap, line_boxes, straight_lines
from classic.stages.regions.lettering import lettering
from classic.stages.regions.mser import words_on_pictures
from classic.stages.regions.outlines import capsules, islands_and_holes
from classic.stages.regions.pictures import is_band, is_grain, solid_icons, stands_out, textured_areas
from classic.stages.regions.surfaces import marks_and_surfaces, short_frames, to_surface

MAX_INK = 9_000  # pieces; a dense page 20,000 px long has fewer, and time must stay bounded


def find_regions(screen: Screen, params: Params) -> Regions:
    canvas, most = make_canvas(screen, params), limit_for(screen, MAX_INK)
    (islands, holes), (lines, textures) = side_by_side(
        lambda: islands_and_holes(canvas), lambda: (straight_lines(canvas), textured_areas(canvas))
    )
    short = short_frames(canvas, islands, hole_grid := Grid(holes))
    drawings = [icon for icon in solid_icons(islands, hole_grid, canvas.point) if icon.box not in short]
    if short:
        insides = [inside for _, inside in short.values()]
        taken = Grid(insides)
        holes = [hole for hole in holes if not taken.encloses(hole.box)] + insides
    icons = [icon for icon in drawings if stands_out(canvas, icon.box, params.ink_contrast)]
    photos, wallpaper, zones, has_wallpaper = textures
    opaque, rough = Grid(Patch(icon.box) for icon in icons), Grid(map(Patch, zones))
    pictures = [box for box in photos if not opaque.encloses(box.grown(-1))]
    for box in pictures:
        opaque.add(Patch(box))

    marks, surfaces = marks_and_surfaces(canvas, islands, [hole for hole in holes if not opaque.encloses(hole.box)])
    rims = [surface for surface in surfaces if surface.rectangular] + [outside for outside, _ in short.values()]
    solids = [mark.hull for mark in marks] + [icon.contour for icon in icons]
    ink = ink_boxes(canvas, params.ink_contrast, lines, rims, solids, pictures, wallpaper)
    ink = [box for box in ink if not (zones and rough.touching(box) and is_grain(canvas, box))]
    ink = sorted((box for box in ink if not (has_wallpaper and is_band(canvas, box))), key=Box.transposed)
    rim_grid, not_flat = Grid(rims), pictures + ([Box.around(wallpaper)] if wallpaper else [])
    clear = [island for island in islands[:most] if not (zones and rough.encloses(island.box))]
    large = lettering(canvas, clear, ink[:most], params.ink_contrast)

    def patches(boxes: Iterable[Box]) -> tuple[Patch, ...]:
        return tuple([Patch(canvas.to_input(box)) for box in boxes])

    return Regions(
        surfaces=tuple(to_surface(canvas, shape) for shape in surfaces[:most]),
        separators=patches(box for mask in lines for box in line_boxes(mask) if not opaque.encloses(box)),
        ink=patches(box for box in ink[:most] if not is_rim_scrap(box, rim_grid, canvas.point)),
        pictures=patches(pictures),
        overprint=patches(words_on_pictures(canvas, not_flat, params.mser_delta)),
        capsules=patches(capsules(islands, holes, canvas.point)),
        complete=max(len(ink), len(surfaces)) <= most,
        lettering=tuple(tuple(map(canvas.to_input, row)) for row in large),
    )
