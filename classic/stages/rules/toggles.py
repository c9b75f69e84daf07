"""Check boxes and radio buttons, with their titles and values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from classic.core.direction import runs_leftwards
from classic.core.geometry import Box
from classic.core.roles import Role
from classic.core.scene import Colour, Text
from classic.stages.layout import probes
from classic.stages.layout.marks import FILLED, SAME_SIZE, Inside, Mark, Shape
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG, SEAM
from classic.stages.rules.candidate import CERTAIN, Candidate

# Lengths are in text heights.
TITLE_GAP = 1.3 * HUG
MIN_ICON = 0.6  # anything narrower between a mark and its title is a scrap of the rim
CELL_BORDER = 2.2  # a lower line between them is the side of a focus ring
COMPANY = (30, 5)  # across and down to the other marks of a set
MAX_COMPANY = 30  # marks beside its own column; more tell nothing new
PAPER = 250  # grey levels
UNSET = Inside.NOTHING, Inside.DASH  # a dash says that some of what it stands for is unset


def toggles(page: Page) -> Iterator[Candidate]:
    """A small square or circle, empty or with a tick or dot: alone, or with the title to its right."""
    for mark in page.marks:
        box, title, alike = mark.box, title_of(page, mark.box), _alike(page, mark)
        plain = [other for other in alike if other.inside is not Inside.OTHER]
        is_radio = mark.shape is not Shape.SQUARE and all(m.inside is not Inside.TICK for m in (mark, *alike))
        seen = {
            "like marks near it": len(alike),
            "plain marks in its column": sum(abs(other.box.left - box.left) <= 2 * page.point for other in plain),
            "empty marks in its set": sum(other.inside is Inside.NOTHING for other in plain),
            "dots in its set": sum(other.inside is Inside.DOT for other in plain),
            "colours in its set": _colours(alike),
            "a radio button's shape": is_radio,
        }
        state: dict[str, Any] = {"value": int(_is_set(mark, alike))}
        state |= {"extra": {"mixed": True}} if mark.inside is Inside.DASH else {}
        for ink in (box, Box.around((box, title.box))) if title else (box,):
            yield Candidate(ink, Role.RADIO_BUTTON if is_radio else Role.CHECK_BOX, state, seen)
        # Motif's radio buttons, which few labelled screens show. Bullets would be all alike.
        insides = {other.inside for other in (mark, *alike)}
        if (
            title
            and mark.shape is Shape.DIAMOND
            and insides in ({Inside.NOTHING, Inside.FILL}, {Inside.NOTHING, Inside.DOT})
        ):
            yield Candidate(ink, Role.RADIO_BUTTON, state, area=ink.grown(page.em / 3), chance=CERTAIN)


def title_of(page: Page, mark: Box) -> Text | None:
    """On its right; but text that runs from right to left has its mark on the other side."""
    title = page.text_beside(mark, -TITLE_GAP)
    if title and runs_leftwards(title.content):
        gap = mark._replace(left=title.box.right, right=mark.left)
    elif title := _up_to_next_mark(page, mark, page.text_beside(mark, TITLE_GAP)):
        gap = mark._replace(left=mark.right, right=title.box.left)
    else:
        return None
    between = page.glyph_grid.centred_in(gap) if gap.width > 0 else []
    borders = page.edges.upright_between(gap.left + SEAM * page.point, gap.right - SEAM * page.point)
    is_parted = any(line.overlap_y(mark) > 0 and line.height > CELL_BORDER * page.em for line in borders)
    return None if is_parted or any(glyph.box.width > MIN_ICON * page.em for glyph in between) else title


def _up_to_next_mark(page: Page, mark: Box, text: Text | None) -> Text | None:
    """A row of toggles may have been read as one line."""
    if not text or len(text.words) < 2:
        return text
    within = (other.box for other in page.mark_grid.centred_in(text.box) if other.box.top == mark.top)
    end = min((box.left for box in within if box.left >= mark.right), default=text.box.right)
    words = [word for word in text.words if mark.centre_x < word.box.centre_x < end]
    if len(words) in (0, len(text.words)):
        return text
    own = Text.of(words, text.pitch)
    return replace(own, box=own.box._replace(right=min(own.box.right, end)))


def _colours(marks: list[Mark]) -> int:
    """How many there are, not counting the shades of one."""
    colours: list[Colour] = []
    for colour in (mark.colour for mark in marks if probes.chroma(mark.colour) > probes.TINTED):
        colours += [colour] * all(probes.difference(colour, other) > FILLED for other in colours)
    return len(colours)


def _is_set(mark: Mark, alike: list[Mark]) -> bool:
    """A fill is only the theme's face where it is white, or where others of the set have a sign on the same one."""
    if mark.inside is not Inside.FILL:
        return mark.inside not in UNSET
    signed = (other for other in alike if other.inside not in (Inside.FILL, *UNSET))
    return min(mark.colour) < PAPER and not any(probes.difference(o.colour, mark.colour) < FILLED for o in signed)


def _alike(page: Page, mark: Mark) -> list[Mark]:
    box, (across, down) = mark.box, (reach * page.em for reach in COMPANY)
    near = dict.fromkeys(
        [*page.mark_grid.touching(box.grown(0, down)), *page.mark_grid.touching(box.grown(across, down))[:MAX_COMPANY]]
    )
    return [
        other
        for other in near
        if other.shape is mark.shape
        and abs(other.box.height - box.height) <= SAME_SIZE * box.height
        and not other.box.overlap(box)
    ]


RULES = (toggles,)
