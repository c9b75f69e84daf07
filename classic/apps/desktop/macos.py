"""The windows on a Mac, from the window server."""

from __future__ import annotations

from typing import Any

from classic.core.errors import require
from classic.core.frames import Frame
from classic.core.geometry import Box

ORDINARY_LAYER, MODAL_LAYER, MENU_LAYER = 0, 8, 101  # the Dock, the menu bar and status items have others
BOUNDS = ("X", "Y", "Width", "Height")


def listed_windows(quartz: Any) -> list[Any]:
    """From the front to the back."""
    return list(quartz.CGWindowListCopyWindowInfo(quartz.kCGWindowListOptionOnScreenOnly, quartz.kCGNullWindowID) or ())


def frames() -> list[Frame]:
    found: list[Frame] = []
    for window in listed_windows(require("Quartz", "listing windows", "screen")):
        layer, box = window["kCGWindowLayer"], Box.from_xywh(*(window["kCGWindowBounds"][key] for key in BOUNDS))
        if window.get("kCGWindowAlpha", 1) and (ORDINARY_LAYER <= layer <= MODAL_LAYER or layer == MENU_LAYER):
            is_active = layer in (ORDINARY_LAYER, MODAL_LAYER) and not any(frame.is_active for frame in found)
            title = window.get("kCGWindowName")
            found.append(Frame(box, str(title) if title else None, is_active, layer == MENU_LAYER))
    return found
