"""The stack on Windows."""

from __future__ import annotations

import ctypes
from ctypes import wintypes
from typing import Any

from classic.apps.desktop.stack import Kind, Listed
from classic.apps.desktop.windows import CLOAKED, MAX_WINDOWS, MENUS, NEXT_BELOW, SHELL, VISIBLE_FRAME, _is_solid, _name
from classic.core.geometry import Box

OWNER = 4  # GW_OWNER
DIALOG_CLASS = "#32770"
VIRTUAL_SCREEN = (76, 77, 78, 79)  # SM_XVIRTUALSCREEN, and on to its height


def listed() -> list[Listed]:
    libraries = vars(ctypes)["WinDLL"]
    user, compositor, found = libraries("user32"), libraries("dwmapi"), []
    for function in (user.GetTopWindow, user.GetWindow, user.GetForegroundWindow):
        function.restype = wintypes.HWND
    handle = user.GetTopWindow(None)
    for _ in range(MAX_WINDOWS):
        if not handle:
            break
        window = wintypes.HWND(handle)
        if user.IsWindowVisible(window) and _is_solid(user, window):  # a minimized window is "visible"
            found.append(_entry(user, compositor, handle))
        handle = user.GetWindow(window, NEXT_BELOW)
    return found


def _entry(user: Any, compositor: Any, handle: int) -> Listed:
    window, bounds, cloaked, process = wintypes.HWND(handle), wintypes.RECT(), wintypes.DWORD(), wintypes.DWORD()
    for attribute, answer in ((VISIBLE_FRAME, bounds), (CLOAKED, cloaked)):
        compositor.DwmGetWindowAttribute(window, attribute, ctypes.pointer(answer), ctypes.sizeof(answer))
    user.GetWindowThreadProcessId(window, ctypes.pointer(process))
    box = Box(bounds.left, bounds.top, bounds.right, bounds.bottom)
    name, owner = _name(user.GetClassNameW, window), user.GetWindow(window, OWNER)
    own_kind = Kind.DIALOG if owner or name == DIALOG_CLASS else Kind.WINDOW
    return Listed(
        handle,
        box,
        _name(user.GetWindowTextW, window),
        Kind.PANEL if name in SHELL else Kind.POPUP if name in MENUS else own_kind,
        is_shown=not cloaked.value and not user.IsIconic(window),
        is_active=handle == user.GetForegroundWindow(),
        is_off_screen=not Box.from_xywh(*map(user.GetSystemMetrics, VIRTUAL_SCREEN)).contains(box),
        process=process.value,
        owner=owner or None,
        is_modal=bool(owner) and not user.IsWindowEnabled(wintypes.HWND(owner)),
    )
