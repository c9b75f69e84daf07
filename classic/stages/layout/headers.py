"""Rows of column headers, among the leaves that were chosen."""

from __future__ import annotations

from collections.abc import Iterable

from classic.core.node import Node
from classic.core.spatial import clusters

ROW_GAP = 1.5  # text heights of white between the rows under them; past more, the table has ended


def header_rows(elements: Iterable[Node], em: float) -> list[list[Node]]:
    """Each from left to right."""
    titles = [node for node in elements if node.subrole == "AXSortButton"]
    runs = clusters(titles, lambda title: title.box.grown(em, -title.box.height / 3), lambda a, b: True)
    return [sorted(run, key=lambda title: title.box) for run in runs]
