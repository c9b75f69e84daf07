"""Text areas: editors and multi-line fields."""

from __future__ import annotations

from collections.abc import Iterator

from classic.classify import probes
from classic.classify.page import Page
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.scene import Surface, Text
from classic.spatial import clusters

MIN_SIZE = (9, 3.2)  # text heights, wide and high
MARGIN = 1.35  # text heights from the corner to the first line
MAX_LEADING = 1.85  # text heights from line to line; list rows stand further apart
MIN_NUMBERED_LINES = 5


def editors(page: Page) -> Iterator[Node]:
    """A pane with consecutive line numbers down its left side."""
    numbers = [
        text for text in page.texts() if (text.words[0].text or "").isdecimal() and len(text.words[0].text or "") < 7
    ]

    def follows(first: Text, second: Text) -> bool:
        step = int(second.words[0].text or 0) - int(first.words[0].text or 0)
        return 1 <= step <= 3 and 0 < second.box.centre_y - first.box.centre_y <= step * MAX_LEADING * page.em

    for run in clusters(numbers, lambda t: t.words[0].box._replace(bottom=t.box.bottom + round(5 * page.em)), follows):
        if len(run) < MIN_NUMBERED_LINES or not all(map(page.is_free, run)):
            continue
        gutter = Box.around(text.words[0].box for text in run)
        first = gutter._replace(bottom=gutter.top + round(page.em))
        code = first.moved(gutter.width + round(5 * page.em), 0)
        top = page.walls.above_and_below(code, 20 * page.em)[0]
        bottom = page.walls.above_and_below(gutter.moved(round(5 * page.em), 0), 20 * page.em)[1]
        right = page.walls.left_and_right(
            gutter._replace(left=gutter.right + round(20 * page.em), right=gutter.right + round(21 * page.em)),
            gutter.height,
        )[1]
        left = max(page.walls.left_and_right(gutter, gutter.height)[0], gutter.left - round(3 * page.em))
        box = Box(left, max(top, gutter.top - round(page.em / 2)), right, bottom)
        if (
            len(
                page.walls.level[
                    (page.walls.level[:, 1] > gutter.top)
                    & (page.walls.level[:, 1] < gutter.bottom)
                    & (page.walls.level[:, 0] < code.left)
                    & (page.walls.level[:, 2] > code.right + 10 * page.em)
                ]
            )
            < len(run) / 2
        ):
            yield Node(Role.TEXT_AREA, box.clipped(page.window), confidence=0.85)


def text_areas(page: Page) -> Iterator[Node]:
    """A framed or paper-coloured pane that is blank, or has close-set lines from its top left corner."""
    for surface in sorted(page.scene.regions.surfaces, key=lambda surface: surface.box.area):
        box = surface.box
        if surface.solidity < 0.9 or box.width < MIN_SIZE[0] * page.em or box.height < MIN_SIZE[1] * page.em:
            continue
        if box.area > 0.97 * page.window.area or any(
            box.holds_centre(n.box) and n.role != Role.SCROLL_BAR for n in page.element_grid.touching(box)
        ):
            continue
        if any(b is not surface and box.contains(b.box) and b.box.height > 1.5 * page.em for b in page.bezels(box)):
            continue
        texts, glyphs = page.texts_in(box), page.glyphs_in(box)
        if sum(g.box.height > 0.8 * page.em and g.box.aspect > 0.5 for g in glyphs) > len(texts) / 8:
            continue
        if _is_prose(page, box, texts) if texts else _is_blank_page(page, surface):
            yield Node(Role.TEXT_AREA, page.outer(surface), confidence=0.6)


def _is_prose(page: Page, box: Box, texts: list[Text]) -> bool:
    hull = Box.around(text.box for text in texts)
    if max(hull.left - box.left, hull.top - box.top) > MARGIN * page.em:
        return False
    starts = sorted(text.box.centre_y for text in texts if text.box.left - hull.left < 3 * page.em)
    steps = sorted(b - a for a, b in zip(starts, starts[1:], strict=False))
    if len(starts) < 0.65 * len(texts) or max(t.box.height for t in texts) > 1.35 * page.em:
        return False
    if not steps:
        return box.height > 3.7 * page.em and hull.centre_y < box.centre_y - page.em / 2
    wordy = sum(len(text.words) for text in texts) >= 3 * len(texts)
    return wordy and steps[len(steps) // 3] <= MAX_LEADING * page.em


def _is_blank_page(page: Page, surface: Surface) -> bool:
    box = surface.box
    has_caret = any(
        g.box.aspect < 0.3 and max(g.box.left - box.left, g.box.top - box.top) < MARGIN * page.em
        for g in page.scene.glyph_grid.touching(box)
    )
    labelled = page.texts(
        Box(box.left - round(page.em), box.top - round(2 * page.em), box.left + round(2 * page.em), box.top)
    )
    outlined = probes.has_border(page.screen, box, surface.colour)
    return has_caret or (outlined and bool(labelled) and box.aspect > 1.8)
