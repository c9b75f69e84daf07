"""What the bridge needs of an operating system."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Collection
from typing import Any, Protocol

from classic.apps.bridge.keys import Chord, Keys
from classic.apps.desktop.stack import Listed, system_stack
from classic.capture import Capture, capture
from classic.core.errors import UnavailableError
from classic.core.geometry import Box

WAYLAND = (
    "the bridge cannot work on Wayland, which lets no program see, click or take the keys of another's window: "
    "log in to an X11 session"
)


class Windows:
    """For one thread."""

    def stack(self) -> list[Listed]:
        return system_stack() or []

    def watched(self) -> list[Listed]:
        """The stack, for one who asks again and again. A title may be a few seconds old."""
        return self.stack()

    def content(self, window: Listed) -> Box:
        """Without its title bar, where the system tells."""
        return window.box

    def capture(self, area: Box) -> Capture:
        return capture(region=(area.left, area.top, area.width, area.height))


class Adapter(Protocol):
    def update(self, update: Any, is_whole: bool) -> bool:
        """Whether a screen reader took it."""

    def set_area(self, area: Box) -> None: ...

    def set_active(self, is_active: bool) -> None: ...


class System(Protocol):
    has_live_regions: bool
    shares_keys: bool
    """Whether it can hold some keys while the app gets the rest."""

    def windows(self) -> Windows: ...

    def adapter(self, on_activation: Callable[[], None], on_action: Callable[[Any], None]) -> Adapter: ...

    def hold(self, window: Listed | None, chords: Collection[Chord] | None, leads: bool = False) -> None:
        """Take these keys from the window, or all for None. It `leads` unless the user is typing or in a menu."""

    def wait_for_keys(self, seconds: float) -> list[Chord]: ...

    def close(self) -> None: ...


def open_system(keys: Keys) -> System:
    if sys.platform in ("darwin", "win32"):
        from classic.apps.bridge.systems.own_window import OwnWindow

        return OwnWindow(keys)
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        raise UnavailableError(WAYLAND)
    from classic.apps.bridge.systems.x11 import X11

    return X11()


def was_taken(send: Callable[[Callable[[], Any]], Any], update: Any) -> tuple[bool, Any]:
    """`send` is an adapter's `update_if_active`, which asks for the update only if someone listens; and its answer."""
    asked: list[Any] = []

    def give() -> Any:
        asked.append(update)
        return update

    answer = send(give)
    return bool(asked), answer
