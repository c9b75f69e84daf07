"""Columns of wrapped prose, which are read one after the other and are no table."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import clusters, hull_of
from classic.stages.group.arrangement import Arrangement, container

# Lengths are in text heights.
MIN_WIDTH, MIN_HEIGHT = 9, 2.1  # of a paragraph: several words wide, and two lines
MIN_WORDS = 8
PARAGRAPH_GAP, ALIGNED = 2.6, 0.5
GUTTER = 12  # between the ragged edge of one column and the next
SAME_WIDTH = 0.65  # of the wider column
LONG_PARAGRAPH = 3.9  # three lines or more; a table's cells may wrap once on every row


def prose_columns(layout: Arrangement) -> Iterator[Node]:
    """Stacks of paragraphs side by side, of like width, with no line between their rows."""
    em = layout.em

    def follows(upper: Node, lower: Node) -> bool:
        between = Box(upper.box.left, upper.box.bottom, upper.box.right, max(lower.box.top, upper.box.bottom + 1))
        ruled = any(line.width > upper.box.width for (line,) in layout.scene.regions.separator_grid.touching(between))
        return abs(upper.box.left - lower.box.left) <= ALIGNED * em and not ruled

    texts = [node for node in layout.elements if node.role == Role.STATIC_TEXT]
    if sum(_is_paragraph(node, em) for node in texts) < 2:
        return
    columns = [
        Node(Role.GROUP, hull_of(stack), children=tuple(stack))
        for stack in clusters(texts, lambda text: text.box.below(PARAGRAPH_GAP * em), follows)
        if 2 * sum(node.box.height for node in stack if _is_paragraph(node, em)) > sum(n.box.height for n in stack)
    ]
    for page in clusters(columns, lambda column: column.box.grown(GUTTER * em, 0), _side_by_side):
        if len(page) > 1 and not _has_rows(page, em):
            for column in (column for column in page if len(column.children) > 1):
                yield container(Role.GROUP, column.children)


def _is_paragraph(node: Node, em: float) -> bool:
    is_large = node.box.width >= MIN_WIDTH * em and node.box.height >= MIN_HEIGHT * em
    return is_large and len((node.text or "").split()) >= MIN_WORDS


def _side_by_side(first: Node, second: Node) -> bool:
    narrow, wide = sorted((first.box.width, second.box.width))
    return first.box.overlap_x(second.box) < 0 and narrow >= SAME_WIDTH * wide


def _has_rows(columns: list[Node], em: float) -> bool:
    """Short cells that all start level are a grid."""
    first, *others = ([node.box.top for node in column.children] for column in columns)
    level = all(any(abs(top - other) <= ALIGNED * em for other in first) for tops in others for top in tops)
    return level and all(node.box.height < LONG_PARAGRAPH * em for column in columns for node in column.children)


RULES = (prose_columns,)
