"""Things that follow one another: the paper's text, caption, column and row rules, asked of each pane."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from classic.core.claims import Claim, Cues, ramp
from classic.core.classes import KIND_OF
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.stages.group.arrangement import Arrangement, container
from classic.stages.layout.panes import Pane
from classic.stages.layout.pieces import HUG, MAX_CONTROL
from classic.stages.layout.runs import LEVEL, evenness


def kind_of(node: Node) -> str:
    return KIND_OF.get(node.role, node.role)


def _make_up(pane: Pane[Node]) -> frozenset[str]:
    return frozenset(map(kind_of, pane.members))


def among_parts(layout: Arrangement, pane: Pane[Node]) -> Cues:
    """How a pane stands among the other parts of its parent."""
    if not pane.parent:
        return {}
    parts, own = pane.parent.parts, _make_up(pane)
    at = parts.index(pane)
    beside = [part for part in parts[max(at - 1, 0) : at + 2] if part is not pane and len(part.members) > 1]
    return {
        "made like its neighbour": any(_make_up(part) == own for part in beside),
        "as large as its neighbour": any(abs(part.box.height - pane.box.height) < LEVEL * layout.em for part in beside),
        "the first part": at == 0,
        "the last part": at == len(parts) - 1,
        "near the root": ramp(pane.depth, 4, 1),
        "beside the other parts": pane.parent.is_row,
        "edges part its own parts": pane.is_ruled,
    }


def _loose(layout: Arrangement) -> Iterator[Pane[Node]]:
    """The panes that only white sets apart."""
    return (pane for pane in layout.panes if pane.parts and pane.parent and not pane.parent.is_ruled)


def _is_text(pane: Pane[Node]) -> bool:
    return all(node.role == Role.STATIC_TEXT for node in pane.members)


def long_text(layout: Arrangement) -> Iterator[Claim]:
    """Texts one above another, with more white around them than between them."""
    for pane in _loose(layout):
        if not pane.is_row and _is_text(pane):
            yield Claim(Node(Role.GROUP, pane.box), among_parts(layout, pane))


def long_row(layout: Arrangement) -> Iterator[Claim]:
    """Things side by side: a whole pane of them, or the controls of one kind in it."""
    for pane in _loose(layout):
        if pane.is_row:
            yield Claim(Node(Role.GROUP, pane.box), among_parts(layout, pane))
    for pane in layout.lines:
        cells = _cells(pane)
        yield from _like_runs(layout, cells, [b.box.left - a.box.right for a, b in pairwise(cells)])


def _cells(row: Pane[Node]) -> list[Pane[Node]]:
    return [cell for part in row.parts for cell in (_cells(part) if part.is_row else [part])]


def long_column(layout: Arrangement) -> Iterator[Claim]:
    """Things one above another: a whole pane of them, or the controls of one kind in it."""
    for pane in _loose(layout):
        if not pane.is_row and not _is_text(pane):
            yield Claim(Node(Role.GROUP, pane.box), among_parts(layout, pane))
    for rows in layout.stacks:
        yield from _like_runs(layout, rows, [b.box.top - a.box.bottom for a, b in pairwise(rows)])


def _like_runs(layout: Arrangement, parts: Sequence[Pane[Node]], gaps: list[int]) -> Iterator[Claim]:
    for kinds, indices in groupby(range(len(parts)), lambda index: _make_up(parts[index]) - {Role.IMAGE}):
        first, *rest = indices
        if rest and len(rest) + 1 < len(parts) and kinds - {Role.STATIC_TEXT}:
            because = {
                "a run of like parts": 1,
                "even gaps": evenness(gaps[first : rest[-1]], LEVEL * layout.em),
                "a long run": ramp(len(rest), 1, 5),
                "radio buttons": Role.RADIO_BUTTON in kinds,
            }
            yield Claim(Node(Role.GROUP, hull_of(parts[first : rest[-1] + 1])), because, {"a part of its pane": 1})


def caption(layout: Arrangement) -> Iterator[Claim]:
    """An icon and the text that follows it."""
    em = layout.em
    for icon in (node for node in layout.elements if node.role == Role.IMAGE and node.box.height < MAX_CONTROL * em):
        box = icon.box
        after = layout.grid.touching(box._replace(left=box.right, right=box.right + round(HUG * em)))
        titles = [n for n in after if n.role in (Role.STATIC_TEXT, Role.LINK) and n.box.left > box.centre_x]
        if titles:
            column = layout.grid.touching(box.grown(0, MAX_CONTROL * em))
            because = {"one of a column": sum(node.role == Role.IMAGE for node in column) > 1}
            yield Claim(container(Role.GROUP, (icon, *titles)), because)


RULES = long_text, long_row, long_column, caption
