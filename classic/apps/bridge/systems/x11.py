"""Linux on X11: AT-SPI needs no window of ours, and keys are grabbed on the target's."""

from __future__ import annotations

import select
from collections.abc import Callable, Collection
from time import monotonic
from typing import Any

from classic.apps.bridge.keys import NAMED, Chord
from classic.apps.bridge.systems import Windows, was_taken
from classic.apps.desktop.stack import Listed
from classic.apps.desktop.stack.x11 import Stack
from classic.core.errors import NotNow, UnavailableError, require
from classic.core.geometry import Box

MASKS = {"shift": 1, "ctrl": 4, "alt": 8, "super": 64}
LOCKS = 0, 2, 16, 18  # a grab is for one exact state: with Caps Lock, Num Lock, or both
ANY_KEY, ANY_MODIFIER, KEY_PRESS, ASYNCHRONOUS, NOW = 0, 1 << 15, 2, 1, 0
KEYSYMS = {"enter": "Return", "backspace": "BackSpace", "page_up": "Prior", "page_down": "Next", "space": "space"}
STIRRINGS = 1 << 19 | 1 << 22  # SubstructureNotifyMask, PropertyChangeMask
AFTERMATH, STALE = 1.0, 4.0  # seconds: a new window's own properties follow it; a title's change is not told
UNICODE = 0x01000000  # a keysym past Latin-1 is this plus its code point


class _Desktop(Stack):
    def has_stirred(self) -> bool:
        """Whether a window has come, gone, moved or got the focus since the last call."""
        try:
            self._root.change_attributes(event_mask=STIRRINGS)
            self._display.sync()
            return bool([self._display.next_event() for _ in range(self._display.pending_events())])
        except self._errors.ConnectionClosedError as error:
            raise NotNow("the X11 desktop was closed") from error


class _Windows(Windows):
    def __init__(self) -> None:
        self._desktop = _Desktop()
        self._known: list[Listed] = []
        self._restless_until = self._due = 0.0

    def watched(self) -> list[Listed]:
        """Listing the windows costs far more than a capture, so it waits for the server's word."""
        if self._desktop.has_stirred():
            self._restless_until = monotonic() + AFTERMATH
        if not self._restless_until < monotonic() < self._due:
            self._due = 0
            self._known, self._due = self.stack(), monotonic() + STALE
        return self._known

    def stack(self) -> list[Listed]:
        return self._desktop.listed()

    def content(self, window: Listed) -> Box:
        return self._desktop.content(window.id)


class _Adapter:
    def __init__(self, on_activation: Callable[[], None], on_action: Callable[[Any], None]) -> None:
        self._kit = require("accesskit", "the bridge", "bridge")
        self._is_new = False

        def activated() -> None:
            self._is_new = True
            on_activation()

        self._adapter = self._kit.unix.Adapter(activated, on_action, lambda: None)

    def update(self, update: Any, is_whole: bool) -> bool:
        if self._is_new and not is_whole:
            return False
        self._is_new = False
        return was_taken(self._adapter.update_if_active, update)[0]

    def set_area(self, area: Box) -> None:
        self._adapter.set_root_window_bounds(self._kit.Rect(*area), self._kit.Rect(*area))

    def set_active(self, is_active: bool) -> None:
        self._adapter.update_window_focus_state(is_active)


class X11:
    """The server drops a program's grabs when it ends, however it ends."""

    has_live_regions, shares_keys = False, True  # Orca 43 is silent on them

    def __init__(self) -> None:
        self._errors, names = (require(f"Xlib.{name}", "the bridge", "bridge") for name in ("error", "XK"))
        try:
            self._display = require("Xlib.display", "the bridge", "bridge").Display()
        except (self._errors.DisplayError, OSError) as error:
            raise UnavailableError(f"the X11 desktop cannot be reached: {error}") from error
        self._display.set_error_handler(lambda *_: None)  # the window may have closed, and its grabs with it
        self._keysyms = {name: names.string_to_keysym(KEYSYMS.get(name, name.title())) for name in NAMED}
        self._window: int | None = None
        self._grabs: set[tuple[int, int]] = set()
        self._by_grab: dict[tuple[int, int], Chord] = {}

    def windows(self) -> Windows:
        return _Windows()

    def adapter(self, on_activation: Callable[[], None], on_action: Callable[[Any], None]) -> _Adapter:
        return _Adapter(on_activation, on_action)

    def hold(self, window: Listed | None, chords: Collection[Chord] | None, leads: bool = False) -> None:
        self._by_grab = {(self._keycode(c.key), sum(MASKS[name] for name in c.modifiers)): c for c in chords or ()}
        grabs = {(code, mask | lock) for code, mask in self._by_grab if code for lock in LOCKS}
        grabs = {(ANY_KEY, ANY_MODIFIER)} if chords is None else grabs
        if (window and window.id, grabs) == (self._window, self._grabs):
            return
        if self._window:
            self._display.create_resource_object("window", self._window).ungrab_key(ANY_KEY, ANY_MODIFIER)
        self._window, self._grabs = window.id if window else None, grabs
        for code, mask in grabs if window else ():
            target = self._display.create_resource_object("window", self._window)
            target.grab_key(code, mask, False, ASYNCHRONOUS, ASYNCHRONOUS)
        self._display.sync()

    def wait_for_keys(self, seconds: float) -> list[Chord]:
        try:
            if not self._display.pending_events():
                select.select([self._display], [], [], seconds)
            events = [self._display.next_event() for _ in range(self._display.pending_events())]
            presses = [event for event in events if event.type == KEY_PRESS]
            if presses:  # or a menu that the key opens could not take the keyboard, until the key is let go
                self._display.ungrab_keyboard(NOW)
                self._display.sync()
        except self._errors.ConnectionClosedError as error:
            raise UnavailableError("the X11 desktop was closed") from error
        return list(filter(None, map(self._chord, presses)))

    def close(self) -> None:
        self._display.close()

    def _keycode(self, key: str) -> int:
        return int(self._display.keysym_to_keycode(self._keysyms.get(key) or ord(key)))

    def _chord(self, event: Any) -> Chord | None:
        if chord := self._by_grab.get((event.detail, event.state & sum(MASKS.values()))):
            return chord
        modifiers = frozenset(name for name, mask in MASKS.items() if event.state & mask)
        plain, shifted = (self._display.keycode_to_keysym(event.detail, index) for index in (0, 1))
        if name := next((name for name, keysym in self._keysyms.items() if keysym == plain), None):
            return Chord(name, modifiers)
        keysym = shifted if "shift" in modifiers and shifted else plain
        return Chord(chr(keysym % UNICODE).lower(), modifiers) if 0 < keysym < 256 or keysym > UNICODE else None
