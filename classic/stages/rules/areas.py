"""Text areas: editors and multi-line fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from classic.core.geometry import Box
from classic.core.roles import Role
from classic.core.scene import Text
from classic.core.spatial import clusters, hull_of
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG
from classic.stages.layout.wells import has_grip, wells_of
from classic.stages.rules.candidate import CERTAIN, Candidate

# Lengths are in text heights.
MIN_SIZE = (9, 3.2)  # wide and high
MAX_MARGIN = 3  # from the corner to the first line
MAX_LEADING = 1.85  # from line to line; list rows stand further apart
MAX_INDENT = 3  # of a first line
MIN_SOLIDITY = 0.9
MIN_NUMBERED_LINES, MAX_DIGITS, MAX_SKIPPED = 4, 6, 2  # a number or two may go unread
RULED = 0.6  # lines between the rows, for each row: a table whose rows are numbered
FEW_LINES = 3  # too few to show that they are monospaced
GUTTER, MIN_CODE_WIDTH = 5, 20  # from the line numbers into the code, and past an editor's guides
# Those of Python, bash, zsh, cmd and PowerShell, as they come.
PROMPT = re.compile(r">>>( |$)|(\(\S+\) )?\[?[\w.-]+@[\w.-]+[: ].{0,80}[$#%]( |$)|(PS )?[A-Z]:\\.{0,80}>")


def editors(page: Page) -> Iterator[Candidate]:
    """A pane with consecutive line numbers down its left side, and no lines between its rows; or a terminal."""
    yield from _terminals(page)
    firsts, em = ((text, text.words[0].text or "") for text in page.texts), page.em
    numbers = {text: int(word) for text, word in firsts if word.isdecimal() and len(word) <= MAX_DIGITS}

    def follows(upper: Text, lower: Text) -> bool:
        step = numbers[lower] - numbers[upper]
        return 1 <= step <= 1 + MAX_SKIPPED and 0 < lower.box.centre_y - upper.box.centre_y <= step * MAX_LEADING * em

    for run in clusters(list(numbers), lambda t: t.words[0].box.below((1 + MAX_SKIPPED) * MAX_LEADING * em), follows):
        if len(run) >= MIN_NUMBERED_LINES:
            gutter = Box.around(text.words[0].box for text in run)
            code = gutter.moved(gutter.width + round(GUTTER * em), 0)
            rules = [line for line in page.edges.level_between(code.top, code.bottom) if line.overlap_x(code) > 0]
            if sum(line.width > GUTTER * em for line in rules) < RULED * len(run):
                pane = _editor_pane(page, gutter, code)
                yield Candidate(pane, Role.TEXT_AREA, area=pane, chance=CERTAIN)


def _terminals(page: Page) -> Iterator[Candidate]:
    """A pane with a shell's prompt at its left edge. Its output may have any layout, and its cursor any shape."""
    prompts = [text.box for text in page.texts if PROMPT.match(text.content or "")]
    panes = (surface.box for surface in page.scene.regions.surfaces if surface.box.height >= MIN_SIZE[1] * page.em)
    for pane in panes if prompts else ():
        if any(pane.holds_centre(prompt) and prompt.left - pane.left < HUG * page.em for prompt in prompts):
            texts = page.texts_in(pane)
            monospaced = sum(text.pitch > 0 for text in texts) / len(texts)
            if len(texts) <= FEW_LINES or monospaced > 1 / 2:
                yield Candidate(pane, Role.TEXT_AREA, area=pane, chance=CERTAIN)


def _editor_pane(page: Page, gutter: Box, code: Box) -> Box:
    """Guides and margin lines run down an editor, so its right edge is sought well away from the gutter."""
    width = MIN_CODE_WIDTH * page.em
    top, bottom = page.edges.above_and_below(code, width)
    left = max(page.edges.left_and_right(gutter, gutter.height)[0], gutter.left - round(MAX_INDENT * page.em))
    right = page.edges.left_and_right(gutter.moved(round(width), 0), gutter.height)[1]
    return Box(left, max(top, gutter.top - round(page.em / 2)), right, bottom).clipped(page.window)


def text_areas(page: Page) -> Iterator[Candidate]:
    """A pane that is blank, or has lines from its top left corner."""
    em = page.em
    for surface in page.scene.regions.surfaces:
        box = surface.box
        if box.width >= MIN_SIZE[0] * em and box.height >= MIN_SIZE[1] * em and surface.solidity >= MIN_SOLIDITY:
            texts = page.texts_in(box)
            hull = hull_of(texts) if texts else box
            if max(hull.left - box.left, hull.top - box.top) <= MAX_MARGIN * em and not _is_under_rows(page, box):
                yield Candidate(box, Role.TEXT_AREA, seen=_writing(page, box, texts), area=box.grown(page.point))


def _writing(page: Page, box: Box, texts: list[Text]) -> dict[str, float]:
    em, inside = page.em, box.grown(-page.em / 2)
    starts = sorted(text.box.centre_y for text in texts if text.box.left - box.left < MAX_MARGIN * em)
    steps = sorted(lower - upper for upper, lower in pairwise(starts))
    return {
        "a grip in its corner": has_grip(page.scene, box),
        "a frame all round": any(well.iou(box) > MIN_SOLIDITY for well in wells_of(page.scene)),
        "lines across it": sum(2 * line.overlap_x(box) > box.width for line in page.edges.level_between(*inside[1::2])),
        "lines down it": sum(2 * line.overlap_y(box) > box.height for line in page.edges.upright_between(*inside[::2])),
        "the share of its texts that start a line": len(starts) / max(len(texts), 1),
        "the pitch of its lines": steps[len(steps) // 3] / em if steps else 0,  # blank lines make some steps longer
    }


def _is_under_rows(page: Page, box: Box) -> bool:
    """The room that a list or table leaves in its frame."""
    wells = (well for well in wells_of(page.scene) if well.holds_centre(box) and well.top < box.top - page.em)
    return not page.texts_in(box) and any(well._replace(top=box.top).iou(box) > MIN_SOLIDITY for well in wells)


RULES = editors, text_areas
