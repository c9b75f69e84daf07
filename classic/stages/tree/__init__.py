"""The tree stage: nest a flat list of elements and groups, order them for reading, and number them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from classic.core.direction import runs_leftwards
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.tree.intervals import NO_PARENT, find_parents
from classic.stages.tree.order import reading_order

# Of containers with one box, the earlier here is the outer.
OUTSIDE_IN = (
    *(Role.SHEET, Role.SPLIT_GROUP, Role.TAB_GROUP, Role.SCROLL_AREA, Role.MENU_BAR, Role.MENU, Role.TOOLBAR),
    *(Role.TABLE, Role.OUTLINE, Role.LIST, Role.ROW, Role.CELL, Role.GROUP),
)
_DEPTH: dict[str, int] = {role: depth for depth, role in enumerate(OUTSIDE_IN)}


def build_tree(window: Box, elements: Sequence[Node], groups: Sequence[Node]) -> Node:
    """The window with everything nested in it. The order of `elements` and `groups` does not matter."""
    containers = sorted(_inside(window, groups), key=lambda n: (_DEPTH.get(n.role, len(_DEPTH)), n.box, n.rule))
    nodes = containers + _inside(window, elements)
    leftwards = runs_leftwards("".join(node.text or "" for node in elements))
    below = defaultdict(list)
    for index, parent in enumerate(find_parents([node.box for node in nodes], len(containers))):
        below[parent].append(index)

    def children_of(parent: int) -> tuple[Node, ...]:
        children: list[Node] = []
        for index in below[parent]:
            if index >= len(containers):
                children.append(nodes[index])
                continue
            inner = children_of(index)
            if len(inner) > 1 or (inner and nodes[index].role != Role.GROUP):
                children.append(replace(nodes[index], children=inner))
            else:
                children += inner
        return tuple(reading_order(children, leftwards) if len(children) > 1 else children)

    return Node(Role.WINDOW, window, children=children_of(NO_PARENT), rule="window")


def _inside(window: Box, nodes: Sequence[Node]) -> list[Node]:
    clipped = (n if window.contains(n.box) else replace(n, box=n.box.clipped(window)) for n in nodes)
    return [node for node in clipped if node.box.width > 0 and node.box.height > 0]


def numbered(root: Node) -> Node:
    """With ids from 1 in reading order, and the name again wherever there is no description."""
    ids = count(1)

    def visit(node: Node) -> Node:
        own = next(ids)
        return replace(
            node, id=own, description=node.description or node.name, children=tuple(map(visit, node.children))
        )

    return visit(root)
