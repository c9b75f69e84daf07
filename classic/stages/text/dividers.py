"""What ends a line of text: a separator, or the side of a surface, unless that is a highlight."""

from __future__ import annotations

from classic.core.geometry import Box
from classic.core.scene import Regions

MIN_GAP = 3  # px; no divider fits in less
MAX_HIGHLIGHT = 1.9  # times the height of the words on and beside it
SPACE = 0.62  # of that height; a field or a button keeps its words further from those outside
SNUG = 0.17  # of that height, from a highlight's side to its first letter


class Dividers:
    def __init__(self, regions: Regions, scale: float) -> None:
        self._regions, self._scale = regions, scale

    def between(self, left: Box, right: Box) -> bool:
        if right.left - left.right < MIN_GAP:
            return False
        y = (max(left.top, right.top) + min(left.bottom, right.bottom)) // 2
        gap, height = Box(left.right, y, right.left, y + 1), max(left.height, right.height)
        sides = [line.box for line in self._regions.separator_grid.touching(gap)]
        for box in (surface.box for surface in self._regions.surface_grid.touching(gap) if surface.rectangular):
            sides += [box._replace(left=x, right=x) for x in (box.left, box.right) if gap.left <= x <= gap.right]
        # The stems and counters of large letters look the same, but are no taller than the letters.
        sides = [side for side in sides if side.height > height]
        return bool(sides) and not self._is_highlight(Box.around(sides), gap, height)

    def _is_highlight(self, side: Box, gap: Box, height: int) -> bool:
        """One change of colour with no border, close around its words."""
        return (
            side.height <= MAX_HIGHLIGHT * height
            and side.width <= self._scale
            and gap.width <= SPACE * height
            and min(side.left - gap.left, gap.right - side.right) <= SNUG * height
        )
