"""Text areas: editors and multi-line fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from classic.core.claims import Claim, Cues, ramp
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Surface, Text
from classic.core.spatial import clusters, hull_of
from classic.stages.layout import probes
from classic.stages.layout.faces import Face
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG
from classic.stages.layout.wells import wells_of
from classic.stages.rules.cues import labels, setting
from classic.stages.rules.fields import CARET_WIDTH, PAPER

# Lengths are in text heights.
MIN_SIZE = (9, 3.2)  # wide and high
MAX_MARGIN = 3  # from the corner to the first line
MAX_LEADING = 1.85  # from line to line; list rows stand further apart
MAX_INDENT = 3  # of a first line
MIN_SOLIDITY = 0.9
MIN_NUMBERED_LINES, MAX_DIGITS, MAX_SKIPPED = 4, 6, 2  # a number or two may go unread
FEW_LINES = 3  # too few to show that they are monospaced
MIN_CELLS = 6  # of a table: a header and two rows
GUTTER, MIN_CODE_WIDTH = 5, 20  # from the line numbers into the code, and past an editor's guides
# Those of bash, zsh, cmd and PowerShell, as they come.
PROMPT = re.compile(r"(\(\S+\) )?\[?[\w.-]+@[\w.-]+[: ].{0,80}[$#%]( |$)|(PS )?[A-Z]:\\.{0,80}>")


def editors(page: Page) -> Iterator[Claim]:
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
            pane = _editor_pane(page, gutter, code)
            rules = [line for line in page.edges.level_between(code.top, code.bottom) if line.overlap_x(code) > 0]
            texts = page.texts_in(pane)
            because = {
                "numbered lines": ramp(len(run), MIN_NUMBERED_LINES - 1, 10),
                "monospaced": sum(text.pitch > 0 for text in texts) / max(len(texts), 1),
            }
            despite = {
                "ruled rows": ramp(sum(line.width > MIN_CODE_WIDTH * em / 2 for line in rules) / len(run), 0.3, 0.6),
                "nothing beside the numbers": not page.text_grid.touching(code.grown(GUTTER * em - 1, 0))
                and len(texts) > len(run)
                and all(len(text.words) == 1 for text in run),
            }
            if despite["ruled rows"] < 1:  # a table with numbered rows
                yield Claim(Node(Role.TEXT_AREA, pane), because, despite)


def _terminals(page: Page) -> Iterator[Claim]:
    """A pane with a shell's prompt at its left edge. Its output may have any layout, and its cursor any shape."""
    prompts = [text.box for text in page.texts if PROMPT.match(text.content or "")]
    panes = (surface.box for surface in page.scene.regions.surfaces if surface.box.height >= MIN_SIZE[1] * page.em)
    for pane in panes if prompts else ():
        if any(pane.holds_centre(prompt) and prompt.left - pane.left < HUG * page.em for prompt in prompts):
            texts = page.texts_in(pane)
            monospaced = sum(text.pitch > 0 for text in texts) / len(texts)
            if len(texts) <= FEW_LINES or monospaced > 1 / 2:
                yield Claim(Node(Role.TEXT_AREA, pane), {"a shell's prompt": 1, "monospaced": monospaced})


def _editor_pane(page: Page, gutter: Box, code: Box) -> Box:
    """Guides and margin lines run down an editor, so its right edge is sought well away from the gutter."""
    width = MIN_CODE_WIDTH * page.em
    top, bottom = page.edges.above_and_below(code, width)
    left = max(page.edges.left_and_right(gutter, gutter.height)[0], gutter.left - round(MAX_INDENT * page.em))
    right = page.edges.left_and_right(gutter.moved(round(width), 0), gutter.height)[1]
    return Box(left, max(top, gutter.top - round(page.em / 2)), right, bottom).clipped(page.window)


def text_areas(page: Page) -> Iterator[Claim]:
    """A pane that is blank and framed, or has close-set lines from its top left corner."""
    em = page.em
    for surface in page.scene.regions.surfaces:
        box = surface.box
        if box.width < MIN_SIZE[0] * em or box.height < MIN_SIZE[1] * em or surface.solidity < MIN_SOLIDITY:
            continue
        texts = page.texts_in(box)
        hull = hull_of(texts) if texts else box
        if max(hull.left - box.left, hull.top - box.top) <= MAX_MARGIN * em and (texts or not _is_rest(page, box)):
            yield _text_area(page, surface, texts)


def _is_rest(page: Page, blank: Box) -> bool:
    """The room that a table's rows leave in their frame; but not the body of a letter, under its labelled fields."""
    for well in wells_of(page.scene):
        if well._replace(top=blank.top).iou(blank) > MIN_SOLIDITY:
            cells = page.texts_in(well)
            return len(cells) >= MIN_CELLS and not any((cell.content or "").endswith(":") for cell in cells)
    return False


def _text_area(page: Page, surface: Surface, texts: list[Text]) -> Claim:
    box, em, face = surface.box, page.em, Face(page, surface, texts)
    icons = [glyph for glyph in face.glyphs if glyph.box.height > 0.7 * em and glyph.box.aspect > 1 / 2]
    inner = [f for f in page.face_grid.centred_in(box) if f.height > HUG and f.inner.area < box.area / 2]
    corner = Box(box.left, box.top, box.left, box.top).grown(HUG * em)
    grip = Box(box.right, box.bottom, box.right, box.bottom).grown(em)
    small = [ink for (ink,) in page.scene.glyph_grid.centred_in(box)]
    because, despite = (
        _lines(page, box, texts) if texts else ({}, {"blank": 1, "a blank canvas": ramp(box.aspect, 2.2, 1.5)})
    )
    because |= {
        "bordered": face.bordered,
        "sunken": max(-face.relief, 0),
        "white as paper": min(surface.colour) >= PAPER,
        "a caret": any(
            ink.width <= CARET_WIDTH * em < ink.height / 3 and (texts or ink.overlap(corner)) for ink in small
        ),
        "a grip in its corner": any(grip.contains(ink) for ink in small),
        "the window's main pane": ramp(box.area / page.window.area, 0.4, 0.7),
        **labels(page, face),
        **setting(page),
    }
    despite |= {
        "holds faces": ramp(len(inner), 0, 2),
        "holds icons": ramp(len(icons) / max(len(texts), 2), 0.05, 0.4),
        "holds marks": any(mark.outline > 0.9 for mark in page.mark_grid.centred_in(box)),
        "the window's own ground": ramp(box.area / page.window.area, 0.93, 0.98),
        "tinted": ramp(probes.chroma(surface.colour), 8, 40),
        "flush in a stack": face.stacked * (1 - because["the window's main pane"]),
        "upright": ramp(box.aspect, 1, 0.5),
    }
    return Claim(Node(Role.TEXT_AREA, face.box), because, despite, box)


def _lines(page: Page, box: Box, texts: list[Text]) -> tuple[Cues, Cues]:
    hull, em = hull_of(texts), page.em
    # Monospaced spaces and stray signs break a line into several texts.
    lines = [
        hull_of(run) for run in clusters(texts, lambda t: t.box.grown(HUG * em, -t.box.height / 3), lambda a, b: True)
    ]
    monospaced = sum(text.pitch > 0 for text in texts) / len(texts)  # code may be indented to any depth
    starts = sorted(line.centre_y for line in lines if monospaced > 1 / 2 or line.left - hull.left < MAX_INDENT * em)
    steps = sorted(lower - upper for upper, lower in pairwise(starts))
    leading = steps[len(steps) // 3] / em if steps else 0  # blank lines make some steps longer
    because = {
        "text from its corner": ramp(max(hull.left - box.left, hull.top - box.top) / em, 1.7, 0.9),
        "monospaced": monospaced,
        "room under the text": ramp((box.bottom - hull.bottom - (hull.top - box.top)) / em, 0.5, 2),
    }
    # Close-set rows in a frame have a rule of their own.
    may_be_list = len(lines) > 2 and not (
        leading < MAX_LEADING and any(box.iou(w) > MIN_SOLIDITY for w in wells_of(page.scene))
    )
    despite = {
        "columns": ramp(len(starts) / len(lines), 0.9, 0.55),
        "a heading": ramp(max(text.box.height for text in texts) / em, 1.2, 1.5),
        "spaced like a list": ramp(leading, MAX_LEADING, 2.2),
        "a list of short items": ramp(sum(len(text.words) for text in texts) / len(lines), 3, 1.5) * may_be_list,
    }
    return because, despite


RULES = editors, text_areas
