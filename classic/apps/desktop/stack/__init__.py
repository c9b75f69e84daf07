"""Every window that the system has, shown or not: whose it is, and what lies on it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from classic.capture import Capture
from classic.core.errors import UnavailableError
from classic.core.geometry import Box


class Kind(Enum):
    WINDOW = auto()
    DIALOG = auto()
    POPUP = auto()
    """A menu, a list or a tooltip; or a screen lock."""
    PANEL = auto()


class Listed(NamedTuple):
    """A list of them runs from the front to the back."""

    id: int
    box: Box
    title: str = ""
    kind: Kind = Kind.WINDOW
    is_shown: bool = True
    """False if it is minimized, rolled up or on another workspace, or if the session is locked."""
    is_active: bool = False
    is_off_screen: bool = False
    """In part or whole."""
    process: int | None = None
    owner: int | None = None
    """The `id` of the window that it is a dialog or a menu of."""
    is_modal: bool = False
    title_bar: int = 0
    """Its height, where the system draws it and not the app."""


def system_stack() -> list[Listed] | None:
    """In the mouse's coordinates; None where the system cannot tell. Raises `NotNow` if it changed meanwhile."""
    if sys.platform == "darwin":
        from classic.apps.desktop.stack.macos import listed
    elif sys.platform == "win32":
        from classic.apps.desktop.stack.windows import listed
    else:
        from classic.apps.desktop.stack.x11 import listed
    try:
        return listed()
    except UnavailableError:
        return None


def in_pixels(stack: Sequence[Listed], live: Capture) -> list[Listed]:
    area, factor = live.area, live.pixels.shape[1] / live.area.width
    return [
        w._replace(box=w.box.moved(-area.left, -area.top).scaled(factor), title_bar=round(w.title_bar * factor))
        for w in stack
    ]


def covers_of(window: Listed, stack: Sequence[Listed]) -> list[Listed]:
    return [other for other in stack[: stack.index(window)] if other.is_shown and other.box.overlap(window.box)]
