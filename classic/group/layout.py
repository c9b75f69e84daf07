"""The elements and the groups found so far, as the grouping rules see them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from classic.geometry import Box, iou_table
from classic.node import Node
from classic.roles import Role
from classic.scene import Scene
from classic.settings.params import Params
from classic.spatial import Grid
from classic.tree.intervals import NO_PARENT, find_parents
from classic.walls import Walls

ECHO = 0.9  # IoU
# What is in these is already arranged.
CLOSED = frozenset({Role.MENU_BAR, Role.MENU, Role.TABLE, Role.OUTLINE, Role.LIST, Role.ROW, Role.CELL})


def container(role: str, members: Iterable[Node], confidence: float = 0.6) -> Node:
    return Node(role, Box.around(member.box for member in members), confidence=confidence)


class Layout:
    def __init__(self, scene: Scene, elements: Sequence[Node], params: Params) -> None:
        self.scene, self.params, self.walls = scene, params, Walls(scene)
        self.em, self.point, self.window = scene.text_height, scene.screen.scale, scene.screen.window
        self.elements = [node for node in elements if node.role != Role.SCROLL_BAR]
        self.scroll_bars = [node for node in elements if node.role == Role.SCROLL_BAR]
        self.grid = Grid(self.elements)
        self.groups: list[Node] = []
        self._settled: set[Box] = set()

    def area(self, role: str, box: Box, confidence: float = 0.6) -> Node | None:
        """A container for all that is centred in `box`; hit areas may reach a little past a pane's edge."""
        inside = [node.box for node in self.grid.centred_in(box) if node.box.area < 2 * box.area]
        return Node(role, Box.around((box, *inside)), confidence=confidence) if len(inside) > 1 else None

    def add(self, group: Node, settled: bool = False) -> None:
        """No later rule looks inside a `settled` group."""
        self.groups.append(group)
        if settled or group.role in CLOSED:
            self._settled.add(group.box)

    def without_echoes(self) -> list[Node]:
        """The groups, less the plain ones that hold nearly the same things as another."""
        hulls = [[node.box for node in self.grid.touching(g.box) if g.box.contains(node.box)] for g in self.groups]
        groups = [replace(group, box=Box.around(hull)) for group, hull in zip(self.groups, hulls, strict=True) if hull]
        originals = [group for group, hull in zip(self.groups, hulls, strict=True) if hull]
        kept: Grid[Node] = Grid(group for group in groups if group.role != Role.GROUP)
        result = []
        for group, original in zip(groups, originals, strict=True):
            if group.role == Role.GROUP:
                if (iou_table([group.box], [other.box for other in kept.touching(group.box)]) > ECHO).any():
                    continue
                kept.add(group)
            result.append(original)
        return result

    def families(self) -> list[list[Node]]:
        """For each open container, what stands directly in it; groups are shrunk to their contents."""
        nodes = [*self.groups, *self.elements]
        below = defaultdict(list)
        for index, parent in enumerate(find_parents([node.box for node in nodes], len(self.groups)).tolist()):
            below[parent].append(index)
        families: list[list[Node]] = []

        def members(parent: int, is_open: bool) -> list[Node]:
            found = []
            for index in below[parent]:
                node = nodes[index]
                if index >= len(self.groups):
                    found.append(node)
                elif inner := members(index, is_open and node.box not in self._settled):
                    found.append(
                        inner[0] if len(inner) == 1 else replace(container(node.role, inner), children=tuple(inner))
                    )
            if is_open and len(found) > 1:
                families.append(found)
            return found

        members(NO_PARENT, True)
        return families


def lines_of(items: Sequence[Node]) -> list[list[Node]]:
    """Things that share a horizontal band, top to bottom and left to right."""
    lines: list[list[Node]] = []
    reach = float("-inf")
    for item in sorted(items, key=lambda item: item.box.top + item.box.height / 4):
        if item.box.top + item.box.height / 4 >= reach:
            lines.append([])
        lines[-1].append(item)
        reach = max(reach, item.box.bottom - item.box.height / 4)
    return [sorted(line, key=lambda item: item.box) for line in lines]
