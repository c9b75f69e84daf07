"""Lattices: cells that lines part both ways, as in a spreadsheet. They show where its empty cells are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from classic.core.geometry import Box, Range
from classic.core.scene import Scene, Surface
from classic.core.spatial import clusters, hull_of, lines_of
from classic.stages.layout.pieces import FLUSH, SEAM

CELL_HEIGHTS = Range(1, 4.5)  # text heights
MIN_ROWS, MIN_COLUMNS = 3, 2
MIN_TILED = 0.6  # of its area: a selection, or a text that touches a line, spoils some cells


class Lattice(NamedTuple):
    box: Box
    rows: list[Box]
    sides: list[int]
    """The x at which each column starts."""


def lattices_of(scene: Scene) -> Iterator[Lattice]:
    em, point = scene.text_height, scene.screen.scale
    cells = [s for s in scene.regions.surfaces if s.box.height / em in CELL_HEIGHTS and s.box.width > em]

    def in_line(a: Surface, b: Surface) -> bool:
        off = [abs(own - other) for own, other in zip(a.box, b.box, strict=True)]
        return min(max(off[::2]), max(off[1::2])) <= FLUSH * point

    for tiles in clusters(cells, lambda cell: cell.box.grown(SEAM * point), in_line):
        box, rows = hull_of(tiles), lines_of(tiles)
        fullest = sorted(rows, key=len)[len(rows) * 2 // 3]
        is_tiled = sum(tile.box.area for tile in tiles) > MIN_TILED * box.area
        if len(rows) >= MIN_ROWS and len(fullest) >= MIN_COLUMNS and is_tiled:
            strips = [hull_of(row)._replace(left=box.left, right=box.right) for row in rows]
            yield Lattice(box, strips, [tile.box.left for tile in fullest])
