"""What changed between two trees, as a person would count it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import cv2
import numpy as np

from classic.apps.watch.matching import twins_of
from classic.core.geometry import Box
from classic.core.node import Node, headline
from classic.core.roles import INPUTS, Role
from classic.core.screen import Screen

WHOLES = frozenset({Role.WINDOW, Role.SHEET, Role.MENU, Role.ROW})  # each comes or goes as one change
COVERING = WHOLES - {Role.ROW}
STRADDLES = 0.1  # of a leaf: so much under a new window, and it is read in part
CARET, CARET_HEIGHT = 2, 12  # points
REPAINTED = 12  # grey levels


@dataclass(frozen=True, slots=True)
class Change:
    change: Literal["added", "removed", "changed"]
    before: Node | None
    after: Node | None

    def to_dict(self) -> dict[str, Any]:
        """A node that was added or removed has its children; one that was changed has not."""
        sides = {"before": self.before, "after": self.after}
        shown = {k: n and (replace(n, children=()) if self.change == "changed" else n) for k, n in sides.items()}
        return {"change": self.change, **{key: node and node.to_dict() for key, node in shown.items()}}

    def __str__(self) -> str:
        return f"{self.change}\t{' -> '.join(headline(node) for node in (self.before, self.after) if node)}"


def changes_between(before: Node, after: Node, screens: tuple[Screen, Screen] | None = None) -> list[Change]:
    """With the `screens`, nothing has changed where no pixel has, or where only a caret has blinked."""
    twins = twins_of(before, after)
    kept = {id(node) for node in twins.values()}
    removed, added = list(_unmatched(before, kept)), list(_unmatched(after, set(twins)))
    changed = [(twins[id(node)], node) for node in after.walk() if id(node) in twins and _differ(twins[id(node)], node)]
    opened, closed = ([node for node in nodes if node.role in COVERING] for nodes in (added, removed))
    found = [
        *(Change("removed", node, None) for node in removed if not _is_under(node, opened)),
        *(
            Change("changed", old, new)
            for old, new in changed
            if not _is_under(old, opened) and not _is_under(new, closed)
        ),
        *(Change("added", None, node) for node in added if not _is_under(node, closed)),
    ]
    if screens and screens[0].rgb.shape == screens[1].rgb.shape:
        return [
            change
            for change in found
            if any(_is_repainted(n.box, *screens) for n in (change.before, change.after) if n)
        ]
    return found


def _unmatched(parent: Node, matched: set[int]) -> Iterator[Node]:
    for node in parent.children:
        is_new = id(node) not in matched and not any(id(leaf) in matched for leaf in node.leaves())
        if is_new and (node.role in WHOLES or not node.children):
            yield from [node] * (node.role != Role.SCROLL_BAR)
        else:
            yield from _unmatched(node, matched)


def _is_under(node: Node, covers: Sequence[Node]) -> bool:
    """What a window or a menu hides is not gone, and what it lays bare is not new."""
    return node.role not in COVERING and any(
        cover.box.overlap(node.box) > STRADDLES * node.box.area for cover in covers
    )


def _differ(before: Node, after: Node) -> bool:
    """Its place is no part of it, nor the focus, which a blinking caret gives and takes."""
    if before.children or after.children or before.role == Role.WINDOW:
        renamed = before.role == Role.WINDOW and before.name != after.name
        return renamed or bool(before.selected) != bool(after.selected)
    if before.role != after.role:  # the same thing, judged anew
        return _said(before) != _said(after)
    first, second = (
        (_said(n), n.value if not isinstance(n.value, str) else None, bool(n.selected), n.enabled is False, n.icon)
        for n in (before, after)
    )
    return first != second


def _said(node: Node) -> str:
    said = node.text or (node.value if isinstance(node.value, str) else None) or ""
    said = said or ("" if node.role in INPUTS or node.labelled_by else node.name or "")
    return said.rstrip("| ") if node.role in INPUTS else said


def _is_repainted(box: Box, before: Screen, after: Screen) -> bool:
    if box.clipped(before.window).shorter <= 0:
        return False
    apart = cv2.absdiff(before.rgb[box.slices], after.rgb[box.slices]).max(2) > REPAINTED
    columns = np.count_nonzero(apart.any(0))
    heights = apart.sum(0)[apart.any(0)]
    # A typed "l" is as thin, but the caret moves past it, which makes another stroke.
    is_caret = 0 < columns <= CARET * after.scale and heights.min() >= CARET_HEIGHT * after.scale
    return bool(columns) and not is_caret
