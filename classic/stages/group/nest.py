"""Groups that nest: the best bid is taken first, and any that cuts across it, or repeats it, loses."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import Grid, hull_of
from classic.stages.group.arrangement import Arrangement

ECHO = 0.6  # of the larger hull; two groups more alike than this are one group
# What is in these is already arranged.
CLOSED = frozenset({Role.MENU_BAR, Role.MENU, Role.TABLE, Role.OUTLINE, Role.LIST})


class Bid(NamedTuple):
    rule: str
    node: Node
    log_odds: float
    row: int | None = None
    """In the table, if the judge weighed it."""


@dataclass(eq=False)
class Group:
    node: Node
    members: frozenset[int]
    box: Box
    """The hull of its members."""
    won: Bid | None = None
    lost: Bid | None = None


class Nest:
    def __init__(self, layout: Arrangement) -> None:
        self.layout, self.groups = layout, list[Group]()
        self._grid = Grid[Group]()

    def members(self, box: Box) -> list[int]:
        elements = self.layout.elements
        return [index for index in self.layout.grid.indices_touching(box) if box.contains(elements[index].box)]

    def _group(self, node: Node, won: Bid | None) -> Group | None:
        if not (inside := self.members(node.box)):
            return None
        hull = hull_of(self.layout.elements[index] for index in inside)
        return Group(replace(node, children=()), frozenset(inside), hull, won)

    def choose(self, ranked: Iterable[Bid]) -> None:
        for bid in ranked:
            if rival := self.rival(bid.node):
                rival.lost = rival.lost or bid
            else:
                self.add(bid.node, bid)

    def rival(self, node: Node) -> Group | None:
        group = self._group(node, None)
        return group and next((other for other in self._grid.touching(group.box) if _clash(other, group)), None)

    def add(self, whole: Node, won: Bid | None = None) -> None:
        """With the parts that it brings, such as a table's rows."""
        for node in whole.walk():
            if group := self._group(node, won):
                self.groups.append(group)
                if len(group.members) > 1 or node.role == Role.SCROLL_AREA:  # its bar is no member
                    self._grid.add(group)

    def enclosed(self) -> list[Group]:
        """Each box grown to hold those of the groups within, since the tree nests by boxes."""
        for group in sorted(self.groups, key=lambda group: len(group.members)):
            inner = [other.node.box for other in self._grid.touching(group.box) if other.members < group.members]
            if inner:
                group.node = replace(group.node, box=Box.around((group.node.box, *inner)))
        return self.groups


def _clash(taken: Group, new: Group) -> bool:
    if taken.members.isdisjoint(new.members):
        return False
    if taken.node.role in CLOSED and (new.members < taken.members or new.node.role in CLOSED):
        return True
    inner, outer = sorted((taken, new), key=lambda group: len(group.members))
    if not inner.members <= outer.members:
        return True
    roles = {taken.node.role, new.node.role}
    if Role.GROUP not in roles and len(roles) > 1:
        return False
    # A tab's page is nearly as large as its tab group, and yet a group of its own.
    if outer.node.role in (Role.TAB_GROUP, Role.SPLIT_GROUP) and len(roles) > 1:
        return inner.members == outer.members
    return inner.box.area > ECHO * outer.box.area
