"""One screen over time: refs that last from frame to frame, and what has changed."""

from __future__ import annotations

import threading
from dataclasses import replace
from itertools import count

from classic.apps.watch.changes import Change, changes_between
from classic.apps.watch.matching import twins_of
from classic.apps.watch.sight import Sight, look
from classic.capture import Capture
from classic.core.node import Node
from classic.engine import Engine, default_engine
from classic.stages.screen.decode import ImageSource

__all__ = ["Change", "Watcher", "diff"]


def diff(before: Node | ImageSource, after: Node | ImageSource) -> list[Change]:
    """What was removed, changed and added between two trees or screenshots. A move or a scroll changes nothing."""
    first, second = (
        Sight(side) if isinstance(side, Node) else look(default_engine(), side) for side in (before, after)
    )
    return differences(first, second)


def differences(before: Sight, after: Sight) -> list[Change]:
    screens = (before.screen, after.screen) if before.screen and after.screen else None
    return changes_between(before.root, after.root, screens)


class Watcher:
    """Reads the frames of one screen in turn. Only what has changed is read again, and every node has a `ref`."""

    def __init__(self, engine: Engine | None = None) -> None:
        self._engine, self._numbers, self._lock = engine or default_engine(), count(1), threading.Lock()
        self._last: Sight | None = None
        self._before: Sight | None = None

    def update(self, image: ImageSource | Capture) -> Node:
        """The tree of the next frame. A `Capture` also gives each node its `screen_point`."""
        return seen_by(self, image).root

    @property
    def changes(self) -> list[Change]:
        """Between the last two frames."""
        before, last = self._before, self._last
        return differences(before, last) if before and last and before is not last else []

    def _with_refs(self, root: Node) -> Node:
        twins = twins_of(self._last.root, root) if self._last else {}

        def visit(node: Node) -> Node:
            ref = twins[id(node)].ref if id(node) in twins else f"e{next(self._numbers)}"
            return replace(node, extra={**node.extra, "ref": ref}, children=tuple(map(visit, node.children)))

        return visit(root)


def seen_by(watcher: Watcher, image: ImageSource | Capture, name: str | None = None) -> Sight:
    with watcher._lock:
        sight = look(watcher._engine, image, name, watcher._last)
        if sight is not watcher._last:
            sight = sight._replace(root=watcher._with_refs(sight.root))
        watcher._before, watcher._last = watcher._last, sight
        return sight
