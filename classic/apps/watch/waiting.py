"""Look again and again, until something is there or is seen to have gone."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from classic.apps.find import Match
from classic.apps.watch.absence import Absence, View
from classic.core.errors import NoSuchWindow
from classic.core.node import Node
from classic.stages.windows.choice import narrowed

PAUSE = 0.1  # seconds between looks, which leaves the app some of the processor


class Sought(Protocol):
    """A `Lookup`, or another way to name a thing."""

    def matches(self, root: Node) -> list[Match]: ...

    def unjudged(self, root: Node) -> str | None: ...


class Waited(NamedTuple):
    in_time: bool
    matches: list[Match]
    """Those of the last look."""
    root: Node | None = None
    doubt: str | None = None
    """Why what is not seen may still be there."""


def turns(timeout: float) -> Iterator[None]:
    """One at once, and more until the time is up."""
    deadline = time.monotonic() + timeout
    yield
    while (left := deadline - time.monotonic()) > 0:
        time.sleep(min(PAUSE, left))
        yield


def wait_for(
    look: Callable[[], View],
    lookup: Sought,
    window: str | None,
    timeout: float,
    gone: bool,
    seen: tuple[View, Node] | None = None,
) -> Waited:
    """`look` gives the whole screen, since what lies outside the `window` may be what hides it."""
    absence = Absence(window)
    if seen:
        absence.saw(seen[0], seen[1:])

    def judged() -> Waited:
        view = look()
        try:
            root = view.sight.root if window is None else narrowed(view.sight.root, window)
        except NoSuchWindow:
            root = None
        matches = lookup.matches(root) if root else []
        if matches or not gone:
            absence.saw(view, (match.node for match in matches))
            return Waited(bool(matches) is not gone, matches, root)
        doubt = absence.doubt(view, lookup.unjudged(root or view.sight.root))
        return Waited(doubt is None, [], root, doubt)

    for _ in turns(timeout):
        waited = judged()
        if waited.in_time and gone:  # a window that was just laid bare may not have painted itself yet
            time.sleep(PAUSE)
            waited = judged()
        if waited.in_time:
            break
    return waited
