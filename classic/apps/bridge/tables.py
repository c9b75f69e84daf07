"""A table's cells, each with its row and the header of its column."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from classic.core.node import Node
from classic.core.roles import Role

TABLES = Role.TABLE, Role.OUTLINE


class Cell(NamedTuple):
    leaf: Node
    table: Node
    row: int
    """From 1; the headers' is 0."""
    column: int
    header: str | None


def cells_in(root: Node) -> dict[str | None, Cell]:
    """By the refs of their leaves."""
    return {cell.leaf.ref: cell for table in root.walk() if table.role in TABLES for cell in _cells(table)}


def _cells(table: Node) -> Iterator[Cell]:
    rows = [node for node in table.walk() if node.role == Role.ROW]
    if len(rows) > 1 and all(leaf.role == Role.BUTTON for leaf in rows[0].leaves()):
        rows = rows[1:]
    top = min((row.box.top for row in rows), default=table.box.top)
    headers = [leaf for leaf in table.leaves() if leaf.box.centre_y < top and leaf.text]
    yield from (Cell(header, table, 0, column, None) for column, header in enumerate(headers))
    for number, row in enumerate(rows, 1):
        for place, child in enumerate(row.children or (row,)):
            under = max(headers, key=lambda header: header.box.overlap_x(child.box), default=None)
            column = child.extra.get("column", headers.index(under) if under else place)
            yield from (
                Cell(leaf, table, number, column, under.text if under else None) for leaf in child.leaves() or [child]
            )
