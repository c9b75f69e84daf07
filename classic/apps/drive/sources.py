"""Where pages come from: the live screen, the user's own frames, or one tree."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from classic.apps.desktop.stack import Listed
from classic.apps.drive.page import Page
from classic.apps.watch import Watcher, seen_by
from classic.apps.watch.absence import View, steady_capture
from classic.apps.watch.sight import Sight
from classic.capture import Capture
from classic.core.errors import SettingsError
from classic.core.geometry import Box
from classic.engine import Engine
from classic.stages.screen import load_screen
from classic.stages.screen.decode import ImageSource

Frames = Callable[[], Capture | ImageSource]


class Glance(NamedTuple):
    """A capture that is not read."""

    live: Capture
    stack: list[Listed] | None = None
    is_steady: bool = True


class Source:
    is_live = False

    def __init__(self, engine: Engine, sight: Sight | None = None) -> None:
        self.engine = engine
        self.last = Page(View(sight)) if sight else None

    def page(self) -> Page:
        assert self.last
        return self.last

    def glance(self) -> Glance:
        raise SettingsError("a screenshot or a stored tree cannot be acted on: use a Desktop")

    def latest(self) -> Glance:
        return self.glance()


class LiveSource(Source):
    is_live = True

    def __init__(self, engine: Engine, frames: Frames, is_this_desktop: bool, watcher: Watcher | None = None) -> None:
        """Only of this desktop's frames can the system say where the windows are."""
        super().__init__(engine)
        self._frames, self._is_this_desktop, self._watcher = frames, is_this_desktop, watcher or Watcher(engine)
        self._latest: Glance | None = None

    def glance(self) -> Glance:
        self._latest = Glance(*steady_capture(self._grab)) if self._is_this_desktop else Glance(self._grab())
        return self._latest

    def latest(self) -> Glance:
        return self._latest or self.glance()

    def page(self) -> Page:
        live, stack, is_steady = self.glance()
        view = View(
            seen_by(self._watcher, live if self._is_this_desktop else live.pixels, "the screen"), stack, is_steady
        )
        last = self.last
        if not (
            last
            and last.view.sight is view.sight
            and last.view[1:] == view[1:]
            and last.live
            and last.live.area == live.area
        ):
            last = Page(view, live)
        self.last = last
        return last

    def _grab(self) -> Capture:
        frame = self._frames()
        if isinstance(frame, Capture):
            return Capture(frame.pixels.copy(), frame.area)  # the next frame may be drawn into the same memory
        pixels = load_screen(frame, scale=1).rgb.copy()
        return Capture(pixels, Box(0, 0, *pixels.shape[1::-1]))
