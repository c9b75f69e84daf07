"""What a modal dialog keeps out of reach."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classic.core.roles import Role

if TYPE_CHECKING:
    from classic.core.node import Node


def is_modal(node: Node) -> bool:
    return node.extra.get("modal") is True


def blocked_in(window: Node) -> set[int]:
    """The `id()` of each node behind one. A sheet blocks the rest of its window; a window, those that it lies on."""
    blocked: set[int] = set()
    windows = [child for child in window.children if child.role == Role.WINDOW]
    for place, child in enumerate(windows):
        is_behind = any(is_modal(other) and other.box.overlap(child.box) for other in windows[:place])
        blocked |= set(map(id, child.walk())) if is_behind else blocked_in(child)
    own = [node for child in window.children if child.role != Role.WINDOW for node in child.walk()]
    tops = [node for node in own if is_modal(node) and sum(map(is_modal, node.walk())) == 1]
    if tops:
        free = {id(node) for top in (*tops, *(n for n in own if n.role == Role.MENU)) for node in top.walk()}
        blocked |= {id(node) for node in own if id(node) not in free and not any(map(is_modal, node.walk()))}
    return blocked
