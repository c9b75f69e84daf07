"""Tabs, along the top of their page or down its side."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from classic.core.geometry import Box, Range
from classic.core.roles import Role
from classic.core.spatial import clusters
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, MAX_CONTROL
from classic.stages.layout.runs import Run
from classic.stages.layout.selection import choice_in
from classic.stages.layout.signs import Sign
from classic.stages.layout.units import Unit
from classic.stages.rules.candidate import Candidate

# Lengths are in text heights.
MAX_TITLE = 18
FOOT = 1.3  # from a tab's title down to its page
SIDE_GAPS = Range(0.5, 2.6)  # between one side tab's title and the next
SIDE_STRIP = 0.33  # of the window's width, at most
MIN_SIDE_TABS = 3  # two centred lines are a caption


def title_rows(page: Page) -> list[Run]:
    """The stretches of each row that could name tabs."""
    stretches = (
        groupby(row, lambda unit: bool(unit.text) and unit.box.width <= MAX_TITLE * page.em) for row in page.rows
    )
    return [Run(units) for row in stretches for are_titles, units in row if are_titles]


def _tab(unit: Unit, selected: bool, seen: Mapping[str, float]) -> Candidate:
    state = {"value": int(selected), "subrole": "AXTabButton", "selected": selected}
    return Candidate(unit.box, Role.RADIO_BUTTON, state, seen)


def tabs(page: Page) -> Iterator[Candidate]:
    """A row of titles that have faces, stand on a line, or of which one is marked; or one with a close button."""
    shared = [line for line in page.lines if page.style.is_phone and _shares_width(page, line)]
    for row in dict.fromkeys((*shared, *page.once(title_rows))):
        closes = row.share(lambda unit: unit.trailer and unit.trailer.sign is Sign.CROSS)
        if len(row) > 1:
            yield from _strip(page, row, closes)
        elif closes:
            yield _tab(row[0], True, {"close buttons in its row": 1})


def _strip(page: Page, row: Run, closes: float) -> Iterator[Candidate]:
    choice, faces = page.once(choice_in, row), [unit.face for unit in row if unit.face]
    if choice.chosen is not None or faces or choice.on_a_line or closes:
        seams = [after.inner.left - before.inner.right for before, after in pairwise(faces)]
        heights = [face.box.height for face in faces] or [0]
        seen = {
            "one of its row is underlined": choice.underlined is not None,
            "one of its row is open to its page": choice.opened is not None,
            "one of its row is shaded": choice.shaded is not None,
            "one of its row has its own ink": choice.inked is not None,
            "its row stands on a line": choice.on_a_line,
            "its row stands on the frame of a page": _on_a_frame(page, row.box),
            "the widest seam between its row's faces": max(seams, default=0) / page.point,
            "how much taller one face of its row is": (max(heights) - min(heights)) / page.point,
            "close buttons in its row": closes,
        }
        yield from (_tab(unit, index == choice.chosen, seen) for index, unit in enumerate(row))


def _shares_width(page: Page, row: Run) -> bool:
    """Each title is in the middle of an equal share of the window."""
    share, left = page.window.width / len(row), page.window.left
    return len(row) > 1 and all(
        unit.text and abs(unit.box.centre_x - left - (index + 1 / 2) * share) < page.em
        for index, unit in enumerate(row)
    )


def _on_a_frame(page: Page, row: Box) -> bool:
    """Whether a row stands on the top edge of a frame that begins where it does, and runs on past it."""
    em = page.em
    past = row.right + 2 * em
    if not any(line.left < past < line.right for line in page.edges.level_between(row.bottom, row.bottom + FOOT * em)):
        return False
    sides = page.edges.upright_between(row.left - 2 * em, row.left)
    return row.left - page.window.left < 2 * em or any(
        row.top - em < side.top < row.bottom + FOOT * em and side.bottom > row.bottom + MAX_CONTROL * em
        for side in sides
    )


def side_tabs(page: Page) -> Iterator[Candidate]:
    """A column of titles centred on one another, in a narrow strip beside their page."""
    em = page.em

    def follows(upper: Unit, lower: Unit) -> bool:
        centred = abs(upper.box.centre_x - lower.box.centre_x) <= FLUSH * page.point
        return centred and (lower.box.top - upper.box.bottom) / em in SIDE_GAPS

    titles = [unit for row in page.once(title_rows) for unit in row]
    for stack in map(Run, clusters(titles, lambda unit: unit.box.below(SIDE_GAPS.high * em), follows)):
        is_ragged = max(unit.box.left for unit in stack) - stack.box.left > em / 4
        if len(stack) >= MIN_SIDE_TABS and is_ragged and stack.box.width <= SIDE_STRIP * page.window.width:
            chosen = max(stack, key=lambda unit: unit.strength)
            seen = {"the width of its centred column": stack.box.width / em}
            yield from (_tab(unit, unit is chosen, seen) for unit in stack)


RULES = tabs, side_tabs
