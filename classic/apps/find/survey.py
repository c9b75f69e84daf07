"""A tree laid out for questions: what holds a node, what is on its line, and what lies in front of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from classic.core.geometry import Box
from classic.core.modality import blocked_in
from classic.core.node import Node
from classic.core.roles import Role

LAYERS = frozenset({Role.WINDOW, Role.SHEET, Role.MENU})


class Survey:
    def __init__(self, root: Node, parts_of: Callable[[Node], Iterable[Node]] = lambda node: ()) -> None:
        self.root = root
        self.nodes: list[Node] = []
        """All but the root, in reading order."""
        self._above: dict[int, tuple[Node, ...]] = {id(root): ()}
        for node in root.walk():
            above = self._above[id(node)]
            self._above |= dict.fromkeys(map(id, node.children), (node, *above))
            for own in (node, *parts_of(node)) if above else ():
                self.nodes.append(own)
                self._above[id(own)] = above

    def keep_to(self, scopes: Iterable[Node]) -> None:
        """Leaves in `nodes` only what these hold."""
        wanted = set(map(id, scopes))
        self.nodes = [node for node in self.nodes if not wanted.isdisjoint(map(id, self.ancestors(node)))]

    def ancestors(self, node: Node) -> tuple[Node, ...]:
        """From its parent to the root."""
        return self._above.get(id(node), (self.root,))

    def holder(self, node: Node, *roles: str) -> Node | None:
        return next((above for above in self.ancestors(node) if above.role in roles), None)

    def layer(self, node: Node) -> Node:
        return self.holder(node, *LAYERS) or self.root

    def line(self, node: Node, fits: Callable[[Node], bool]) -> list[Node]:
        """The leaves that fit on its line, in the smallest container that has any; nearest first."""
        layer, row = self.layer(node), self.holder(node, Role.ROW)
        for above in self.ancestors(node):
            level = (leaf for leaf in above.leaves() if leaf is not node and is_level(leaf.box, node.box))
            found = [n for n in level if fits(n) and self.layer(n) is layer and self.holder(n, Role.ROW) is row]
            if found or above is layer:
                return sorted(found, key=lambda leaf: -leaf.box.overlap_x(node.box))
        return []

    def is_blocked(self, node: Node) -> bool:
        parent = self.ancestors(node)[:1]
        return id(node) in self._blocked or (node.rule == "words" and any(id(p) in self._blocked for p in parent))

    def is_behind(self, node: Node) -> bool:
        """Whether it is in another window than the front one, or behind a sheet."""
        top, layer = (node, *self.ancestors(node))[-2:][0], self.layer(node)
        if node.role not in LAYERS and any(sheet is not layer and self.layer(sheet) is layer for sheet in self._sheets):
            return True
        return self._has_front and not top.extra.get("focused") and top.role != Role.MENU

    def is_label(self, node: Node) -> bool:
        return node.box in self._labels

    @cached_property
    def _blocked(self) -> set[int]:
        return blocked_in(self.root)

    @cached_property
    def _sheets(self) -> list[Node]:
        return [node for node in self.root.walk() if node.role == Role.SHEET]

    @cached_property
    def _has_front(self) -> bool:
        return any(node.role == Role.WINDOW and node.extra.get("focused") for node in self.root.children)

    @cached_property
    def _labels(self) -> set[Box | None]:
        return {node.labelled_by for node in self.root.walk()}


def is_level(first: Box, second: Box) -> bool:
    return first.overlap_y(second) > min(first.height, second.height) / 2
