"""The windows on a Mac, from the window server."""

from __future__ import annotations

from typing import Any

from classic.core.errors import require
from classic.core.frames import Frame
from classic.core.geometry import Box

ORDINARY_LAYER, MODAL_LAYER, MENU_LAYER = 0, 8, 101  # the Dock and the menu bar have others
STATUS_LAYER = 25  # the menu bar's items, and permission prompts
BOUNDS = ("X", "Y", "Width", "Height")
MAX_BADGE = 40  # points high: a status item, or the indicator that a captured app is given as a window of its own
OFF_CENTRE = 2  # points by which a sheet may miss the middle of its window


def listed_windows(quartz: Any) -> list[Any]:
    """From the front to the back, without those that are unseen or mere badges."""
    listed = quartz.CGWindowListCopyWindowInfo(quartz.kCGWindowListOptionOnScreenOnly, quartz.kCGNullWindowID) or ()
    seen = (window for window in listed if window.get("kCGWindowAlpha", 1))
    return [window for window in seen if _box(window).height > MAX_BADGE or window["kCGWindowLayer"] == MENU_LAYER]


def frames() -> list[Frame]:
    found: list[Frame] = []
    before = None
    for window in listed_windows(require("Quartz", "listing windows", "screen")):
        layer, box, title = window["kCGWindowLayer"], _box(window), window.get("kCGWindowName")
        if not (ORDINARY_LAYER <= layer <= MODAL_LAYER or layer in (STATUS_LAYER, MENU_LAYER)):
            continue
        if before and _is_sheet(before, window):
            box = Box.around((box, found.pop().box))
        is_active = layer in (ORDINARY_LAYER, MODAL_LAYER) and not any(frame.is_active for frame in found)
        found.append(Frame(box, str(title) if title else None, is_active, layer == MENU_LAYER))
        before = window
    return found


def _box(window: Any) -> Box:
    return Box.from_xywh(*(window["kCGWindowBounds"][key] for key in BOUNDS))


def _is_sheet(front: Any, behind: Any) -> bool:
    """The server lists a sheet as a window: just before its own, and hanging from the middle of it."""
    sheet, window = _box(front), _box(behind)
    return (
        all(front.get(key) == behind.get(key) for key in ("kCGWindowOwnerPID", "kCGWindowLayer"))
        and front["kCGWindowLayer"] != MENU_LAYER
        and abs(sheet.centre_x - window.centre_x) <= OFF_CENTRE
        and window.top < sheet.top < window.bottom
        and (sheet.width < window.width or not front.get("kCGWindowName"))
    )
