"""A window's own furniture: its three buttons and its scroll bars."""

from __future__ import annotations

from collections.abc import Iterator

from classic.classify import probes
from classic.classify.page import Page
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role
from classic.spatial import clusters

LIGHTS = (("AXCloseButton", "close"), ("AXMinimizeButton", "minimize"), ("AXZoomButton", "zoom"))
LIGHT_SIDES = (8, 18)  # points
LIGHT_PITCH = 1.63  # diameters
LIGHT_HIT_AREA = (1.15, 1.3)  # diameters, wide and high
CORNER = 4  # diameters from the window's corner, within which grey lights are still window buttons
THUMB_WIDTHS = (3, 17)  # points
THUMB_ASPECT = 4
DOCK_DEPTH = 8  # text heights
MIN_DOCK_ICONS = 7
EDGE_GAP = 7  # points between a scroll bar and the edge of its pane


def window_buttons(page: Page) -> Iterator[Node]:
    """Three equal discs at an even pitch: red first, or grey in the corner of an inactive window."""
    for glyph in page.glyphs():
        first, side = glyph.box, glyph.box.height
        if not (LIGHT_SIDES[0] <= side / page.point <= LIGHT_SIDES[1] and 0.8 < first.aspect < 1.25):
            continue
        red, green, blue = probes.colour_at(page.screen, first.left + side / 4, first.centre_y)
        is_red = red > 200 and red - max(green, blue) > 90
        in_corner = max(first.left - page.window.left, first.top - page.window.top) < CORNER * side
        if not (is_red or in_corner) or not page.is_free(glyph):
            continue
        strip = Box(first.right, first.top, first.left + round(2.6 * LIGHT_PITCH * side), first.bottom)
        others = sorted(
            g.box for g in page.glyphs(strip) if abs(g.box.height - side) <= side / 4 and 0.8 < g.box.aspect < 1.25
        )
        if len(others) == 2 and abs(others[1].centre_x + first.centre_x - 2 * others[0].centre_x) <= side / 5:
            lights = [first, *others]
            fills = [probes.colour_at(page.screen, *light.centre) for light in lights]
            under = probes.ground(page.screen, first, 3)
            if fills[2][0] > fills[2][1] + 30:  # the third is green or grey; a row of colour tags goes on to yellow
                continue
            if not is_red and any(probes.contrast(page.screen, light.grown(-0.3 * side)) > 15 for light in lights):
                continue
            if not is_red and not (
                probes.difference(fills[0], fills[2]) < 8 and probes.difference(fills[0], under) > 8
            ):
                continue
        elif is_red and in_corner and not others:  # disabled lights are too faint to be ink
            lights = [first.moved(round(index * LIGHT_PITCH * side), 0) for index in range(3)]
        else:
            continue
        page.is_mac = True
        for light, (subrole, name) in zip(lights, LIGHTS, strict=True):
            box = light.at_least(*(factor * min(side, 12 * page.point) for factor in LIGHT_HIT_AREA))
            yield Node(Role.BUTTON, box, name, subrole=subrole, confidence=0.97)


def scroll_bars(page: Page) -> Iterator[Node]:
    """A long, thin capsule along the right or bottom edge of a pane."""
    for box in page.thin_bars():
        thickness, length = sorted((box.width, box.height))
        if (
            not THUMB_WIDTHS[0] <= thickness / page.point <= THUMB_WIDTHS[1]
            or length < THUMB_ASPECT * thickness
            or page.glyphs_in(box.grown(-2))
        ):
            continue
        outside, pane = box.grown(2 * page.point), page.walls
        if box.height > box.width:
            gap = pane.left_and_right(outside, length + thickness * 2)[1] - box.right
        else:
            gap = pane.above_and_below(outside, length + thickness * 2)[1] - box.bottom
        if gap <= EDGE_GAP * page.point and not page.texts(box) and not page.element_grid.touching(box):
            yield Node(Role.SCROLL_BAR, outside, confidence=0.6)


def dock(page: Page) -> Iterator[Node]:
    """A long, close row of large square icons at the foot of the screen."""
    foot = page.window._replace(top=page.window.bottom - round(DOCK_DEPTH * page.em))
    icons = [
        p
        for p in (*page.glyphs_in(foot), *page.bezels(foot))
        if p.box.height > 2 * page.em and 0.75 < p.box.aspect < 1.3
    ]
    for row in clusters(
        icons,
        lambda icon: icon.box.grown(2 * icon.box.width, 0),
        lambda a, b: abs(a.box.centre_y - b.box.centre_y) < page.em / 2,
    ):
        hull = Box.around(icon.box for icon in row)
        if (
            len(row) >= MIN_DOCK_ICONS
            and abs(hull.centre_x - page.window.centre_x) < 0.1 * page.window.width
            and page.window.aspect > 1.2
        ):
            for icon in sorted(row, key=lambda icon: -icon.box.area):
                if not page.element_grid.centred_in(icon.box):
                    page.discard(page.texts_in(icon.box))
                    yield Node(Role.BUTTON, icon.box.at_least(hull.height, hull.height), confidence=0.7)
