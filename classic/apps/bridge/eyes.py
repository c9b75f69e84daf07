"""Watch the target, on a thread of its own, so that no key waits for a tree."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from time import monotonic

import numpy as np

from classic.apps.bridge.reading import LayerReader, looks_the_same
from classic.apps.bridge.systems import Windows
from classic.apps.bridge.target import Target
from classic.apps.bridge.view import View
from classic.apps.desktop.stack import Kind, Listed
from classic.capture import Capture
from classic.core.errors import NotNow
from classic.core.geometry import Box
from classic.core.node import Node
from classic.engine import Engine

BUSY_PAUSE, IDLE_PAUSE = 0.04, 0.4  # seconds between looks
BUSY = 2.0  # seconds after the user's last key
SETTLE = 0.6  # seconds for which a window that keeps changing is given to finish
REST = (
    3  # times as long as a reading took, before one that the user did not cause; so a spinner gets a quarter of a core
)
MIN_MENU = 2  # items; a pop-up with fewer is a tooltip

log = logging.getLogger("classic")


class Eyes:
    def __init__(self, engine: Engine, windows: Windows, target: Target) -> None:
        self._engine, self._windows, self._target = engine, windows, target
        self._refs = (f"e{number}" for number in count(1))
        self._readers: dict[int, LayerReader] = {}
        self._view: View | None = None
        self._glimpse: list[Capture] = []
        self._pressed: Node | None = None
        self._again = False
        self._busy_until = self._rest_until = self._steady_at = 0.0
        self._wake = threading.Event()

    def hurry(self, pressed: Node | None = None, again: bool = False) -> None:
        """The user has done something. `again` asks for a new reading, changed or not."""
        self._busy_until, self._rest_until = monotonic() + BUSY, 0
        self._pressed, self._again = pressed or self._pressed, again or self._again
        self._wake.set()

    def watch(self, tell: Callable[[View | None], object], stopped: threading.Event) -> None:
        while not stopped.is_set():
            try:
                self.look(tell)
            except NotNow:
                pass
            except Exception as error:  # its user has no other way to see, so one bad frame must not end it
                log.warning("a frame was passed over: %s: %s", type(error).__name__, error)
            is_busy = monotonic() < self._busy_until or (self._view and len(self._view.layers) > 1)
            self._wake.wait(BUSY_PAUSE if is_busy or (self._glimpse and monotonic() > self._rest_until) else IDLE_PAUSE)
            self._wake.clear()

    def look(self, tell: Callable[[View | None], object]) -> None:
        """Tells each new view, or None once there is no target."""
        stack = self._windows.watched()
        self._readers = {window.id: self._readers[window.id] for window in stack if window.id in self._readers}
        window = self._target.chosen(stack)
        if self._view and (not window or window.id != self._view.window.id):
            self._view, self._rest_until, self._steady_at = None, 0, monotonic()
            tell(None)
        if not window:
            self._glimpse = []
            return
        above = [other for other in stack[: stack.index(window)] if other.is_shown]
        popups = [other for other in reversed(above) if _may_be_menu_of(other, window)]
        lives = [self._content(window, above), *(self._windows.capture(popup.box) for popup in popups)]
        layers = [(own, self._reader(own), live) for own, live in zip((window, *popups), lives, strict=True)]
        if self._view and self._pressed and not layers[0][1].is_current(lives[0]):
            if toggled := layers[0][1].toggled(self._pressed, lives[0].pixels):
                tell(self._view.with_node(toggled))
            if toggled or monotonic() > self._steady_at + SETTLE / 2:
                self._pressed = None
        stale = [layer for layer in layers if self._again or not layer[1].is_current(layer[2])]
        if not stale:
            self._glimpse, self._steady_at = [], monotonic()
        elif not self._has_settled(lives):
            return
        view = self._read(window, layers, stale) if lives[0].pixels.any() else self._black(window, lives[0])
        if view and (stale or not self._view or _outline(view) != _outline(self._view)):
            self._view = view
            tell(view)

    def _reader(self, window: Listed) -> LayerReader:
        if window.id not in self._readers:
            self._readers[window.id] = LayerReader(self._engine, self._refs, window.kind is Kind.POPUP)
        return self._readers[window.id]

    def _content(self, window: Listed, above: Sequence[Listed]) -> Capture:
        """What other windows cover is as it was last seen. What they show is not this window's, and is never read."""
        live, last = self._windows.capture(self._windows.content(window)), self._reader(window).last
        factor = live.pixels.shape[1] / live.area.width
        for cover in (other for other in above if other.box.overlap(live.area) and not other.box.contains(live.area)):
            part = cover.box.clipped(live.area).moved(-live.area.left, -live.area.top).scaled(factor).slices
            is_known = last and last.live.pixels.shape == live.pixels.shape
            live.pixels[part] = last.live.pixels[part] if last and is_known else np.median(live.pixels, axis=(0, 1))
        return live

    def _has_settled(self, lives: list[Capture]) -> bool:
        before, self._glimpse, now = self._glimpse, lives, monotonic()
        is_still = len(before) == len(lives) and all(
            map(looks_the_same, *([c.pixels for c in s] for s in (before, lives)))
        )
        is_new = not self._view or len(lives) > 1
        # One glimpse is never enough: a menu may have opened between the list of windows and the capture.
        has_had_time = len(before) == len(lives) and now > self._steady_at + SETTLE
        return (is_new or now >= self._rest_until) and (is_still or has_had_time)

    def _read(
        self,
        window: Listed,
        layers: Sequence[tuple[Listed, LayerReader, Capture]],
        stale: Sequence[tuple[Listed, LayerReader, Capture]],
    ) -> View:
        started, changes, afresh, self._again = monotonic(), [], self._again, False
        for own, reader, live in stale:
            found = reader.read(own.id, live, own.title, afresh)
            changes += found if own is window else []
        if stale:
            self._glimpse, self._steady_at, self._pressed = [], monotonic(), None
            if self._steady_at > self._busy_until:
                self._rest_until = self._steady_at + REST * (self._steady_at - started)
        content, *popups = (reader.last for _, reader, _ in layers if reader.last)
        menus = (popup for popup in popups if len(popup.root.children) >= MIN_MENU)
        return View(window, (content, *menus), tuple(changes))

    def _black(self, window: Listed, live: Capture) -> View:
        reader = self._reader(window)
        if not reader.is_current(live):
            reader.read(window.id, live)
        self._again, self._glimpse = False, []
        assert reader.last
        return replace(View(window, (reader.last,)), is_black=True)


def _may_be_menu_of(popup: Listed, window: Listed) -> bool:
    """Many toolkits do not say whose it is. Then it must touch the window, as a notification in a corner does not."""
    if popup.kind is not Kind.POPUP or popup.box.contains(window.box):
        return False
    return popup.process == window.process if popup.process and window.process else popup.box.overlap(window.box) > 0


def _outline(view: View) -> tuple[str, list[tuple[int, Box]]]:
    return view.window.title, [(layer.id, layer.live.area) for layer in view.layers]
