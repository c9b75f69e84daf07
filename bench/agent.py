"""An agent with only `classic` for eyes and xdotool for hands, on a virtual desktop of its own."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from classic import Match, Node, Watcher, find
from classic.apps.find import rivals
from classic.apps.watch.waiting import turns
from classic.capture import capture
from classic.stages.windows.choice import narrowed
from tools.xvfb import running, virtual_display

PATIENCE, SETTLE = 12, 0.35  # seconds
WHEEL_DOWN, MAX_SCROLLS = "5", 12


class Lost(Exception):
    """The agent could not see what it needed, and so clicked nothing."""


class Agent:
    def __init__(self, home: Path, programs: ExitStack) -> None:
        self.home, self._programs, self.watcher = home, programs, Watcher()

    def start(self, *command: object) -> subprocess.Popen[str]:
        return self._programs.enter_context(running(command, cwd=self.home))

    def look(self) -> Node:
        return narrowed(self.watcher.update(capture()), "front")

    def sees(self, command: str, **narrowing: object) -> list[Match]:
        return rivals(find(self.look(), command, **narrowing))

    def wait(self, command: str, gone: bool = False, **narrowing: object) -> Node | None:
        in_time = any(bool(matches := self.sees(command, **narrowing)) is not gone for _ in turns(PATIENCE))
        if in_time and matches:  # the window may still be sliding into place
            time.sleep(SETTLE)
            matches = self.sees(command, **narrowing)
        if not in_time or len(matches) != (not gone):
            raise Lost(f"{len(matches)} things fit {command!r}")
        return None if gone else matches[0].node

    def click(self, command: str, **narrowing: object) -> None:
        self.hands("mousemove", *self.wait(command, **narrowing).extra["screen_point"], "click", 1)

    def type(self, text: str) -> None:
        self.hands("type", "--delay", 25, text)

    def press(self, keys: str) -> None:
        self.hands("key", keys)

    def scroll_to(self, command: str, over: str) -> None:
        self.hands("mousemove", *self.wait(over).extra["screen_point"])
        for _ in range(MAX_SCROLLS):
            if self.sees(command, exact=True):
                return
            self.hands("click", "--repeat", 3, WHEEL_DOWN)
        raise Lost(f"{command!r} never came into view")

    def hands(self, *arguments: object) -> None:
        subprocess.run(["xdotool", *map(str, arguments)], check=True)
        time.sleep(SETTLE)


@contextmanager
def agent_on_a_desktop() -> Iterator[Agent]:
    """With a home folder of its own, so that every app starts as it was installed."""
    with virtual_display(1280, 800) as display, tempfile.TemporaryDirectory() as home:
        own = {"DISPLAY": display, "HOME": home, "XDG_CONFIG_HOME": f"{home}/.config", "XDG_DATA_HOME": f"{home}/.data"}
        plain = {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "DBUS_SESSION_BUS_ADDRESS": "disabled:", "LANG": "C.UTF-8"}
        with (
            patch.dict(os.environ, own | plain | {"XDG_RUNTIME_DIR": home, "GSETTINGS_BACKEND": "memory"}),
            ExitStack() as programs,
        ):
            programs.enter_context(running(["openbox"]))
            time.sleep(SETTLE)
            yield Agent(Path(home), programs)
