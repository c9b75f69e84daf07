"""Straight lines, and the ink that is left once lines and the rims of surfaces are wiped away."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from classic.core.geometry import Box
from classic.core.scene import Patch
from classic.core.spatial import Grid, runs
from classic.stages.regions.canvas import Canvas
from classic.stages.regions.outlines import Outline, Shape, edge_boxes, is_hole
from classic.stages.regions.pictures import GLYPH_SIDE

RIM_PEN = 2  # px: a border has an edge on each side
STUB = 15  # points; taller than body text
LOWEST_FIELD = 9  # points inside its border, on a shrunk screen
CORNER = 4  # points of rounding between two lines that meet
RIM_REACH = 4  # points: how far outside a surface its border and focus ring may lie
STRAY_FILL = 0.2  # of its box
THREAD = 3.2  # points thick, on average; words that touch from line to line are thicker
STEM, MIN_STEMS = 4, 2  # px high; and the sides that a stem has
LETTER_GAP = 2  # px of edge mask; wider gaps part words


def straight_lines(canvas: Canvas) -> tuple[MatLike, MatLike]:
    """Masks of the level and the upright edges that are no part of a glyph."""
    long, short = (round(length * canvas.point) // 2 * 2 + 1 for length in (GLYPH_SIDE, STUB))

    def straight(normal: MatLike, along: MatLike) -> MatLike:
        # Text has edges in both directions at once; a line has only the one.
        return cv2.threshold(cv2.subtract(normal, along), int(canvas.tolerance), 255, cv2.THRESH_BINARY)[1]

    def stretches(mask: MatLike, kernel: tuple[int, int]) -> MatLike:
        return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones(kernel, np.uint8), borderValue=0)

    level = stretches(straight(canvas.down, canvas.across), (1, long))
    sides = straight(canvas.across, canvas.down)
    upright = stretches(sides, (short, 1))
    # A short upright edge is a line only if it joins level ones at both ends, as the side of a tab or a cell does.
    reach = round(CORNER * canvas.point)
    for box in line_boxes(upright):
        ends = (Box(box.left, y, box.right, y).grown(reach) for y in (box.top, box.bottom))
        if box.height < long and not all(level[end.slices].any() for end in ends):
            upright[box.slices] = 0
    for side in _low_sides(line_boxes(level), canvas.point, short):
        inner = sides[side.grown(0, -RIM_PEN).slices]
        columns = np.flatnonzero(np.count_nonzero(inner, 0) > len(inner) / 2) + max(side.left, 0)
        for x in columns[np.abs(columns - side.centre_x) <= RIM_PEN].tolist():
            upright[Box(x, side.top, x + 1, side.bottom).grown(0, RIM_PEN + 1).slices] = 255
    return level, upright


def _low_sides(level: Sequence[Box], point: float, stub: int) -> Iterator[Box]:
    """Between the ends of two level lines of one length: where a very low field or button has its sides."""
    reach, lines = round(CORNER * point), Grid(map(Patch, level))
    for top in level:
        for (foot,) in lines.touching(top.below(stub + 1)):
            if foot.top - top.bottom >= LOWEST_FIELD * point:
                ends = ((top.left, foot.left), (top.right, foot.right))
                yield from (
                    Box(x - reach, top.bottom, x + reach, foot.top) for x, other in ends if abs(x - other) <= RIM_PEN
                )


def line_boxes(mask: MatLike) -> list[Box]:
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [Box.from_xywh(*cv2.boundingRect(contour)) for contour in contours]


def ink_boxes(
    canvas: Canvas,
    contrast: float,
    lines: Sequence[MatLike],
    rims: Sequence[Shape],
    solids: Sequence[MatLike],
    pictures: Sequence[Box],
    wallpaper: Sequence[Box],
) -> list[Box]:
    """`solids` are contours to count as ink however faint or straight they are."""
    mask = cv2.threshold(canvas.edges, max(contrast - 1, 2 * canvas.tolerance), 255, cv2.THRESH_BINARY)[1]
    for line_mask in lines:
        cv2.subtract(mask, line_mask if canvas.step >= 1 else cv2.dilate(line_mask, np.ones((3, 3), np.uint8)), mask)
    words = [(box, mask[box.slices].copy()) for rim in rims for box in _words_across(canvas, rim, lines[0], contrast)]
    cv2.polylines(mask, [rim.hull for rim in rims], True, 0, RIM_PEN)
    for box, own in words:
        mask[box.slices] = own
    for stretch in wallpaper:
        mask[stretch.slices] = 0
    for contour in solids:
        cv2.fillPoly(mask, [contour], 255)
    for picture in pictures:
        mask[picture.grown(1).slices] = 0
    wider = cv2.dilate(mask, np.ones((1, LETTER_GAP), np.uint8))
    pieces: list[Outline] = [
        outline for outline in edge_boxes(wider, 1) if not is_hole(outline) and not _is_stray(outline, canvas.point)
    ]
    return [box._replace(right=max(box.right - LETTER_GAP + 1, box.left + 1)) for box, _ in pieces]


def _words_across(canvas: Canvas, rim: Shape, level: MatLike, contrast: float) -> Iterator[Box]:
    """Where letters stand on its top or foot and no border does: a tab on a pane's edge, a title on a two-tone face."""
    inner = rim.box.grown(-rim.roundness * rim.box.shorter / 2 - RIM_PEN, 0)
    for y in (inner.top, inner.bottom) if inner.width > GLYPH_SIDE * canvas.point else ():
        side = inner._replace(top=y, bottom=y + 1)
        wiped, around = side.grown(0, RIM_PEN).slices, side.grown(0, STEM // 2 + 1).slices
        stems = np.count_nonzero(canvas.across[around] >= contrast, axis=0) >= STEM
        if np.count_nonzero(stems) < MIN_STEMS:
            continue
        is_drawn = np.count_nonzero((level[wiped] > 0) & (canvas.edges[wiped] >= contrast), axis=0)
        for start, end in runs(stems, STUB * canvas.point / 2):
            own = slice(max(start - STEM, 0), end + STEM)
            if np.count_nonzero(stems[own]) >= MIN_STEMS and not is_drawn[own].any():
                yield Box(inner.left + start, y, inner.left + end, y + 1).grown(RIM_PEN, RIM_PEN)


def _is_stray(outline: Outline, point: float) -> bool:
    """A long thread, such as a wallpaper's contour or what is left of a frame."""
    box = outline.box
    if box.shorter <= GLYPH_SIDE * point:
        return False
    area = cv2.contourArea(outline.contour)
    return area < STRAY_FILL * box.area and 2 * area < THREAD * point * cv2.arcLength(outline.contour, True)


def is_rim_scrap(box: Box, rims: Grid[Shape], point: float) -> bool:
    """What wiping left of a border: a corner, or a short side."""
    reach = RIM_REACH * point
    left, top, right, bottom = box
    for rim in rims.touching(box.grown(reach)):
        outer = rim.box
        at_side, at_end = left <= outer.left or right >= outer.right, top <= outer.top or bottom >= outer.bottom
        if (at_side or at_end) and outer.grown(reach).contains(box):
            corner = (rim.roundness * outer.shorter / 2 + 1) * at_end
            if (at_side and box.overlap_x(outer) <= 1 + corner) or (at_end and box.overlap_y(outer) <= 1):
                return True
    return False
