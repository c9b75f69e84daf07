"""What the eyes saw of the target, as the rest of the bridge gets it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from classic.apps.desktop.stack import Listed
from classic.apps.watch.changes import Change
from classic.capture import Capture
from classic.core.geometry import Box
from classic.core.modality import blocked_in
from classic.core.node import Node
from classic.core.roles import Role


class Layer(NamedTuple):
    """The window's content, or an open menu. Its tree is in the pixels of its own capture."""

    id: int
    live: Capture
    root: Node

    def on_screen(self, box: Box) -> Box:
        return Box(*self.live.screen_point(box.left, box.top), *self.live.screen_point(box.right, box.bottom))


@dataclass(frozen=True)
class View:
    window: Listed
    layers: tuple[Layer, ...]
    """The window's content first, and the foremost menu last."""
    changes: tuple[Change, ...] = ()
    """In the content, since the view before."""
    is_black: bool = False

    def nodes(self) -> Iterator[tuple[Layer, Node]]:
        return ((layer, node) for layer in self.layers for node in layer.root.walk())

    def find(self, ref: str | None) -> tuple[Layer, Node] | None:
        return next(((layer, node) for layer, node in self.nodes() if node.ref == ref), None)

    def stops(self) -> list[Node]:
        """What can be reached now, in reading order: an open menu or a modal dialog keeps the rest out of reach."""
        root = self.layers[-1].root
        blocked = blocked_in(root)
        return [leaf for leaf in root.leaves() if id(leaf) not in blocked and leaf.role != Role.SCROLL_BAR]

    def with_node(self, new: Node) -> View:
        def visit(node: Node) -> Node:
            return new if node.ref == new.ref else replace(node, children=tuple(map(visit, node.children)))

        return replace(self, layers=tuple(layer._replace(root=visit(layer.root)) for layer in self.layers), changes=())
