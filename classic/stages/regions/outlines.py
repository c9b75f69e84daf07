"""Trace the edge mask: the islands of edge, and the flat surfaces that they enclose."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from classic.core.geometry import Box
from classic.stages.regions.canvas import Canvas

MIN_SIDE = 7  # points; smaller holes are the counters of letters
MIN_THICKNESS, MIN_BAR = 3, 28  # points; thinner holes count if they are this long
CAPSULE_SIDE = 40  # points, the shorter
CAPSULE_LENGTH, BAR_LENGTH = 1.4, 4  # times the thickness
CAPSULE_ROUNDNESS, CAPSULE_SOLIDITY = 0.62, 0.93  # at least; a button's corners are tighter
CORNER_LOSS = 4 - np.pi  # the area that four round corners of radius 1 take from a rectangle
MAX_ROUNDNESS = 1.25  # a pixelated circle measures a little over 1
LONG_SIDE = 0.55  # of the shorter side; a hull edge longer than this is no part of a corner
MAX_CORNER_CHORD = 24  # points
MAX_SLANT = 2  # px


class Outline(NamedTuple):
    box: Box
    contour: MatLike


class Shape(NamedTuple):
    box: Box
    hull: MatLike
    rectangular: bool
    roundness: float
    solidity: float


def edge_boxes(mask: MatLike, min_side: float = 0) -> list[Outline]:
    """An edge lies on the pixel after each change, so what it outlines is a pixel smaller than its contour."""
    contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return []
    # A screen has thousands, most of them specks.
    points, starts = np.concatenate(contours).reshape(-1, 2), np.cumsum([0, *map(len, contours[:-1])])
    first, last = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    kept = np.flatnonzero((last - first + 1 > min_side).all(1))
    boxes = map(Box._make, np.hstack((first, last))[kept].tolist())
    return list(map(Outline, boxes, [contours[index] for index in kept.tolist()]))


def is_hole(outline: Outline) -> bool:
    return cv2.contourArea(outline.contour, oriented=True) > 0


def islands_and_holes(canvas: Canvas) -> tuple[list[Outline], list[Shape]]:
    # A frame of edge around the canvas makes holes of the panes that run off it.
    mask = np.ones((canvas.edges.shape[0] + 1, canvas.edges.shape[1] + 1), np.uint8)
    np.greater(canvas.edges[1:, 1:], int(canvas.tolerance), mask[1:-1, 1:-1].view(bool))
    islands, holes = [], []
    for outline in edge_boxes(mask, MIN_THICKNESS * canvas.point):
        if outline.box.shorter >= MIN_SIDE * canvas.point or outline.box.longer >= MIN_BAR * canvas.point:
            if is_hole(outline):
                holes.append(shape_of(outline, canvas.point))
            else:
                islands.append(outline)
    return islands, holes


def shape_of(outline: Outline, point: float) -> Shape:
    box, hull = outline.box, cv2.convexHull(outline.contour)
    hull_area, shorter = max(cv2.contourArea(hull), 1), min(box.width, box.height)
    roundness = 2 * (max(box.area - hull_area, 0) / CORNER_LOSS) ** 0.5 / shorter
    longest_chord = min(LONG_SIDE * shorter + MAX_SLANT, MAX_CORNER_CHORD * point)
    corners = hull[:, 0].tolist() if hull.ndim == 3 else hull.tolist()
    sides = ((abs(x - u), abs(y - v)) for (x, y), (u, v) in zip(corners, corners[1:] + corners[:1], strict=True))
    upright = all(min(side) <= MAX_SLANT or max(side) <= longest_chord for side in sides)
    solidity = cv2.contourArea(outline.contour) / hull_area
    return Shape(box, hull, upright and roundness <= MAX_ROUNDNESS, min(roundness, 1), solidity)


def capsules(islands: list[Outline], holes: list[Shape], point: float) -> list[Box]:
    def is_low(box: Box) -> bool:
        return box.shorter <= CAPSULE_SIDE * point and box.longer >= CAPSULE_LENGTH * box.shorter

    def is_smooth(island: Outline) -> bool:
        """Words are the commonest low islands, and their outlines are ragged."""
        return cv2.arcLength(island.contour, True) < 2 * (island.box.width + island.box.height)

    outer = [shape_of(island, point) for island in islands if is_low(island.box) and is_smooth(island)]
    bars = [hole for hole in holes if is_low(hole.box) and hole.box.longer >= BAR_LENGTH * hole.box.shorter]
    return [s.box for s in outer + bars if s.roundness >= CAPSULE_ROUNDNESS and s.solidity > CAPSULE_SOLIDITY]
