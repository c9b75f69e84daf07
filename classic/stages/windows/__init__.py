"""The windows stage: the frames on a desktop, taken off one by one from the front.

+------ x +
|    +--------- x +     the front frame has four whole sides; once it is known,
|    |            |     the sides that it covers need not show
+----|            |
     +------------+
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import numpy as np

from classic.core.frames import Frame
from classic.core.geometry import Box, Range
from classic.core.screen import Pixels, Screen
from classic.stages.windows.buttons import CROSS_ZONE, INK, Buttons, buttons_at
from classic.stages.windows.outlines import BORDER, CORNER, Corner, Outlines

# Lengths are in points.
MIN_DESKTOP, DESKTOP_ASPECT = 640, 1.2  # a smaller or squarer picture is one window
PANEL = 72  # a task bar, a menu bar or the Dock lies this near a side
BARE = 150  # of straight line, at most, on a wallpaper
OWN_WINDOW = 0.7  # of the picture: one window that fills so much was captured with a margin
TITLE_BARS = Range(16, 42)
POPUP_WIDTHS, POPUP_CLOSED = Range(100, 480), 0.97
FULL = 0.8  # of the picture: a window that is maximized
MIN_SCREEN, SCREEN_ASPECTS, SLACK = 1024, (5 / 4, 4 / 3, 3 / 2, 1.545, 16 / 10, 16 / 9, 2.38, 32 / 9), 0.012
PAPER, SAMPLE = 230, 8  # grey level; px
MAX_FLAWS = 2  # as where two windows are tiled
MAX_WINDOWS = 12


def find_frames(screen: Screen) -> list[Frame]:
    """From the front to the back; none unless the picture is of a desktop."""
    window, step = screen.window, max(round(screen.scale), 1)
    if window.width < MIN_DESKTOP * step or window.aspect < DESKTOP_ASPECT:
        return []
    grey, rgb = (
        np.ascontiguousarray(screen.grey[window.slices][::step, ::step]),
        screen.rgb[window.slices][::step, ::step],
    )
    outlines = Outlines(grey)
    corners = [corner for corner in outlines.corners() if outlines.is_free(corner)]
    buttons = cache(lambda corner: buttons_at(grey, rgb, corner))
    inner = outlines.bounds.grown(-2 * BORDER)
    middle = outlines.bounds.grown(-PANEL) if _is_a_screen(outlines.bounds) else outlines.bounds
    lines = [line for line in outlines.lines() if line.overlap(middle)]
    has_margin = bool(lines) and inner.contains(Box.around(lines))
    if not has_margin and not any(buttons(c) is Buttons.SEVERAL for c in corners if _holds(inner, c)):
        return []
    found = _peeled(outlines, corners, buttons, grey)
    if not (has_margin and _is_bare(lines, middle, list(found))) and not _is_a_whole_screen(
        outlines.bounds, found, rgb
    ):
        return []
    boxes = list(found)
    if not boxes or (len(boxes) == 1 and boxes[0].area > OWN_WINDOW * outlines.bounds.area):
        return []
    frames = [*(Frame(box, is_popup=True) for box in _popups(outlines, corners, boxes)), *map(Frame, _stacked(boxes))]
    return [f._replace(box=f.box.scaled(step).moved(window.left, window.top).clipped(window)) for f in frames]


def _peeled(
    outlines: Outlines, corners: list[Corner], buttons: Callable[[Corner], Buttons], grey: Pixels
) -> dict[Box, Buttons]:
    found: dict[Box, Buttons] = {}
    while len(found) < MAX_WINDOWS:
        free = [c for c in corners if not any(_holds(box.grown(2 * BORDER), c) for box in found)]
        if not (best := _next_frame(outlines, free, buttons, list(found), grey)):
            break
        found[best[0]] = best[1]
        outlines.cover(list(found))
    return found


def _next_frame(
    outlines: Outlines, corners: list[Corner], buttons: Callable[[Corner], Buttons], found: list[Box], grey: Pixels
) -> tuple[Box, Buttons] | None:
    """The cleanest first, and the smallest, since a dialog lies within its window."""
    tops = (corner for corner in corners if buttons(corner))
    closed = ((outlines.rectangle(corner, max_borrowed=4 if found else 2), corner) for corner in tops)
    titled = [(one, buttons(corner)) for one, corner in closed if one and one.flaws <= MAX_FLAWS]
    titled = [pair for pair in titled if not any(_is_part_of(pair[0].box, other.box) for other, _ in titled)]
    dialogs = [one.box for one, own in titled if own is Buttons.SEVERAL]
    titled = [pair for pair in titled if not any(pair[0].box.grown(-BORDER).contains(box) for box in dialogs)]
    best = min(titled, key=lambda pair: (pair[0].flaws, pair[0].box.area, pair[0]), default=None)
    if best and not best[0].flaws:
        return best[0].box, best[1]
    if (box := _plain_frame(outlines, corners, found, grey)) and not any(map(box.contains, dialogs)):
        return box, Buttons.NONE
    return (best[0].box, best[1]) if best and best[1] is Buttons.SEVERAL else None


def _plain_frame(outlines: Outlines, corners: list[Corner], found: list[Box], grey: Pixels) -> Box | None:
    """One whose buttons are covered, or that has none but a title."""
    if not found:
        starts = (c for c in corners if c.x and c.y and not (c.is_right or c.is_bottom))
        corners = sorted(starts, key=sum)[:1]
    closed = (outlines.rectangle(corner, max_borrowed=bool(found)) for corner in corners)
    boxes = [
        one.box
        for one in closed
        if one and not one.flaws and (any(f.overlap(_top_of(one.box)) for f in found) or _has_title(grey, one.box))
    ]
    return max(boxes, key=lambda box: (box.area, box), default=None)


def _holds(box: Box, corner: Corner) -> bool:
    return box.left <= corner.x <= box.right and box.top <= corner.y <= box.bottom


def _top_of(box: Box) -> Box:
    return box._replace(bottom=box.top + CROSS_ZONE[1])


def _is_part_of(inner: Box, outer: Box) -> bool:
    """A pane or a tab's page has a close button too, but keeps to a side of its window."""
    gaps = inner.left - outer.left, outer.right - inner.right
    return inner != outer and outer.grown(BORDER).contains(inner) and min(gaps) < 3 * BORDER and inner.area < outer.area


def _has_title(grey: Pixels, box: Box) -> bool:
    """A low bar along its top, with ink in the middle and none at a quarter of the way."""
    bar = grey[
        box.grown(-box.width / 4, 0)._replace(top=box.top + BORDER, bottom=box.top + int(TITLE_BARS.high)).slices
    ]
    edge = np.abs(np.diff(bar[:, :: max(bar.shape[1] // 16, 1)].astype(int), axis=0)) >= BORDER
    feet = [y for y in np.flatnonzero(edge.mean(1) > 3 / 4).tolist() if y + BORDER in TITLE_BARS]
    if not feet:
        return False
    inked = np.ptp(np.abs(bar[: feet[0]] - np.median(bar[: feet[0]], axis=1)[:, None]), axis=0) > 2 * INK
    spots = np.flatnonzero(inked)
    return len(spots) > CORNER / 2 and abs(spots[0] + spots[-1] - len(inked)) < CORNER


def _is_bare(lines: list[Box], middle: Box, boxes: list[Box]) -> bool:
    """Whether what lies around them is a wallpaper."""
    frames, shown = [box.grown(CORNER) for box in boxes], (line.clipped(middle) for line in lines)
    clear = (line.longer for line in shown if not any(f.overlap(line) > line.area / 2 for f in frames))
    return sum(clear) <= BARE


def _is_a_screen(bounds: Box) -> bool:
    return bounds.width >= MIN_SCREEN and any(abs(bounds.aspect / aspect - 1) < SLACK for aspect in SCREEN_ASPECTS)


def _is_a_whole_screen(bounds: Box, found: dict[Box, Buttons], rgb: Pixels) -> bool:
    """One window with all its buttons stands free, on a full one or on something unlike a page's paper."""
    sure = [box for box, buttons in found.items() if buttons is Buttons.SEVERAL]
    free = [box for box in sure if bounds.grown(-2 * BORDER).contains(box)]
    is_screen = _is_a_screen(bounds)
    if not (free and is_screen) or any(box.area > FULL * bounds.area for box in sure):
        return bool(free and is_screen)
    around = np.ones(rgb.shape[:2], bool)
    for box in found:
        around[box.slices] = False
    return bool(around.any() and np.mean(rgb[::SAMPLE, ::SAMPLE][around[::SAMPLE, ::SAMPLE]].min(1) > PAPER) < 1 / 2)


def _popups(outlines: Outlines, corners: list[Corner], boxes: list[Box]) -> list[Box]:
    """The menus that hang over the side of a window. Those within one are read with it."""
    outlines.cover(())
    outside = (c for c in corners if c.is_bottom and not any(_holds(box.grown(CORNER), c) for box in boxes))
    closed = (outlines.rectangle(corner, POPUP_CLOSED, 0) for corner in outside)
    found = [
        box
        for box, flaws in filter(None, closed)
        if not flaws and box.width in POPUP_WIDTHS and any(other.grown(-CORNER).overlap(box) for other in boxes)
    ]
    return sorted(found, key=lambda box: (-box.area, box))[:1]


def _stacked(boxes: list[Box]) -> list[Box]:
    """As they came off, but a window that lies wholly within another is in front of it."""
    return sorted(
        boxes, key=lambda box: min(i - (box != other) / 2 for i, other in enumerate(boxes) if other.contains(box))
    )
