"""The nearest straight edges around a box: the bar or pane that it stands in."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from classic.core.geometry import Box
from classic.core.scene import Scene, once_per_scene


class _Lines:
    """Level lines, from the top down."""

    def __init__(self, lines: list[Box], window: Box) -> None:
        self.lines, self.window = sorted(lines, key=Box.transposed), window
        self._tops = [line.top for line in self.lines]

    def either_side(self, box: Box, min_length: float) -> tuple[int, int]:
        x, lines, above, below = box.centre_x, self.lines, self.window.top, self.window.bottom
        for index in range(bisect_right(self._tops, box.top + 1) - 1, -1, -1):
            left, _, right, bottom = lines[index]
            if left <= x <= right and right - left >= min_length:
                above = bottom - 1
                break
        for index in range(bisect_left(self._tops, box.bottom - 1), len(lines)):
            left, top, right, _ = lines[index]
            if left <= x <= right and right - left >= min_length:
                below = top
                break
        return min(above, box.top), max(below, box.bottom)

    def between(self, top: float, bottom: float) -> slice:
        return slice(bisect_left(self._tops, top), bisect_right(self._tops, bottom))


class Edges:
    def __init__(self, scene: Scene) -> None:
        boxes, window = [box for (box,) in scene.regions.separators], scene.screen.window
        self._level = _Lines([box for box in boxes if box.width > box.height], window)
        self._upright = _Lines([box.transposed() for box in boxes if box.width <= box.height], window.transposed())
        self.level, self.upright = self._level.lines, [line.transposed() for line in self._upright.lines]

    def above_and_below(self, box: Box, min_length: float = 0) -> tuple[int, int]:
        return self._level.either_side(box, min_length)

    def left_and_right(self, box: Box, min_length: float = 0) -> tuple[int, int]:
        return self._upright.either_side(box.transposed(), min_length)

    def level_between(self, top: float, bottom: float) -> list[Box]:
        return self.level[self._level.between(top, bottom)]

    def upright_between(self, left: float, right: float) -> list[Box]:
        return self.upright[self._upright.between(left, right)]


@once_per_scene
def edges_of(scene: Scene) -> Edges:
    return Edges(scene)
