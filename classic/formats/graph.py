"""A tree as a NetworkX graph."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from classic.core.errors import require
from classic.core.node import Node

if TYPE_CHECKING:
    import networkx


def to_networkx(root: Node) -> networkx.DiGraph:
    """An edge runs from each parent to each child. Nodes are keyed by id, and carry their other JSON keys.

    A stored tree without ids is numbered from 1 in reading order.
    """
    nodes = list(root.walk())
    has_ids = len({node.id for node in nodes}) == len(nodes)
    graph = require("networkx", "a graph").DiGraph()
    pending: list[tuple[Node, int | None]] = [(root, None)]
    while pending:
        node, parent = pending.pop()
        key = node.id if has_ids else len(graph) + 1
        attributes = replace(node, children=()).to_dict()
        del attributes["id"], attributes["children"]
        graph.add_nodes_from([(key, attributes)])
        if parent is not None:
            graph.add_edge(parent, key)
        pending += [(child, key) for child in reversed(node.children)]
    return graph
