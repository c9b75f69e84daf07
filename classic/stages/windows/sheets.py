"""A sheet or dialog over a dimmed window: all the crisp text lies in one closed rectangle, and all else is veiled."""

from __future__ import annotations

from collections.abc import Mapping

import cv2
import numpy as np

from classic.core.frames import Frame
from classic.core.geometry import Box, Range
from classic.core.scene import Scene, Text
from classic.core.spatial import hull_of
from classic.stages.windows.menus import covered_by
from classic.stages.windows.panels import BORDER

SHARES = Range(0.02, 0.9)  # of the window
VEILED = 0.72  # of the lightest ink: the most that a dark theme's keeps under a veil, and a drawer's page
DARKER = 0.92  # of the sheet's ground: the ground around it
PAPER = 200  # grey level; a theme with a lighter ground is a light one
EDGE, CLOSED = 3, 0.85  # grey levels across a side; and the share of it that has them
MIN_VEILED_TEXTS, MIN_IN_THE_DARK = 2, 5  # a dark theme has grey text of its own
MIN_LETTERS = 3  # a picture's texture may pass for fewer
BARS, SCROLL_BAR = 130, 18  # points: a browser's, from its top; and at its side
RIM = 4  # points around the sheet and within the window that belong to neither


def find_sheet(scene: Scene) -> Frame | None:
    screen, window = scene.screen, scene.screen.window
    words = [text for text in scene.texts if len(text.content or "") >= MIN_LETTERS and text.confidence > 1 / 2]
    # A veil dims what is lightest in a text: its ground on a light theme, and its ink on a dark one.
    levels = {text: cv2.minMaxLoc(screen.grey[text.box.grown(1).slices])[1] for text in words}
    if box := _sheet_in(scene, window, levels, DARKER):
        return Frame(box, is_modal=True)
    # A page's veil spares the bars of its browser.
    crisp = DARKER * max(levels.values(), default=0)
    bars = [t.box.bottom for t in words if levels[t] > crisp and t.box.bottom - window.top < BARS * screen.scale]
    below = {text: level for text, level in levels.items() if bars and text.box.top > max(bars)}
    if not below:
        return None
    page = window.grown(-SCROLL_BAR * screen.scale)._replace(top=hull_of(below).top)
    box = _sheet_in(scene, page, below, DARKER)
    # A light card on a grey page looks the same, but its page is not as dark, and nothing runs on under it.
    covers = box and covered_by(scene, box.grown(BORDER * screen.scale)) > 1
    return Frame(box, is_modal=True) if box and (covers or _sheet_in(scene, page, below, VEILED)) else None


def _sheet_in(scene: Scene, window: Box, lightest_of: Mapping[Text, float], darker_by: float) -> Box | None:
    screen, words, levels = scene.screen, list(lightest_of), list(lightest_of.values())
    if sum(level < DARKER * max(levels) for level in levels) < MIN_VEILED_TEXTS:
        return None
    is_light = any(
        _is_dark_on_light(scene, t.box) for t, level in zip(words, levels, strict=True) if level == max(levels)
    )
    most = (DARKER if is_light else VEILED) * max(levels)
    hull = hull_of(text for text, level in zip(words, levels, strict=True) if level > most)
    if sum(not hull.overlap(text.box) for text in words) < MIN_VEILED_TEXTS:
        return None
    ground = int(np.median(screen.grey[hull.slices][::2, ::2]))
    box = _rectangle_around(scene, window, hull, ground) if window.contains(hull) else None
    if not box or box.area / window.area not in SHARES:
        return None
    is_centred = abs(box.centre_x - window.centre_x) < 2 * scene.text_height < 2 * (box.left - window.left)
    is_drawer = box.height > SHARES.high * window.height and ground > PAPER
    outside = [text for text in words if not box.holds_centre(text.box)]
    if not (is_centred or is_drawer) or len(outside) < (MIN_VEILED_TEXTS if ground > PAPER else MIN_IN_THE_DARK):
        return None
    veiled = np.zeros(screen.grey.shape, np.uint8)
    veiled[window.grown(-RIM * screen.scale).slices], veiled[box.grown(RIM * screen.scale).slices] = 1, 0
    counts = cv2.calcHist([screen.grey], [0], veiled, [256], [0, 256]).ravel().cumsum()
    usual, lightest = counts.searchsorted(np.array([0.5, 0.999]) * counts[-1])
    if ground > PAPER:
        # A light card on a dark page has light text around it; under a veil, the text is still darker than its ground.
        darker = sum(_is_dark_on_light(scene, text.box) for text in outside)
        is_dimmed = lightest < (darker_by if is_centred else VEILED) * ground and 2 * darker > len(outside)
    else:
        is_dimmed = usual < DARKER * ground and lightest < VEILED * int(screen.grey[hull.slices].max())
    return box if is_dimmed else None


def _is_dark_on_light(scene: Scene, ink: Box) -> bool:
    grey = scene.screen.grey[ink.grown(1).slices]
    return bool(2 * np.median(grey) > int(grey.min()) + int(grey.max()))


def _rectangle_around(scene: Scene, window: Box, hull: Box, ground: int) -> Box | None:
    """Out to the veil on a light theme, where the sheet may have a bar of another colour; else to the first edges."""
    grey = scene.screen.grey

    def side(strip: np.ndarray) -> int:
        """`strip` has a row for each step outwards."""
        steps = np.abs(np.diff(strip.astype(np.int16), axis=0))
        edges = np.flatnonzero((steps >= EDGE).mean(1) >= CLOSED) + 1
        if ground > PAPER:
            lit = np.flatnonzero(strip.max(1) >= DARKER * ground)
            last = int(lit.max(initial=0))
            edges = edges[edges >= last]
        return int(edges[0]) if len(edges) else len(strip)

    rows, columns = hull.slices
    left = hull.left - side(grey[rows, window.left : hull.left].T[::-1])
    right = hull.right + side(grey[rows, hull.right : window.right].T)
    columns = Box(left, 0, right, 0).grown(-scene.text_height, 0).slices[1]
    if columns.start >= columns.stop:
        return None
    top = hull.top - side(grey[window.top : hull.top, columns][::-1])
    return Box(left, top, right, hull.bottom + side(grey[hull.bottom : window.bottom, columns]))
