"""Photos by their texture, and large icons by their outline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from classic.core.geometry import Box
from classic.core.spatial import Grid
from classic.stages.regions.canvas import Canvas
from classic.stages.regions.outlines import Outline, Shape, shape_of

GLYPH_SIDE = 26  # points; an island up to this size is one glyph, whatever is inside it
ICON_SIDES = (18, 270)  # points, the shorter and the longer
ICON_ASPECTS = (0.5, 1.9)  # a longer solid is a bar or a button
FAINT_ICON = 0.7  # of the contrast of ink
VIVID = 100  # chroma
BEZEL_RIM = 5  # points of border and shadow around a bezel's surface
FRAME_COVER = 0.62  # a frame is mostly made of rectangles, and a drawing is not
BUTTON_ASPECT = 2  # wider than the front of a folder
PANEL_SIDE = 100  # points; something this large around plain areas is a frame, however it is shaded
ACROSS, STRIPE_ASPECT = 0.9, 6  # a row of a list runs across that much of it, and is so long
CELL = 8  # points; texture is judged in cells of this size
TEXTURED = 0.55  # the share of a photo's pixels that differ from their neighbours; text has gaps
MIN_PHOTO_CELLS = 3  # each way; a line of text is texture too, but thinner
BAR_HEIGHT, BAR_ASPECT = 48, 10  # points; a strip as low and as long is a toolbar on a brushed ground
ROUGH = 3  # grey levels from one pixel to the next
MIN_DETAIL = 0.25  # the share of a photo that is rough
WALLPAPER_SIDES, WALLPAPER_SHARE = 3, 0.6  # of the window
GRAIN_DEPTH, GRAIN_SHARE = 4, 0.42  # points outside a box, and the share of them with edges
SHADED, BOLD_INK = 0.8, 60  # the share that varies at all, and the grey levels that ink has on such a ground
DITHER = 6  # grey levels; a bold word among no more than this is the title of a dithered face
GROUND_SPREAD = 6  # grey levels
MAX_GROUND_SHARE = 0.33  # text, even in a JPEG, lies on one colour; a photo has no such ground


def solid_icons(islands: Sequence[Outline], holes: Grid[Shape], point: float) -> list[Outline]:
    """The islands too large for a glyph that are drawings rather than frames."""

    def is_icon(island: Outline) -> bool:
        box = island.box
        shorter, longer = sorted((box.width / point, box.height / point))
        if shorter < ICON_SIDES[0] or not GLYPH_SIDE < longer <= ICON_SIDES[1]:
            return False
        if not ICON_ASPECTS[0] <= box.aspect <= ICON_ASPECTS[1]:
            return False
        within = [hole for hole in holes.touching(box) if box.contains(hole.box)]
        plain = (hole for hole in within if hole.rectangular or hole.box.area > box.area / 2)
        if shorter > PANEL_SIDE and sum(hole.box.area * hole.solidity for hole in plain) > FRAME_COVER * box.area:
            return False
        stripes = sum(hole.box.width > ACROSS * box.width and hole.box.aspect > STRIPE_ASPECT for hole in within)
        if longer > PANEL_SIDE and stripes > 1:
            return False  # a list
        inner = [hole for hole in within if hole.rectangular]
        if any(hole.box.grown(BEZEL_RIM * point).contains(box) and hole.solidity > FRAME_COVER for hole in inner):
            return False
        if any(h.box.aspect > BUTTON_ASPECT and h.box.area * h.solidity > FRAME_COVER * box.area for h in inner):
            return False  # a button with a badge on its corner
        outer = shape_of(island, point)
        tiled = sum(hole.box.area * hole.solidity for hole in inner) > FRAME_COVER * box.area
        return outer.solidity > 1 / 3 and not (outer.rectangular and tiled)

    return [island for island in islands if is_icon(island)]


def stands_out(canvas: Canvas, icon: Box, ink_contrast: float) -> bool:
    """A white page on white has only its shadow."""
    return canvas.peak(icon) >= FAINT_ICON * ink_contrast and not is_band(canvas, icon)


def is_band(canvas: Canvas, box: Box) -> bool:
    """A faint shape on a vivid ground is a band of the wallpaper."""
    return int(np.ptp(canvas.rgb[box.top, box.left])) > VIVID and canvas.peak(box) < BOLD_INK


class Texture(NamedTuple):
    photos: list[Box]
    wallpaper: list[Box]
    """The rough stretches of a picture that runs behind everything else."""
    zones: list[Box]
    """Wherever there is texture, picture or not."""
    has_wallpaper: bool
    """Also where it is smooth, and so has no rough stretches."""


def textured_areas(canvas: Canvas) -> Texture:
    cell = round(CELL * canvas.point)
    rows, columns = canvas.edges.shape[0] // cell, canvas.edges.shape[1] // cell
    if min(rows, columns) < MIN_PHOTO_CELLS:
        return Texture([], [], [], False)

    def cells_that_vary(by: float) -> MatLike:
        # Upright gradients change only downwards, so only changes across count.
        varied = cv2.threshold(canvas.across[: rows * cell, : columns * cell], by, 255, cv2.THRESH_BINARY)[1]
        textured = cv2.resize(varied, (columns, rows), interpolation=cv2.INTER_AREA) > TEXTURED * 255
        return cv2.morphologyEx(textured.view(np.uint8), cv2.MORPH_OPEN, np.ones((MIN_PHOTO_CELLS,) * 2, np.uint8))

    cores, whole = cells_that_vary(0), Box(0, 0, columns, rows).scaled(cell)
    photos, zones, has_wallpaper = [], [], False
    for contour in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cells = Box.from_xywh(*cv2.boundingRect(contour))
        box = cells.scaled(cell)
        is_detailed = _is_detailed(canvas, box)
        if is_detailed and _has_ground(canvas, box, 0) and not _is_behind_all(box, whole):  # close-set text
            continue
        zones.append(box.grown(MIN_PHOTO_CELLS * cell))
        if _is_behind_all(box, whole):
            has_wallpaper = True
        elif cores[cells.slices].mean() > TEXTURED and is_detailed and not _has_ground(canvas, box, GROUND_SPREAD):
            photo = _to_its_edges(canvas, box)
            if _is_behind_all(photo, whole):
                has_wallpaper = True
            elif photo.height > BAR_HEIGHT * canvas.point or photo.aspect < BAR_ASPECT:
                photos.append(photo)
    wallpaper = [run.scaled(cell) for run in _runs(cells_that_vary(ROUGH))] if has_wallpaper else []
    return Texture(photos, wallpaper, zones, has_wallpaper)


def _is_behind_all(box: Box, whole: Box) -> bool:
    sides_reached = (box.left == 0) + (box.top == 0) + (box.right >= whole.right) + (box.bottom >= whole.bottom)
    return sides_reached >= WALLPAPER_SIDES and box.area > WALLPAPER_SHARE * whole.area


def _runs(cells: MatLike) -> Iterator[Box]:
    for y, row in enumerate(np.diff(cells.astype(np.int8), axis=1, prepend=0, append=0)):
        ends = np.flatnonzero(row).tolist()
        yield from (Box(left, y, right, y + 1) for left, right in zip(ends[::2], ends[1::2], strict=True))


def _is_detailed(canvas: Canvas, box: Box) -> bool:
    """A blur or a gradient, as behind a translucent sidebar, varies too, but gently."""
    return bool(np.mean(canvas.edges[box.slices][::2, ::2] > ROUGH) > MIN_DETAIL)


def _has_ground(canvas: Canvas, box: Box, spread: int) -> bool:
    counts = np.bincount(canvas.rgb[box.slices][::2, ::2, 1].ravel(), minlength=256)
    return bool(np.convolve(counts, np.ones(2 * spread + 1)).max() > MAX_GROUND_SHARE * counts.sum())


def _to_its_edges(canvas: Canvas, box: Box) -> Box:
    """Push each side out for as long as the pixels beyond it still vary along it."""
    for _ in range(2):
        top, bottom = _extent(canvas.across[:, box.left : box.right], box.top, box.bottom)
        left, right = _extent(canvas.down[top:bottom].T, box.left, box.right)
        box = Box(left, top, right, bottom)
    return box


def _extent(changes: np.ndarray, start: int, end: int) -> tuple[int, int]:
    still = np.flatnonzero(np.count_nonzero(changes, axis=1) < changes.shape[1] * TEXTURED / 3)
    middle = (start + end) // 2
    return int(still[still < middle].max(initial=-1)) + 1, int(still[still > middle].min(initial=len(changes)))


def is_grain(canvas: Canvas, box: Box) -> bool:
    """Ink lies on something flat, or stands out well; a fleck of a picture has more picture above and below it."""
    clear, depth = box.grown(canvas.point), GRAIN_DEPTH * canvas.point
    around = np.concatenate([canvas.edges[strip.slices].ravel() for strip in (clear.above(depth), clear.below(depth))])
    if np.count_nonzero(around > canvas.tolerance) > GRAIN_SHARE * around.size:
        return canvas.peak(box) < 2 * BOLD_INK or box.aspect < 2 or bool(np.median(around) > DITHER)
    return bool(np.count_nonzero(around) > SHADED * around.size) and canvas.peak(box) < BOLD_INK
