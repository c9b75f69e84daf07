"""Send items to AccessKit: all of them once, and then those that have changed."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from classic.apps.bridge.items import NOTICE, ROOT, Item, Items
from classic.apps.bridge.systems import Adapter, System
from classic.core.errors import require
from classic.core.geometry import Box
from classic.version import VERSION

FLAGS = "disabled", "modal"  # their setters take no argument

log = logging.getLogger("classic")


class Request(NamedTuple):
    """From the screen reader."""

    action: str
    target: int


class Connected:
    """A screen reader has come, and needs the whole tree."""


class Publisher:
    def __init__(self, system: System, tell: Callable[[Request | Connected], object]) -> None:
        """`tell` is called on any thread, and may only put to a queue: more would deadlock with an update."""
        self._kit = require("accesskit", "the bridge", "bridge")
        self._system, self._tell = system, tell
        self._adapter = self._connect()
        self._items: Items = {ROOT: Item("WINDOW", Box(0, 0, 1, 1), properties={"label": "classic bridge"})}
        self._sent: Items = {}
        self._ids, self._unused = {ROOT: ROOT}, count(ROOT + 1)
        """AccessKit's for each item. A screen reader takes an id that has once gone for dead, so none comes back."""
        self._focus, self._area, self._is_active = ROOT, Box(0, 0, 1, 1), False
        self._notice: tuple[int, str] | None = None

    def show(self, items: Items, area: Box, focus: int, notice: str = "") -> None:
        """A `notice` is spoken once."""
        earlier, self._items, self._area, self._is_active = self._notice, items, area, True
        self._focus = focus if focus in items else ROOT
        if notice:  # a screen reader passes over what it has just said, so a repeat must differ
            self._notice = self._focus, notice + " " * (earlier == (self._focus, notice))
        self._send()
        if self._notice and self._notice[0] != self._focus:  # only now that it is no longer listened to
            self._notice = None
            self._send()

    def rest(self) -> None:
        """Another window is in front."""
        self._is_active, self._notice = False, None
        self._adapter.set_active(False)

    def resend(self) -> None:
        self._sent = {}
        self._send()

    def _connect(self) -> Adapter:
        names = [name for name in dir(self._kit.Action) if name.isupper()]

        def on_action(request: Any) -> None:
            name = next(name for name in names if getattr(self._kit.Action, name) == request.action)
            if found := [key for key, own in self._ids.items() if own == request.target]:
                self._tell(Request(name, found[0]))

        def on_activation() -> None:
            self._tell(Connected())

        return self._system.adapter(on_activation, on_action)

    def _send(self) -> None:
        try:
            self._update(self._with_notice())
        except BaseException as error:  # Rust's panic is no `Exception`, and leaves the adapter broken
            if type(error).__name__ != "PanicException":
                raise
            log.warning("an update was refused (%s); starting anew", error)
            self._items, self._focus, self._notice = {ROOT: replace(self._items[ROOT], children=())}, ROOT, None
            self._adapter, self._sent = self._connect(), {}

    def _update(self, items: Items) -> None:
        self._ids = {key: self._ids[key] if key in self._ids else next(self._unused) for key in items}
        update = self._kit.TreeUpdate(self._ids[self._focus])
        update.nodes.extend((self._ids[k], self._node(item)) for k, item in items.items() if self._sent.get(k) != item)
        if not self._sent:
            tree = self._kit.Tree(ROOT)
            tree.toolkit_name, tree.toolkit_version = "classic", VERSION
            update.tree = tree
        self._adapter.set_area(self._area)
        self._sent = items if self._adapter.update(update, is_whole=not self._sent) else {}
        self._adapter.set_active(self._is_active)

    def _with_notice(self) -> Items:
        """As a live region; or where the screen reader may not know those, as the focused node's description."""
        key, words = self._notice or (ROOT, "")
        if self._system.has_live_regions:
            root = self._items[ROOT]
            notice = Item("LABEL", root.box, properties={"value": words, "live": "POLITE"})
            return self._items | {ROOT: replace(root, children=(*root.children, NOTICE)), NOTICE: notice}
        if not words or key not in self._items:
            return self._items
        item = self._items[key]
        words = ". ".join(filter(None, (item.properties.get("description"), words)))
        return self._items | {key: replace(item, properties={**item.properties, "description": words})}

    def _node(self, item: Item) -> Any:
        kit = self._kit
        node = kit.Node(getattr(kit.Role, item.role))
        node.set_bounds(kit.Rect(*item.box))
        node.set_children([self._ids[child] for child in item.children])
        for action in item.actions:
            node.add_action(getattr(kit.Action, action))
        for name, value in item.properties.items():
            if name == "labelled_by":
                node.set_labelled_by([self._ids[label] for label in value])
                continue
            named = {"toggled": kit.Toggled, "live": kit.Live}.get(name)
            arguments = () if name in FLAGS else (getattr(named, value) if named else value,)
            getattr(node, f"set_{name}")(*arguments)
        return node
