"""The windows stage: the layers of a screen. Those of a desktop are its frames; a window's are its menus and sheets."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, islice

import numpy as np

from classic.core.frames import Frame
from classic.core.geometry import Box, Range
from classic.core.scene import Scene
from classic.core.screen import Pixels, Screen
from classic.core.spatial import is_near
from classic.stages.changes.spots import changed_sides
from classic.stages.windows.bars import HEIGHTS, bar_of
from classic.stages.windows.buttons import Buttons
from classic.stages.windows.menus import find_menus
from classic.stages.windows.outlines import BORDER, CORNER, MIN_SIZE, WHOLE, Corner
from classic.stages.windows.peeling import Desk, Found, holds
from classic.stages.windows.sheets import find_sheet

# Lengths are in points.
MIN_DESKTOP, DESKTOP_ASPECT = 640, 1.2  # a smaller or squarer picture is one window
PANEL = 72  # a task bar, a menu bar or the Dock lies this near a side
BARE = 150  # of straight line, at most, on a wallpaper
OWN_WINDOW = 0.7  # of the picture: one window that fills so much was captured with a margin
POPUP_WIDTHS, POPUP_CLOSED = Range(100, 480), 0.97
FULL = 0.8  # of the picture: a window that is maximized
MIN_SCREEN, SCREEN_ASPECTS, SLACK = 1024, (5 / 4, 4 / 3, 3 / 2, 1.545, 16 / 10, 16 / 9, 2.38, 32 / 9), 0.012
MIN_MENU, MIN_SIDE = 50, 48  # no menu is narrower; a shorter straight side is a control's
PART = 0.6  # of a layer's height; a higher change may be the layer's going
SURE = -1  # log odds of a frame
PAPER, SAMPLE = 230, 8  # grey level; px


def find_overlays(scene: Scene) -> list[Frame]:
    """What lies on one window, from the front to the back."""
    return [*find_menus(scene), *filter(None, [find_sheet(scene)])]


def may_be_covered(before: Scene, overlays: Sequence[Frame], spots: Sequence[Box]) -> bool:
    """Whether the overlays must be sought again: not for a word, nor for a highlight that moves within one of them."""
    large = (spot for spot in spots if spot.shorter > 2 * before.text_height)
    return not all(_is_within(spot, overlays, before.screen.scale) for spot in large)


def _is_within(spot: Box, frames: Sequence[Frame], scale: float) -> bool:
    return any(f.box.grown(BORDER * scale).contains(spot) and spot.height < PART * f.box.height for f in frames)


def may_have_moved(frames: Sequence[Frame], before: Screen, after: Screen, spots: Sequence[Box]) -> bool:
    """Whether the side of a layer has changed at these spots, or two sides have come. Text that scrolls draws none."""
    scale = after.scale
    for spot in (spot for spot in spots if spot.height >= MIN_SIDE * scale):
        columns = changed_sides(before, after, spot, MIN_SIDE * scale)
        if columns and columns[-1] - columns[0] >= MIN_MENU * scale:
            return True
        boxes = (frame.box for frame in frames if frame.box.overlap(spot.grown(1)))
        if any(is_near(columns, side, scale) for box in boxes for side in (box.left - 1 / 2, box.right - 1 / 2)):
            return True
    return False


def find_frames(screen: Screen) -> list[Frame]:
    """From the front to the back; none unless the picture is of a desktop."""
    window, step = screen.window, max(round(screen.scale), 1)
    if window.width < MIN_DESKTOP * step or window.aspect < DESKTOP_ASPECT:
        return []
    grey = np.ascontiguousarray(screen.grey[window.slices][::step, ::step])
    desk = Desk(grey, rgb := np.ascontiguousarray(screen.rgb[window.slices][::step, ::step]))
    bounds, is_screen = desk.outlines.bounds, _is_a_screen(desk.outlines.bounds)
    inner, middle = bounds.grown(-2 * BORDER), bounds.grown(-PANEL * is_screen)
    lines = [line for line in desk.outlines.lines() if line.overlap(middle)]
    has_margin = bool(lines) and inner.contains(Box.around(lines))
    if not (has_margin or is_screen):
        return []
    is_on_wallpaper = has_margin and is_screen and bool(np.median(grey[:, 0]) <= PAPER)
    if not is_on_wallpaper and not any(_has_buttons(desk, grey, c) for c in desk.corners if holds(inner, c)):
        return []
    found = desk.peeled()
    boxes = [one.box for one in found]
    if not _are_windows(found, is_on_wallpaper) or (len(boxes) == 1 and boxes[0].area > OWN_WINDOW * bounds.area):
        return []
    is_bare = is_on_wallpaper or (has_margin and _is_bare(lines, middle, boxes))
    if not is_bare and not (is_screen and _stands_free(bounds, found, rgb)):
        return []
    loose = [one.box for at, one in enumerate(found) if _may_be_a_menu(one, boxes[at + 1 :])]
    windows = [box for box in boxes if box not in loose]
    frames = [*(Frame(box, is_popup=True) for box in loose or _popups(desk, windows)), *map(Frame, _stacked(windows))]
    return [f._replace(box=f.box.scaled(step).moved(window.left, window.top).clipped(window)) for f in frames]


def _has_buttons(desk: Desk, grey: Pixels, corner: Corner) -> bool:
    if corner.is_right and not corner.is_bottom and corner.x > MIN_SIZE[0]:
        bar = bar_of(grey, Box(corner.x - MIN_SIZE[0], corner.y, corner.x, corner.y + int(HEIGHTS.high)))
        if bar and len(bar.buttons) > 2:
            return True
    return desk.buttons(corner) is Buttons.SEVERAL


def _are_windows(found: Sequence[Found], is_on_wallpaper: bool) -> bool:
    """A page has cards too, but they have no row of buttons, and never lie across each other."""
    if len(found) > 1 and len({(one.box.left, one.box.right) for one in found}) == 1:  # a column of them
        return False
    sure = [one for one in found if one.odds > SURE]
    titled = [one.box for one in sure if one.cues["a title"]]
    lie_across = any(
        a.overlap(b.grown(-CORNER)) and not (a.contains(b) or b.contains(a)) for a, b in combinations(titled, 2)
    )
    has_some = is_on_wallpaper and len(found) > 1 and any(one.odds > 0 and one.cues["buttons"] > 1 / 2 for one in sure)
    return lie_across or has_some or any(one.has_buttons for one in sure)


def _may_be_a_menu(one: Found, behind: Sequence[Box]) -> bool:
    return one.is_bare and one.box.width in POPUP_WIDTHS and any(map(one.box.overlap, behind))


def _is_bare(lines: list[Box], middle: Box, boxes: list[Box]) -> bool:
    """Whether what lies around them is a wallpaper."""
    frames, shown = [box.grown(CORNER) for box in boxes], (line.clipped(middle) for line in lines)
    clear = (line.longer for line in shown if not any(f.overlap(line) > line.area / 2 for f in frames))
    return sum(clear) <= BARE


def _is_a_screen(bounds: Box) -> bool:
    return bounds.width >= MIN_SCREEN and any(abs(bounds.aspect / aspect - 1) < SLACK for aspect in SCREEN_ASPECTS)


def _stands_free(bounds: Box, found: Sequence[Found], rgb: Pixels) -> bool:
    """Whether a window with all its buttons lies on a full one, or on something unlike a page's paper."""
    sure = [one.box for one in found if one.has_buttons]
    if not any(bounds.grown(-2 * BORDER).contains(box) for box in sure):
        return False
    if any(box.area > FULL * bounds.area for box in sure):
        return True
    around = np.ones(rgb.shape[:2], bool)
    for one in found:
        around[one.box.slices] = False
    return bool(around.any() and np.mean(rgb[::SAMPLE, ::SAMPLE][around[::SAMPLE, ::SAMPLE]].min(1) > PAPER) < 1 / 2)


def _popups(desk: Desk, boxes: list[Box]) -> list[Box]:
    """The menus that hang over the side of a window. Those within one are found when it is read."""
    desk.outlines.cover(())
    outside = (c for c in desk.corners if c.is_bottom and not any(holds(box.grown(CORNER), c) for box in boxes))
    closed = (one for corner in outside for one in islice(desk.outlines.rectangles(corner, POPUP_CLOSED, 0), 1))
    clean = (one.box for one in closed if not one.overruns and one.weakest >= WHOLE and one.box.width in POPUP_WIDTHS)
    found = [box for box in clean if any(other.grown(-CORNER).overlap(box) for other in boxes)]
    return sorted(found, key=lambda box: (-box.area, box))[:1]


def _stacked(boxes: list[Box]) -> list[Box]:
    """As they came off, but a window that lies wholly within another is in front of it."""
    return sorted(
        boxes, key=lambda box: min(i - (box != other) / 2 for i, other in enumerate(boxes) if other.contains(box))
    )
