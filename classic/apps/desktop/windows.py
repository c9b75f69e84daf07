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
LAYERED, BY_ALPHA = 0x80000, 0x2  # WS_EX_LAYERED, LWA_ALPHA
# Window classes: Win32's menus and lists, and the pop-ups of XAML and of WinUI 3.
MENUS = frozenset({"#32768", "ComboLBox", "Xaml_WindowedPopupClass", "Microsoft.UI.Content.PopupWindowSiteBridge"})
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
            if not cloaked.value and _is_solid(user, window) and kind not in SHELL:
                box = Box(bounds.left, bounds.top, bounds.right, bounds.bottom)
                found.append(Frame(box, title or None, handle == active, kind in MENUS))
        handle = user.GetWindow(window, NEXT_BELOW)
    return found


def _is_solid(user: Any, window: wintypes.HWND) -> bool:
    """A layered window that has an alpha for each pixel answers nothing, and is taken to show."""
    style, alpha, flags = user.GetWindowLongW(window, EXTENDED_STYLE), ctypes.c_ubyte(), wintypes.DWORD()
    if style & LAYERED:
        user.GetLayeredWindowAttributes(window, None, ctypes.pointer(alpha), ctypes.pointer(flags))
    return not (style & CLICK_THROUGH or (flags.value & BY_ALPHA and alpha.value == 0))


def _name(ask: Any, window: wintypes.HWND) -> str:
    answer = ctypes.create_unicode_buffer(MAX_NAME)
    ask(window, answer, MAX_NAME)
    return answer.value
