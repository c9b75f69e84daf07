"""Live capture, on a real X server with two monitors. Retina can only be worked out here."""

import json
import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest

from classic import Box, Node
from classic.apps.cli import run
from classic.capture import Capture, capture
from classic.formats import render

NEEDED = ("Xvfb", "xrandr", "xdotool", "zenity")
needs_x = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {', '.join(NEEDED)}")
CONFIRMED = 0  # how zenity exits after Discard, and after nothing else


def test_points_on_a_retina_monitor_left_of_the_main_one():
    live = Capture(np.zeros((1800, 2880, 3), np.uint8), Box.from_xywh(-1440, 180, 1440, 900))
    assert live.screen_point(0, 0) == (-1440, 180)
    assert live.screen_point(2879, 1799) == (-1, 1079)
    button = Node("AXButton", Box(200, 100, 300, 140), name="OK")
    root = live.with_screen_points(Node("AXWindow", Box(0, 0, 2880, 1800), children=(button,)))
    assert root.to_dict()["children"][0]["screen_point"] == [-1315, 240]
    for form in ("tree", "aria", "omniparser"):
        assert "-1315,240" in render(root, form)


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x500x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            name = f":{server.stdout.readline().strip()}"
            for monitor in (("*main", "640/169x480/127+0+0", "screen"), ("second", "800/212x460/122+640+40", "none")):
                subprocess.run(["xrandr", "-d", name, "--setmonitor", *monitor], check=True, capture_output=True)
            yield name
        finally:
            server.terminate()


@pytest.fixture
def desktop(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)


@pytest.fixture
def dialog(desktop):
    """Opens a GTK dialog with the buttons Keep and Discard, and waits until it is painted."""
    opened = []

    def dialog(x, y):
        plain = {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        labels = ["--text=Throw this draft away?", "--ok-label=Discard", "--cancel-label=Keep", "--title=Draft"]
        opened.append(subprocess.Popen(["zenity", "--question", *labels], env=os.environ | plain))
        move = ["search", "--sync", "--onlyvisible", "--name", "Draft", "windowmove", "--sync", str(x), str(y)]
        subprocess.run(["xdotool", "mousemove", "0", "0", *move], check=True, timeout=60)
        deadline, before = time.monotonic() + 60, None
        while len(np.unique(now := capture(region=(x, y, 300, 150)).pixels)) < 50 or not np.array_equal(now, before):
            assert time.monotonic() < deadline
            before = now
            time.sleep(0.2)
        return opened[-1]

    yield dialog
    for process in opened:
        process.kill()
        process.wait()


def click(point):
    subprocess.run(["xdotool", "mousemove", *map(str, point), "click", "1"], check=True)


@needs_x
def test_monitors_and_regions(desktop):
    assert capture().area == capture(1).area == Box(0, 0, 640, 480)
    assert capture(2).area == Box(640, 40, 1440, 500)
    assert capture(0).pixels.shape == (500, 1440, 3)
    assert capture(region=(1400, -10, 100, 50)).area == Box(1400, 0, 1440, 40)


@needs_x
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--monitor 3", "there is no monitor 3: this desktop has 2"),
        ("--region 5000,0,10,10", "holds nothing of the desktop"),
        ("--region 50,50,-10,-10", "holds nothing of the desktop"),
        ("--monitor 1 --region 0,0,9,9", "not both"),
        ("--screen shot.png", "give one IMAGE, or --screen"),
    ],
)
def test_a_wrong_place_is_named(flags, message, desktop, capsys):
    assert run(["infer", *flags.split()]) == 2
    assert message in capsys.readouterr().err


@needs_x
def test_a_black_capture_hints_at_permission(desktop, caplog):
    assert run(["infer", "--screen"]) == 0
    assert "screen recording" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display(monkeypatch, capsys):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert run(["infer", "--screen"]) == 5
    assert "the screen cannot be captured" in capsys.readouterr().err


@needs_x
def test_infer_on_the_second_monitor_gives_a_point_that_presses_the_button(dialog, capsys):
    app = dialog(900, 200)
    assert run(["infer", "--monitor", "2"]) == 0
    [button] = Node.from_json(capsys.readouterr().out).search("Discard", role="AXButton")
    click(button.extra["screen_point"])
    assert app.wait(30) == CONFIRMED


@needs_x
def test_find_in_a_region_gives_a_point_that_presses_the_button(dialog, capsys):
    app = dialog(900, 200)
    assert run(["find", "--region", "850,150,500,300", "--json", "the Discard button"]) == 0
    click(json.loads(capsys.readouterr().out)[0]["screen_point"])
    assert app.wait(30) == CONFIRMED


@needs_x
def test_the_example_clicks(examples, dialog):
    app = dialog(100, 100)
    subprocess.run([sys.executable, examples / "find_and_click.py", "discard"], check=True)
    assert app.wait(30) == CONFIRMED
