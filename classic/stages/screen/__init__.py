"""The screen stage: opaque pixels, where the window is in them, and how many make a point."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from classic.core.geometry import Box
from classic.core.screen import Pixels, Screen
from classic.core.spatial import runs
from classic.stages.changes.spots import changed_rows
from classic.stages.screen.decode import MAX_PIXELS, ImageSource, decode
from classic.stages.screen.dithering import is_dithered, without_dithering
from classic.stages.screen.guides import dotted_guides, without_guides
from classic.stages.screen.jpeg import measure_ringing, without_overshoot, without_ringing
from classic.stages.screen.pointer import find_pointer, without_pointer
from classic.stages.screen.rings import dotted_rings, specks_of, without_rings
from classic.stages.screen.scale import estimate_scale
from classic.stages.screen.selections import find_selections, without_selections
from classic.stages.screen.tones import restored

OPAQUE = 250  # alpha; a window's shadow stays well under this
WINDOW_FILL = 0.9  # a window fills its box but for the round corners; loose ink on transparency does not
MIN_WINDOW_SIDE = 48  # px
MID_GREY = 128
COMPRESSED = 3  # grey levels of ringing that are left in a shrunk picture only if it is a JPEG too
REACH = 36  # points; the pointer, a selection and a focus ring are lower
MOST = 0.9  # of the rows
SHARP_SCALE = 2  # from here on, ringing is finer than anything that is sought


def load_screen(
    source: ImageSource,
    scale: float | None = None,
    max_pixels: int = MAX_PIXELS,
    name: str | None = None,
    last: Screen | None = None,
) -> Screen:
    """`last` is the frame before. Unless most rows differ from it, its scale holds, and only they are looked at."""
    rgb, alpha = decode(source, max_pixels, name)
    if alpha is None and last and last.painted is not None and last.painted.shape == rgb.shape:
        bands = runs(changed_rows(last.painted, rgb), 4 * REACH * last.scale)
        if sum(bottom - top for top, bottom in bands) < MOST * len(rgb):
            return _next(last, rgb, bands)
    painted = rgb
    window = Box(0, 0, rgb.shape[1], rgb.shape[0])
    if alpha is not None and alpha.min() < OPAQUE and alpha.any():  # some programs leave it all zero
        window = _opaque_window(alpha) or window
        rgb = _flattened(rgb, alpha)
    if is_dithered(rgb[window.slices]):
        rgb = without_dithering(rgb)
    grey = _grey(rgb)
    if (true_tones := restored(rgb, grey[window.slices])) is not None:
        rgb, grey = true_tones, _grey(true_tones)
    scale, ringing = scale or estimate_scale(grey[window.slices]), measure_ringing(grey[window.slices])
    if scale < 1 or (ringing and scale < SHARP_SCALE):
        rgb = without_overshoot(rgb)
        grey = _grey(rgb)
        # Shrinking rings as JPEG does, but its thin lines would not survive the cure.
        left = measure_ringing(grey[window.slices])
        if ringing := ringing if scale >= 1 or left >= COMPRESSED else 0:
            rgb, grey = without_ringing(rgb, grey, left or 1)
    is_whole = rgb is painted
    rgb, grey, rings = _cleared(rgb, grey, scale)
    return Screen(rgb, grey, window, scale, ringing > 0, tuple(rings), painted if is_whole else None)


def _cleared(rgb: Pixels, grey: Pixels, scale: float) -> tuple[Pixels, Pixels, list[Box]]:
    """Of the pointer, of selections, of outlines' guides, and of focus rings, whose boxes are given."""
    if (pointer := find_pointer(grey, scale)) is not None:
        rgb = without_pointer(rgb, pointer)
        grey = _grey(rgb)
    if selections := find_selections(grey, scale):
        rgb = without_selections(rgb, grey, selections)
        grey = _grey(rgb)
    specks = specks_of(grey)
    if len(guides := dotted_guides(grey, specks)):
        rgb = without_guides(rgb, guides)
        grey = _grey(rgb)
    if rings := dotted_rings(grey, specks, scale):
        rgb = without_rings(rgb, rings, scale)
        grey = _grey(rgb)
    return rgb, grey, rings


def _next(last: Screen, painted: Pixels, bands: list[tuple[int, int]]) -> Screen:
    rgb, grey, rings = painted if last.rgb is last.painted else last.rgb.copy(), last.grey.copy(), list(last.rings)
    reach, step = round(REACH * last.scale), max(round(last.scale), 1)
    for top, bottom in bands:
        start, own = max(top - 2 * reach, 0) // step * step, Box(0, top, rgb.shape[1], bottom).grown(0, reach)
        part, rows = painted[start : bottom + 2 * reach], own.moved(0, -start).slices
        colours, greys, found = _cleared(part, _grey(part), last.scale)
        if colours is not part or rgb is not painted:
            rgb = rgb.copy() if rgb is painted else rgb
            rgb[own.slices] = colours[rows]
        grey[own.slices] = greys[rows]
        rings = [ring for ring in rings if not own.contains(ring)]
        rings += filter(own.contains, (ring.moved(0, start) for ring in found))
    return replace(last, rgb=rgb, grey=grey, rings=tuple(rings), painted=painted)


def _grey(rgb: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), np.uint8)


def _opaque_window(alpha: Pixels) -> Box | None:
    opaque = (alpha >= OPAQUE).view(np.uint8)
    box = Box.from_xywh(*cv2.boundingRect(opaque))
    solid = cv2.countNonZero(opaque) >= WINDOW_FILL * box.area
    return box if solid and min(box.width, box.height) >= MIN_WINDOW_SIDE else None


def _flattened(rgb: Pixels, alpha: Pixels) -> Pixels:
    """On white, unless what is painted is light and loose, which white would hide."""
    painted = (alpha > MID_GREY).view(np.uint8)
    light_ink = cv2.countNonZero(painted) < painted.size / 2 and np.mean(cv2.mean(rgb, painted)[:3]) > MID_GREY
    weights = cv2.merge([alpha] * 3)
    flat = cv2.multiply(rgb, weights, scale=1 / 255)
    return np.asarray(flat if light_ink else cv2.add(flat, cv2.bitwise_not(weights)), np.uint8)
