"""The windows on Windows, from the desktop's compositor."""

from __future__ import annotations

import ctypes
from ctypes import wintypes
from typing import Any

from classic.core.frames import Frame
from classic.core.geometry import Box

NEXT_BELOW = 2  # GW_HWNDNEXT
VISIBLE_FRAME, CLOAKED = 9, 14  # DWMWA_EXTENDED_FRAME_BOUNDS leaves out the unseen border; DWMWA_CLOAKED
EXTENDED_STYLE, CLICK_THROUGH = -20, 0x20  # GWL_EXSTYLE, WS_EX_TRANSPARENT
MENUS = frozenset({"#32768", "ComboLBox"})  # window classes
SHELL = frozenset({"Progman", "WorkerW", "Shell_TrayWnd", "Shell_SecondaryTrayWnd"})  # the wallpaper and task bars
MAX_NAME, MAX_WINDOWS = 512, 10_000  # the list may change while it is walked, and so never end


def frames() -> list[Frame]:
    libraries = vars(ctypes)["WinDLL"]
    user, compositor, found = libraries("user32"), libraries("dwmapi"), []
    for function in (user.GetTopWindow, user.GetWindow, user.GetForegroundWindow):
        function.restype = wintypes.HWND
    handle, active = user.GetTopWindow(None), user.GetForegroundWindow()
    for _ in range(MAX_WINDOWS):
        if not handle:
            break
        window, bounds, cloaked = wintypes.HWND(handle), wintypes.RECT(), wintypes.DWORD()
        if user.IsWindowVisible(window) and not user.IsIconic(window):
            for attribute, answer in ((VISIBLE_FRAME, bounds), (CLOAKED, cloaked)):
                compositor.DwmGetWindowAttribute(window, attribute, ctypes.pointer(answer), ctypes.sizeof(answer))
            kind, title = _name(user.GetClassNameW, window), _name(user.GetWindowTextW, window)
            is_solid = not cloaked.value and not user.GetWindowLongW(window, EXTENDED_STYLE) & CLICK_THROUGH
            if is_solid and kind not in SHELL:
                box = Box(bounds.left, bounds.top, bounds.right, bounds.bottom)
                found.append(Frame(box, title or None, handle == active, kind in MENUS))
        handle = user.GetWindow(window, NEXT_BELOW)
    return found


def _name(ask: Any, window: wintypes.HWND) -> str:
    answer = ctypes.create_unicode_buffer(MAX_NAME)
    ask(window, answer, MAX_NAME)
    return answer.value
