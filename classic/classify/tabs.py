"""Tabs, and the column headers that look much like them."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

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
MIN_BODY_ROWS = 2


def selected_tab(page: Page, row: list[Label]) -> int | None:
    """The one title that is underlined, or whose face differs from all the others'."""
    underlined = [index for index, item in enumerate(row) if _is_underlined(page, item.box, row)]
    if len(underlined) == 1:
        return underlined[0]
    grounds = [probes.ground(page.screen, item.box, 2) for item in row]
    if len(row) == 2:
        odd = [0, 1] if probes.difference(*grounds) >= probes.FAINT_EDGE else []
    else:
        usual = sorted(grounds, key=sum)[len(grounds) // 2]
        odd = [
            index for index, colour in enumerate(grounds) if probes.difference(colour, usual) >= probes.FAINT_EDGE - 1
        ]
    walled = [index for index, item in enumerate(row) if _sides(page, item.box)]
    if len(odd) == 1 and odd[0] in walled:
        return odd[0]
    open_below = [index for index in walled if _opens_downwards(page, row[index].box, row)]
    return open_below[0] if len(open_below) == 1 else None


def _sides(page: Page, title: Box) -> tuple[int, int] | None:
    left, right = probes.flanks(page.screen, title, title.top - 2 * page.point)
    return (left, right) if max(title.left - left, right - title.right) <= MAX_PADDING * page.em else None


def _is_underlined(page: Page, title: Box, row: list[Label]) -> bool:
    x, screen = int(title.centre_x), page.screen
    strip = Box(x, title.bottom + round(2 * page.point), x + 1, title.bottom + round(FOOT * page.em)).clipped(
        page.window
    )
    if not strip.area:
        return False
    apart = probes.distance_from(screen, strip, probes.ground(screen, title, 2))[:, 0]
    y = strip.top + int((apart >= max(int(apart.max()) * 0.8, 1)).argmax())
    if apart.max() < UNDERLINE_CONTRAST:
        return False
    colour = probes.colour_at(screen, x, y)
    spans = (
        probes.distance_from(screen, Box(title.left + 2, y, max(title.right - 2, title.left + 3), y + 1), colour).max()
        < 12
    )
    thin = probes.difference(probes.colour_at(screen, x, y + 6 * page.point), colour) > 30
    others = (probes.colour_at(screen, item.box.centre_x, y) for item in row if item.box != title)
    return bool(spans) and thin and all(probes.difference(other, colour) > 30 for other in others)


def _opens_downwards(page: Page, title: Box, row: list[Label]) -> bool:
    """The line under the other tabs is broken under this one, which runs on into its page."""
    feet = [page.walls.above_and_below(item.box)[1] for item in row if item.box != title]
    own = page.walls.above_and_below(title)[1]
    return (
        max(feet) - title.bottom <= FOOT * page.em
        and max(feet) - min(feet) <= 3 * page.point
        and own > max(feet) + 3 * page.point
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
    return [item for item in labels(page) if item.text and item.box.width <= MAX_TITLE * page.em]


def tabs(page: Page) -> Iterator[Node]:
    """A row of titles, one of them marked."""
    for row in rows_of(_titles(page), page.em, MAX_GAP):
        for run in _even_runs(row, page.em):
            if len(run) < 2 or _heads_columns(page, run):
                continue
            chosen = selected_tab(page, run)
            if chosen is not None and _stand_on_a_line(page, run, chosen):
                middle = median(item.box.centre_y for item in run)
                yield from (_tab(page, item, middle, index == chosen) for index, item in enumerate(run))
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


def _stand_on_a_line(page: Page, row: list[Label], chosen: int) -> bool:
    if _is_underlined(page, row[chosen].box, row):
        return True
    others = [item.box for index, item in enumerate(row) if index != chosen]
    feet = [page.walls.above_and_below(box, 1.2 * Box.around(others).width * 0)[1] - box.bottom for box in others]
    apart = (
        any(b.box.height < 4 * page.em for b in page.bezels(row[chosen].box))
        and min(gaps(row)) > 0
        and _are_separate_buttons(page, row)
    )
    return max(feet) <= FOOT * page.em and not apart


def _are_separate_buttons(page: Page, row: list[Label]) -> bool:
    sides = [_sides(page, item.box) for item in row]
    return all(sides) and any(b[0] - a[1] > 4 * page.point for a, b in zip(sides, sides[1:], strict=False) if a and b)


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
        left, right = page.walls.left_and_right(stack[-1].box)
        if (
            right - left < hull.width + 5 * page.em
            or page.walls.left_and_right(stack[0].box)[1] - left < hull.width + 5 * page.em
        ):
            chosen = max(stack, key=lambda item: probes.contrast(page.screen, item.box))
            yield from (_tab(page, item, item.box.centre_y, item is chosen, hull.width) for item in stack)


def _heads_columns(page: Page, row: list[Label]) -> bool:
    """Whether lines of text stand in columns under most of these titles."""
    headed = 0
    for item in row:
        box = item.box
        below = page.texts(
            Box(box.left - round(page.em), box.bottom, box.right + round(page.em), box.bottom + round(7 * page.em))
        )
        flush = [t for t in below if min(abs(t.box.left - box.left), abs(t.box.right - box.right)) <= 0.6 * page.em]
        headed += len(flush) >= MIN_BODY_ROWS
    return headed >= max(2, len(row) / 2)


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
