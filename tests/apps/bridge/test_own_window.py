"""Our side of macOS and Windows, against stand-ins for AccessKit, GLFW and pynput. Neither system is involved."""

import sys
from unittest.mock import MagicMock

import pytest

from classic.apps.bridge.keys import Chord, read_keys
from classic.apps.bridge.systems import open_system
from tests.apps.bridge.stand_ins import WINDOW, Bridge, leaf


@pytest.fixture(params=["darwin", "win32"])
def libraries(request, monkeypatch):
    calls = MagicMock()
    calls.glfw.configure_mock(MOD_SHIFT=1, MOD_CONTROL=2, MOD_ALT=4, MOD_SUPER=8, RELEASE=0)
    for name, library in {"accesskit": calls.kit, "glfw": calls.glfw, "pynput.keyboard": calls.keyboard}.items():
        monkeypatch.setitem(sys.modules, name, library)
    monkeypatch.setattr(sys, "platform", request.param)
    return calls


def test_the_adapter_is_attached_before_the_window_shows_and_its_events_are_raised(libraries):
    system = open_system(read_keys())
    adapter = system.adapter(print, print)
    system.hold(WINDOW, [], leads=True)
    kit, order = libraries.kit, [name for name, _, _ in libraries.mock_calls]
    make = kit.macos.SubclassingAdapter.for_window if sys.platform == "darwin" else kit.windows.SubclassingAdapter
    assert next(n for n, name in enumerate(order) if "Subclassing" in name) < order.index("glfw.show_window")
    libraries.glfw.window_hint.assert_any_call(libraries.glfw.VISIBLE, False)
    events = MagicMock()
    make.return_value.update_if_active = lambda give: give() and events
    assert adapter.update("an update", is_whole=True)
    events.raise_events.assert_called_once()
    system.hold(WINDOW, [], leads=False)
    libraries.glfw.hide_window.assert_called_once()


def test_keys_come_from_the_window_and_the_modes_from_anywhere(libraries):
    system, glfw = open_system(read_keys()), libraries.glfw
    system.adapter(print, print)
    on_key = glfw.set_key_callback.call_args.args[1]
    for action in (1, glfw.RELEASE):
        on_key(None, glfw.KEY_TAB, 0, action, glfw.MOD_SHIFT)
    libraries.keyboard.GlobalHotKeys.call_args.args[0]["<ctrl>+<alt>+b"]()
    assert list(map(str, system.wait_for_keys(0))) == ["shift+tab", "ctrl+alt+b"]


def test_a_notice_is_a_live_region_there(monkeypatch):
    monkeypatch.setattr(Bridge, "has_live_regions", True)
    bridge = Bridge(leaf("AXButton", 0, "Save"))
    bridge.session.handle(Chord("down"))
    assert [item.properties for item in bridge.items.values() if "live" in item.properties] == [
        {"value": "End", "live": "POLITE"}
    ]
