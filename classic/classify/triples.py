"""Three dots or three bars: the commonest icons of all, whose parts are too small and too far apart to pass as one."""

from __future__ import annotations

from collections.abc import Iterator

from classic.classify.page import Page
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.scene import Patch
from classic.spatial import Grid

MAX_PITCH = 0.85  # text heights from one part to the next; bullets and rules in a list stand a line apart
MAX_THICKNESS, MAX_LENGTH = 0.8, 3.5  # text heights
MIN_EXTENT = 0.6  # text heights; smaller is a grip or a text's ellipsis
TOLERANCE = 1.5  # points, for edges that fall between pixels


def dots_and_bars(page: Page) -> Iterator[Node]:
    em, slack = page.em, TOLERANCE * page.point + 1
    parts = [g for g in page.scene.regions.ink if g.box.height <= MAX_THICKNESS * em and g.box.width <= MAX_LENGTH * em]
    grid = Grid(page.scene.regions.ink)
    for (first,) in parts:
        alike = [
            box
            for (box,) in grid.touching(first.grown(3 * MAX_PITCH * em))
            if max(abs(box.width - first.width), abs(box.height - first.height)) <= slack
        ]
        column = [box for box in alike if abs(box.centre_x - first.centre_x) <= slack and box.aspect > 0.6]
        row = [
            box.transposed() for box in alike if abs(box.centre_y - first.centre_y) <= slack and 0.6 < box.aspect < 1.6
        ]
        for run, turned in ((column, False), (row, True)):
            start = first.transposed() if turned else first
            if len(run) == 3 and min(run, key=lambda box: box.top) == start and _is_even(run, em, slack):
                whole = Box.around(run).transposed() if turned else Box.around(run)
                if _stands_alone(page, grid, whole):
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
