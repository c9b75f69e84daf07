"""Three dots or three bars: the commonest icons of all, whose parts are too small and too far apart to pass as one."""

from __future__ import annotations

from collections.abc import Iterator

from classic.classify.page import Page
from classic.geometry import Box, Range
from classic.node import Node
from classic.roles import Role
from classic.scene import Patch
from classic.spatial import Grid

PARTS = 3
DOT_ASPECTS = Range(0.6, 1.6)
MAX_PITCH = 0.85  # text heights from one part to the next; bullets and rules in a list stand a line apart
MAX_THICKNESS, MAX_LENGTH = 0.8, 3.5  # text heights
MIN_EXTENT = 0.6  # text heights; smaller is a grip or a text's ellipsis
TOLERANCE = 1.5  # points, for edges that fall between pixels


def dots_and_bars(page: Page) -> Iterator[Node]:
    """Three like dots or bars at an even pitch, with nothing close beside them: a menu button."""
    em, slack, ink = page.em, TOLERANCE * page.point + 1, page.scene.regions.ink
    parts = [piece for piece in ink if piece.box.height <= MAX_THICKNESS * em and piece.box.width <= MAX_LENGTH * em]
    free, all_ink = Grid(part for part in parts if not page.element_grid.encloses(part.box)), Grid(ink)
    for (first,) in free.touching(page.window):
        near = (box for (box,) in free.touching(first.grown(PARTS * MAX_PITCH * em)))
        alike = [box for box in near if max(abs(box.width - first.width), abs(box.height - first.height)) <= slack]
        column = [b for b in alike if abs(b.centre_x - first.centre_x) <= slack and b.aspect > DOT_ASPECTS.low]
        row = [b for b in alike if abs(b.centre_y - first.centre_y) <= slack and b.aspect in DOT_ASPECTS]
        for run, upright in ((column, column), (row, [box.transposed() for box in row])):
            if len(run) == PARTS and min(run) == first and _is_even(upright, em, slack):
                whole = Box.around(run)
                if _stands_alone(page, all_ink, whole):
                    box = whole.at_least(em, em).grown(page.params.control_padding * page.point)
                    yield Node(Role.BUTTON, box, confidence=0.8)


def _is_even(column: list[Box], em: float, slack: float) -> bool:
    top, middle, bottom = sorted(box.centre_y for box in column)
    pitch = (bottom - top) / 2
    return abs(middle - top - pitch) <= slack and column[0].height <= pitch <= MAX_PITCH * em


def _stands_alone(page: Page, ink: Grid[Patch], box: Box) -> bool:
    near = box.grown(page.em / 2, 0)
    has_neighbours = any(not box.contains(piece.box) for piece in ink.touching(near))
    return (
        max(box.width, box.height) >= MIN_EXTENT * page.em
        and not has_neighbours
        and not page.element_grid.touching(box)
    )
