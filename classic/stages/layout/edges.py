"""The nearest straight edges around a box: the bar or pane that it stands in."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box
from classic.core.scene import Scene


class Walls:
    def __init__(self, scene: Scene) -> None:
        boxes = np.array([line.box for line in scene.regions.separators], np.int64).reshape(-1, 4)
        is_level = boxes[:, 2] - boxes[:, 0] > boxes[:, 3] - boxes[:, 1]
        self.level, self.upright = boxes[is_level], boxes[~is_level]
        self._window = scene.screen.window

    def above_and_below(self, box: Box, min_length: float = 0) -> tuple[int, int]:
        return _either_side(self.level, box, self._window, min_length)

    def left_and_right(self, box: Box, min_length: float = 0) -> tuple[int, int]:
        return _either_side(self.upright[:, [1, 0, 3, 2]], box.transposed(), self._window.transposed(), min_length)

    def around(self, box: Box) -> Box:
        (left, right), (top, bottom) = self.left_and_right(box), self.above_and_below(box)
        return Box(left, top, right, bottom)


def _either_side(lines: NDArray[np.int64], box: Box, window: Box, min_length: float) -> tuple[int, int]:
    x = box.centre_x
    crossing = lines[(lines[:, 0] <= x) & (lines[:, 2] >= x) & (lines[:, 2] - lines[:, 0] >= min_length)]
    above = crossing[crossing[:, 1] <= box.top + 1, 3].max(initial=window.top + 1) - 1
    return int(min(above, box.top)), int(
        max(crossing[crossing[:, 3] >= box.bottom, 1].min(initial=window.bottom), box.bottom)
    )
