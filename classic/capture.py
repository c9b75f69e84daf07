"""The live screen as an image, and the way back from its pixels to the mouse's coordinates."""

from __future__ import annotations

import logging
import sys
from dataclasses import dataclass, replace
from math import floor
from typing import Any

import numpy as np

from classic.core.errors import SettingsError, UnavailableError, require
from classic.core.geometry import Box
from classic.core.node import Node, click_spot
from classic.core.screen import Pixels

__all__ = ["Capture", "capture"]

log = logging.getLogger("classic")

PERMISSION = "allow {} for this terminal in System Settings > Privacy & Security, and start it again"
BLACK_HINT = "the capture is all black: unlock the screen, or allow screen recording; on Wayland, pipe in a screenshot"


@dataclass(frozen=True, eq=False)
class Capture:
    pixels: Pixels
    """RGB, as `Engine.infer` takes it."""
    area: Box
    """What the pixels show, in the mouse's coordinates: points on macOS, and negative left of the main monitor."""

    def screen_point(self, x: float, y: float) -> tuple[int, int]:
        """Where the mouse must go to be on this pixel."""
        height, width = self.pixels.shape[:2]
        return self.area.left + floor(x * self.area.width / width), self.area.top + floor(y * self.area.height / height)

    def with_screen_points(self, node: Node) -> Node:
        """The tree of these pixels, with a `screen_point` on every node: where to click it."""
        extra = {**node.extra, "screen_point": list(self.screen_point(*click_spot(node)))}
        return replace(node, extra=extra, children=tuple(map(self.with_screen_points, node.children)))


def capture(monitor: int | None = None, region: tuple[int, int, int, int] | None = None) -> Capture:
    """The main monitor, another by its number from 1 (0 is all of them), or x, y, width and height on the desktop."""
    if monitor is not None and region is not None:
        raise SettingsError("capture a monitor or a region, not both: a region is in the whole desktop's coordinates")
    mss = require("mss", "capturing the screen", "screen")
    if sys.platform == "darwin":
        if not may_record_screen(require("Quartz", "capturing the screen", "screen")):
            raise UnavailableError(PERMISSION.format("Screen Recording"))
        # By default mss shrinks a Retina screen to one pixel a point, which blurs small text.
        vars(require("mss.darwin", "capturing the screen", "screen"))["IMAGE_OPTIONS"] = 0
    try:
        with mss.MSS() as desktop:
            area = _monitor(desktop, monitor) if region is None else _region(desktop, region)
            shot = desktop.grab(tuple(area))
    except mss.ScreenShotError as error:
        raise UnavailableError(f"the screen cannot be captured: {error}") from error
    pixels = np.ascontiguousarray(np.asarray(shot)[..., 2::-1])  # from BGRA
    if not pixels.any():
        log.warning(BLACK_HINT)
    return Capture(pixels, area)


def may_record_screen(quartz: Any) -> bool:
    """Without leave, a Mac's capture is its wallpaper with no windows. Only the request raises the system's prompt."""
    return bool(quartz.CGPreflightScreenCaptureAccess() or quartz.CGRequestScreenCaptureAccess())


def _monitor(desktop: Any, number: int | None) -> Box:
    if number is not None and not 0 <= number < len(desktop.monitors):
        raise SettingsError(f"there is no monitor {number}: this desktop has {len(desktop.monitors) - 1}")
    found = desktop.primary_monitor if number is None else desktop.monitors[number]
    return Box.from_xywh(found["left"], found["top"], found["width"], found["height"])


def _region(desktop: Any, region: tuple[int, int, int, int]) -> Box:
    whole = _monitor(desktop, 0)
    area = Box.from_xywh(*region).clipped(whole)
    if area.width <= 0 or area.height <= 0:
        raise SettingsError(f"the region {list(region)} holds nothing of the desktop, which is {whole.xywh}")
    return area
