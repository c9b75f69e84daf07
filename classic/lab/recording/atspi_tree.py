"""An AT-SPI window as a tree of macOS roles, with only what shows."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, INTERACTIVE, LEAVES, PRESSABLE, TOGGLES, Role
from classic.lab.datasets.sample import TEXT_UNKNOWN
from classic.lab.recording.atspi import Accessible, Gone, State
from classic.lab.recording.source import MAX_CHILDREN, MAX_LEVELS

# By the numbers of AtspiRole in atspi-constants.h, since toolkits spell the names differently.
PAGE_TAB, PASSWORD, TEXT, TOGGLE_BUTTON = 37, 40, 61, 62
_NUMBERS: dict[Role, tuple[int, ...]] = {
    Role.BUTTON: (10, 43, 57, TOGGLE_BUTTON),  # column header, push button, table column header
    Role.CHECK_BOX: (7, 130),  # check box, switch
    Role.RADIO_BUTTON: (44, PAGE_TAB),
    Role.POP_UP_BUTTON: (11, 129),  # combo box, push button menu
    Role.MENU_ITEM: (8, 33, 35, 45),  # check menu item, menu, menu item, radio menu item
    Role.LINK: (88,),
    Role.TEXT_FIELD: (PASSWORD, TEXT, 79),  # entry
    Role.TEXT_AREA: (60,),  # terminal
    Role.SLIDER: (15, 51),  # dial, slider
    Role.INCREMENTOR: (52,),
    Role.SCROLL_BAR: (48,),
    Role.PROGRESS_INDICATOR: (3, 42, 103),  # animation, progress bar, level bar
    Role.IMAGE: (26, 27),  # icon, image
    Role.STATIC_TEXT: (29, 81, 83, 116),  # label, caption, heading, static
    Role.TOOLBAR: (63,),
    Role.MENU_BAR: (34,),
    Role.TAB_GROUP: (38,),
    Role.LIST: (31, 98),  # list, list box
    Role.OUTLINE: (65, 66),  # tree, tree table
    Role.TABLE: (55,),
    Role.ROW: (32, 90, 91),  # list item, table row, tree item
    Role.CELL: (56, 58),  # table cell, table row header
    Role.SCROLL_AREA: (49,),
    Role.SPLIT_GROUP: (53,),
}
ROLES = {number: role for role, numbers in _NUMBERS.items() for number in numbers}
# What a titled control paints is its name; but a name may also be an icon's tooltip.
PAINT_THEIR_NAME = frozenset({Role.STATIC_TEXT, Role.MENU_ITEM, Role.LINK, Role.CELL, Role.ROW})
WIDEST_TOOL = 2  # times its height
MIN_SIDE = 2  # px; GTK parks what it hides in one pixel


@dataclass
class TreeReader:
    scale: float
    origin: tuple[int, int]
    """Where the toolkit's (0, 0) is in the screenshot."""
    coordinates: int
    shown: State
    """The state by which this toolkit tells what is on the screen."""
    too_large: list[Box] = field(default_factory=list)
    """Containers that were not read."""
    titles: list[Accessible] = field(default_factory=list)
    """Of the menus that were met."""

    def below(self, parent: Accessible, view: Box, level: int = 0) -> list[Node]:
        if level > MAX_LEVELS or parent.get("Accessible", "ChildCount") > MAX_CHILDREN:
            self.too_large.append(view)
            return []
        return [node for child in parent.children() for node in self._nodes(child, view, level + 1)]

    def _box(self, item: Accessible) -> Box:
        return item.box(self.coordinates).scaled(self.scale).moved(*self.origin)

    def _nodes(self, item: Accessible, view: Box, level: int) -> list[Node]:
        states = item.states()
        if self.shown not in states or "Component" not in (interfaces := item.interfaces()):
            return []
        number, box = item.call("Accessible", "GetRole"), self._box(item).clipped(view)
        role = ROLES.get(number, Role.GROUP)
        # GTK 3 hangs each page under its tab.
        page = self.below(item, view, level) if number == PAGE_TAB else []
        if min(box.width, box.height) < MIN_SIDE:
            return page
        if role in LEAVES:
            self.titles += [item] * (role == Role.MENU_ITEM)
            return [self._leaf(item, number, box, states, interfaces), *(n for n in page if not box.contains(n.box))]
        children = self.below(item, box, level)
        if not children and role in (Role.CELL, Role.ROW):
            return self._bare_cell(item, box, interfaces)
        if role == Role.GROUP and len(children) < 2:
            return children
        children = _in_rows(children) if role in (Role.TABLE, Role.OUTLINE) else children
        children = list(map(_as_tool, children)) if role == Role.TOOLBAR else children
        return [Node(role, box, name=item.name() or None, children=tuple(children))] if children else []

    def _bare_cell(self, item: Accessible, box: Box, interfaces: set[str]) -> list[Node]:
        if text := item.name() or ("Text" in interfaces and item.text()):
            return [Node(Role.CELL, box, name=text, text=text)]
        return [Node(Role.IMAGE, box)] if "Image" in interfaces else []

    def _leaf(self, item: Accessible, number: int, box: Box, states: set[State], interfaces: set[str]) -> Node:
        role, name = ROLES[number], item.name() or None
        if number == TEXT and State.MULTI_LINE in states:
            role = Role.TEXT_AREA
        known: dict[str, Any] = {"description": item.get("Accessible", "Description") or None}
        if role in INTERACTIVE and State.SENSITIVE not in states:
            known["enabled"] = False
        if role in TOGGLES:
            known["value"] = int(bool(states & {State.SELECTED if number == PAGE_TAB else State.CHECKED}))
        if role in INPUTS - {Role.TEXT_AREA} and number != PASSWORD and "Text" in interfaces:
            known["value"] = known["text"] = item.text() or None
        elif role in PAINT_THEIR_NAME or number == PAGE_TAB:
            known["text"] = name
        if role in INPUTS | TOGGLES | PRESSABLE | {Role.SLIDER} and (label := item.label()):
            with suppress(Gone):  # a label need not be on the screen
                known["labelled_by"] = self._box(label) if self.shown in label.states() else None
        extra = {} if known.get("text") or role == Role.IMAGE else {TEXT_UNKNOWN: True}
        return Node(role, box, name=name, extra=extra, **known)


def _as_tool(node: Node) -> Node:
    """Qt calls a toolbar's button a check box if it stays pressed. A real one is wider, for its title."""
    return replace(node, role=Role.BUTTON) if node.role == Role.CHECK_BOX and node.box.aspect < WIDEST_TOOL else node


def _in_rows(children: Sequence[Node]) -> list[Node]:
    """Linux tables list their cells flat; macOS puts them in rows."""
    nodes: list[Node] = []
    for _, level in groupby(children, lambda child: child.box.top):
        cells = tuple(level)
        role = Role.GROUP if cells[0].role == Role.BUTTON else Role.ROW  # buttons are the column headers
        nodes += cells if cells[0].role == Role.ROW else [Node(role, Box.around(c.box for c in cells), children=cells)]
    return nodes
