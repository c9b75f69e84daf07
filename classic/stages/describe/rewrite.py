"""Change some nodes of a tree and share the rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from operator import is_not
from typing import Any

from classic.core.node import Node

Changes = Mapping[int, Mapping[str, Any]]
"""New field values, by the `id()` of the node: equal nodes are not the same node."""


def rewritten(node: Node, changes: Changes) -> Node:
    fields = changes.get(id(node), {})
    if changes and node.children:
        children = [rewritten(old, changes) if old.children or id(old) in changes else old for old in node.children]
        if any(map(is_not, children, node.children)):
            fields = {**fields, "children": tuple(children)}
    return replace(node, **fields) if fields else node
