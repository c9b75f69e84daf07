"""The elements and the groups found so far, as the grouping rules see them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from classic.core.geometry import Box, iou_table
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Patch, Scene
from classic.core.spatial import Grid
from classic.stages.layout.edges import Edges
from classic.stages.layout.style import measure_style
from classic.stages.tree.intervals import NO_PARENT, find_parents

ECHO = 0.95  # IoU
BACKDROP = (0.97, 0.6)  # of the window, wide and high
# What is in these is already arranged.
CLOSED = frozenset({Role.MENU_BAR, Role.MENU, Role.TABLE, Role.OUTLINE, Role.LIST, Role.ROW, Role.CELL})


def container(role: str, members: Iterable[Node], confidence: float = 0.6) -> Node:
    return Node(role, Box.around(member.box for member in members), confidence=confidence)


class Layout:
    def __init__(self, scene: Scene, elements: Sequence[Node], params: Params) -> None:
        self.scene, self.params, self.walls = scene, params, Edges(scene)
        self.em, self.point, self.window = scene.text_height, scene.screen.scale, scene.screen.window
        self.elements = [node for node in elements if node.role != Role.SCROLL_BAR]
        self.scroll_bars = [node for node in elements if node.role == Role.SCROLL_BAR]
        self.is_web = measure_style(scene).is_page
        import numpy as np

        self.level, self.upright = (np.array(x).reshape(-1, 4) for x in (self.walls.level, self.walls.upright))
        self.is_mac = any(node.rule == "window_buttons" for node in elements)
        self.grid = Grid(self.elements)
        self.groups: list[Node] = []
        self._open: list[Node] = []
        self._newly_settled: list[Node] = []
        self._items = list(self.elements)  # settled groups, and the elements outside them
        self._families: list[list[Node]] | None = None

    def area(self, role: str, box: Box, confidence: float = 0.6) -> Node | None:
        """A container for all that is centred in `box`; hit areas may reach a little past a pane's edge."""
        inside = [node.box for node in self.grid.centred_in(box) if node.box.area < 2 * box.area]
        return Node(role, Box.around((box, *inside)), confidence=confidence) if len(inside) > 1 else None

    def is_backdrop(self, box: Box) -> bool:
        """The window's own content area, which sets nothing apart."""
        return box.width > BACKDROP[0] * self.window.width and box.height > BACKDROP[1] * self.window.height

    def is_chrome(self, box: Box) -> bool:
        """A window's head: its buttons and its menu bar belong to the window itself."""
        return any(node.subrole == "AXCloseButton" or node.rule == "menu_bars" for node in self.grid.centred_in(box))

    def resembles(self, box: Box, iou: float) -> bool:
        return bool((iou_table([box], [group.box for group in self.groups]) > iou).any())

    def add(self, group: Node, settled: bool = False) -> None:
        """No later rule looks inside a `settled` group."""
        self.groups.append(group)
        (self._newly_settled if settled or group.role in CLOSED else self._open).append(group)
        self._families = None

    def without_echoes(self) -> list[Node]:
        """The groups, less the plain ones that hold nearly the same things as another."""
        hulls = {}
        for group in self.groups:
            if group.role not in (Role.ROW, Role.CELL):
                inside = [node.box for node in self.grid.touching(group.box) if group.box.contains(node.box)]
                hulls[id(group)] = Patch(Box.around(inside or [group.box]))
        kept = Grid(hulls[id(g)] for g in self.groups if g.role != Role.GROUP and id(g) in hulls)
        result = []
        for group in self.groups:
            if group.role == Role.GROUP:
                hull = hulls[id(group)]
                if (iou_table([hull.box], [other.box for other in kept.touching(hull.box)]) > ECHO).any():
                    continue
                kept.add(hull)
            result.append(group)
        return result

    def families(self) -> list[list[Node]]:
        """For each open container, what stands directly in it; groups are shrunk to their contents."""
        if self._families is None:
            self._items = _settle(self._newly_settled, self._items)
            self._newly_settled = []
            self._families = _families(self._open, self._items)
        return self._families


def _holding(group: Node, members: list[Node]) -> Node:
    return (
        members[0]
        if len(members) == 1
        else Node(group.role, Box.around(m.box for m in members), children=tuple(members))
    )


def _settle(groups: list[Node], items: list[Node]) -> list[Node]:
    """`items`, with each outermost group in place of what it holds."""
    grid, taken, settled = Grid(items), set[int](), []
    for group in sorted(groups, key=lambda group: -group.box.area):
        inside = [i for i in grid.indices_touching(group.box) if i not in taken and group.box.contains(items[i].box)]
        if inside:
            taken.update(inside)
            settled.append(_holding(group, [items[index] for index in inside]))
    return [item for index, item in enumerate(items) if index not in taken] + settled


def _families(groups: list[Node], items: list[Node]) -> list[list[Node]]:
    nodes = groups + items
    below = defaultdict(list)
    for index, parent in enumerate(find_parents([node.box for node in nodes], len(groups)).tolist()):
        below[parent].append(index)
    families = []

    def members(parent: int) -> list[Node]:
        found = []
        for index in below[parent]:
            if index >= len(groups):
                found.append(nodes[index])
            elif inner := members(index):
                found.append(_holding(nodes[index], inner))
        if len(found) > 1:
            families.append(found)
        return found

    members(NO_PARENT)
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
