"""The table: a row for each ink that may be a node, and a named column for each measurement.

Lengths are in text heights unless a name says points, and shades are in grey levels.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classic.core.geometry import Box, areas
from classic.core.roles import spoken
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import MAX_CONTROL
from classic.stages.measure import content, context
from classic.stages.measure.arrays import Column, Corners, Indices, as_columns, greatest, of, shared_area, touching
from classic.stages.measure.survey import Survey
from classic.stages.rules.candidate import Candidate

CONTESTED = 0.35  # of the smaller box; neighbours that share a border overlap less
SAME_THING = 0.55  # of the larger box

Offers = Mapping[Box, Sequence[tuple[str, Candidate]]]
"""For each ink, what the rules made of it, by their names."""


@dataclass(frozen=True)
class Table:
    boxes: Corners
    em: float
    columns: Mapping[str, Column]
    """One that is left out is 0 in every row."""
    titles: Sequence[str]
    runs: Mapping[str, Indices]
    """The row of units, and the column of them, that each candidate is in."""
    neighbours: Sequence[Indices]
    """On each side, the nearest piece."""

    main: Indices
    """Its widest text, or else glyph."""

    @cached_property
    def rivals(self) -> tuple[Indices, Indices]:
        return rivals_among(self.boxes)

    @cached_property
    def kin(self) -> tuple[Indices, Indices]:
        """The rivals that are one thing cut in another way: a title, that title with its icon, and their face."""
        first, second = self.rivals
        shared, sizes = shared_area(self.boxes[first], self.boxes[second]), areas(self.boxes)
        is_single = (self.columns["texts in it"] <= 1) & (self.columns["height"] < MAX_CONTROL) & (self.main >= 0)
        is_single &= ~(np.abs(self.columns["its share of its text"]) < 1)
        is_kin = (self.main[first] == self.main[second]) & is_single[first] & is_single[second]
        is_kin |= shared > SAME_THING * np.maximum(sizes[first], sizes[second])
        return first[is_kin], second[is_kin]


def rivals_among(boxes: Corners) -> tuple[Indices, Indices]:
    """Each pair that wants the same ink, both ways round."""
    first, second = touching(boxes, boxes)
    smaller = np.minimum(areas(boxes)[first], areas(boxes)[second])
    contested = (first != second) & (shared_area(boxes[first], boxes[second]) > CONTESTED * smaller)
    return first[contested], second[contested]


def measure(page: Page, offers: Offers, things: Iterable[tuple[str, Box]]) -> Table:
    """`offers` has a key for each row, the inks of the `things` among them."""
    survey, columns = Survey(page, list(offers)), dict[str, Column]()
    for own in content.MEASUREMENTS:
        columns |= as_columns(survey.count, own(survey))
    for around in context.MEASUREMENTS:
        columns |= as_columns(survey.count, around(survey, columns))
    runs = {"row": page.rows, "column": page.columns}
    mine = {name: of(survey.runs(found), survey.unit, -1).astype(np.intp) for name, found in runs.items()}
    table = Table(
        survey.boxes, page.em, columns, survey.titles, mine, [rows for rows, _ in survey.neighbours], survey.main
    )
    columns |= as_columns(survey.count, _proposals(table, offers, things).items())
    return table


def _proposals(table: Table, offers: Offers, things: Iterable[tuple[str, Box]]) -> dict[str, Column]:
    """What was proposed for each row, and for the rivals around and within it."""
    found: dict[str, Column] = {}
    row_of, wholes = {ink: row for row, ink in enumerate(offers)}, set[str]()

    def note(name: str, row: int, value: float = 1) -> None:
        if name not in found:
            found[name] = np.zeros(len(offers), np.float32)
        found[name][row] = value

    for name, ink in things:
        note(f"is {name}", row_of[ink])
    for row, own in enumerate(offers.values()):
        for rule, candidate in own:
            note(f"proposed by {rule}", row)
            note(whole := f"proposed as {spoken(candidate.role)}", row)
            wholes.add(whole)
            for name, value in candidate.seen.items():
                note(name, row, value)
    first, second = table.kin
    for name in [name for name in found if not name.startswith("is ") and name not in wholes]:
        shared = np.maximum(found[name], greatest(len(offers), first, found[name][second]))
        found[f"it or its kin is {name}" if name.startswith("proposed") else name] = shared
    first, second = table.rivals
    is_larger = areas(table.boxes)[second] > areas(table.boxes)[first]
    for name in wholes:
        for size, pairs in (("larger", is_larger), ("smaller", ~is_larger)):
            found[f"a {size} rival is {name}"] = np.bincount(first[pairs], found[name][second[pairs]], len(offers))
    return found
