"""Which node of one tree is which node of the next."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, Role
from classic.core.spatial import Grid

Twins = dict[int, Node]
"""For a node of the later tree, by its `id()`, the same one in the earlier tree."""
Shift = tuple[int, int]

SAME_PLACE = 0.5  # of the smaller box
NEAR = 3  # of its heights, within which a node moves with an anchor
ANY_WIDTH = 2**14  # px


def twins_of(before: Node, after: Node) -> Twins:
    """Windows first, so that one that has moved, or lies over another, takes nothing from its neighbour."""
    twins: Twins = {id(after): before}
    old, new = ([node for node in root.children if node.role == Role.WINDOW] for root in (before, after))
    for fits in (_is_same_window, lambda a, b: a.box == b.box, lambda a, b: bool(a.name) and a.name == b.name):
        for window in (window for window in new if id(window) not in twins):
            if earlier := next((other for other in old if fits(other, window)), None):
                old = [other for other in old if other is not earlier]
                twins |= twins_of(earlier, window)
    # Where only one picture was seen to be a desktop, its windows may hold what the other's root does.
    has_both = all(any(node.role == Role.WINDOW for node in root.children) for root in (before, after))
    old_parts, new_parts = ([n for n in r.children if not has_both or n.role != Role.WINDOW] for r in (before, after))
    origin = after.box.left - before.box.left, after.box.top - before.box.top
    _pair_leaves(_leaves(old_parts), _leaves(new_parts), origin, twins)
    _pair_containers(old_parts, new_parts, twins)
    return twins


def _is_same_window(first: Node, second: Node) -> bool:
    return first.name == second.name and first.box.iou(second.box) > SAME_PLACE


def _leaves(parts: Iterable[Node]) -> list[Node]:
    return [node for part in parts for node in part.walk() if not node.children and node.role != Role.WINDOW]


def _key(node: Node) -> Hashable:
    """What stays when it is ticked or typed into."""
    return (node.role, node.name) if node.role in INPUTS or not node.text else node.text


def _by(key: Callable[[Node], Hashable], nodes: Iterable[Node]) -> dict[Hashable, list[Node]]:
    sorted_out = defaultdict(list)
    for node in nodes:
        sorted_out[key(node)].append(node)
    return sorted_out


def _pair_leaves(old: list[Node], new: list[Node], origin: Shift, twins: Twins) -> None:
    """Those that are alone of their kind anchor the rest: a bare check box goes where the text on its row went."""
    olds, news = _by(_key, old), _by(_key, new)
    anchors = [(olds[key][0], same[0]) for key, same in news.items() if len(same) == len(olds.get(key, ())) == 1]
    shifts = {id(b): (b.box.left - a.box.left, b.box.top - a.box.top) for a, b in anchors}
    votes, anchored, places = Counter(shifts.values()), Grid(b for _, b in anchors), Grid(old)
    twins |= {id(b): a for a, b in anchors}
    taken = {id(a) for a, _ in anchors}

    def came_from(node: Node) -> Box:
        box = node.box
        near = anchored.touching(box.grown(ANY_WIDTH, NEAR * box.height))
        # One that moved alone, as a text does when it is typed again elsewhere, carries nothing with it.
        carriers = (other for other in near if votes[shifts[id(other)]] > 1)
        nearest = min(carriers, key=lambda o: (-min(o.box.overlap_y(box), 1), -o.box.overlap_x(box)), default=None)
        x, y = shifts[id(nearest)] if nearest else origin
        return box.moved(-x, -y)

    def pair(fits: Callable[[Node, Node], bool]) -> None:
        for node in (node for node in new if id(node) not in twins):
            box = came_from(node)
            there = (o for o in places.touching(box) if id(o) not in taken and fits(o, node))
            if earlier := max((o for o in there if _is_at(o.box, box)), key=lambda o: o.box.overlap(box), default=None):
                twins[id(node)] = earlier
                taken.add(id(earlier))

    pair(lambda a, b: _key(a) == _key(b))
    pair(lambda a, b: a.role == b.role)
    pair(lambda a, b: a.text == b.text or a.box.iou(b.box) > SAME_PLACE)


def _is_at(first: Box, second: Box) -> bool:
    return first.overlap(second) > SAME_PLACE * min(first.area, second.area)


def _pair_containers(old_parts: list[Node], new_parts: list[Node], twins: Twins) -> None:
    """Each is the one of its role that held most of the same leaves."""
    holders: dict[int, list[Node]] = defaultdict(list)
    sizes: dict[int, int] = {}
    for container in (node for part in old_parts for node in part.walk() if node.children):
        sizes[id(container)] = len(leaves := container.leaves())
        for leaf in leaves:
            holders[id(leaf)].append(container)
    pairs = []
    for container in (node for part in new_parts for node in part.walk() if node.children):
        leaves = container.leaves()
        earlier = [h for leaf in leaves for h in holders[id(twins.get(id(leaf)))] if h.role == container.role]
        shared = Counter(map(id, earlier))
        for other in {id(holder): holder for holder in earlier}.values():
            pairs.append((shared[id(other)] / (len(leaves) + sizes[id(other)] - shared[id(other)]), container, other))
    taken: set[int] = set()
    for _, container, other in sorted(pairs, key=lambda pair: -pair[0]):
        if id(container) not in twins and id(other) not in taken:
            twins[id(container)] = other
            taken.add(id(other))
