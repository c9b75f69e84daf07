"""macOS and Windows, where AccessKit speaks only for a window of our own. This has run on neither.

That window is one pixel at the target's corner, so it hides nothing and takes no click. It has the focus while the
bridge's keys lead, and gives it back for typing. Only the mode's key is heard everywhere.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection
from queue import SimpleQueue
from typing import Any

from classic.apps.bridge.keys import MODIFIERS, NAMED, Chord, Keys
from classic.apps.bridge.systems import Windows, was_taken
from classic.apps.desktop.stack import Listed
from classic.core.errors import UnavailableError, require
from classic.core.geometry import Box

GLFW_NAMES = {"ctrl": "CONTROL"}
PYNPUT_NAMES = {"super": "cmd", "escape": "esc"}


class _Adapter:
    def __init__(
        self, glfw: Any, window: Any, on_activation: Callable[[], None], on_action: Callable[[Any], None]
    ) -> None:
        kit, self._glfw, self._window = require("accesskit", "the bridge", "bridge"), glfw, window
        if sys.platform == "darwin":
            kit.macos.add_focus_forwarder_to_window_class("GLFWWindow")
            self._adapter = kit.macos.SubclassingAdapter.for_window(
                glfw.get_cocoa_window(window), on_activation, on_action
            )
        else:
            self._adapter = kit.windows.SubclassingAdapter(glfw.get_win32_window(window), on_activation, on_action)

    def update(self, update: Any, is_whole: bool) -> bool:
        is_taken, events = was_taken(self._adapter.update_if_active, update)
        if events:
            events.raise_events()
        return is_taken

    def set_area(self, area: Box) -> None:
        self._glfw.set_window_pos(self._window, area.left, area.top)

    def set_active(self, is_active: bool) -> None:
        """On Windows the adapter follows the window's focus by itself."""
        if sys.platform == "darwin" and (events := self._adapter.update_view_focus_state(is_active)):
            events.raise_events()


class OwnWindow:
    """For the main thread alone."""

    has_live_regions, shares_keys = True, False

    def __init__(self, keys: Keys) -> None:
        self._glfw = glfw = require("glfw", "the bridge", "bridge")
        if not glfw.init():
            raise UnavailableError("the bridge cannot open its window")
        self._window: Any = None
        self._is_leading = False
        self._pressed: SimpleQueue[Chord] = SimpleQueue()
        self._mode = [chord for chord, command in keys.items() if command == "mode"]
        self._names = {getattr(glfw, f"KEY_{name.upper()}"): name for name in NAMED}
        hot = {_hot_key(chord): lambda chord=chord: self._pressed.put(chord) for chord in self._mode}
        self._listener = require("pynput.keyboard", "the bridge", "bridge").GlobalHotKeys(hot)
        self._listener.start()

    def windows(self) -> Windows:
        return Windows()

    def adapter(self, on_activation: Callable[[], None], on_action: Callable[[Any], None]) -> _Adapter:
        """On a new window, since it must be attached before that is first shown."""
        glfw = self._glfw
        if self._window:
            glfw.destroy_window(self._window)
        for hint, value in ((glfw.VISIBLE, False), (glfw.DECORATED, False), (glfw.CLIENT_API, glfw.NO_API)):
            glfw.window_hint(hint, value)
        self._window, self._is_leading = glfw.create_window(1, 1, "classic bridge", None, None), False
        glfw.set_key_callback(self._window, self._on_key)
        return _Adapter(glfw, self._window, on_activation, on_action)

    def hold(self, window: Listed | None, chords: Collection[Chord] | None, leads: bool = False) -> None:
        if leads:
            self._glfw.show_window(self._window)
            self._glfw.focus_window(self._window)
        elif self._is_leading:
            self._glfw.hide_window(self._window)
        self._is_leading = leads

    def wait_for_keys(self, seconds: float) -> list[Chord]:
        self._glfw.wait_events_timeout(seconds)
        return [self._pressed.get() for _ in range(self._pressed.qsize())]

    def close(self) -> None:
        self._listener.stop()
        self._glfw.terminate()

    def _on_key(self, window: Any, key: int, code: int, action: int, mask: int) -> None:
        glfw = self._glfw
        held = (name for name in MODIFIERS if mask & getattr(glfw, f"MOD_{GLFW_NAMES.get(name, name.upper())}"))
        chord = Chord(self._names.get(key) or glfw.get_key_name(key, code) or "", frozenset(held))
        if action != glfw.RELEASE and chord.key and chord not in self._mode:
            self._pressed.put(chord)


def _hot_key(chord: Chord) -> str:
    return "+".join(name if len(name) == 1 else f"<{PYNPUT_NAMES.get(name, name)}>" for name in str(chord).split("+"))
