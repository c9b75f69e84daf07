"""The links of a web page that only their place gives away: its logo, its bar, its sidebar and its breadcrumbs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Ink, Text, Word
from classic.core.spatial import clusters
from classic.stages.rules.labels import Label, gaps, labels, rows_of
from classic.stages.rules.links import link
from classic.stages.rules.page import Glyph, Page
from classic.stages.rules.painted import line_box, static_text
from classic.stages.rules.signs import Sign

# Lengths are in text heights.
LOGO_CORNER, LOGO_SIZE, EMBLEM_GAP = (9, 3.2), 1.15, 1.2
HEAD = 9  # the top of a page, where its bars are
# At most: between two titles, of the bar, and around a title across and down.
BAR_GAP, BAR_HEIGHT, BAR_PADDING = 4.5, 6, (0.9, 0.6)
MIN_LINKS = 4  # fewer line up by chance
SIDEBAR_WIDTHS, SIDEBAR_START = Range(9, 26), 6  # it may start past a rail of icons
ROW_PITCHES, ROW_INDENT = Range(2.3, 4.6), 3  # links have more room than a list's rows; sub-pages are indented
CRUMB_DEPTH, CRUMB_GAP = 14, 2  # from the top, under the page's bars; and across an arrow
CRUMB_SIGNS = frozenset(">»")


def logos(page: Page) -> Iterator[Node]:
    """A large name in the top left corner, with its emblem: the link home."""
    if not page.is_web or page.is_phone:
        return
    window, em = page.window, page.em
    for text in page.texts(Box.from_xywh(window.left, window.top, *(side * em for side in LOGO_CORNER))):
        if text.box.height >= LOGO_SIZE * em:
            before = page.beside(text.box, -EMBLEM_GAP)
            emblem = [piece.box for pieces in (page.glyphs(before), page.bezels(before)) for piece in pieces]
            parts = [box for box in emblem if box.longer < LOGO_CORNER[1] * em]
            yield Node(Role.LINK, Box.around((line_box(text.box, em), *parts)), confidence=0.6)
            return


def navigation_bars(page: Page) -> Iterator[Node]:
    """Titles with no faces along a bar at the top of a page; one with an arrow opens a menu."""
    if not page.is_web or page.is_phone:
        return
    head = [item for item in labels(page) if item.box.bottom - page.window.top < HEAD * page.em and _leads(page, item)]
    for row in rows_of(head, page.em, BAR_GAP):
        hull = Box.around(item.box for item in row)
        top, bottom = page.walls.above_and_below(hull, page.window.width / 2)
        if len(row) >= MIN_LINKS and bottom - top < BAR_HEIGHT * page.em:
            padding = min(min(gaps(row)) / 2, BAR_PADDING[0] * page.em), BAR_PADDING[1] * page.em
            for item in (item for item in head if hull.overlap_y(item.box) > 0):
                box = item.box._replace(top=hull.top, bottom=hull.bottom).grown(*padding)
                yield Node(Role.POP_UP_BUTTON if item.trailer else Role.LINK, box, confidence=0.65)


def _leads(page: Page, item: Label) -> bool:
    closes = item.trailer is not None and item.trailer.sign is Sign.CROSS
    on_face = any(face.box.width < 2 * item.box.width for face in page.bezels(item.box))
    return item.text is not None and not closes and not on_face


def sidebar_links(page: Page) -> Iterator[Node]:
    """Titles at a roomy, even pitch down a narrow pane on the left. Each link is as wide as the pane."""
    if not page.is_web or page.is_phone:
        return
    em = page.em
    side = page.window._replace(right=page.window.left + round((SIDEBAR_START + SIDEBAR_WIDTHS.low) * em))

    def follows(upper: Text, lower: Text) -> bool:
        pitch = (lower.box.centre_y - upper.box.centre_y) / em
        return pitch in ROW_PITCHES and abs(upper.box.left - lower.box.left) < ROW_INDENT * em

    titles = [text for text in page.texts(side) if not (text.content or "").isupper()]  # capitals head a section
    for column in clusters(titles, lambda text: text.box.below(ROW_PITCHES.high * em), follows):
        hull = Box.around(text.box for text in column)
        left, right = page.walls.left_and_right(hull, hull.height)
        pane = hull._replace(left=left, right=right)
        fits = pane.width / em in SIDEBAR_WIDTHS and left - page.window.left < SIDEBAR_START * em
        if len(column) < MIN_LINKS or not fits or page.element_grid.centred_in(pane):
            continue
        pitch = median_low(b - a for a, b in pairwise(sorted(text.box.centre_y for text in page.texts_in(pane))))
        for text in column if pitch / em in ROW_PITCHES else ():
            row = Box.from_xywh(left, text.box.centre_y - pitch / 2, pane.width, pitch)
            unfolds = any(glyph.sign is Sign.DOWN for glyph in page.glyphs_in(row._replace(left=text.box.right)))
            yield Node(Role.BUTTON if unfolds else Role.LINK, row, confidence=0.6)


def breadcrumbs(page: Page) -> Iterator[Node]:
    """Near the top of a page, each title that an arrow parts from the next."""
    if not page.is_web:
        return
    for text in page.texts(page.window._replace(bottom=page.window.top + round(CRUMB_DEPTH * page.em))):
        parts = sorted([*text.words, *_arrows(page, text.box)], key=lambda word: word.box)
        steps = [Text.of(list(run)) for is_sign, run in groupby(parts, lambda w: w.text in CRUMB_SIGNS) if not is_sign]
        goes_on = page.text_beside(text.box, CRUMB_GAP) is not None and bool(_arrows(page, page.beside(text.box, 1)))
        if len(steps) > 1 or (steps and goes_on):
            page.discard([text])
            for step in steps:
                yield link(page, step, 0.6) if goes_on or step is not steps[-1] else static_text([step], page.em)


def _arrows(page: Page, area: Box) -> list[Word]:
    """Those that the reader took for icons."""
    glyphs = (Glyph(box, page.screen) for (box,) in page.scene.glyph_grid.touching(area))
    return [Word(glyph.box, Ink.ICON, ">") for glyph in glyphs if glyph.sign is Sign.RIGHT]
