"""Where each key takes the reading cursor. It moves no pointer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from classic.apps.bridge.items import name_of, value_of
from classic.apps.bridge.tables import Cell, cells_in
from classic.apps.bridge.view import View
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, HEADING, INTERACTIVE, Role

STEPS = {"cell_right": (0, 1), "cell_left": (0, -1), "cell_down": (1, 0), "cell_up": (-1, 0)}


def moved(view: View, ref: str | None, command: str) -> Node | str:
    """The node that it leads to, or why there is none."""
    stops, cells = view.stops(), cells_in(view.layers[-1].root)
    if not stops:
        return "Nothing can be read in this window"
    if command in ("first", "last"):
        return stops[0 if command == "first" else -1]
    if command in STEPS and ref in cells:
        return _neighbour(cells[ref], cells, *STEPS[command]) or "Edge of the table"
    is_forward = sum(STEPS[command]) > 0 if command in STEPS else command.startswith("next")
    kind = "" if command in STEPS else command.partition("_")[2]
    firsts = {cell.table.ref: cell.leaf.ref for cell in reversed(cells.values())}.values()
    fits: Callable[[Node], bool] = {
        "": lambda node: True,
        "control": lambda node: node.role in INTERACTIVE,
        "heading": lambda node: node.subrole == HEADING,
        "table": lambda node: node.ref in firsts,
        "field": lambda node: node.role in FORM_ROLES - {Role.SLIDER},
    }[kind]
    ahead, behind = _around(stops if is_forward else stops[::-1], ref)
    found = next(filter(fits, [*ahead, *behind] if kind == "control" else ahead), None)  # Tab goes round
    return found or (f"No {'next' if is_forward else 'previous'} {kind}" if kind else "End" if is_forward else "Start")


def searched(view: View, ref: str | None, words: str) -> Node | str:
    ahead, behind = _around(view.stops(), ref)
    holding = (n for n in (*ahead, *behind) if words.casefold() in f"{name_of(n)} {value_of(n)}".casefold())
    return next(holding, None) or f"Not found: {words}"


def _around(stops: Sequence[Node], ref: str | None) -> tuple[Sequence[Node], Sequence[Node]]:
    place = next((index + 1 for index, stop in enumerate(stops) if stop.ref == ref), 0)
    return stops[place:], stops[:place]


def _neighbour(cell: Cell, cells: Mapping[str | None, Cell], down: int, across: int) -> Node | None:
    row = [other for other in cells.values() if other.table is cell.table and other.row == cell.row + down]
    if down:
        return min(row, key=lambda other: abs(other.column - cell.column)).leaf if row else None
    place = row.index(cell) + across
    return row[place].leaf if 0 <= place < len(row) else None
