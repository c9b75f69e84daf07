"""Not to see a thing is not to see that it has gone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from classic.apps.desktop.stack import Kind, Listed, covers_of, in_pixels, system_stack
from classic.apps.find import TRUNCATED
from classic.apps.watch.sight import Sight
from classic.capture import Capture
from classic.core.errors import NotNow
from classic.core.geometry import Box
from classic.core.modality import is_modal
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import Role
from classic.stages.windows.choice import FRONT, title_fit

SLIVER = 6  # points: a cover that is narrower than this hides nothing
FLAT = 4  # grey levels
ADVICE = ": if that is not its window, name the one that is"


class View(NamedTuple):
    """One look, with what the system knew of the windows then."""

    sight: Sight
    stack: list[Listed] | None = None
    """In the sight's pixels; None for a file, or where the system cannot tell."""
    is_steady: bool = True
    """False if windows came, went or moved during the capture."""


def steady_capture(grab: Callable[[], Capture]) -> tuple[Capture, list[Listed] | None, bool]:
    """The capture, the stack in its pixels, and whether the two belong together."""
    try:
        before = system_stack()
        live, after = grab(), system_stack()
    except NotNow:
        return grab(), None, False
    return live, None if after is None else in_pixels(after, live), before == after


def stack_of(view: View) -> list[Listed]:
    """The system's, or else what the pixels show."""
    if view.stack is not None:
        return view.stack
    root = view.sight.root
    windows = [node for node in root.children if node.role == Role.WINDOW] or [root]
    return [Listed(hash(w.ref or w.name), w.box, w.name or "", is_active=bool(w.extra.get("focused"))) for w in windows]


class Absence:
    """Remembers where a thing was seen. Until it has been, it may be in any window of that title, or in any at all."""

    def __init__(self, window: str | None = None) -> None:
        self._title = None if window == FRONT else window
        self._places: dict[int, list[Box]] = {}  # by window, and from its corner
        self._known: set[int] = set()  # the windows of that time; a later one may hold it anew

    @property
    def was_seen(self) -> bool:
        return bool(self._places)

    def saw(self, view: View, nodes: Iterable[Node]) -> None:
        places: dict[int, list[Box]] = {}
        for node in nodes:
            under = (w for w in stack_of(view) if w.is_shown and w.box.holds_centre(node.box))
            own = [w for w in under if node.role != Role.WINDOW or w.box.grown(SLIVER).contains(node.box)]
            for window in own[:1]:
                places.setdefault(window.id, []).append(node.box.moved(-window.box.left, -window.box.top))
        if view.is_steady:
            self._places, self._known = places, {window.id for window in stack_of(view)}

    def doubt(self, view: View, unjudged: str | None = None, among: Callable[[Listed], bool] = bool) -> str | None:
        """Why it may still be there, now that it is not seen. `unjudged` is why the lookup could not have seen it."""
        if not view.is_steady:
            return "windows are coming or going"
        screen, root = view.sight.screen, view.sight.root
        if view.stack is None and screen and np.ptp(screen.grey) <= FLAT:
            return "the screen is blank, as a locked one is"
        suspects = [window for window in self._suspects(view) if window.id in self._places or among(window)]
        for window in suspects:
            if reason := self._hidden(view, window):
                name = f"the window {quoted(window.title)}" if window.title else "a window"
                return f"{name} {reason}" + ADVICE * (not self.was_seen and self._title is None)
        if suspects and root.extra.get("truncated"):
            return TRUNCATED
        return unjudged if suspects and not self.was_seen else None

    def _suspects(self, view: View) -> Iterator[Listed]:
        stack, area = stack_of(view), view.sight.root.box
        if view.stack is None and self._places.keys().isdisjoint(window.id for window in stack):
            self._places = {}  # pixels cannot tell a window that has closed from one that is covered
        for window in stack:
            if self._places and window.id in self._known:
                is_suspect = window.id in self._places
            elif self._title is not None:
                is_suspect = bool(title_fit(self._title, window.title))
            else:
                is_elsewhere = window.is_shown and not window.is_off_screen and not window.box.overlap(area)
                is_suspect = window.kind in (Kind.WINDOW, Kind.DIALOG) and not is_elsewhere
            if is_suspect:
                yield window

    def _hidden(self, view: View, window: Listed) -> str | None:
        screen, root = view.sight.screen, view.sight.root
        if not window.is_shown:
            return "is still there, but minimized or put out of sight"
        known = [place.moved(window.box.left, window.box.top) for place in self._places.get(window.id, ())]
        area = screen.window if screen else root.box
        if not all(area.holds_centre(place) for place in known) or not window.box.overlap(area):
            return "is still there, but out of view"
        if window.is_off_screen and not known:
            return "is partly off the screen"
        own = [place.clipped(area) for place in known or [window.box]]
        sliver = SLIVER * (root.scale or 1)
        for cover in covers_of(window, stack_of(view)):
            if any(cover.box.clipped(place).shorter >= min(sliver, place.shorter) for place in own):
                return f"is covered by {quoted(cover.title) if cover.title else 'another'}"
        layers = (node for node in root.walk() if is_modal(node) and node.role != Role.WINDOW)
        if any(node.box.overlap(p) and not any(n.box == p for n in node.walk()) for node in layers for p in own):
            return "is covered by a dialog of its own"
        if screen and np.ptp(screen.grey[window.box.clipped(area).slices]) <= FLAT:
            return "is still there, but blank, as on a locked screen"
        return None
