"""Find the groups that a profile knows, and drop those that it knows to be none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.core.spatial import Grid, hull_of
from classic.stages.taught.lessons import NOTHING, PROFILE, Group
from classic.stages.taught.pieces import box_at, member_digest

HELD = 0.6  # of the members that are remembered
SAME_GROUP = 0.8  # IoU
MAX_HELD = 8


def members_in(elements: Grid[Node], box: Box) -> list[Node]:
    return [n for n in elements.centred_in(box) if n.role != Role.SCROLL_BAR and n.box.area <= 2 * box.area]


def sample_of(members: Sequence[Node]) -> tuple[str, ...]:
    digests = list(dict.fromkeys(member_digest(node) for node in sorted(members, key=lambda n: n.box.transposed())))
    return tuple(digests[:: -(-len(digests) // MAX_HELD)])


def regrouped(scene: Scene, elements: Sequence[Node], found: Sequence[Node], known: Sequence[Group]) -> list[Node]:
    grid, digests = Grid(elements), {id(node): member_digest(node) for node in elements}
    on_screen, seen = set(digests.values()), []
    for group in (group for group in known if len(on_screen.intersection(group.holds)) >= HELD * len(group.holds)):
        members = members_in(grid, box := box_at(scene, group.edges))
        share = len({digests[id(node)] for node in members}.intersection(group.holds)) / len(group.holds)
        if len(members) > 1 and share >= HELD and (fit := hull_of(members).iou(box)) > HELD:
            seen.append((share * fit, group, members))
    if not seen:
        return list(found)
    taken: list[tuple[set[int], Box, Group]] = []
    for _, group, members in sorted(seen, key=lambda entry: -entry[0]):
        own, hull = set(map(id, members)), hull_of(members)
        if not any(_clash(own, hull, ids, box, NOTHING in (group.role, other.role)) for ids, box, other in taken):
            taken.append((own, hull, group))
    kept, confirmed = [], set[int]()
    for node in found:
        members = [member for member in grid.touching(node.box) if node.box.contains(member.box)]
        own, hull = set(map(id, members)), hull_of(members) if members else node.box
        rivals = [(ids, group) for ids, box, group in taken if _clash(own, hull, ids, box, group.role == NOTHING)]
        if not rivals or len(members) < 2:
            kept.append(node)
        elif all(ids == own and group.role in (node.role, Role.GROUP) and not group.name for ids, group in rivals):
            kept.append(node)
            confirmed |= {id(group) for _, group in rivals}
    new = [(box, group) for _, box, group in taken if group.role != NOTHING and id(group) not in confirmed]
    kept += [Node(group.role, box, group.name, rule=PROFILE) for box, group in new]
    return _enclosing(kept, grid)


def _clash(first: set[int], first_box: Box, second: set[int], second_box: Box, only_if_same: bool) -> bool:
    if first.isdisjoint(second):
        return False
    shared = first_box.overlap(second_box)
    is_same = first == second or shared > SAME_GROUP * (first_box.area + second_box.area - shared)
    is_nested = first < second or second < first
    return (first == second or (is_same and not is_nested)) if only_if_same else not is_nested


def _enclosing(groups: list[Node], elements: Grid[Node]) -> list[Node]:
    """The tree nests by boxes, so each new one grows around the padded groups that hold a part of its members."""
    if not any(group.rule == PROFILE for group in groups):
        return groups
    members = {id(g): {id(n) for n in elements.touching(g.box) if g.box.contains(n.box)} for g in groups}
    grid = Grid(groups)

    def grown(group: Node) -> Node:
        inner = (other.box for other in grid.touching(group.box) if members[id(other)] < members[id(group)])
        return replace(group, box=Box.around((group.box, *inner)))

    return [grown(group) if group.rule == PROFILE else group for group in groups]
