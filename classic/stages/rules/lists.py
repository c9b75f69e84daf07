"""The rows of list boxes and outlines."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.claims import Claim
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.layout.list_boxes import ListBox, list_boxes_of
from classic.stages.layout.page import Page
from classic.stages.rules.flat import TRIANGLE_HIT_AREA
from classic.stages.text.painted import static_text


def list_rows(page: Page) -> Iterator[Claim]:
    """Each line is a text of its own: no part of a paragraph, and on its band no button."""
    for box in list_boxes_of(page.scene):
        if all(page.mark_grid.touching(row.glyphs[0]) if row.glyphs else False for row in box.rows):
            continue  # check boxes, each with its title
        because = {"one of a column of lines in a frame": 1, "one is selected": any(r.is_selected for r in box.rows)}
        for row in box.rows:
            strip = row.box._replace(right=box.box.right)
            yield Claim(static_text([row.text], page.em, list_rows.__name__), because, over=strip)
        if box.is_outline:
            yield from _handles(page, box)


def _handles(page: Page, box: ListBox) -> Iterator[Claim]:
    """Whatever its shape, what stands before a parent's text and icon opens and closes it."""
    icons, deepest = all(row.glyphs for row in box.rows), max(row.box.left for row in box.rows)
    for row in box.rows:
        if icons:
            yield Claim(Node(Role.IMAGE, row.glyphs[0]), {"each row has an icon": 1})
        if len(row.glyphs) > icons and row.box.left < deepest - page.em / 2:
            ink = row.glyphs[icons]
            hit_area = ink.at_least(*(side * page.em for side in TRIANGLE_HIT_AREA))
            node = Node(Role.DISCLOSURE_TRIANGLE, hit_area, value=int(row.is_open))
            yield Claim(node, {"it starts a row of an outline": 1, "rows are indented under it": row.is_open}, over=ink)


RULES = (list_rows,)
