"""Tabs, and the column headers that look much like them."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

import numpy as np

from classic.classify import probes
from classic.classify.labels import Label, gaps, labels, rows_of
from classic.classify.page import Page
from classic.classify.signs import Sign
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.spatial import clusters

MAX_GAP = 9  # text heights between the titles of stretched tabs
MAX_TITLE = 16  # text heights
FOOT = 1.7  # text heights from a title down to the line that the tabs stand on
MAX_PADDING = 6  # text heights from a title to the side of its tab
UNDERLINE_CONTRAST = 45  # grey levels
HIT_AREA = (0.42, 1.95)  # text heights: added on each side, and the height
HEADER_HEIGHTS = (1.3, 3.2)  # text heights
CAPTIONED_ICON = 2.3  # text heights; a title under so large an icon is its caption
PAGE_EDGE = 5  # text heights


def selected_tab(page: Page, row: list[Label]) -> int | None:
    """The one title that is underlined; or that stands out, where all stand on one line."""
    titles = [item.box for item in row]
    if (underlined := _only([_is_underlined(page, title, titles) for title in titles])) is not None:
        return underlined
    feet = [_foot(page, title) for title in titles]
    known = sorted(foot for foot in feet if foot is not None)
    if len(known) < len(row) - 1 or not known:
        return None
    line = known[len(known) // 2]
    standing = [foot is not None and abs(foot - line) <= 2 * page.point for foot in feet]
    grounds = [probes.ground(page.screen, title, 2) for title in titles]
    usual = sorted(grounds, key=sum)[len(grounds) // 2]
    chosen = _only([not stands for stands in standing])
    if all(standing):
        chosen = _only([probes.difference(colour, usual) >= probes.FAINT_EDGE - 1 for colour in grounds])
    if chosen is None or not (sides := _sides(page, titles[chosen])):
        return None
    span = Box.around(titles)
    if not standing[chosen]:  # it opens onto its page, whose edge goes on past the last tab
        sides = sides[0] - round(page.em), sides[1] + round(page.em)
        span = span._replace(right=span.right + round(PAGE_EDGE * page.em)) if len(row) == 2 else span
    return chosen if _runs_under(page, span, line, sides) else None


def _only(flags: list[bool]) -> int | None:
    return flags.index(True) if sum(flags) == 1 else None


def _foot(page: Page, title: Box) -> int | None:
    """The first edge under a title."""
    start = max(title.bottom + round(page.point), round(title.centre_y + 0.62 * page.em))
    strip = Box(title.left, start, title.right, title.bottom + round(FOOT * page.em)).clipped(page.window)
    column = page.screen.grey[strip.slices][:, :: max(strip.width // 6, 1)].astype(np.int16)
    edges = np.flatnonzero((np.abs(np.diff(column, axis=0)) >= probes.FAINT_EDGE).all(1)) if column.size else []
    return start + int(edges[0]) + 1 if len(edges) else None


def _runs_under(page: Page, row: Box, y: int, gap: tuple[int, int]) -> bool:
    """Whether an edge at `y` goes on unbroken under the row; that of separate buttons breaks between them."""
    strip = Box(row.left, y - round(2 * page.point), row.right, y + round(3 * page.point)).clipped(page.window)
    band = page.screen.grey[strip.slices]
    edged = band.max(0) - band.min(0) >= probes.FAINT_EDGE
    edged[max(gap[0] - strip.left - 2, 0) : gap[1] - strip.left + 2] = True
    return int((~edged).sum()) <= page.point


def _sides(page: Page, title: Box) -> tuple[int, int] | None:
    left, right = probes.flanks(page.screen, title, title.top - 2 * page.point)
    return (left, right) if max(title.left - left, right - title.right) <= MAX_PADDING * page.em else None


def _is_underlined(page: Page, title: Box, row: list[Box]) -> bool:
    """By a thin bar in a strong colour, under this title only."""
    x, screen = int(title.centre_x), page.screen
    strip = Box(x, title.bottom + round(2 * page.point), x + 1, title.bottom + round(FOOT * page.em)).clipped(
        page.window
    )
    if not strip.area:
        return False
    apart = probes.distance_from(screen, strip, probes.ground(screen, title, 2))[:, 0]
    if apart.max() < UNDERLINE_CONTRAST:
        return False
    y = strip.top + int((apart >= int(apart.max()) * 0.8).argmax())
    colour = probes.colour_at(screen, x, y)

    def matches(x: float, y: float) -> bool:
        return probes.difference(probes.colour_at(screen, x, y), colour) < 30

    spans = all(matches(title.left + title.width * step / 8, y) for step in range(1, 8))
    framed = any(
        matches(x, title.top - rise) for rise in range(round(2 * page.point), y - title.bottom + round(4 * page.point))
    )
    return (
        spans
        and not framed
        and not matches(x, y + 6 * page.point)
        and not any(matches(o.centre_x, y) for o in row if o != title)
    )


def _tab(page: Page, item: Label, middle: float, selected: bool, width: float = 0) -> Node:
    extra, height = (length * page.em for length in HIT_AREA)
    box = Box.from_xyxy(item.box.left - extra, middle - height / 2, item.box.right + extra, middle + height / 2)
    return Node(
        Role.RADIO_BUTTON,
        box.at_least(width, 0),
        value=int(selected),
        subrole="AXTabButton",
        selected=selected,
        confidence=0.8,
    )


def _titles(page: Page) -> list[Label]:
    def is_title(item: Label) -> bool:
        if not item.text or item.box.width > MAX_TITLE * page.em or (item.text.content or "").endswith(":"):
            return False
        above = page.glyphs(item.box.moved(0, -round(1.5 * page.em)))
        return not any(glyph.box.height > CAPTIONED_ICON * page.em for glyph in above)

    return [item for item in labels(page) if is_title(item)]


def tabs(page: Page) -> Iterator[Node]:
    """A row of titles, one of them marked; or one title with a close button."""
    for row in rows_of(_titles(page), page.em, MAX_GAP):
        for run in _even_runs(row, page.em):
            if len(run) > 1 and (chosen := selected_tab(page, run)) is not None:
                middle = median(item.box.centre_y for item in run)
                for index, item in enumerate(run):
                    page.discard(
                        b for b in page.bezels(item.box) if b.box.width < item.box.width + 2 * MAX_PADDING * page.em
                    )
                    yield _tab(
                        page, item, middle, index == chosen, item.box.width + (min(gaps(run)) - 2.5 * page.em) / 2
                    )
    for item in _titles(page):
        if item.trailer and item.trailer.sign is Sign.CROSS and _sides(page, item.box):
            yield _tab(page, item, item.box.centre_y, True)


def _even_runs(row: list[Label], em: float) -> list[list[Label]]:
    """Cut a row where a gap is far wider than its usual one."""
    runs, spaces = [row[:1]], gaps(row)
    for gap, item in zip(spaces, row[1:], strict=True):
        if gap > 2 * min(median(spaces), spaces[0] * 2) + em:
            runs.append([])
        runs[-1].append(item)
    return runs


def side_tabs(page: Page) -> Iterator[Node]:
    """A column of titles centred on one another, in a narrow strip beside their page."""
    stacks = clusters(
        _titles(page),
        lambda item: item.box._replace(bottom=item.box.bottom + round(2.6 * page.em)),
        lambda a, b: (
            abs(a.box.centre_x - b.box.centre_x) <= 1.5 * page.point and b.box.top - a.box.bottom > 0.5 * page.em
        ),
    )
    for stack in stacks:
        hull = Box.around(item.box for item in stack)
        if len(stack) < 3 or len({round(item.box.left / page.em * 2) for item in stack}) < 2:
            continue
        if any(page.bezels(item.box) for item in stack[:1]) and all(page.bezels(item.box) for item in stack):
            continue
        if any(page.scene.glyph_grid.touching(item.box.moved(0, -item.box.height)) for item in stack):
            continue
        left, right = page.walls.left_and_right(stack[-1].box)
        if (
            right - left < hull.width + 5 * page.em
            or page.walls.left_and_right(stack[0].box)[1] - left < hull.width + 5 * page.em
        ):
            chosen = max(stack, key=lambda item: probes.contrast(page.screen, item.box))
            yield from (_tab(page, item, item.box.centre_y, item is chosen, hull.width) for item in stack)


def column_headers(page: Page) -> Iterator[Node]:
    """Titles at the left of the cells of a thin, divided band. Outside macOS they are buttons."""
    if page.is_mac:
        return
    for row in rows_of(_titles(page), page.em, 60):
        cells = [_header_cell(page, item.box) for item in row]
        chain: list[Box] = []
        for cell in (*cells, None):
            if chain and (cell is None or not 0 <= cell.left - chain[-1].right <= 4 * page.point):
                if len(chain) >= 2 and _tops_a_table(page, Box.around(chain)):
                    yield from (Node(Role.BUTTON, box, subrole="AXSortButton", confidence=0.75) for box in chain)
                chain = []
            if cell:
                chain.append(cell)


def _header_cell(page: Page, title: Box) -> Box | None:
    top, bottom = page.walls.above_and_below(title)
    if title.top - top > 1.1 * page.em:
        return None
    if bottom - title.bottom > 1.1 * page.em:
        bottom = title.bottom + title.top - top
    left, right = probes.flanks(page.screen, title, title.top - 1.5 * page.point)
    fits = HEADER_HEIGHTS[0] <= (bottom - top) / page.em <= HEADER_HEIGHTS[1]
    return Box(left, top, right, bottom) if fits and title.left - left < right - title.right + page.em else None


def _tops_a_table(page: Page, band: Box) -> bool:
    """Under a header come rows that are not divided as it is, or at least no other header above it."""
    above = band.moved(0, -band.height)
    if any(
        node.subrole == "AXSortButton"
        for node in page.element_grid.touching(band._replace(top=band.top - 40 * band.height))
    ):
        return False
    below = page.texts_in(band._replace(top=band.bottom, bottom=band.bottom + 3 * band.height))
    wide = band.width > 12 * page.em
    return wide and len(below) >= 2 and len(page.texts_in(above)) < 4 + len(below)
