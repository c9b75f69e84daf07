"""The elements of a screen, as the grouping rules see them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import median

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.core.spatial import Grid, clusters, hull_of, lines_of
from classic.stages.layout.edges import edges_of
from classic.stages.layout.panes import Pane, find_panes
from classic.stages.layout.style import measure_style

BACKDROP = (0.97, 0.6)  # of the window, wide and high
MENU_GAP = (1, 1.5)  # text heights: across, and down past a separator
MIN_RULED_ROWS, LIKE_HEIGHT = 4, 1.6  # one selected row makes three bands; times the height of the usual band


def container(role: str, members: Iterable[Node]) -> Node:
    return Node(role, hull_of(members), confidence=0.8)


class Arrangement:
    def __init__(self, scene: Scene, elements: Sequence[Node], params: Params) -> None:
        self.scene, self.params, self.edges, self.style = scene, params, edges_of(scene), measure_style(scene)
        self.em, self.point, self.window = scene.text_height, scene.screen.scale, scene.screen.window
        ordered = sorted(elements, key=lambda node: (node.box.transposed(), node.role))
        self.elements = [node for node in ordered if node.role != Role.SCROLL_BAR]
        self.scroll_bars = [node for node in ordered if node.role == Role.SCROLL_BAR]
        self.grid = Grid(self.elements)

    @cached_property
    def menus(self) -> list[list[Node]]:
        items = [node for node in self.elements if node.role == Role.MENU_ITEM]
        across, down = (length * self.em for length in MENU_GAP)
        # A bar's titles follow one another, and a menu's items share their sides.
        return clusters(
            items,
            lambda node: node.box.grown(across, down),
            lambda a, b: (
                abs(a.box.centre_y - b.box.centre_y) < self.em / 2
                or (a.box.left, a.box.right) == (b.box.left, b.box.right)
            ),
        )

    @cached_property
    def panes(self) -> list[Pane[Node]]:
        """Outermost first. An open menu lies over the panes, so it has no part in them."""
        floating = {id(item) for menu in self.menus if len(lines_of(menu)) > 1 for item in menu}
        fixed = [node for node in self.elements if id(node) not in floating]
        return list(find_panes(self.scene, fixed).walk()) if fixed else []

    @cached_property
    def stacks(self) -> list[list[Pane[Node]]]:
        """For each pane that is no band of a higher one, its rows from the top down."""
        tops = (pane for pane in self.panes if pane.parts and not pane.is_row)
        return [_rows(pane) for pane in tops if not pane.parent or pane.parent.is_row]

    @cached_property
    def lines(self) -> list[Pane[Node]]:
        """The panes whose parts stand side by side, and that are no part of a longer such pane."""
        return [pane for pane in self.panes if pane.is_row and not (pane.parent and pane.parent.is_row)]

    def area(self, role: str, box: Box) -> Node | None:
        """A container for all that is centred in `box`; hit areas may reach a little past a pane's edge."""
        inside = [node.box for node in self.grid.centred_in(box) if node.box.area < 2 * box.area]
        return Node(role, Box.around((box, *inside)), confidence=0.8) if len(inside) > 1 else None

    def is_backdrop(self, box: Box) -> bool:
        """The window's own content area, which sets nothing apart."""
        return box.width > BACKDROP[0] * self.window.width and box.height > BACKDROP[1] * self.window.height


def _rows(stack: Pane[Node]) -> list[Pane[Node]]:
    """Where edges part many like bands, each is one row, however many lines it has."""
    is_table = stack.is_ruled and len(stack.parts) >= MIN_RULED_ROWS
    whole_up_to = LIKE_HEIGHT * median(part.box.height for part in stack.parts) if is_table else 0
    return [
        row
        for part in stack.parts
        for row in ([part] if part.is_row or not part.parts or part.box.height <= whole_up_to else _rows(part))
    ]
