"""How the rows of the table stand to the layout: each one's pieces, unit, face and neighbours, as indices."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from classic.core.geometry import Box, areas, corner_array
from classic.stages.layout.page import Page
from classic.stages.layout.runs import Run
from classic.stages.measure.arrays import Column, Corners, Indices, beside, centres, least, of, touching
from classic.stages.measure.pixels import Canvas

NEIGHBOUR_REACH = 30, 8  # text heights, sideways and up or down
LEVEL = 0.3  # text heights from a row's middle line, within which a neighbour is on it


class Survey:
    """Every text and glyph is a row itself, so what is measured of rows is measured of pieces too."""

    def __init__(self, page: Page, inks: Sequence[Box]) -> None:
        self.page, self.em, self.count = page, page.em, len(inks)
        self.boxes, self._row_of = corner_array(inks), {ink: row for row, ink in enumerate(inks)}
        self.sizes, self.areas = self.boxes[:, 2:] - self.boxes[:, :2], areas(self.boxes)
        self.pieces = self.rows([piece.box for kind in (page.texts, page.glyphs) for piece in kind])
        self.is_text = np.arange(len(self.pieces)) < len(page.texts)
        self.faces = self.rows([face.inner for face in page.faces])
        self.canvas = Canvas(page.screen)
        self.pixels = self.canvas.measure(self.boxes, self.em)

    def rows(self, inks: Sequence[Box]) -> Indices:
        return np.array([self._row_of[ink] for ink in inks], np.intp)

    def holding(self, others: Corners) -> tuple[Indices, Indices]:
        """Each row with each of `others` that is centred in it."""
        return touching(self.boxes, centres(others))

    @cached_property
    def held(self) -> tuple[Indices, Indices]:
        """Each row with each piece in it; or, for some words of a text, with that text."""
        boxes = self.boxes[self.pieces]
        row, piece = self.holding(boxes)
        part, whole = touching(centres(self.boxes), boxes[self.is_text])
        is_bare = np.bincount(row, minlength=self.count)[part] == 0
        return np.concatenate([row, part[is_bare]]), np.concatenate([piece, whole[is_bare]])

    @cached_property
    def main(self) -> Indices:
        """The widest text in each row, or else its widest glyph."""
        row, piece = self.held
        width = self.sizes[self.pieces[piece], 0]
        return least(self.count, row, piece, np.where(self.is_text[piece], -width, 1 / (width + 1)))

    @cached_property
    def main_row(self) -> Indices:
        """Where its ink is measured: a few words of a text have their own."""
        whole = of(self.pieces, self.main, -1).astype(np.intp)
        return np.where(of(self.areas, whole) > self.areas, np.arange(self.count), whole)

    @cached_property
    def titles(self) -> list[str]:
        texts, found = self.page.texts, []
        for (left, _, right, _), piece in zip(self.boxes.tolist(), self.main.tolist(), strict=True):
            words = texts[piece].words if 0 <= piece < len(texts) else ()
            found.append(" ".join(word.text for word in words if word.text and left <= word.box.centre_x <= right))
        return found

    @cached_property
    def unit_of_piece(self) -> Indices:
        page = self.page
        owners = {part: at for at, unit in enumerate(page.units) for part in (unit.text, unit.icon, unit.trailer)}
        return np.array([owners.get(piece, -1) for kind in (page.texts, page.glyphs) for piece in kind], np.intp)

    @cached_property
    def unit(self) -> Indices:
        return of(self.unit_of_piece, self.main, -1).astype(np.intp)

    @cached_property
    def cores(self) -> Indices:
        """The row of each unit's text or icon."""
        return self.rows([unit.core for unit in self.page.units])

    def runs(self, runs: Sequence[Run]) -> Indices:
        """The run that each unit is in."""
        places = {unit: at for at, run in enumerate(runs) for unit in run}
        return np.array([places[unit] for unit in self.page.units], np.intp)

    @cached_property
    def face(self) -> Indices:
        """The smallest that each row lies on, or is."""
        row, face = touching(centres(self.boxes), self.boxes[self.faces])
        area = self.areas[self.faces[face]]
        fits = 2 * area > self.areas[row]
        return least(self.count, row[fits], face[fits], area[fits])

    def nearest(self, others: Corners, side: int) -> tuple[Indices, Column]:
        reach, band = NEIGHBOUR_REACH[side % 2] * self.em, None if side % 2 else LEVEL * self.em
        found, gaps = beside(self.boxes, others, side, reach, band)
        return found, gaps / self.em

    @cached_property
    def neighbours(self) -> list[tuple[Indices, Column]]:
        """On each side, the row of the nearest piece and the gap to it."""
        sides = (self.nearest(self.boxes[self.pieces], side) for side in range(4))
        return [(of(self.pieces, piece, -1).astype(np.intp), gaps) for piece, gaps in sides]
