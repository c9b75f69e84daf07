"""Change some nodes of a tree and share the rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from classic.node import Node

Changes = Mapping[int, Mapping[str, Any]]
"""New field values, by the `id()` of the node: equal nodes are not the same node."""


def rewritten(node: Node, changes: Changes) -> Node:
    fields = dict(changes.get(id(node), ()))
    if changes and node.children:
        children = tuple(rewritten(child, changes) for child in node.children)
        if any(new is not old for new, old in zip(children, node.children, strict=True)):
            fields["children"] = children
    return replace(node, **fields) if fields else node
