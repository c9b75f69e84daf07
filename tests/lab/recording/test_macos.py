"""Our side of recording on macOS, against stand-ins with PyObjC's call signatures. No Mac is involved."""

import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from classic import Box, InputError, Node, UnavailableError
from classic.apps.cli import run
from classic.capture import capture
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
        AXIsProcessTrustedWithOptions=lambda options: True,
        kAXTrustedCheckOptionPrompt="prompt",
        front=front,
        AXUIElementCreateApplication={42: application}.get,
        AXUIElementCopyAttributeValue=lambda item, name, out: (0, item[name]) if name in item else (NO_VALUE, None),
        AXUIElementSetAttributeValue=lambda item, name, value: item.update({name: value}),
        AXValueGetValue=lambda value, kind, out: (hasattr(value, kind), value),
        kAXValueCGPointType="x",
        kAXValueCGSizeType="width",
        picture=Image.linear_gradient("L").resize((400, 200)),
    )
    window = {"kCGWindowOwnerName": "访达", "kCGWindowOwnerPID": 42, "kCGWindowLayer": 0, "kCGWindowNumber": 7}
    window["kCGWindowBounds"] = {"X": -300, "Y": 50, "Width": 200, "Height": 100}
    helper = window | {"kCGWindowNumber": 2, "kCGWindowBounds": window["kCGWindowBounds"] | {"Height": 52}}
    ax.windows = [window | {"kCGWindowLayer": 25, "kCGWindowNumber": 1}, helper, window]
    finder = SimpleNamespace(
        processIdentifier=lambda: 42,
        localizedName=lambda: "访达",
        bundleIdentifier=lambda: "com.apple.finder",
        bundleURL=lambda: SimpleNamespace(lastPathComponent=lambda: "Finder.app"),
        activationPolicy=lambda: 0,
    )
    workspace = SimpleNamespace(sharedWorkspace=lambda: SimpleNamespace(runningApplications=lambda: [finder]))
    monkeypatch.setitem(sys.modules, "AppKit", SimpleNamespace(NSWorkspace=workspace))
    quartz = SimpleNamespace(
        CGPreflightScreenCaptureAccess=lambda: True,
        CGWindowListCopyWindowInfo=lambda option, relative_to: ax.windows,
        kCGWindowListOptionOnScreenOnly=1,
        kCGNullWindowID=0,
    )

    def screencapture(command, **options):
        assert {"-l7", "-a"} <= set(command)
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


def test_samples_are_private_to_their_owner(mac, tmp_path):
    list(record(MacSource("Finder"), "Finder", tmp_path, seconds=0))
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600, 0o600]


def test_an_electron_app_is_asked_to_build_its_tree(mac):
    MacSource("Finder")
    assert mac.AXUIElementCreateApplication(42)["AXManualAccessibility"] is True


def test_a_window_that_is_not_drawn_yet_is_not_saved(mac, tmp_path):
    mac.picture = Image.new("RGB", (400, 200))
    (reason,) = record(MacSource("Finder"), "Finder", tmp_path, seconds=0)
    assert "blank" in reason and not list(tmp_path.iterdir())


def test_both_permissions_are_asked_for_at_once(mac):
    prompts, quartz = [], sys.modules["Quartz"]
    mac.AXIsProcessTrustedWithOptions = prompts.append
    quartz.CGPreflightScreenCaptureAccess, quartz.CGRequestScreenCaptureAccess = bool, lambda: prompts.append("screen")
    with pytest.raises(UnavailableError, match="allow Accessibility and Screen Recording"):
        MacSource("Finder")
    assert prompts == [{"prompt": True}, "screen"]


def test_no_capture_without_leave_since_it_would_show_only_the_wallpaper(mac, monkeypatch):
    sys.modules["Quartz"].CGPreflightScreenCaptureAccess = sys.modules["Quartz"].CGRequestScreenCaptureAccess = bool
    monkeypatch.setitem(sys.modules, "mss", SimpleNamespace())
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UnavailableError, match="allow Screen Recording"):
        capture()


def test_an_app_with_no_window_is_waited_for_and_another_is_named(mac, tmp_path):
    mac.windows = []
    assert list(record(MacSource("com.apple.finder"), "Finder", tmp_path, seconds=0)) == [
        "com.apple.finder has no window on this desktop: open one"
    ]
    with pytest.raises(InputError, match="Finder"):
        MacSource("Fidner")


def test_rows_out_of_sight_are_never_asked(mac, tmp_path):
    row, header = element("AXRow", -300, 110, 200, 20), element("AXButton", -300, 90, 200, 20, AXTitle="Name")
    # Asking None for an attribute would raise.
    table = element("AXOutline", -300, 90, 200, 60, row, None, AXVisibleRows=[row], AXHeader=header)
    mac.front["AXChildren"] += (table,)
    (saved,) = record(MacSource("Finder"), "Finder", tmp_path, seconds=0)
    assert [node.role for node in Node.load(saved.with_suffix(".json")).children[-1].children] == ["AXButton", "AXRow"]


def test_tune_leads_from_nothing_to_a_profile(mac, monkeypatch, capsys):
    terminal = io.StringIO("y\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    monkeypatch.setattr("classic.lab.recording.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("classic.lab.recording.PAUSE", 1000)
    monkeypatch.setattr("classic.lab.recording.find_spec", lambda name: None)
    assert run(["tune", "--app", "Finder"]) == 3
    assert 'pip install ".[record]"' in capsys.readouterr().err
    monkeypatch.setattr("classic.lab.recording.find_spec", sys.modules.get)
    assert run(["tune", "--app", "Finder"]) == 0
    assert "Saved" in capsys.readouterr().out
