"""What is drawn around a thing: a header's cell, a menu's shadow, a scroll bar's strip, an underline's ends."""

from __future__ import annotations

from classic.core.geometry import Box, Range
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, SEAM

HEADER_HEIGHTS = Range(1.2, 3.4)  # text heights
HEADER_MARGIN = 1.2  # text heights from a title to the top of its band
SHADOW_REACH = (3, 9)  # points from a panel: in its shadow, and nearly out of it
SHADOW = Range(4, 60)  # grey levels between the two
BAR_WIDTHS = Range(11, 24)  # points, of a scroll bar with arrows
ARROW_CONTRAST = 30  # grey levels


def cell_around(page: Page, title: Box) -> Box | None:
    top, bottom = page.edges.above_and_below(title)
    if title.top - top > HEADER_MARGIN * page.em:
        return None
    if bottom - title.bottom > HEADER_MARGIN * page.em:  # no line under the band
        bottom = title.bottom + title.top - top
    if (bottom - top) / page.em not in HEADER_HEIGHTS:
        return None
    left, right = probes.flanks(page.screen, title, title.top - 1.5 * page.point)  # just clear of the letters
    return Box(left, top, right, bottom)


def floats(page: Page, panel: Box) -> bool:
    def lightens(x: float, y: float, across: int, down: int) -> bool:
        spots = ((x + across * reach * page.point, y + down * reach * page.point) for reach in SHADOW_REACH)
        near, far = (probes.brightness(probes.colour_at(page.screen, *spot)) for spot in spots)
        return far - near in SHADOW

    return lightens(panel.right, panel.centre_y, 1, 0) and lightens(panel.centre_x, panel.bottom, 0, 1)


def scroll_strip_beside(page: Page, well: Box) -> Box | None:
    """As high as the well, with something drawn at each end. Bevelled arrows are too faint to know by their shape."""
    slack, far = 2 * SEAM * page.point, well.right + BAR_WIDTHS.high * page.point
    sides = [
        line.right
        for line in page.edges.upright_between(well.right - slack, far)
        if (line.right - well.right) / page.point in BAR_WIDTHS
        and max(abs(line.top - well.top), abs(line.bottom - well.bottom)) <= slack
    ]
    if not sides:
        return None
    strip = well._replace(left=well.right, right=min(max(sides), page.window.right))
    ends = strip._replace(bottom=strip.top + strip.width), strip._replace(top=strip.bottom - strip.width)
    has_arrows = all(probes.contrast(page.screen, end.grown(-strip.width / 3)) >= ARROW_CONTRAST for end in ends)
    return strip if has_arrows and not page.has_words(strip) else None


def ends_in_the_open(page: Page, line: Box) -> bool:
    """Unlike the foot of a frame, or a rule from wall to wall."""
    slack = 2 * FLUSH * page.point
    left, right = probes.flanks(page.screen, line.grown(-slack, 0), line.top - slack)
    return line.left - left > slack or right - line.right > slack
