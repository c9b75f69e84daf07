"""Tabs, along the top of their page or down its side."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from classic.core.claims import Claim, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import clusters, hull_of
from classic.stages.layout import probes
from classic.stages.layout.faces import Face
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, MAX_CONTROL, SEAM
from classic.stages.layout.runs import Run, evenness
from classic.stages.layout.selection import choice_in, sides_of
from classic.stages.layout.signs import Sign
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import (
    HAS_A_MARK,
    in_a_table,
    is_command,
    is_wrapped,
    labels,
    on_a_page_frame,
    prose,
    setting,
)

# Lengths are in text heights.
USUAL_GAP = 2.5  # tabs share out what they have beyond this
MAX_TITLE = 18
HIT_AREA, PAGE_HIT_AREA = (0.42, 1.95), (0.8, 2.8)  # added on each side, and the height
SIDE_GAPS = Range(0.5, 2.6)  # between one side tab's title and the next
SIDE_STRIP = 0.33  # of the window's width, at most
MIN_SIDE_TABS = 3  # two centred lines are a caption


def title_rows(page: Page) -> list[Run]:
    """The stretches of each row that could name tabs."""
    stretches = (
        groupby(row, lambda unit: bool(unit.text) and unit.box.width <= MAX_TITLE * page.em) for row in page.rows
    )
    return [Run(units) for row in stretches for are_titles, units in row if are_titles]


def _tab(page: Page, title: Box, middle: float, selected: bool, width: float = 0, face: Box | None = None) -> Node:
    extra, height = (length * page.em for length in (PAGE_HIT_AREA if page.style.is_page else HIT_AREA))
    box = Box.from_xyxy(title.left - extra, middle - height / 2, title.right + extra, middle + height / 2)
    return Node(
        Role.RADIO_BUTTON, face or box.at_least(width, 0), value=int(selected), subrole="AXTabButton", selected=selected
    )


def _closes(unit: Unit) -> bool:
    return unit.trailer is not None and unit.trailer.sign is Sign.CROSS


def tabs(page: Page) -> Iterator[Claim]:
    """A row of titles, one of them marked; or one title with a close button."""
    shared = [line for line in page.lines if page.style.is_phone and _shares_width(page, line)]
    for row in shared:
        yield from _strip(page, row)
    for row in page.once(title_rows):
        if len(row) > 1 and row not in shared:
            yield from _strip(page, row)
        elif len(row) == 1 and _closes(unit := row[0]):
            because = {"a close button": 1, "sides of its own": bool(sides_of(page, unit.box)), **setting(page)}
            despite = {"alone": 1, "a chip": unit.face.surface.roundness if unit.face else 0, **prose(page, unit.text)}
            yield Claim(_tab(page, unit.box, unit.box.centre_y, True), because, despite, unit.box)


def _is_closed(face: Face | None) -> bool:
    """A chosen tab is open to its page."""
    return face is not None and all(abs(side.line) >= probes.FAINT_EDGE for side in face.sides) and not face.stacked


def _shares_width(page: Page, row: Run) -> bool:
    """Each title is in the middle of an equal share of the window."""
    share, left = page.window.width / len(row), page.window.left
    return len(row) > 1 and all(
        unit.text and abs(unit.box.centre_x - left - (index + 1 / 2) * share) < page.em
        for index, unit in enumerate(row)
    )


def _strip(page: Page, row: Run) -> Iterator[Claim]:
    em, choice = page.em, page.once(choice_in, row)
    faces = [unit.face for unit in row if unit.face]
    own = len(set(faces)) == len(row)
    if choice.chosen is None and not faces and not choice.on_a_line and not row.share(_closes):
        return
    seams = [after.inner.left - before.inner.right for before, after in pairwise(faces)]
    are_level = own and hull_of(faces).height - min(face.box.height for face in faces) <= FLUSH * page.point
    on_frame, fills = on_a_page_frame(page, row.box), _shares_width(page, row)
    because = {
        "one is underlined": choice.underlined is not None,
        "one is open to its page": choice.opened is not None,
        "one is shaded": choice.shaded is not None,
        "one has its own ink": choice.inked is not None,
        "even gaps": evenness(row.gaps, em / 2),
        "several titles": ramp(len(row), 2, 4),
        "segments": own and max(map(abs, seams)) <= 2 * SEAM * page.point,
        "the chosen one stands taller": own and not are_level,
        "marked on a line": choice.on_a_line and (choice.underlined is not None or choice.opened is not None),
        "all but one have faces": len(set(faces)) == len(faces) == len(row) - 1,
        "on the frame of a page": on_frame and bool(faces),
        "marked, over a page": on_frame and choice.chosen is not None,
        "they share the window's width": fills,
        "underlined in its own ink": choice.underlined is not None and choice.underlined == choice.inked,
        "close buttons": row.share(_closes),
        **setting(page),
    }
    despite = {
        "none is marked": choice.chosen is None,
        "separate faces": own and min(seams) > 2 * SEAM * page.point,
        "commands": row.share(lambda unit: is_command(unit.text)),
        "a label among them": bool(row.share(lambda unit: unit.title.endswith(":"))),
        "a field among them": any(face.centred < 1 / 2 and len(face.texts) == 1 for face in faces),
        "a row of a form": any(labels(page, face)["in a form's column"] for face in faces[-1:])
        and not (row[0].face or on_frame),
        "a label, then its control": not row[0].face and all(_is_closed(unit.face) for unit in row[1:]),
        "one face lies on another": own and min(seams) < -em,
        "numbers": row.share(lambda unit: prose(page, unit.text)["is a number"]),
        "in a table": median(in_a_table(page, unit) for unit in row),
        "among close lines": max(is_wrapped(page, unit) for unit in row),
        "far apart": ramp(max(row.gaps) / em, MAX_CONTROL, 2 * MAX_CONTROL) * (not fills),
        "close as words": ramp(min(row.gaps) / em, 1.1, 0.6),
        "illegible titles": row.share(lambda unit: prose(page, unit.text)["illegible"] > 1 / 2 or len(unit.title) < 2),
        "under icons": row.share(lambda unit: page.scene.glyph_grid.touching(unit.core.above(em))),
        "some have arrows": bool(row.share(lambda unit: unit.trailer and not _closes(unit))),
        "at the top of the window": ramp((row.box.top - page.window.top) / em, 3, 1.5),
        HAS_A_MARK: bool(row.share(lambda unit: unit.has_mark)),
    }
    middle, stretch = median(unit.box.centre_y for unit in row), (min(row.gaps) - USUAL_GAP * em) / 2
    for index, unit in enumerate(row):
        face = faces[index].box if are_level else None
        if not face and page.style.is_page:  # a page's tabs touch, and stand on their line
            _, foot = page.edges.above_and_below(row.box)
            half = foot - middle if foot - middle < MAX_CONTROL * em / 2 else PAGE_HIT_AREA[1] * em / 2
            side = min(min(row.gaps) / 2, MAX_CONTROL * em / 2)
            face = Box.from_xyxy(unit.box.left - side, middle - half, unit.box.right + side, middle + half)
        tab = _tab(page, unit.box, middle, index == choice.chosen, unit.box.width + stretch, face)
        own_doubts = {"labels a mark": bool(unit.after and unit.after.has_mark), **prose(page, unit.text)}
        yield Claim(tab, because, despite | own_doubts, unit.box)


def side_tabs(page: Page) -> Iterator[Claim]:
    """A column of titles centred on one another, in a narrow strip beside their page."""
    em = page.em

    def follows(upper: Unit, lower: Unit) -> bool:
        centred = abs(upper.box.centre_x - lower.box.centre_x) <= FLUSH * page.point
        return centred and (lower.box.top - upper.box.bottom) / em in SIDE_GAPS

    titles = [unit for row in page.once(title_rows) for unit in row]
    for stack in map(Run, clusters(titles, lambda unit: unit.box.below(SIDE_GAPS.high * em), follows)):
        hull = stack.box
        if len(stack) < MIN_SIDE_TABS or max(unit.box.left for unit in stack) - hull.left <= em / 4:
            continue
        if hull.width > SIDE_STRIP * page.window.width:  # the lines and buttons of an alert
            continue
        if all(_is_closed(unit.face) for unit in stack):  # a dialog's buttons
            continue
        left = page.edges.left_and_right(stack[-1].box)[0]
        right = min(page.edges.left_and_right(unit.box)[1] for unit in (stack[0], stack[-1]))
        because = {"in a narrow strip": ramp((right - left - hull.width) / em, 7, 4), **setting(page)}
        despite = {
            "sentences": stack.share(lambda unit: prose(page, unit.text)["many words"] > 0),
            "a stack of buttons": stack.share(lambda unit: unit.face) == 1,
            "captions of icons": bool(stack.share(lambda u: page.scene.glyph_grid.touching(u.box.above(u.box.height)))),
            "in a table": median(in_a_table(page, unit) for unit in stack),
            "numbers": stack.share(lambda unit: prose(page, unit.text)["is a number"]),
        }
        chosen = max(stack, key=lambda unit: probes.contrast(page.screen, unit.box))
        for unit in stack:
            yield Claim(_tab(page, unit.box, unit.box.centre_y, unit is chosen, hull.width), because, despite, unit.box)


RULES = tabs, side_tabs
