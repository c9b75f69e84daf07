"""The stack on a Mac, from the window server."""

from __future__ import annotations

from typing import Any

from classic.apps.desktop.macos import BOUNDS, MENU_LAYER, MODAL_LAYER, ORDINARY_LAYER, listed_windows
from classic.apps.desktop.stack import Kind, Listed
from classic.core.errors import require
from classic.core.geometry import Box

DOCK_LAYER = 20  # the Dock's window is clear, and as large as the screen


def listed() -> list[Listed]:
    quartz = require("Quartz", "listing windows", "screen")
    is_locked = bool((quartz.CGSessionCopyCurrentDictionary() or {}).get("CGSSessionScreenIsLocked"))
    shown = [_entry(w, not is_locked) for w in listed_windows(quartz) if w["kCGWindowLayer"] != DOCK_LAYER]
    # Only the list of what is on screen is in order. Apps keep many untitled windows that nobody ever sees.
    every = quartz.CGWindowListCopyWindowInfo(quartz.kCGWindowListOptionAll, quartz.kCGNullWindowID) or ()
    hidden = (_entry(w, False) for w in every if not w.get("kCGWindowIsOnscreen") and w.get("kCGWindowName"))
    front = next((window for window in shown if window.kind in (Kind.WINDOW, Kind.DIALOG)), None)
    return [*(w._replace(is_active=w is front) for w in shown), *(w for w in hidden if w.kind is Kind.WINDOW)]


def _entry(window: Any, is_shown: bool) -> Listed:
    layer, box = window["kCGWindowLayer"], Box.from_xywh(*(window["kCGWindowBounds"][key] for key in BOUNDS))
    kinds = {ORDINARY_LAYER: Kind.WINDOW, MODAL_LAYER: Kind.DIALOG, MENU_LAYER: Kind.POPUP}
    return Listed(
        int(window["kCGWindowNumber"]),
        box,
        str(window.get("kCGWindowName") or ""),
        kinds.get(layer, Kind.DIALOG if ORDINARY_LAYER < layer < MODAL_LAYER else Kind.PANEL),
        is_shown=is_shown,
        process=window.get("kCGWindowOwnerPID"),
        is_modal=layer == MODAL_LAYER,
    )
