"""The one box type. Boxes are in whole pixels of the input image, from its top left corner."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Range:
    """Limits that read as one test: `box.aspect in SQUARISH`."""

    low: float
    high: float

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high


_new = tuple.__new__  # boxes are made in every hot loop, and this skips a call in Python for each
SQUARISH = Range(0.8, 1.25)  # aspects


class Box(NamedTuple):
    """Corners; `right` and `bottom` are one past the last pixel."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def from_xywh(cls, x: float, y: float, width: float, height: float) -> Box:
        return cls(round(x), round(y), round(x + width), round(y + height))

    @classmethod
    def from_xyxy(cls, left: float, top: float, right: float, bottom: float) -> Box:
        return cls(round(left), round(top), round(right), round(bottom))

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        """The smallest box that holds all of them."""
        (left, top, right, bottom), *others = boxes
        for x1, y1, x2, y2 in others:  # most calls have only a few boxes
            left, right = x1 if x1 < left else left, x2 if x2 > right else right
            top, bottom = y1 if y1 < top else top, y2 if y2 > bottom else bottom
        return _new(cls, (left, top, right, bottom))

    @property
    def xywh(self) -> list[int]:
        return [self.left, self.top, self.width, self.height]

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def longer(self) -> int:
        return max(self.right - self.left, self.bottom - self.top)

    @property
    def shorter(self) -> int:
        return min(self.right - self.left, self.bottom - self.top)

    @property
    def aspect(self) -> float:
        """Width over height."""
        return (self.right - self.left) / max(self.bottom - self.top, 1)

    @property
    def centre_x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def centre_y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> tuple[float, float]:
        return self.centre_x, self.centre_y

    @property
    def slices(self) -> tuple[slice, slice]:
        """For `image[box.slices]`; what lies off the image is left out."""
        left, top, right, bottom = self
        if left >= 0 and top >= 0 and right >= 0 and bottom >= 0:
            return slice(top, bottom), slice(left, right)
        return slice(max(top, 0), max(bottom, 0)), slice(max(left, 0), max(right, 0))

    def overlap_x(self, other: Box) -> int:
        """The width they share; when negative, the gap between them."""
        (left, _, right, _), (start, _, end, _) = self, other
        return (right if right < end else end) - (left if left > start else start)

    def overlap_y(self, other: Box) -> int:
        """The height they share; when negative, the gap between them."""
        (_, top, _, bottom), (_, start, _, end) = self, other
        return (bottom if bottom < end else end) - (top if top > start else start)

    def overlap(self, other: Box) -> int:
        """The area they share."""
        across = self.overlap_x(other)
        return across * down if across > 0 and (down := self.overlap_y(other)) > 0 else 0

    def iou(self, other: Box) -> float:
        return float(iou_table([self], [other])[0, 0])

    def contains(self, other: Box) -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def holds_centre(self, other: Box) -> bool:
        left, top, right, bottom = other
        return 2 * self.left <= left + right <= 2 * self.right and 2 * self.top <= top + bottom <= 2 * self.bottom

    def grown(self, x: float, y: float | None = None) -> Box:
        """Larger by `x` left and right, and by `y` (or `x` again) above and below."""
        left, top, right, bottom = self
        across = round(x)
        down = across if y is None else round(y)
        return _new(Box, (left - across, top - down, right + across, bottom + down))

    def at_least(self, width: float, height: float) -> Box:
        """Grown about its centre to this size, where it is smaller."""
        return self.grown(max(width - self.width, 0) / 2, max(height - self.height, 0) / 2)

    def below(self, length: float) -> Box:
        """The strip under the box."""
        return _new(Box, (self.left, self.bottom, self.right, self.bottom + round(length)))

    def above(self, length: float) -> Box:
        return Box(self.left, self.top - round(length), self.right, self.top)

    def moved(self, x: int, y: int) -> Box:
        return _new(Box, (self.left + x, self.top + y, self.right + x, self.bottom + y))

    def scaled(self, factor: float) -> Box:
        return Box.from_xyxy(self.left * factor, self.top * factor, self.right * factor, self.bottom * factor)

    def clipped(self, bounds: Box) -> Box:
        """The part inside `bounds`; an empty box on their edge if there is none."""
        if bounds.contains(self):
            return self
        left, right = (min(max(x, bounds.left), bounds.right) for x in (self.left, self.right))
        top, bottom = (min(max(y, bounds.top), bounds.bottom) for y in (self.top, self.bottom))
        return Box(left, top, right, bottom)

    def transposed(self) -> Box:
        """Mirrored in the diagonal, so that a rule for rows also serves for columns."""
        return _new(Box, (self.top, self.left, self.bottom, self.right))


Boxes = Sequence[Sequence[float]] | NDArray[np.floating] | NDArray[np.integer]


def corner_array(boxes: Boxes) -> NDArray[np.float64]:
    return np.asarray(boxes, np.float64).reshape(-1, 4)


def areas(boxes: Boxes) -> NDArray[np.float64]:
    corners = corner_array(boxes)
    return (corners[:, 2] - corners[:, 0]) * (corners[:, 3] - corners[:, 1])


def overlap_table(first: Boxes, second: Boxes) -> NDArray[np.float64]:
    """The area that each of `first` (rows) shares with each of `second` (columns)."""
    a, b = corner_array(first)[:, None], corner_array(second)[None]
    sides = (np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])).clip(0)
    return np.asarray(sides[..., 0] * sides[..., 1])


def iou_table(first: Boxes, second: Boxes) -> NDArray[np.float64]:
    shared = overlap_table(first, second)
    union = areas(first)[:, None] + areas(second)[None] - shared
    return np.divide(shared, union, out=np.zeros_like(shared), where=union > 0)
