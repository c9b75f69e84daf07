"""Wells: areas with a square frame all round, such as a list's or a text area's."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box
from classic.core.scene import Patch, Scene, once_per_scene
from classic.core.spatial import Grid
from classic.stages.layout.edges import edges_of
from classic.stages.layout.pieces import FLUSH

# Lengths are in text heights.
MIN_SIZE = (3, 3)  # wide and high
CORNER, OVERSHOOT = 0.5, 2.5  # how far from a corner its edges may pass, and run on over a scroll bar
SAME_WELL = 0.95  # IoU
MIN_SIDE = 0.75  # of a side, for the edge along it: text that touches a frame breaks it
MAX_SHARE = 0.85  # of the window; more is its own ground


@once_per_scene
def wells_of(scene: Scene) -> list[Box]:
    """The smallest first. They are known by their edges, since a selection or a row cuts their ground in pieces."""
    wells, known = [], Grid[Patch]()
    for side in edges_of(scene).upright:
        for box in _frames_from(scene, side) if side.height >= MIN_SIZE[1] * scene.text_height else ():
            if not any(box.iou(other) > SAME_WELL for (other,) in known.touching(box)):
                wells.append(box)
                known.add(Patch(box))
    return sorted(wells, key=lambda well: well.area)


def _frames_from(scene: Scene, side: Box) -> Iterator[Box]:
    """With `side` as their left edge, and as their right."""
    edges, em, window, rim = edges_of(scene), scene.text_height, scene.screen.window, round(FLUSH * scene.screen.scale)
    length = MIN_SIDE * side.height
    before = edges.left_and_right(side._replace(left=side.left - rim, right=side.left), length)[0]
    after = edges.left_and_right(side._replace(left=side.right, right=side.right + rim), length)[1]
    for left, right in (side.left + rim, after), (before, side.left):
        box = Box(left, side.top, right, side.bottom)
        is_inside = window.left < left and right < window.right and box.area < MAX_SHARE * window.area
        if is_inside and box.width >= MIN_SIZE[0] * em and all(_is_edged(scene, box, y) for y in (box.top, box.bottom)):
            yield box


def _is_edged(scene: Scene, box: Box, y: int) -> bool:
    """An edge that runs on past the corner is a table's, of which this is one column."""
    em = scene.text_height
    reach = box.grown(OVERSHOOT * em)
    lines = edges_of(scene).level_between(y - CORNER * em, y + CORNER * em)
    own = (line for line in lines if reach.left <= line.left and line.right <= reach.right)
    return sum(max(line.overlap_x(box), 0) for line in own) > MIN_SIDE * box.width


def has_grip(scene: Scene, area: Box) -> bool:
    """The strokes in its bottom right corner by which a text area is resized."""
    corner = Box(area.right, area.bottom, area.right, area.bottom).grown(scene.text_height)
    return any(corner.contains(ink) and area.contains(ink) for (ink,) in scene.glyph_grid.centred_in(corner))
