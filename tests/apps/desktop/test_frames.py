"""What macOS and Windows say of their windows, from stand-ins; X11 is asked for real in test_live.py."""

import ctypes
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from classic import Box
from classic.apps.desktop import system_frames, windows
from classic.capture import Capture
from classic.core.frames import Frame


def listed(layer, box, name=None, alpha=1, process=1):
    bounds = dict(zip(("X", "Y", "Width", "Height"), box, strict=True))
    window = {"kCGWindowLayer": layer, "kCGWindowBounds": bounds, "kCGWindowName": name, "kCGWindowAlpha": alpha}
    return window | {"kCGWindowOwnerPID": process}


@pytest.fixture
def on_a_mac(monkeypatch):
    def frames(*shown, scale=1):
        quartz = SimpleNamespace(
            CGWindowListCopyWindowInfo=lambda *_: shown, kCGWindowListOptionOnScreenOnly=1, kCGNullWindowID=0
        )
        monkeypatch.setitem(sys.modules, "Quartz", quartz)
        monkeypatch.setattr(sys, "platform", "darwin")
        return system_frames(Capture(np.zeros((500 * scale, 800 * scale, 3), np.uint8), Box(0, 0, 800, 500)))

    return frames


def test_a_macs_windows_in_the_pixels_of_a_retina_capture(on_a_mac):
    assert on_a_mac(
        listed(101, (10, 24, 100, 200)),
        listed(24, (0, 0, 800, 24), "Menubar"),
        listed(0, (0, 0, 800, 500), "Unseen", alpha=0),
        listed(0, (700, 100, 300, 200), "Downloads"),
        listed(0, (2000, 0, 300, 200), "On another monitor"),
        scale=2,
    ) == [Frame(Box(20, 48, 220, 448), is_popup=True), Frame(Box(1400, 200, 1600, 600), "Downloads", is_active=True)]


def test_a_permission_prompt_is_a_window_but_no_status_item_or_sharing_indicator_is(on_a_mac):
    assert on_a_mac(
        listed(25, (700, 0, 38, 37), "Clock"),
        listed(25, (270, 100, 260, 250), process=2),
        listed(0, (106, 56, 66, 20), "Window"),
        listed(0, (100, 50, 400, 300), "Notes"),
        scale=2,
    ) == [Frame(Box(540, 200, 1060, 700)), Frame(Box(200, 100, 1000, 700), "Notes", is_active=True)]


def test_a_sheet_is_part_of_its_window(on_a_mac):
    notes = listed(0, (100, 50, 400, 300), "Notes")
    assert on_a_mac(listed(0, (150, 78, 300, 320)), notes) == [Frame(Box(100, 50, 500, 398), "Notes", is_active=True)]
    assert len(on_a_mac(listed(0, (150, 78, 300, 320), process=2), notes)) == 2
    assert len(on_a_mac(listed(0, (100, 78, 400, 300), "Other notes"), notes)) == 2


def test_windows_leaves_out_the_shell_and_what_is_cloaked_or_transparent(monkeypatch):
    stack = {1: ("Shell_TrayWnd", ""), 2: ("#32768", ""), 3: ("App", "Cloaked"), 4: ("App", "Notes"), 5: ("App", "Min")}
    stack |= {6: ("App", "Clear"), 7: ("App", "Faint"), 8: ("Xaml_WindowedPopupClass", "")}
    alphas = {6: 0, 7: 200}

    def layering(window, colour, alpha, flags):
        alpha.contents.value, flags.contents.value = alphas[window.value], 2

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
        GetWindowLongW=lambda window, _: 0x80000 * (window.value in alphas),
        GetLayeredWindowAttributes=layering,
        GetClassNameW=lambda window, answer, _: setattr(answer, "value", stack[window.value][0]),
        GetWindowTextW=lambda window, answer, _: setattr(answer, "value", stack[window.value][1]),
        DwmGetWindowAttribute=attribute,
    )
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: system, raising=False)
    assert windows.frames() == [
        Frame(Box(0, 0, 200, 50), is_popup=True),
        Frame(Box(0, 0, 400, 50), "Notes", True),
        Frame(Box(0, 0, 700, 50), "Faint"),
        Frame(Box(0, 0, 800, 50), is_popup=True),
    ]
