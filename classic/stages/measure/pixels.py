"""What the pixels in and around each box show, read at one pixel to the point."""

from __future__ import annotations

import cv2
import numpy as np

from classic.core.screen import Screen
from classic.stages.layout.probes import FAINT_EDGE
from classic.stages.measure.arrays import BLOCK, SIDES, Column, Columns, Corners

ACROSS, DOWN = 32, 12  # samples in a box; of a wider one only the start is seen, at every point
END, MAX_END, INSET = 7, 28, 0.2  # samples each way in its end; that square's side in points, and its margin
CLEAR = 1.5  # points from a box to its ground, past the anti-aliasing
BORDER = 5  # points from just inside a side to past its border
REACH = 112, 40  # points that are searched for an edge, sideways and up or down
DARK = 110  # grey levels, of most of a dark theme
LUMA = np.array([0.299, 0.587, 0.114], np.float32)


class Canvas:
    def __init__(self, screen: Screen) -> None:
        rgb, self._origin = screen.rgb[screen.window.slices], np.tile(screen.window[:2], 2)
        self.zoom = 1 / max(screen.scale, 1)
        size = [max(round(side * self.zoom), 1) for side in rgb.shape[1::-1]]
        self._rgb = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA) if self.zoom < 1 else np.ascontiguousarray(rgb)
        self._grey = cv2.cvtColor(self._rgb, cv2.COLOR_RGB2GRAY)
        self.is_dark = bool(np.median(self._grey[::8, ::8]) < DARK)
        """Lightness is then turned round, so that what is learned of light themes holds for dark ones."""

    def lightness(self, colours: Column) -> Column:
        levels = (colours * LUMA).sum(1)
        return np.asarray(255 - levels if self.is_dark else levels)

    def _places(self, xs: Column, ys: Column) -> Column:
        height, width = self._grey.shape
        return np.asarray(ys.clip(0, height - 1).astype(np.intp) * width + xs.clip(0, width - 1).astype(np.intp))

    def colours(self, xs: Column, ys: Column) -> Column:
        return np.asarray(self._rgb.reshape(-1, 3).take(self._places(xs, ys), axis=0))

    def greys(self, xs: Column, ys: Column) -> Column:
        levels = np.asarray(self._grey.take(self._places(xs, ys)), np.int16)
        return 255 - levels if self.is_dark else levels

    def measure(self, boxes: Corners, em: float) -> dict[str, Column]:
        own = (boxes - self._origin) * self.zoom
        blocks = [
            dict((*self._ink(block), *self._end(block), *self._sides(block, em * self.zoom)))
            for block in np.split(own, range(BLOCK, len(own), BLOCK))
        ]
        return {name: np.concatenate([np.asarray(block[name]) for block in blocks]) for name in blocks[0]}

    def _usual(self, boxes: Corners, margin: float) -> Column:
        """The middle one of the colours at its corners and its left, `margin` points out."""
        left, top, right, bottom = (boxes + np.array([-1, -1, 1, 1]) * margin).T
        xs, ys = (
            np.stack([left, right, left, right, left], 1),
            np.stack([top, top, bottom, bottom, (top + bottom) / 2], 1),
        )
        colours = self.colours(xs, ys).astype(np.float32)
        return np.asarray(colours[np.arange(len(boxes)), colours.sum(2).argsort(axis=1, kind="stable")[:, 2]])

    def _ink(self, boxes: Corners) -> Columns:
        left, top, right, bottom = boxes.T[..., None, None]
        step = np.minimum((right - left) / ACROSS, 1)
        xs = left + (np.arange(ACROSS) + 0.5) * step
        ys = top + (np.arange(DOWN)[:, None] + 0.5) * (bottom - top) / DOWN
        ground, inside = self._usual(boxes, CLEAR), self._usual(boxes, -CLEAR)
        tints = np.ascontiguousarray(self.colours(xs, ys).transpose(3, 0, 1, 2)).astype(np.int16)
        tints -= ground.T[..., None, None].astype(np.int16)
        apart = np.abs(tints).max(0).astype(np.float32)
        contrast, mass = apart.max((1, 2)), apart.sum((1, 2)) + 1
        # Averaging first cancels the fringes of LCD text.
        mean = (tints * apart).sum((2, 3)).T
        ink = (ground + mean * (contrast / np.maximum(np.abs(mean).max(1), 1))[:, None]).clip(0, 255)
        yield "contrast", contrast
        for what, colour in (("ink", ink), ("ground", ground), ("inside", inside)):
            yield f"{what} lightness", self.lightness(colour)
            yield f"{what} colourfulness", np.ptp(colour, axis=1)
            yield f"{what} blueness", colour[:, 2] - colour[:, 0]
        yield "ink greenness", ink[:, 1] - (ink[:, 0] + ink[:, 2]) / 2
        yield "inside lightness over its ground's", self.lightness(inside) - self.lightness(ground)
        yield "ink cover", mass / (contrast + 1) / (ACROSS * DOWN)
        yield "stroke width", 2 * mass * step.ravel() / (np.abs(np.diff(apart, axis=2)).sum((1, 2)) + 1)
        yield "upright strokes", np.abs(np.diff(apart, axis=2)).sum((1, 2)) / (contrast + 1) / (2 * DOWN)
        yield "level strokes", np.abs(np.diff(apart, axis=1)).sum((1, 2)) / (contrast + 1) / (2 * ACROSS)
        yield "many hues", (tints[0] - tints[2]).std((1, 2), dtype=np.float32)
        yield "lopsidedness, left to right", np.abs(apart - apart[:, :, ::-1]).sum((1, 2)) / mass
        yield "lopsidedness, top to bottom", np.abs(apart - apart[:, ::-1]).sum((1, 2)) / mass
        quarters = apart.reshape(-1, 4, DOWN // 4, 4, ACROSS // 4).mean((2, 4)) / (contrast + 1)[:, None, None]
        yield "ink in its middle", quarters[:, 1:3, 1:3].mean((1, 2))
        yield "ink in its corners", apart[:, :: DOWN - 1, :: ACROSS - 1].mean((1, 2)) / (contrast + 1)
        for side, rim in zip(SIDES, (apart[:, :, 1], apart[:, 0], apart[:, :, -2], apart[:, -1]), strict=True):
            yield f"ink along the rim {side}", rim.mean(1) / (contrast + 1)

    def _end(self, boxes: Corners) -> Columns:
        """The square at its right end and the one past that, where a pop-up has an arrow that may be no piece."""
        _, top, right, bottom = boxes.T[..., None, None]
        side, steps = np.minimum(bottom - top, MAX_END), np.linspace(INSET, 1 - INSET, END)
        ys = (top + bottom - side) / 2 + steps[:, None] * side
        for name, start in (("at its end", right - side), ("past its end", right)):
            greys = self.greys(start + steps * side, ys)
            middle = self.colours((start + side / 3).ravel(), ys[:, END // 2, 0])
            yield f"contrast {name}", np.ptp(greys, axis=(1, 2))
            yield f"contrast in the middle {name}", np.ptp(greys[:, 1:-1, 2:-2], axis=(1, 2))
            yield f"colourfulness {name}", np.ptp(middle, axis=1)

    def _sides(self, boxes: Corners, em: float) -> Columns:
        """Along three lines out through each side: its own border, and the first edge that all three cross."""
        reliefs, gaps, rows = [], [], np.arange(len(boxes))
        for side, name in enumerate(SIDES):
            axis, sign = side % 2, 1 if side > 1 else -1
            along = boxes[:, side, None, None] + sign * (np.arange(REACH[axis]) - 0.5)
            start, end = boxes[:, 1 - axis], boxes[:, 3 - axis]
            off = (end - start) / 2 + CLEAR if axis == 0 else (end - start) / 3  # clear of the letters on its line
            across = ((start + end)[:, None] / 2 + off[:, None] * np.array([0, -1, 1]))[..., None]
            paths = self.greys(*((along, across) if axis == 0 else (across, along)))
            border = paths[:, 0, :BORDER]
            darker = border[:, :: BORDER - 1].min(1) - border.min(1)
            lighter = border.max(1) - border[:, :: BORDER - 1].max(1)
            yield f"border {name}", np.where(darker >= lighter, -darker, lighter)
            yield f"step in lightness {name}", border[:, -1] - border[:, 0]
            reliefs.append(border.min(1) + border.max(1))
            steps = paths[:, :, 3:] - paths[:, :, 2:-1]
            is_edge = np.abs(steps).min(1) >= FAINT_EDGE - 1
            is_edge[:, -1] = True
            first = is_edge.argmax(1)
            gaps.append((first + 2) / em)
            yield f"room to the first edge {name}", gaps[-1]
            yield f"the first edge {name}", steps[rows, 0, first]
            past = np.minimum(first + 2 + BORDER, REACH[axis] - 1)
            yield f"change of ground at the first edge {name}", paths[rows, 0, past] - paths[rows, 0, first + 2]
        yield "relief", np.minimum(reliefs[0] - reliefs[2], reliefs[1] - reliefs[3])
        yield "offset between the edges beside it", gaps[0] - gaps[2]
        yield "offset between the edges above and below", gaps[1] - gaps[3]
        yield "height between its edges", gaps[1] + gaps[3] + (boxes[:, 3] - boxes[:, 1]) / em
