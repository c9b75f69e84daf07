"""The default detector: control-sized surfaces, glyphs and pictures, filtered and merged."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Patch, Scene
from classic.core.spatial import Grid, clusters
from classic.stages.options import StageOptions

BEZEL_HEIGHTS = (1.05, 7)  # text heights: from a tight field to a large key
MIN_BEZEL_WIDTH = 1.0  # text heights
STROKE_GAP = 2.5  # points between the parts of one icon
ICON_SIDE = 26  # points; parts that would make something larger are icons of their own
SPECK = 6  # points
HAIRLINE = 2.5  # points
MIN_UPRIGHT, MIN_LEVEL = 1.2, 1.5  # text heights; a shorter hairline is a caret or a minus
WIDE_PAIR = 1.35  # aspect; two things side by side that make more are an icon and its arrow


class RegionDetector:
    def __init__(self, options: StageOptions | None = None) -> None:
        pass

    def detect(self, scene: Scene, params: Params) -> list[Node]:
        em, point = scene.text_height, scene.screen.scale
        bezels = [
            surface.box
            for surface in scene.regions.surfaces
            if surface.rectangular
            and BEZEL_HEIGHTS[0] * em <= surface.box.height <= BEZEL_HEIGHTS[1] * em
            and surface.box.width >= MIN_BEZEL_WIDTH * em
        ]
        strokes = [glyph for glyph in scene.glyphs if not _is_divider(glyph.box, em, point)]
        glyphs = [box for box in _whole(strokes, point) if max(box.width, box.height) >= SPECK * point]
        found = {"bezel": bezels, "glyph": glyphs, "picture": [picture.box for picture in scene.regions.pictures]}
        return [Node(Role.UNKNOWN, box, rule=rule) for rule, boxes in found.items() for box in boxes]


def _is_divider(box: Box, em: float, point: float) -> bool:
    return box.shorter <= HAIRLINE * point and (box.height > MIN_UPRIGHT * em or box.width > MIN_LEVEL * em)


def _whole(strokes: Sequence[Patch], point: float) -> list[Box]:
    def joins(a: Patch, b: Patch) -> bool:
        both = Box.around((a.box, b.box))
        is_arrow_beside_icon = both.aspect > WIDE_PAIR and a.box.overlap_x(b.box) < 0
        return max(both.width, both.height) <= ICON_SIDE * point and not is_arrow_beside_icon

    parts = clusters(strokes, lambda stroke: stroke.box.grown(STROKE_GAP * point + 1), joins)
    icons = [Patch(Box.around(stroke.box for stroke in icon)) for icon in parts]
    grid = Grid(icons)
    return [
        icon.box
        for icon in icons
        if not any(o.box != icon.box and o.box.contains(icon.box) for o in grid.touching(icon.box))
    ]
