"""Looking and clicking, on a drawn window."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from classic import Box
from classic.apps.bridge.eyes import Eyes
from classic.apps.bridge.hands import Hands, Refused
from classic.apps.bridge.systems import Windows
from classic.apps.bridge.target import Target
from classic.apps.desktop.stack import Kind, Listed
from classic.capture import Capture
from tests.drawing import settings_form


class Drawn(Windows):
    def __init__(self, engine):
        self.pixels, self.covers, self.views = np.array(settings_form()), [], []
        self.box = Box.from_xywh(100, 50, *self.pixels.shape[1::-1])
        self.eyes = Eyes(engine, self, Target(None, lambda window: False))

    def stack(self):
        return [*self.covers, Listed(1, self.box, "Settings", is_active=True)]

    def capture(self, area):
        return Capture(self.pixels.copy(), area)

    def look(self):
        """The views that it tells, once the picture is still."""
        before = len(self.views)
        self.eyes.hurry()
        for _ in range(3):
            self.eyes.look(self.views.append)
        return self.views[before:]


@pytest.fixture
def window(engine):
    return Drawn(engine)


def test_a_still_window_is_read_once_and_a_caret_is_no_change(window):
    (view,) = window.look()
    field = view.layers[0].root.search(role="AXTextField")[0].box
    window.pixels[field.top + 4 : field.bottom - 4, field.right - 20] = 0
    assert window.look() == []
    window.pixels = np.array(settings_form(typed="Porto"))
    (later,) = window.look()
    assert [(c.before.ref == c.after.ref, c.after.value) for c in later.changes] == [(True, "Porto")]


def test_a_pressed_toggle_is_told_before_the_whole_window_is_read(window):
    (view,) = window.look()
    tick = view.layers[0].root.search(role="AXCheckBox")[0]
    window.pixels = np.array(settings_form(ticked=True))
    window.eyes.hurry(tick)
    first, whole = window.look()
    assert (tick.value, first.find(tick.ref)[1].value, whole.find(tick.ref)[1].value) == (0, 1, 1)
    assert first.layers[0].live is view.layers[0].live


def test_what_another_window_shows_is_never_read(window):
    window.look()
    window.covers, window.pixels = [Listed(2, window.box.grown(-5), "Chat")], np.array(settings_form(typed="Private"))
    assert window.look() == []


def test_a_black_screen_is_told_once(window):
    window.look()
    window.pixels[:] = 0
    assert [view.is_black for view in window.look() + window.look()] == [True]


def test_a_bad_frame_does_not_end_the_watching(window, caplog):
    stopped, failures = threading.Event(), [ValueError("on purpose")]

    def capture(area):
        if failures:
            raise failures.pop()
        return Capture(window.pixels.copy(), area)

    window.capture = capture
    window.eyes.hurry()
    window.eyes.watch(lambda view: stopped.set(), stopped)
    assert "on purpose" in caplog.text


@pytest.mark.parametrize("trouble", [None, "repainted", "covered", "moved"])
def test_a_press_is_a_click_with_the_pointer_put_back_but_never_on_a_stale_or_covered_target(engine, window, trouble):
    (view,), done = window.look(), []
    (save,) = view.layers[0].root.search("Save", role="AXButton")
    own = SimpleNamespace(
        position=lambda: (0, 0), move=lambda *to: done.append(to), button=lambda *press: done.append(press)
    )
    hands = Hands(engine, window, own)
    if not trouble:
        hands.click(view, save)
        assert save.box.moved(100, 50).contains(Box(*done[0], *done[0]))
        assert done[1:] == [("left", True), ("left", False), (0, 0)]
        return
    if trouble == "repainted":
        window.pixels[save.box.grown(-4).slices] = 90
    window.covers = [Listed(2, save.box.moved(100, 50), "Chat")] * (trouble == "covered")
    window.box = window.box.moved(9 * (trouble == "moved"), 0)
    with pytest.raises(Refused):
        hands.click(view, save)
    assert done == []


def test_the_pointer_goes_back_only_when_the_menu_that_it_opened_has_closed(engine, window):
    (view,), places = window.look(), [(0, 0)]
    menu = Listed(2, Box(0, 0, 50, 50), kind=Kind.POPUP)
    own = SimpleNamespace(
        position=lambda: places[-1], move=lambda *to: places.append(to), button=lambda *_: window.covers.append(menu)
    )
    hands = Hands(engine, window, own)
    hands.click(view, view.layers[0].root.search("Save", role="AXButton")[0])
    hands.put_back()
    assert places[-1] != (0, 0)
    window.covers.clear()
    hands.put_back()
    assert places[-1] == (0, 0)
