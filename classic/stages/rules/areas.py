"""Text areas: editors and multi-line fields."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Surface, Text
from classic.core.spatial import clusters
from classic.stages.rules import probes
from classic.stages.rules.page import Page

# Lengths are in text heights.
MIN_SIZE = (9, 3.2)  # wide and high
MARGIN = 1.35  # from the corner to the first line
MAX_LEADING = 1.85  # from line to line; list rows stand further apart
MAX_INDENT, MAX_LINE_HEIGHT = 3, 1.35  # of a first line; taller text is a heading
RUN_GAP = 1.5  # between the texts of one line
ROOMY = 3.7  # a pane this high with one line at its top is no field
INNER_FACE, INNER_ICON = 1.5, 0.8  # a text area holds no controls, and few icons
LINES_PER_ICON, WORDS_PER_LINE = 8, 3  # at least, in prose; a list has an icon and a word or two on each row
LINE_STARTS = 0.65  # the share of its texts that begin a line; a table's do not
MIN_SOLIDITY, WHOLE_WINDOW = 0.9, 0.97  # shares: a plain rectangle, and not the window's own ground
CARET_ASPECT, BLANK_ASPECT = 0.3, 1.8  # at most, and at least; a squarer blank pane is a canvas
MIN_NUMBERED_LINES, MAX_DIGITS, MAX_SKIPPED = 5, 6, 2  # a number or two may go unread
GUTTER, MIN_CODE_WIDTH = 5, 20  # from the line numbers into the code, and past an editor's guides


def editors(page: Page) -> Iterator[Node]:
    """A pane with consecutive line numbers down its left side, and no lines between its rows."""
    firsts = ((text, text.words[0].text or "") for text in page.texts())
    numbers = {text: int(word) for text, word in firsts if word.isdecimal() and len(word) <= MAX_DIGITS}

    def follows(upper: Text, lower: Text) -> bool:
        step = numbers[lower] - numbers[upper]
        return (
            1 <= step <= 1 + MAX_SKIPPED and 0 < lower.box.centre_y - upper.box.centre_y <= step * MAX_LEADING * page.em
        )

    for run in clusters(
        list(numbers), lambda text: text.words[0].box.below((1 + MAX_SKIPPED) * MAX_LEADING * page.em), follows
    ):
        if len(run) >= MIN_NUMBERED_LINES and all(map(page.is_free, run)):
            gutter = Box.around(text.words[0].box for text in run)
            code = gutter.moved(gutter.width + round(GUTTER * page.em), 0)
            row_lines = [
                line
                for (line,) in page.scene.regions.separator_grid.touching(code)
                if line.width > MIN_CODE_WIDTH * page.em / 2
            ]
            if len(row_lines) < len(run) / 2:
                yield Node(Role.TEXT_AREA, _editor_pane(page, gutter, code), confidence=0.85)


def _editor_pane(page: Page, gutter: Box, code: Box) -> Box:
    """Guides and margin lines run down an editor, so its right edge is sought well away from the gutter."""
    width = MIN_CODE_WIDTH * page.em
    top, bottom = page.walls.above_and_below(code, width)
    left = max(page.walls.left_and_right(gutter, gutter.height)[0], gutter.left - round(MAX_INDENT * page.em))
    right = page.walls.left_and_right(gutter.moved(round(width), 0), gutter.height)[1]
    return Box(left, max(top, gutter.top - round(page.em / 2)), right, bottom).clipped(page.window)


def text_areas(page: Page) -> Iterator[Node]:
    """A pane that is blank and framed, or has close-set lines from its top left corner."""
    em = page.em
    large = [
        s for s in page.scene.regions.surfaces if s.box.width >= MIN_SIZE[0] * em and s.box.height >= MIN_SIZE[1] * em
    ]
    for surface in sorted(large, key=lambda surface: surface.box.area):
        box = surface.box
        if (
            surface.solidity < MIN_SOLIDITY
            or box.area > WHOLE_WINDOW * page.window.area
            or _holds_controls(page, surface)
        ):
            continue
        texts = page.texts_in(box)
        icons = [
            glyph for glyph in page.glyphs_in(box) if glyph.box.height > INNER_ICON * em and glyph.box.aspect > 1 / 2
        ]
        if len(icons) <= len(texts) / LINES_PER_ICON and (
            _is_prose(page, box, texts) if texts else _is_blank(page, surface)
        ):
            yield Node(Role.TEXT_AREA, page.outer(surface), confidence=0.6)


def _holds_controls(page: Page, pane: Surface) -> bool:
    return any(node.role != Role.SCROLL_BAR for node in page.element_grid.centred_in(pane.box)) or any(
        face is not pane and pane.box.contains(face.box) and face.box.height > INNER_FACE * page.em
        for face in page.bezels(pane.box)
    )


def _is_prose(page: Page, box: Box, texts: list[Text]) -> bool:
    hull, em = Box.around(text.box for text in texts), page.em
    if (
        max(hull.left - box.left, hull.top - box.top) > MARGIN * em
        or max(t.box.height for t in texts) > MAX_LINE_HEIGHT * em
    ):
        return False
    # Monospaced spaces and stray signs break a line into several texts.
    runs = clusters(texts, lambda text: text.box.grown(RUN_GAP * em, -text.box.height / 3), lambda a, b: True)
    lines = [Box.around(text.box for text in run) for run in runs]
    is_code = 2 * sum(text.pitch > 0 for text in texts) > len(texts)  # which may be indented to any depth
    starts = sorted(line.centre_y for line in lines if is_code or line.left - hull.left < MAX_INDENT * em)
    steps = sorted(lower - upper for upper, lower in pairwise(starts))
    if len(starts) < LINE_STARTS * len(lines):
        return False
    if not steps:
        return box.height > ROOMY * em and hull.centre_y < box.centre_y - em / 2
    wordy = sum(len(text.words) for text in texts) >= WORDS_PER_LINE * len(lines)
    return wordy and steps[len(steps) // 3] <= MAX_LEADING * em  # blank lines make some steps longer


def _is_blank(page: Page, surface: Surface) -> bool:
    """With a caret in its corner, or with a border and a label above."""
    corner = Box.from_xywh(surface.box.left, surface.box.top, 0, 0)
    if any(
        glyph.box.aspect < CARET_ASPECT
        for glyph in page.scene.glyph_grid.touching(corner.grown(MARGIN * page.em))
        if surface.box.contains(glyph.box)
    ):
        return True
    labelled = page.texts(corner.grown(MARGIN * page.em, 0).above(MAX_LEADING * page.em))
    return (
        bool(labelled)
        and surface.box.aspect > BLANK_ASPECT
        and probes.has_border(page.screen, surface.box, surface.colour)
    )
