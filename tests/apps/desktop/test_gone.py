"""`wait --gone`, with a dialog that is still open and hidden in each way that X11 has."""

import shutil
import subprocess
import time
from contextlib import closing, contextmanager

import pytest
from Xlib.display import Display

from bench.agent import agent_on_a_desktop
from classic.apps.cli import run
from classic.apps.desktop.stack import system_stack
from classic.apps.watch.waiting import turns

NEEDED = ("Xvfb", "openbox", "xdotool", "zenity")
pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {', '.join(NEEDED)}")
KEEP = "wait", "the Keep button", "--screen"
GONE = *KEEP, "--gone", "--timeout", "0"


def ask(agent, title):
    app = agent.start("zenity", "--question", f"--title={title}", "--text=Throw it away?", "--cancel-label=Keep")
    assert run([*KEEP, "--window", title, "--timeout", "60"]) == 0
    return app


@pytest.fixture(scope="module")
def agent():
    with agent_on_a_desktop() as agent:
        ask(agent, "Draft")
        yield agent


def draft():
    return next(window for window in system_stack() if window.title == "Draft")


def is_hidden(window):
    """Not while it is still shrinking to its icon, or the window manager shows its workspaces."""
    time.sleep(0.2)
    return (not window.is_shown or window.is_off_screen) and system_stack() == [window]


@contextmanager
def moved(there, back):
    def xdotool(line):
        subprocess.run(["xdotool", *line.format(id=before.id).split()], check=True)

    before = draft()
    xdotool(there)
    try:
        assert any(is_hidden(draft()) for _ in turns(20))
        yield
    finally:
        xdotool(back)
    assert run([*KEEP, "--timeout", "60"]) == 0


@contextmanager
def covered(colour, is_lock):
    with closing(Display()) as display:
        box = (0, 0, 1280, 800) if is_lock else (200, 100, 900, 600)
        cover = display.screen().root.create_window(*box, 0, 24, background_pixel=colour, override_redirect=is_lock)
        cover.set_wm_name("Cover")
        cover.map()
        display.sync()
        assert any(system_stack()[0].id == cover.id and system_stack()[0].is_shown for _ in turns(20))
        yield
    assert run([*KEEP, "--timeout", "60"]) == 0


WAYS = {
    "covered": (lambda: covered(0xDDDDDD, False), 'covered by "Cover"'),
    "black": (lambda: covered(0, True), "covered"),
    "locked": (lambda: covered(0x204070, True), "covered"),
    "minimized": (lambda: moved("windowminimize {id}", "windowactivate {id}"), "minimized"),
    "on another workspace": (lambda: moved("set_desktop 1", "set_desktop 0"), "out of sight"),
    "off the screen": (lambda: moved("windowmove {id} 1270 790", "windowmove {id} 500 300"), "off the screen"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_hidden_dialog_has_not_gone(agent, capsys, way):
    hide, reason = WAYS[way]
    with hide():
        for narrowing in ([], ["--window", "Draft"], ["--window", "front"]):
            capsys.readouterr()
            assert run([*GONE, *narrowing]) == 1
            assert reason in capsys.readouterr().err
        assert run([*GONE, "--window", "Another"]) == 0


@pytest.mark.parametrize("flags", [["--ocr", "none"], ["--within", "Nowhere"]])
def test_what_cannot_be_judged_has_not_gone(agent, capsys, flags):
    assert run([*GONE, *flags]) == 1
    assert flags[1] in capsys.readouterr().err


def test_what_a_window_in_plain_view_lacks_has_gone(agent):
    assert run(["wait", "the Print button", "--screen", "--gone", "--timeout", "0"]) == 0


def test_a_dialog_that_closes_under_a_cover_has_gone(agent):
    app = ask(agent, "Second")
    with covered(0xDDDDDD, False):
        assert run([*GONE, "--window", "Second"]) == 1
        app.terminate()
        assert run([*KEEP, "--gone", "--window", "Second", "--timeout", "30"]) == 0
