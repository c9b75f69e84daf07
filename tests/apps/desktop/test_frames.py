"""What macOS and Windows say of their windows, from stand-ins; X11 is asked for real in test_live.py."""

import ctypes
import sys
from types import SimpleNamespace

import numpy as np

from classic import Box
from classic.apps.desktop import system_frames, windows
from classic.capture import Capture
from classic.core.frames import Frame


def test_a_macs_windows_in_the_pixels_of_a_retina_capture(monkeypatch):
    def listed(layer, box, name=None, alpha=1):
        bounds = dict(zip(("X", "Y", "Width", "Height"), box, strict=True))
        return {"kCGWindowLayer": layer, "kCGWindowBounds": bounds, "kCGWindowName": name, "kCGWindowAlpha": alpha}

    shown = [
        listed(101, (10, 24, 100, 200)),
        listed(24, (0, 0, 800, 24), "Menubar"),
        listed(0, (0, 0, 800, 500), "Unseen", alpha=0),
        listed(0, (700, 100, 300, 200), "Downloads"),
        listed(0, (2000, 0, 300, 200), "On another monitor"),
    ]
    quartz = SimpleNamespace(
        CGWindowListCopyWindowInfo=lambda *_: shown, kCGWindowListOptionOnScreenOnly=1, kCGNullWindowID=0
    )
    monkeypatch.setitem(sys.modules, "Quartz", quartz)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_frames(Capture(np.zeros((1000, 1600, 3), np.uint8), Box(0, 0, 800, 500))) == [
        Frame(Box(20, 48, 220, 448), is_popup=True),
        Frame(Box(1400, 200, 1600, 600), "Downloads", is_active=True),
    ]


def test_windows_leaves_out_the_shell_and_what_is_cloaked(monkeypatch):
    stack = {1: ("Shell_TrayWnd", ""), 2: ("#32768", ""), 3: ("App", "Cloaked"), 4: ("App", "Notes"), 5: ("App", "Min")}

    def attribute(window, which, answer, size):
        if which == windows.CLOAKED:
            answer.contents.value = window.value == 3
        else:
            answer.contents.right, answer.contents.bottom = 100 * window.value, 50

    system = SimpleNamespace(
        GetTopWindow=lambda _: 1,
        GetForegroundWindow=lambda: 4,
        GetWindow=lambda window, _: window.value + 1 if window.value < len(stack) else None,
        IsWindowVisible=lambda _: True,
        IsIconic=lambda window: window.value == 5,
        GetWindowLongW=lambda *_: 0,
        GetClassNameW=lambda window, answer, _: setattr(answer, "value", stack[window.value][0]),
        GetWindowTextW=lambda window, answer, _: setattr(answer, "value", stack[window.value][1]),
        DwmGetWindowAttribute=attribute,
    )
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: system, raising=False)
    assert windows.frames() == [Frame(Box(0, 0, 200, 50), is_popup=True), Frame(Box(0, 0, 400, 50), "Notes", True)]
