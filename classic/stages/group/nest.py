"""Groups that nest: the best claim is taken first, and any that cuts across it, or repeats it, loses."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from classic.core.claims import Weighed
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import Grid, hull_of
from classic.stages.group.arrangement import Arrangement

LIKELY = 0.3  # groups are harder to tell than elements, so F1 is best at a lower confidence
ECHO = 0.7  # of the larger hull; two groups more alike than this are one group
# What is in these is already arranged.
CLOSED = frozenset({Role.MENU_BAR, Role.MENU, Role.TABLE, Role.OUTLINE, Role.LIST})


@dataclass(eq=False)
class Group:
    node: Node
    members: frozenset[int]
    box: Box
    """The hull of its members."""
    won: Weighed | None = None
    lost: Weighed | None = None


class Nest:
    def __init__(self, layout: Arrangement) -> None:
        self.layout, self.groups = layout, list[Group]()
        self._grid, self._closed = Grid[Group](), Grid[Group]()

    def members(self, box: Box) -> list[int]:
        elements = self.layout.elements
        return [index for index in self.layout.grid.indices_touching(box) if box.contains(elements[index].box)]

    def _group(self, node: Node, won: Weighed | None) -> Group | None:
        if not (inside := self.members(node.box)):
            return None
        hull = hull_of(self.layout.elements[index] for index in inside)
        return Group(replace(node, children=()), frozenset(inside), hull, won)

    def choose(self, claims: Iterable[Weighed], leads: Mapping[str, float]) -> None:
        for claim in best_first((claim for claim in claims if claim.confidence >= LIKELY), leads):
            if rival := self.rival(claim.claim.node):
                rival.lost = rival.lost or claim
            else:
                self.add(claim.claim.node, claim)

    def is_arranged(self, box: Box) -> bool:
        """Whether it lies within a table, a list or a menu."""
        return any(closed.box.contains(box) and closed.box != box for closed in self._closed.touching(box))

    def rival(self, node: Node) -> Group | None:
        group = self._group(node, None)
        return group and next((other for other in self._grid.touching(group.box) if _clash(other, group)), None)

    def add(self, whole: Node, won: Weighed | None = None) -> None:
        """With the parts that it brings, such as a table's rows."""
        for node in whole.walk():
            if group := self._group(node, won):
                self.groups.append(group)
                if len(group.members) > 1 or node.role == Role.SCROLL_AREA:  # its bar is no member
                    self._grid.add(group)
                if node.role in CLOSED:
                    self._closed.add(group)

    def enclosed(self) -> list[Group]:
        """Each box grown to hold those of the groups within, since the tree nests by boxes."""
        for group in sorted(self.groups, key=lambda group: len(group.members)):
            inner = [other.node.box for other in self._grid.touching(group.box) if other.members < group.members]
            if inner:
                group.node = replace(group.node, box=Box.around((group.node.box, *inner)))
        return self.groups


def best_first(claims: Iterable[Weighed], leads: Mapping[str, float]) -> list[Weighed]:
    return sorted(claims, key=lambda claim: (-claim.log_odds - leads.get(claim.rule, 0), claim.box, claim.rule))


def _clash(taken: Group, new: Group) -> bool:
    if taken.members.isdisjoint(new.members):
        return False
    if new.members < taken.members and taken.node.role in CLOSED:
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
