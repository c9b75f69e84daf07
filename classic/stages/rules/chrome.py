"""The system's own furniture: window buttons, scroll bars and the Dock."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from classic.core.claims import Claim, ramp
from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.roles import DOCK_ITEM, Role
from classic.core.spatial import clusters, hull_of
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, MAX_CONTROL, SEAM
from classic.stages.layout.signs import Sign
from classic.stages.layout.wells import wells_of
from classic.stages.rules.cues import setting
from classic.stages.rules.tracks import thin_bars

LIGHTS = (("AXCloseButton", "close"), ("AXMinimizeButton", "minimize"), ("AXZoomButton", "zoom"))
LIGHT_HIT_AREA = (1.1, 1.25)  # diameters
THUMB_WIDTHS = Range(3, 17)  # points
BAR_WIDTHS = Range(11, 24)  # points, of a bar with arrows
ARROW_CONTRAST = 30  # grey levels
MAX_ARROW, MIN_TRACK = 12, 36  # points
DOCK_DEPTH, DOCK_ICON = 8, 2  # text heights
DOCK_ASPECTS = Range(0.75, 1.3)  # app icons are square, give or take a badge
MIN_DOCK_ICONS = 7  # fewer are a toolbar
DOCK_OFF_CENTRE = 0.1  # of the screen's width


def window_buttons(page: Page) -> Iterator[Claim]:
    """The three lights of a macOS window."""
    for lights in page.style.lights:
        for light, (subrole, name) in zip(lights, LIGHTS, strict=True):
            box = light.at_least(*(side * lights[0].height for side in LIGHT_HIT_AREA))
            yield Claim(Node(Role.BUTTON, box, name, subrole=subrole), {"one of three lights": 1})


def scroll_bars(page: Page) -> Iterator[Claim]:
    """A long, thin capsule along the right or bottom edge of a pane; or a strip between two arrows."""
    for box in page.once(thin_bars):
        inside = box.grown(-FLUSH)
        if box.shorter / page.point not in THUMB_WIDTHS or page.text_grid.touching(box) or page.glyphs_in(inside):
            continue
        outside, longer_than_thumb = box.grown(FLUSH * page.point), box.longer + 2 * box.shorter
        if box.aspect < 1:
            gap = page.edges.left_and_right(outside, longer_than_thumb)[1] - box.right
        else:
            gap = page.edges.above_and_below(outside, longer_than_thumb)[1] - box.bottom
        because = {"at the edge of a pane": ramp(gap / page.point, 10, 5), "upright": box.aspect < 1, **setting(page)}
        despite = {
            "coloured": probes.chroma(probes.colour_at(page.screen, *box.centre)) > probes.VIVID,
            "on a face": any(f.parts and f.inner.holds_centre(box) for f in page.face_grid.touching(box)),
            "short": ramp(box.longer / page.em, 4, 2),
        }
        yield Claim(Node(Role.SCROLL_BAR, outside), because, despite, box)
    for first, last in ((Sign.UP, Sign.DOWN), (Sign.LEFT, Sign.RIGHT)):
        for box in _between_arrows(page, first, last):
            if not page.text_grid.touching(box.grown(-SEAM * page.point)):
                despite = {
                    "holds icons": ramp(len(page.glyphs_in(box)), 3, 6),
                    "short": ramp(box.longer / page.em, 8, 3),
                }
                because = {"an arrow at each end": 1, "upright": box.aspect < 1, **setting(page)}
                yield Claim(Node(Role.SCROLL_BAR, box), because, despite)
    for well in () if page.style.lights else wells_of(page.scene):  # macOS draws no arrows
        if well.height > MAX_CONTROL * page.em and (strip := _strip_beside(page, well)):
            because = {"at the edge of a pane": 1, "an arrow at each end": 1, "upright": 1, **setting(page)}
            yield Claim(Node(Role.SCROLL_BAR, strip), because)


def _strip_beside(page: Page, well: Box) -> Box | None:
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


def _between_arrows(page: Page, first: Sign, last: Sign) -> Iterator[Box]:
    small = [glyph for glyph in page.glyphs if glyph.box.longer <= MAX_ARROW * page.point]
    turned = (lambda box: box) if first is Sign.UP else Box.transposed
    ends = sorted((turned(glyph.box) for glyph in small if glyph.sign is last), key=lambda box: box.top)
    for start in (turned(glyph.box) for glyph in small if glyph.sign is first):
        in_line = (end for end in ends if abs(end.centre_x - start.centre_x) <= FLUSH * page.point)
        end = next((end for end in in_line if end.top > start.bottom), None)
        if end and end.top - start.bottom >= MIN_TRACK * page.point:
            yield turned(Box.around((start, end)).grown(SEAM * page.point))


def dock(page: Page) -> Iterator[Claim]:
    """A long, close row of large square icons, centred at the foot of a wide screen."""
    window, em = page.window, page.em
    if window.aspect <= SQUARISH.high:
        return
    foot = window._replace(top=window.bottom - round(DOCK_DEPTH * em))
    pieces = (piece for kind in (page.glyphs, page.bezels) for piece in kind if foot.holds_centre(piece.box))
    icons = [piece for piece in pieces if piece.box.height > DOCK_ICON * em and piece.box.aspect in DOCK_ASPECTS]
    for row in clusters(
        icons,
        lambda icon: icon.box.grown(2 * icon.box.width, 0),
        lambda a, b: abs(a.box.centre_y - b.box.centre_y) < em / 2,
    ):
        hull = hull_of(row)
        if len(row) >= MIN_DOCK_ICONS and abs(hull.centre_x - window.centre_x) < DOCK_OFF_CENTRE * window.width:
            # Unlike the bottom row of a keypad or of a grid of folders.
            colours = [probes.colour_at(page.screen, i.box.left + i.box.width / 5, i.box.centre_y) for i in row]
            if sum(probes.difference(a, b) > probes.VIVID for a, b in pairwise(colours)) > len(row) / 3:
                for icon in row:
                    node = Node(Role.BUTTON, icon.box.at_least(hull.height, hull.height), subrole=DOCK_ITEM)
                    yield Claim(node, {"in a row of colourful icons": 1, "whole": icon.box.height / hull.height})


RULES = window_buttons, scroll_bars, dock
