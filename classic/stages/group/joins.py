"""The paper's rules that join neighbours: text, caption, column and row.

Each takes things that stand side by side in one container, and returns the sets to group.
"""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.spatial import Grid, clusters

COLUMN_WIDTH_RATIO = 0.55  # both from the authors' code
ROW_HEIGHT_RATIO = 0.8
CAPTIONED = (Role.IMAGE, Role.BUTTON)


def _several(sets: list[list[Node]]) -> list[list[Node]]:
    return [members for members in sets if len(members) > 1]


def _ratio(first: int, second: int) -> float:
    return min(first, second) / max(first, second, 1)


def join_texts(items: Sequence[Node], params: Params, window: Box, scale: float) -> list[list[Node]]:
    """[ one text      ]
    [ another ]          gap < the smaller height + text_gap
    """
    extra = params.text_gap * scale

    def joins(a: Node, b: Node) -> bool:
        return -a.box.overlap_y(b.box) < min(a.box.height, b.box.height) + extra

    texts = [item for item in items if item.role == Role.STATIC_TEXT]
    return _several(clusters(texts, lambda text: text.box.grown(0, max(text.box.height + extra, 0) + 1), joins))


def join_captions(items: Sequence[Node], params: Params, window: Box, scale: float) -> list[list[Node]]:
    """[icon]    or    [icon] [text]
    [text]                           one caption each, nearest first
    """
    gap_x, gap_y = params.caption_x_gap * window.width, params.caption_y_gap * window.height
    texts = Grid(item for item in items if item.role == Role.STATIC_TEXT)
    pairs: list[tuple[int, Node, Node]] = []
    for icon in (item for item in items if item.role in CAPTIONED):
        for text in texts.touching(icon.box.grown(gap_x + 1, gap_y + 1)):
            a, b = icon.box, text.box
            across, down = a.overlap_x(b), a.overlap_y(b)
            if across > params.caption_x_overlap * min(a.width, b.width) and -down < gap_y and b.centre_y > a.centre_y:
                pairs.append((-down, icon, text))
            elif down > params.caption_y_overlap * min(a.height, b.height) and -across < gap_x:
                pairs.append((-across, icon, text))

    taken: set[int] = set()
    joined = []
    for _, icon, text in sorted(pairs, key=lambda pair: pair[0]):
        if not taken & {id(icon), id(text)}:
            taken |= {id(icon), id(text)}
            joined.append([icon, text])
    return joined


def join_columns(items: Sequence[Node], params: Params, window: Box, scale: float) -> list[list[Node]]:
    """[ thing     ]
    [ thing   ]          gap < column_gap x the smaller height; left or right edges within column_edge
    """

    def joins(first: Node, second: Node) -> bool:
        a, b = first.box, second.box
        return (
            -a.overlap_y(b) < params.column_gap * min(a.height, b.height)
            and min(abs(a.left - b.left), abs(a.right - b.right)) <= params.column_edge * scale
            and _ratio(a.width, b.width) > COLUMN_WIDTH_RATIO
        )

    return _several(clusters(items, lambda item: item.box.grown(0, params.column_gap * item.box.height + 1), joins))


def join_rows(items: Sequence[Node], params: Params, window: Box, scale: float) -> list[list[Node]]:
    """[ thing ]   [ thing ]      top or bottom edges within row_edge, and heights alike"""

    def joins(first: Node, second: Node) -> bool:
        a, b = first.box, second.box
        level = min(abs(a.top - b.top), abs(a.bottom - b.bottom)) <= params.row_edge * scale
        return level and _ratio(a.height, b.height) > ROW_HEIGHT_RATIO

    # Things of one top and bottom always join, so one stands for them all and a long row costs no more than its length.
    level: dict[tuple[int, int], list[Node]] = {}
    for item in items:
        level.setdefault((item.box.top, item.box.bottom), []).append(item)
    rows = clusters([same[0] for same in level.values()], lambda item: item.box._replace(right=window.right), joins)
    return _several([[item for one in row for item in level[one.box.top, one.box.bottom]] for row in rows])
