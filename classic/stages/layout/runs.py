"""Runs: units that follow one another along a line or down a column, inside one pane."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median

from classic.core.geometry import Box
from classic.core.spatial import Grid, chains, hull_of
from classic.stages.layout.pieces import MAX_CONTROL, Pieces
from classic.stages.layout.units import Unit

# Lengths are in text heights.
LEVEL = 0.3  # by which the middles on one line may differ, beside `row_edge`
LINE_REACH = 60  # to the next cell of a wide table
MAX_ROW_GAP = 9  # between the titles of stretched tabs
MAX_COLUMN_GAP = 3.5  # between the titles of a roomy sidebar, beside `column_gap`


class Run(tuple[Unit, ...]):
    @cached_property
    def box(self) -> Box:
        return hull_of(self)

    @cached_property
    def gaps(self) -> list[int]:
        """From left to right."""
        return [after.box.left - before.box.right for before, after in pairwise(self)]

    @cached_property
    def steps(self) -> list[float]:
        """From the top down."""
        return [lower.core.centre_y - upper.core.centre_y for upper, lower in pairwise(self)]

    def share(self, holds: Callable[[Unit], object]) -> float:
        return sum(bool(holds(unit)) for unit in self) / len(self)


def evenness(lengths: Sequence[float], slack: float) -> float:
    """The share of them that are like the usual one; 0 for fewer than two."""
    if len(lengths) < 2:
        return 0
    usual = sorted(lengths)[len(lengths) // 2]
    return (sum(abs(length - usual) <= slack for length in lengths) - 1) / (len(lengths) - 1)


def find_lines(pieces: Pieces, units: list[Unit], grid: Grid[Unit]) -> list[Run]:
    """All that stands on one line, up to the side of its pane."""
    level, overrun = LEVEL * pieces.em + pieces.params.row_edge * pieces.point, MAX_CONTROL * pieces.em

    def follower(unit: Unit) -> Unit | None:
        box, middle = unit.box, unit.core.centre_y
        ahead = Box(box.right, int(middle), box.right + round(LINE_REACH * pieces.em), int(middle) + 1)
        for other in grid.touching(ahead.grown(0, pieces.params.row_edge * pieces.point)):
            if other.box.left > box.left and abs(other.core.centre_y - middle) <= level:
                walls = pieces.edges.upright_between(box.right, other.box.left)
                return None if any(w.top < middle < w.bottom and w.height > 3 * overrun for w in walls) else other
        return None

    return [Run(line) for line in chains(units, follower)]


def even_rows(line: Run, em: float) -> Iterator[Run]:
    """Cut a line where a gap is over twice its neighbour."""
    start, gaps = 0, line.gaps
    for index, gap in enumerate(gaps):
        beside = [other for other in gaps[max(index - 1, 0) : index] + gaps[index + 1 : index + 2] if other > 0]
        usual = max(min(beside), min(median(gaps), MAX_CONTROL * em / 2)) if beside else gap
        if gap > min(MAX_ROW_GAP * em, 2 * usual + em):
            yield Run(line[start : index + 1])
            start = index + 1
    yield Run(line[start:])


def find_columns(pieces: Pieces, units: list[Unit]) -> list[Run]:
    """Titles that start at about one x, or icons on one axis."""
    em, params = pieces.em, pieces.params
    indent, reach = params.column_edge * pieces.point + em / 2, (MAX_COLUMN_GAP + params.column_gap) * em
    columns: list[Run] = []
    for is_titled in (True, False):
        kind = sorted((unit for unit in units if bool(unit.text) is is_titled), key=lambda unit: unit.core.centre_y)

        def follower(unit: Unit, grid: Grid[Unit] = Grid(kind)) -> Unit | None:  # noqa: B008
            box = unit.box
            for other in grid.touching(box.below(reach).grown(em, 0)):
                if other.core.top > unit.core.centre_y:
                    if unit.text:
                        off = min(abs(other.box.left - box.left), abs(other.core.left - unit.core.left)) / indent
                    else:
                        off = abs(other.core.centre_x - unit.core.centre_x) / (LEVEL * em)
                    if off <= 1:
                        return other
            return None

        columns += map(Run, chains(kind, follower))
    return columns
