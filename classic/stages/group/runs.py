"""Things that follow one another: the paper's text, caption, column and row rules, asked of each pane."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from classic.core.classes import KIND_OF
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.stages.group.arrangement import Arrangement, container
from classic.stages.layout.panes import Pane
from classic.stages.layout.pieces import HUG, MAX_CONTROL


def _way_of(node: Node) -> str:
    return KIND_OF.get(node.role, node.role)


def make_up(pane: Pane[Node]) -> frozenset[str]:
    return frozenset(map(_way_of, pane.members))


def _loose(layout: Arrangement) -> Iterator[Pane[Node]]:
    """The panes that only white sets apart."""
    return (pane for pane in layout.panes if pane.parts and pane.parent and not pane.parent.is_ruled)


def _is_text(pane: Pane[Node]) -> bool:
    return all(node.role == Role.STATIC_TEXT for node in pane.members)


def long_text(layout: Arrangement) -> Iterator[Node]:
    """Texts one above another, with more white around them than between them."""
    for pane in _loose(layout):
        if not pane.is_row and _is_text(pane):
            yield Node(Role.GROUP, pane.box)


def long_row(layout: Arrangement) -> Iterator[Node]:
    """Things side by side: a whole pane of them, or the controls of one kind in it."""
    for pane in _loose(layout):
        if pane.is_row:
            yield Node(Role.GROUP, pane.box)
    for pane in layout.lines:
        yield from _like_runs(_cells(pane))


def _cells(row: Pane[Node]) -> list[Pane[Node]]:
    return [cell for part in row.parts for cell in (_cells(part) if part.is_row else [part])]


def long_column(layout: Arrangement) -> Iterator[Node]:
    """Things one above another: a whole pane of them, or the controls of one kind in it."""
    for pane in _loose(layout):
        if not pane.is_row and not _is_text(pane):
            yield Node(Role.GROUP, pane.box)
    for rows in layout.stacks:
        yield from _like_runs(rows)


def _like_runs(parts: Sequence[Pane[Node]]) -> Iterator[Node]:
    for kinds, indices in groupby(range(len(parts)), lambda index: make_up(parts[index]) - {Role.IMAGE}):
        first, *rest = indices
        if rest and len(rest) + 1 < len(parts) and kinds - {Role.STATIC_TEXT}:
            yield Node(Role.GROUP, hull_of(parts[first : rest[-1] + 1]))


def caption(layout: Arrangement) -> Iterator[Node]:
    """An icon and the text that follows it."""
    em = layout.em
    for icon in (node for node in layout.elements if node.role == Role.IMAGE and node.box.height < MAX_CONTROL * em):
        box = icon.box
        after = layout.grid.touching(box._replace(left=box.right, right=box.right + round(HUG * em)))
        titles = [n for n in after if n.role in (Role.STATIC_TEXT, Role.LINK) and n.box.left > box.centre_x]
        if titles:
            yield container(Role.GROUP, (icon, *titles))


def stretches(layout: Arrangement) -> Iterator[Node]:
    """What no rule names, for the judge alone: each pane, and each without its first or its last part."""
    for pane in (pane for pane in layout.panes if pane.parts):
        yield Node(Role.GROUP, pane.box)
        if len(pane.parts) > 2:
            yield from (Node(Role.GROUP, hull_of(parts)) for parts in (pane.parts[1:], pane.parts[:-1]))


RULES = long_text, long_row, long_column, caption
