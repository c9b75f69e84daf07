"""The layout of one screen. Each part is worked out when a rule first asks for it, and none ever changes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from classic.core.spatial import Grid
from classic.stages.layout.faces import Face, find_faces
from classic.stages.layout.marks import Mark, find_marks
from classic.stages.layout.pieces import Pieces
from classic.stages.layout.runs import Run, even_rows, find_columns, find_lines
from classic.stages.layout.style import Style, measure_style
from classic.stages.layout.units import Unit, find_units

T = TypeVar("T")


class Page(Pieces):
    @cached_property
    def style(self) -> Style:
        return measure_style(self.scene)

    @cached_property
    def faces(self) -> list[Face]:
        return find_faces(self)

    @cached_property
    def face_grid(self) -> Grid[Face]:
        return Grid(self.faces)

    @cached_property
    def marks(self) -> list[Mark]:
        return find_marks(self)

    @cached_property
    def mark_grid(self) -> Grid[Mark]:
        return Grid(self.marks)

    @cached_property
    def units(self) -> list[Unit]:
        return find_units(self, self.face_grid, self.mark_grid)

    @cached_property
    def unit_grid(self) -> Grid[Unit]:
        return Grid(self.units)

    @cached_property
    def lines(self) -> list[Run]:
        return find_lines(self, self.units, self.unit_grid)

    @cached_property
    def rows(self) -> list[Run]:
        return [row for line in self.lines for row in even_rows(line, self.em)]

    @cached_property
    def columns(self) -> list[Run]:
        return find_columns(self, self.units)

    @cached_property
    def row_of(self) -> dict[Unit, Run]:
        return {unit: row for row in self.rows for unit in row}

    @cached_property
    def _surveys(self) -> dict[object, Any]:
        return {}

    def once(self, survey: Callable[..., T], *of: object) -> T:
        """`survey(page, *of)`, for the rules that share it."""
        key = survey, *map(id, of)
        if key not in self._surveys:
            self._surveys[key] = survey(self, *of), of  # kept, so that no other thing gets its id
        result: T = self._surveys[key][0]
        return result
