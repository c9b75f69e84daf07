"""A row's cell, by its column's name or number."""

from __future__ import annotations

from classic.apps.drive.page import Page
from classic.apps.drive.selectors import Step, Text, best, call, text_fit
from classic.apps.find.survey import is_level
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role

HEADER_GAP = 2  # heights of the first row, by which the headers may lie above it


def by_column(column: Text | int) -> Step:
    def select(page: Page, rows: list[Node]) -> list[Node]:
        return [cell for row in rows if row.role == Role.ROW for cell in _cells(page, row, column)]

    return Step(call("cell", column), select)


def headers_of(page: Page, row: Node) -> list[Node]:
    """The line over the table's first row; or that row itself, where there is none."""
    table = page.survey.ancestors(row)[0]
    first = next(node for node in table.walk() if node.role == Role.ROW)
    strip = Box(table.box.left, first.box.top - HEADER_GAP * first.box.height, table.box.right, first.box.top)
    over = (leaf for leaf in table.leaves() if leaf.box.centre_y < first.box.top)
    near = (leaf for leaf in page.survey.layer(row).leaves() if strip.holds_centre(leaf.box))
    titled = [leaf for leaf in over if leaf.text] or [leaf for leaf in near if leaf.text]
    lowest = max(titled, key=lambda leaf: leaf.box.bottom, default=None)
    line = [leaf for leaf in titled if lowest and is_level(leaf.box, lowest.box)]
    if len(line) < min(len(first.children), 2) and first is not row:
        line = [leaf for leaf in first.leaves() if leaf.text]
    return sorted(line, key=lambda leaf: leaf.box.left)


def _cells(page: Page, row: Node, column: Text | int) -> list[Node]:
    cells = list(row.children)
    if isinstance(column, int):
        return [cell for place, cell in enumerate(cells) if cell.extra.get("column", place) == column]
    headers = headers_of(page, row)
    named = best(headers, lambda header: text_fit(column, header.text or ""))
    return [cell for header in named for cell in _under(page, header, headers, cells)]


def _under(page: Page, header: Node, headers: list[Node], cells: list[Node]) -> list[Node]:
    number = next((n.extra["column"] for n in (header, *page.survey.ancestors(header)) if "column" in n.extra), None)
    if number is not None and all("column" in cell.extra for cell in cells):
        return [cell for cell in cells if cell.extra["column"] == number]
    own = [cell for cell in cells if max(headers, key=lambda other: other.box.overlap_x(cell.box)) is header]
    overlapping = [cell for cell in own if cell.box.overlap_x(header.box) > 0]
    # Numbers may keep to the right of their column, and its name to the left. A cell with no text has no such excuse.
    texts = (cell for cell in own if any(leaf.text for leaf in cell.walk()))
    return overlapping or [cell for cell in texts if header is not headers[0] or cell.box.left >= header.box.left]
