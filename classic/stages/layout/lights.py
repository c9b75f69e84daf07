"""The three lights of a macOS window."""

from __future__ import annotations

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.scene import Scene
from classic.stages.layout import probes

SIDES = Range(8, 18)  # points
PITCH, CORNER, SLACK = 1.63, 4, 0.25  # diameters; in a window's corner, grey lights count too
RED, RED_LEAD = 170, 55  # grey levels, which leave room for a washed-out picture
WARM = 30  # red over green: yellow, as the third of a row of colour tags is
FLAT = 12  # grey levels


def find_lights(scene: Scene) -> list[list[Box]]:
    """Three equal discs at an even pitch: red first, or grey in the corner of an inactive window."""
    most = 2 * scene.text_height
    discs = (b for (b,) in scene.glyphs if b.height / scene.screen.scale in SIDES and b.height < most)
    return [lights for box in discs if box.aspect in SQUARISH and (lights := _lights_from(scene, box))]


def _lights_from(scene: Scene, first: Box) -> list[Box]:
    screen, side = scene.screen, first.height
    red, green, blue = probes.colour_at(screen, first.left + side / 4, first.centre_y)  # beside the "edited" dot
    is_red = red > RED and red - max(green, blue) > RED_LEAD
    in_corner = max(first.left - screen.window.left, first.top - screen.window.top) < CORNER * side
    if not (is_red or in_corner):
        return []
    expected = [first.moved(round(index * PITCH * side), 0) for index in range(3)]
    strip = first._replace(left=first.right, right=expected[-1].right)
    near = scene.glyph_grid.touching(strip)
    others = sorted(box for (box,) in near if abs(box.height - side) <= SLACK * side and box.aspect in SQUARISH)
    if (
        is_red and in_corner and not near and not scene.text_grid.touching(strip)
    ):  # disabled lights are too faint to be ink
        return expected
    if len(others) != 2 or abs(first.centre_x + others[1].centre_x - 2 * others[0].centre_x) > SLACK * side:
        return []
    lights = [first, *others]
    close, zoom = (probes.colour_at(screen, *light.centre) for light in (first, others[1]))
    if is_red:
        return lights if zoom[0] <= zoom[1] + WARM else []
    plain = all(probes.core_contrast(screen, light) < FLAT for light in lights)
    standing = probes.difference(close, probes.ground(screen, first, 3)) + probes.FAINT_EDGE
    return lights if plain and probes.difference(close, zoom) < FLAT <= standing else []
