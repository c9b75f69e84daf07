"""The system's own furniture: window buttons, scroll bars and the Dock."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Surface
from classic.core.spatial import clusters
from classic.stages.rules import probes
from classic.stages.rules.page import Glyph, Page

LIGHTS = (("AXCloseButton", "close"), ("AXMinimizeButton", "minimize"), ("AXZoomButton", "zoom"))
LIGHT_SIDES = Range(8, 18)  # points
LIGHT_HIT_AREA = (1.1, 1.25)  # diameters
LIGHT_PITCH, CORNER, SLACK = 1.63, 4, 0.25  # diameters; in a window's corner, grey lights count too
RED, RED_LEAD = 200, 90  # grey levels
WARM = 30  # red over green: yellow, as the third of a row of colour tags is
FLAT = 12  # grey levels
THUMB_WIDTHS = Range(3, 17)  # points
THUMB_RIM, EDGE_GAP = 2, 7  # points around a thumb, and from it to the edge of its pane
DOCK_DEPTH, DOCK_ICON = 8, 2  # text heights
DOCK_ASPECTS = Range(0.75, 1.3)  # app icons are square, give or take a badge
MIN_DOCK_ICONS = 7  # fewer are a toolbar
DOCK_OFF_CENTRE = 0.1  # of the screen's width


def window_buttons(page: Page) -> Iterator[Node]:
    """Three equal discs at an even pitch: red first, or grey in the corner of an inactive window."""
    for glyph in page.glyphs():
        first = glyph.box
        fits = first.height / page.point in LIGHT_SIDES and first.height < DOCK_ICON * page.em
        if fits and first.aspect in SQUARISH and page.is_free(glyph):
            for light, (subrole, name) in zip(_lights_from(page, first), LIGHTS, strict=False):
                page.is_mac = True
                box = light.at_least(*(side * first.height for side in LIGHT_HIT_AREA))
                yield Node(Role.BUTTON, box, name, subrole=subrole, confidence=0.97)


def _lights_from(page: Page, first: Box) -> list[Box]:
    screen, side = page.screen, first.height
    red, green, blue = probes.colour_at(screen, first.left + side / 4, first.centre_y)  # beside the "edited" dot
    is_red = red > RED and red - max(green, blue) > RED_LEAD
    in_corner = max(first.left - page.window.left, first.top - page.window.top) < CORNER * side
    if not (is_red or in_corner):
        return []
    expected = [first.moved(round(index * LIGHT_PITCH * side), 0) for index in range(len(LIGHTS))]
    strip = first._replace(left=first.right, right=expected[-1].right)
    others = [
        g.box for g in page.glyphs(strip) if abs(g.box.height - side) <= SLACK * side and g.box.aspect in SQUARISH
    ]
    if is_red and in_corner and not others:  # disabled lights are too faint to be ink
        return expected
    if len(others) != 2 or abs(first.centre_x + others[1].centre_x - 2 * others[0].centre_x) > SLACK * side:
        return []
    lights = [first, *others]
    close, zoom = (probes.colour_at(screen, *light.centre) for light in (first, others[1]))
    if is_red:
        return lights if zoom[0] <= zoom[1] + WARM else []
    plain = all(probes.core_contrast(screen, light) < FLAT for light in lights)
    filled = (
        probes.difference(close, zoom)
        < FLAT
        <= probes.difference(close, probes.ground(screen, first, 3)) + probes.FAINT_EDGE
    )
    return lights if plain and filled else []


def scroll_bars(page: Page) -> Iterator[Node]:
    """A long, thin capsule along the right or bottom edge of a pane."""
    for box in page.thin_bars():
        if box.shorter / page.point not in THUMB_WIDTHS or page.texts(box) or page.glyphs_in(box.grown(-THUMB_RIM)):
            continue
        outside, longer_than_thumb = box.grown(THUMB_RIM * page.point), box.longer + 2 * box.shorter
        if box.aspect < 1:
            gap = page.walls.left_and_right(outside, longer_than_thumb)[1] - box.right
        else:
            gap = page.walls.above_and_below(outside, longer_than_thumb)[1] - box.bottom
        if gap <= EDGE_GAP * page.point and not page.element_grid.touching(box):
            yield Node(Role.SCROLL_BAR, outside, confidence=0.6)


def dock(page: Page) -> Iterator[Node]:
    """A long, close row of large square icons, centred at the foot of a wide screen."""
    window, em = page.window, page.em
    foot = window._replace(top=window.bottom - round(DOCK_DEPTH * em))
    pieces: list[Glyph | Surface] = [*page.glyphs_in(foot), *page.bezels(foot)] if window.aspect > SQUARISH.high else []
    icons = [piece for piece in pieces if piece.box.height > DOCK_ICON * em and piece.box.aspect in DOCK_ASPECTS]
    for row in clusters(
        icons,
        lambda icon: icon.box.grown(2 * icon.box.width, 0),
        lambda a, b: abs(a.box.centre_y - b.box.centre_y) < em / 2,
    ):
        hull = Box.around(icon.box for icon in row)
        if (
            len(row) >= MIN_DOCK_ICONS
            and abs(hull.centre_x - window.centre_x) < DOCK_OFF_CENTRE * window.width
            and _are_colourful(page, row)
        ):
            for icon in sorted(row, key=lambda icon: -icon.box.area):
                if not page.is_covered(icon.box):
                    page.discard(page.texts_in(icon.box))
                    yield Node(Role.BUTTON, icon.box.at_least(hull.height, hull.height), confidence=0.7)


def _are_colourful(page: Page, icons: list[Glyph | Surface]) -> bool:
    """Unlike the bottom row of a keypad or of a grid of folders."""
    colours = [probes.colour_at(page.screen, icon.box.left + icon.box.width / 5, icon.box.centre_y) for icon in icons]
    return sum(probes.difference(a, b) > RED_LEAD for a, b in pairwise(colours)) > len(icons) / 3
