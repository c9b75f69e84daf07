"""Input: the protocol, and the system's own pointer and keyboard."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any, Literal, Protocol

from classic.apps.watch.waiting import turns
from classic.capture import PERMISSION
from classic.core.documents import unknown
from classic.core.errors import SettingsError, UnavailableError, require

Button = Literal["left", "right", "middle"]

KEY_PAUSE = 0.012  # seconds; some toolkits drop keys that come faster
ARRIVAL = 0.2  # seconds for the pointer to be where it was sent
NOTCH = 4 if sys.platform == "darwin" else 1  # there pynput's unit is 10 pixels
MODIFIERS = {"Control": "ctrl", "Shift": "shift", "Alt": "alt", "Meta": "cmd"}
# Playwright's names, and pynput's.
KEYS = MODIFIERS | {f"Arrow{way}": way.lower() for way in ("Left", "Right", "Up", "Down")}
KEYS |= {name: name.lower() for name in ("Enter", "Tab", "Backspace", "Delete", "Insert", "Home", "End", "Space")}
KEYS |= {f"F{number}": f"f{number}" for number in range(1, 13)}
KEYS |= {"Escape": "esc", "PageUp": "page_up", "PageDown": "page_down", "ContextMenu": "menu"}


class Hands(Protocol):
    """Bring your own for xdotool, VNC or a test. Points are the mouse's, as `Capture.screen_point` gives them."""

    def position(self) -> tuple[int, int]: ...

    def move(self, x: int, y: int) -> None: ...

    def click(self, button: Button, count: int) -> None: ...

    def button(self, button: Button, down: bool) -> None:
        """For a drag."""

    def scroll(self, right: int, down: int) -> None:
        """In notches of the wheel."""

    def key(self, key: str, down: bool) -> None:
        """One character, or a name such as "Enter", "ArrowLeft" or "Control"."""

    def type(self, text: str) -> None: ...


def chord_of(keys: str) -> list[str]:
    """The keys of "Control+Shift+S". With a modifier, a letter's case says nothing: Shift must be named."""
    own = "Meta" if sys.platform == "darwin" else "Control"
    chord = [re.sub(r"^(?:Key|Digit)(?=\w$)", "", key) for key in re.split(r"(?<=[^+])\+", keys)]
    chord = [own if key == "ControlOrMeta" else key for key in chord]
    if wrong := [key for key in chord if key not in KEYS and len(key) != 1]:
        raise SettingsError(unknown("key", wrong[0], [*KEYS, "ControlOrMeta"]))
    return [key.lower() if len(key) == 1 and (len(chord) > 1 or len(keys) > 1) else key for key in chord]


def held(hands: Hands, keys: Sequence[str]) -> ExitStack:
    """They are let go on leaving the context, whatever happens."""
    with ExitStack() as stack:
        for key in keys:
            hands.key(key, True)
            stack.callback(hands.key, key, False)
        return stack.pop_all()


def _controller(device: Any) -> Any:
    """pynput prints a traceback when it lets go of an X server that has ended, as a test's does."""

    def let_go(controller: Any) -> None:
        with suppress(Exception):
            device.Controller.__del__(controller)

    return type("Controller", (device.Controller,), {"__del__": let_go})()


class SystemHands:
    """Through pynput."""

    def __init__(self) -> None:
        pynput = require("pynput", "clicking and typing", "desktop")
        # Without leave, a Mac drops every event in silence.
        if (
            sys.platform == "darwin"
            and not require("HIServices", "clicking and typing", "desktop").AXIsProcessTrusted()
        ):
            raise UnavailableError(PERMISSION.format("Accessibility"))
        self._buttons, self._keys = pynput.mouse.Button, pynput.keyboard
        self._mouse, self._keyboard = _controller(pynput.mouse), _controller(pynput.keyboard)

    def position(self) -> tuple[int, int]:
        x, y = self._mouse.position or (0, 0)  # Windows gives none while it is locked, which is a reason to stop
        return round(x), round(y)

    def move(self, x: int, y: int) -> None:
        """A Mac moves it later, and pynput clicks wherever it is by then."""
        self._mouse.position = x, y
        any(self.position() == (x, y) for _ in turns(ARRIVAL))

    def click(self, button: Button, count: int) -> None:
        self._mouse.click(self._buttons[button], count)

    def button(self, button: Button, down: bool) -> None:
        (self._mouse.press if down else self._mouse.release)(self._buttons[button])

    def scroll(self, right: int, down: int) -> None:
        self._mouse.scroll(NOTCH * right, -NOTCH * down)

    def key(self, key: str, down: bool) -> None:
        if key in KEYS and not hasattr(self._keys.Key, KEYS[key]):
            raise UnavailableError(f"this system has no key {key}")
        strokes = [self._keys.Key[KEYS[key]]] if key in KEYS else self._strokes(key)
        for stroke in strokes if down else reversed(strokes):
            self._keyboard.touch(stroke, down)
        time.sleep(KEY_PAUSE / 2)

    def type(self, text: str) -> None:
        for char in text:
            held(self, [{"\n": "Enter", "\t": "Tab"}.get(char, char)]).close()

    def _strokes(self, char: str) -> list[Any]:
        """On X11, pynput sends a character as a made-up event, which some apps ignore; a key's code is a real one."""
        state = self._keyboard.keyboard_mapping.get(ord(char), (0, None))[1] if sys.platform == "linux" else None
        if state not in (0, 1) or not char.isascii():
            return [char]
        return [self._keys.Key.shift] * state + [self._keys.KeyCode.from_vk(ord(char))]
