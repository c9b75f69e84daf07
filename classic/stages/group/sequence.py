"""The paper's way to group: one rule after another, each seeing what the earlier ones grouped as single things."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from classic.core.geometry import Box, iou_table
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.spatial import Grid, hull_of
from classic.stages.group import joins
from classic.stages.group.colour import colour_regions
from classic.stages.group.nest import CLOSED, Nest
from classic.stages.tree.intervals import NO_PARENT, find_parents

Join = Callable[[Sequence[Node], Params, Box, float], list[list[Node]]]

JOINS: dict[str, Join] = {
    "text": joins.join_texts,
    "caption": joins.join_captions,
    "column": joins.join_columns,
    "row": joins.join_rows,
}
PAPER_RULES = (*JOINS, "colour")
# Tabs stay direct children of their tab group, and a window's buttons of their window.
UNGROUPED = ("AXTabButton", "AXCloseButton", "AXMinimizeButton", "AXZoomButton")
SAME_REGION = 0.5  # IoU


def apply(rule: str, nest: Nest) -> None:
    layout, families = nest.layout, _families(nest)
    groupable = [[node for node in family if node.subrole not in UNGROUPED] for family in families]
    if rule not in JOINS:
        _colour(nest, groupable)
        return
    for family, free in zip(families, groupable, strict=True):
        for members in JOINS[rule](free, layout.params, layout.window, layout.point):
            if len(members) < len(family):
                nest.add(Node(Role.GROUP, hull_of(members), confidence=0.45, rule=rule))


def _colour(nest: Nest, families: list[list[Node]]) -> None:
    layout = nest.layout
    for box in colour_regions(layout.scene.screen, layout.params):
        is_known = (iou_table([box], [group.node.box for group in nest.groups]) > SAME_REGION).any()
        if not is_known and not layout.is_backdrop(box):
            inside = ([n for n in family if box.holds_centre(n.box) and n.box.area < box.area] for family in families)
            members = max(inside, key=lambda nodes: sum(node.box.area for node in nodes), default=[])
            if len(members) > 1 and all(group.box != hull_of(members) for group in nest.groups):
                nest.add(Node(Role.GROUP, hull_of(members), confidence=0.5, rule="colour"))


def _families(nest: Nest) -> list[list[Node]]:
    """For each open container, what stands directly in it; groups are shrunk to their contents."""
    groups = [group.node for group in nest.groups]
    is_closed = [node.rule in JOINS or node.role in (*CLOSED, Role.ROW, Role.CELL) for node in groups]
    still_open = [node for node, closed in zip(groups, is_closed, strict=True) if not closed]
    nodes = still_open + _settled(
        [n for n, closed in zip(groups, is_closed, strict=True) if closed], nest.layout.elements
    )
    below, families = defaultdict(list), []
    for index, parent in enumerate(find_parents([node.box for node in nodes], len(still_open))):
        below[parent].append(index)

    def members(parent: int) -> Iterator[Node]:
        for index in below[parent]:
            if index >= len(still_open):
                yield nodes[index]
            elif inner := list(members(index)):
                families.append(inner)
                yield _holding(nodes[index], inner)

    families.append(list(members(NO_PARENT)))
    return [family for family in families if len(family) > 1]


def _holding(group: Node, members: list[Node]) -> Node:
    return members[0] if len(members) == 1 else Node(group.role, hull_of(members), children=tuple(members))


def _settled(groups: list[Node], items: list[Node]) -> list[Node]:
    """`items`, with each outermost group in place of what it holds."""
    grid, taken, settled = Grid(items), set[int](), []
    for group in sorted(groups, key=lambda group: -group.box.area):
        inside = [i for i in grid.indices_touching(group.box) if i not in taken and group.box.contains(items[i].box)]
        if inside:
            taken.update(inside)
            settled.append(_holding(group, [items[index] for index in inside]))
    return [item for index, item in enumerate(items) if index not in taken] + settled
