"""Tabs, along the top of their page or down its side."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import clusters
from classic.stages.rules import probes
from classic.stages.rules.labels import Label, gaps, labels, rows_of
from classic.stages.rules.page import Page
from classic.stages.rules.selection import faces_of, selected_tab, sides_of
from classic.stages.rules.signs import Sign

MAX_GAP = 9  # text heights between the titles of stretched tabs
USUAL_GAP = 2.5  # text heights; tabs share out what they have beyond this
MAX_TITLE = 16  # text heights
HIT_AREA = (0.42, 1.95)  # text heights: added on each side, and the height
CAPTIONED_ICON, CAPTION_GAP = 2.3, 2.4  # text heights; a title under so large an icon is its caption
SIDE_GAPS = Range(0.5, 2.6)  # text heights between one side tab's title and the next
SIDE_MARGINS = 5  # text heights of the strip that the widest title leaves free
DIVIDER = 2.5  # text heights by which a line between panes runs on past a row
MIN_SIDE_TABS = 3  # two centred lines are a caption
ON_AXIS = 1.5  # points


def titles(page: Page) -> list[Label]:
    """The labels that could name a tab or a column."""
    return page.remember(_titles)


def _titles(page: Page) -> list[Label]:
    icons = [glyph.box for glyph in page.glyphs() if glyph.box.height > CAPTIONED_ICON * page.em]
    captions = {text for icon in icons for text in page.texts(icon.below(CAPTION_GAP * page.em))}
    return [
        item
        for item in labels(page)
        if item.text
        and item.text not in captions
        and item.box.width <= MAX_TITLE * page.em
        and not (item.text.words[-1].text or "").endswith(":")
    ]


def _tab(page: Page, title: Box, middle: float, selected: bool, width: float = 0) -> Node:
    extra, height = (length * page.em for length in HIT_AREA)
    box = Box.from_xyxy(title.left - extra, middle - height / 2, title.right + extra, middle + height / 2)
    tab = Node(Role.RADIO_BUTTON, box.at_least(width, 0), subrole="AXTabButton", confidence=0.8)
    return replace(tab, value=int(selected), selected=selected)


def tabs(page: Page) -> Iterator[Node]:
    """A row of titles, one of them marked; or one title with a close button."""
    candidates = titles(page)
    for run in (run for row in rows_of(candidates, page.em, MAX_GAP) for run in _even_runs(row, page.em)):
        boxes = [item.box for item in run]
        if len(run) > 1 and not _spans_panes(page, boxes) and (chosen := selected_tab(page, boxes)) is not None:
            middle, stretch = median(box.centre_y for box in boxes), (min(gaps(run)) - USUAL_GAP * page.em) / 2
            own = [faces_of(page, box) for box in boxes]
            are_segments = all(own) and _are_level(page, [faces[-1].box for faces in own])
            for index, (box, faces) in enumerate(zip(boxes, own, strict=True)):
                page.discard(faces)
                tab = _tab(page, box, middle, index == chosen, box.width + stretch)
                yield replace(tab, box=page.outer(faces[-1])) if are_segments else tab
    for item in candidates:
        if item.trailer and item.trailer.sign is Sign.CROSS and page.is_free(item.trailer) and sides_of(page, item.box):
            yield _tab(page, item.box, item.box.centre_y, True)


def _are_level(page: Page, faces: list[Box]) -> bool:
    """As the segments of one control are; a chosen tab stands taller than the rest."""
    return Box.around(faces).height - min(face.height for face in faces) <= ON_AXIS * page.point


def _spans_panes(page: Page, boxes: list[Box]) -> bool:
    hull = Box.around(boxes)
    crossed = (line for (line,) in page.scene.regions.separator_grid.touching(hull) if line.aspect < 1)
    return any(
        line.top < hull.top - DIVIDER * page.em or line.bottom > hull.bottom + DIVIDER * page.em for line in crossed
    )


def _even_runs(row: list[Label], em: float) -> list[list[Label]]:
    """Cut a row where a gap is over twice its usual one."""
    runs, spaces = [row[:1]], gaps(row)
    usual = min(median(spaces), 2 * spaces[0]) if spaces else 0
    for gap, item in zip(spaces, row[1:], strict=True):
        if gap > 2 * usual + em:
            runs.append([])
        runs[-1].append(item)
    return runs


def side_tabs(page: Page) -> Iterator[Node]:
    """A column of titles centred on one another, in a narrow strip beside their page."""

    def follows(upper: Label, lower: Label) -> bool:
        centred = abs(upper.box.centre_x - lower.box.centre_x) <= ON_AXIS * page.point
        return centred and (lower.box.top - upper.box.bottom) / page.em in SIDE_GAPS

    for stack in clusters(titles(page), lambda item: item.box.below(SIDE_GAPS.high * page.em), follows):
        boxes = [item.box for item in stack]
        if len(boxes) >= MIN_SIDE_TABS and _is_tab_strip(page, boxes):
            chosen, width = max(boxes, key=lambda box: probes.contrast(page.screen, box)), Box.around(boxes).width
            yield from (_tab(page, box, box.centre_y, box is chosen, width) for box in boxes)


def _is_tab_strip(page: Page, boxes: list[Box]) -> bool:
    """Not a list of equal words, a stack of buttons, or the captions of icons."""
    hull = Box.around(boxes)
    ragged = max(box.left for box in boxes) - hull.left > page.em / 4
    if (
        not ragged
        or all(map(page.bezels, boxes))
        or any(page.scene.glyph_grid.touching(box.above(box.height)) for box in boxes)
    ):
        return False
    left = page.walls.left_and_right(boxes[-1])[0]
    right = min(page.walls.left_and_right(box)[1] for box in (boxes[0], boxes[-1]))
    return right - left < hull.width + SIDE_MARGINS * page.em
