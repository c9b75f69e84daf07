"""Our side of recording on macOS, against stand-ins with PyObjC's call signatures. No Mac is involved."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from classic import Box, Node, UnavailableError
from classic.lab.recording import record
from classic.lab.recording.macos import MacSource

NO_VALUE = -25212  # kAXErrorNoValue


def element(role, x, y, width, height, *children, **attributes):
    geometry = {"AXPosition": SimpleNamespace(x=x, y=y), "AXSize": SimpleNamespace(width=width, height=height)}
    return {"AXRole": role, "AXChildren": children, **geometry, **attributes}


@pytest.fixture
def mac(monkeypatch):
    buttons = [element("AXButton", -290 + 40 * n, 60, 30, 20, AXTitle=f"Button {n}") for n in range(4)]
    front = element("AXWindow", -300, 50, 200, 100, *buttons, element("AXButton", -290, 900, 30, 20))
    application = {"AXWindows": [element("AXWindow", 0, 0, 640, 480), front]}
    ax = SimpleNamespace(
        AXIsProcessTrusted=lambda: True,
        AXUIElementCreateApplication={42: application}.get,
        AXUIElementCopyAttributeValue=lambda item, name, out: (0, item[name]) if name in item else (NO_VALUE, None),
        AXValueGetValue=lambda value, kind, out: (hasattr(value, kind), value),
        kAXValueCGPointType="x",
        kAXValueCGSizeType="width",
        picture=Image.linear_gradient("L").resize((400, 200)),
    )
    window = {"kCGWindowOwnerName": "Finder", "kCGWindowOwnerPID": 42, "kCGWindowLayer": 0, "kCGWindowNumber": 7}
    window["kCGWindowBounds"] = {"X": -300, "Y": 50, "Width": 200, "Height": 100}
    quartz = SimpleNamespace(
        CGPreflightScreenCaptureAccess=lambda: True,
        CGWindowListCopyWindowInfo=lambda option, relative_to: [
            window | {"kCGWindowLayer": 25, "kCGWindowNumber": 1},
            window,
        ],
        kCGWindowListOptionOnScreenOnly=1,
        kCGNullWindowID=0,
    )

    def screencapture(command, **options):
        assert "-l7" in command
        ax.picture.save(command[-1])

    monkeypatch.setitem(sys.modules, "ApplicationServices", ax)
    monkeypatch.setitem(sys.modules, "Quartz", quartz)
    monkeypatch.setattr("subprocess.run", screencapture)
    return ax


def test_a_retina_window_on_a_second_monitor_is_saved_in_its_own_pixels(mac, tmp_path):
    (saved,) = record(MacSource("finder"), "Finder", tmp_path, seconds=0)
    root = Node.load(Path(saved).with_suffix(".json"))
    assert (root.scale, root.extra["app"], len(root.children)) == (2, "Finder", 4)
    assert (root.children[1].name, root.children[1].box) == ("Button 1", Box(100, 20, 160, 60))


def test_a_window_that_is_not_drawn_yet_is_not_saved(mac, tmp_path):
    mac.picture = Image.new("RGB", (400, 200))
    (reason,) = record(MacSource("Finder"), "Finder", tmp_path, seconds=0)
    assert "blank" in reason and not list(tmp_path.iterdir())


def test_a_missing_permission_is_named(mac):
    mac.AXIsProcessTrusted = lambda: False
    with pytest.raises(UnavailableError, match="allow Accessibility"):
        MacSource("Finder")
