"""What the server looks at, and what it has told the model."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from classic.apps.drive.driver import Driver
from classic.apps.drive.page import Page
from classic.apps.drive.pinning import pinned
from classic.apps.drive.query import Query
from classic.apps.drive.sources import LiveSource
from classic.apps.watch import Watcher, seen_by
from classic.apps.watch.absence import View
from classic.apps.watch.sight import Sight
from classic.capture import capture
from classic.core.cache import new_cache
from classic.core.errors import InputError, SettingsError
from classic.core.node import Node
from classic.engine import Engine
from classic.formats.aria import ref_of

WATCHERS = 4  # each keeps two screens
MAX_REFS = 5000
ACTION_TIMEOUT = 10_000  # milliseconds


class Place(NamedTuple):
    """A file, or a part of the live screen."""

    path: str | None = None
    monitor: int | None = None
    region: tuple[int, ...] | None = None


@dataclass
class _Post:
    """For the files in turn, or for one part of the live screen."""

    watcher: Watcher
    driver: Driver
    told: Sight | None = None
    """What the model last saw there."""


class Eyes:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._posts = engine, new_cache(WATCHERS)
        self._named: dict[str, tuple[Place, Page, Node]] = {}
        self._lock = threading.Lock()

    def post(self, place: Place) -> _Post:
        path, monitor, region = place
        if path is not None and (monitor is not None or region):
            raise SettingsError("monitor and region are for the live screen: leave out either them or path")
        slot = self._posts((path is None, monitor, region))
        if not slot:
            area = (region[0], region[1], region[2], region[3]) if region else None
            watcher = Watcher(self._engine)
            source = LiveSource(self._engine, partial(capture, monitor, area), True, watcher)
            slot.append(_Post(watcher, Driver(source, timeout=ACTION_TIMEOUT)))
        post: _Post = slot[0]
        return post

    def look(self, place: Place) -> View:
        post = self.post(place)
        return post.driver.source.page().view if place.path is None else View(seen_by(post.watcher, file(place.path)))

    def see(self, place: Place, has_refs: bool = True) -> Page:
        """A look that the model is told of. Without lasting refs, nodes go by their ids."""
        view = self.look(place)
        self.post(place).told = sight = view.sight
        return Page(view if has_refs else view._replace(sight=sight._replace(root=_without_refs(sight.root))))

    def name(self, place: Place, page: Page, nodes: Iterable[Node]) -> None:
        """A ref means its node as the model was last shown it, whatever has come to bear that ref since."""
        light = Page(View(Sight(page.root), page.view.stack))
        own = set(map(id, page.root.walk()))
        with self._lock:
            for node in (node for node in nodes if id(node) in own):
                self._named.pop(ref_of(node), None)
                self._named[ref_of(node)] = place, light, node
            self._named = dict(list(self._named.items())[-MAX_REFS:])

    def recall(self, ref: str) -> tuple[Place, Query]:
        if not (known := self._named.get(ref)):
            raise SettingsError(f"no answer has given the ref {ref!r}: read the screen first")
        place, page, node = known
        return place, Query((pinned(page, node),))

    def last_seen(self, ref: str) -> tuple[View, Node]:
        _, page, node = self._named[ref]
        return page.view, node


def _without_refs(node: Node) -> Node:
    extra = {key: value for key, value in node.extra.items() if key != "ref"}
    return replace(node, extra=extra, children=tuple(map(_without_refs, node.children)))


def file(path: str) -> Path:
    found = Path(path).expanduser()
    if not found.is_file():  # a pipe or a device, standard input above all, would hold up the server
        raise InputError(f"{path}: no such file")
    return found
