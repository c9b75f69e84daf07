"""The system's own furniture: window buttons, scroll bars and the Dock."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.roles import DOCK_ITEM, Role
from classic.core.spatial import clusters, hull_of
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, MAX_CONTROL, SEAM
from classic.stages.layout.signs import Sign
from classic.stages.layout.surrounds import scroll_strip_beside
from classic.stages.layout.tracks import thin_bars
from classic.stages.layout.wells import wells_of
from classic.stages.rules.candidate import CERTAIN, Candidate

LIGHTS = (("AXCloseButton", "close"), ("AXMinimizeButton", "minimize"), ("AXZoomButton", "zoom"))
LIGHT_HIT_AREA = (1.1, 1.25)  # diameters
THUMB_WIDTHS, THUMB_MARGIN = Range(3, 17), 8  # points; the margin is to the edge of its pane
MAX_ARROW, MIN_TRACK = 12, 36  # points
MIN_THUMB, MAX_SCRAPS = 2.5, 5  # text heights; and glyphs on a bar: its arrows and its thumb's grip
SCROLL_CHANCE = 0.85  # above the arrows at its ends, which the judge may take for buttons
DOCK_DEPTH, DOCK_ICON = 8, 2  # text heights
DOCK_ASPECTS = Range(0.75, 1.3)  # app icons are square, give or take a badge
MIN_DOCK_ICONS = 7  # fewer are a toolbar
DOCK_OFF_CENTRE = 0.1  # of the screen's width


def window_buttons(page: Page) -> Iterator[Candidate]:
    """The three lights of a macOS window. In an inactive one all are grey, and none is disabled."""
    for lights in page.style.lights:
        are_grey = [probes.chroma(probes.usual_colour(page.screen, light)) < probes.VIVID for light in lights]
        for light, is_grey, (subrole, name) in zip(lights, are_grey, LIGHTS, strict=True):
            box = light.at_least(*(side * lights[0].height for side in LIGHT_HIT_AREA))
            state = {"name": name, "subrole": subrole, "enabled": False if is_grey and not all(are_grey) else None}
            yield Candidate(light, Role.BUTTON, state, area=box, chance=1)


def scroll_bars(page: Page) -> Iterator[Candidate]:
    """A long, thin capsule along the right or bottom edge of a pane; or a strip between two arrows."""
    bars = [box.grown(FLUSH * page.point) for box in thin_bars(page) if _is_thumb(page, box)]
    bars += [
        box
        for ends in ((Sign.UP, Sign.DOWN), (Sign.LEFT, Sign.RIGHT))
        for box in _between_arrows(page, *ends)
        if not page.text_grid.touching(box.grown(-SEAM * page.point)) and len(page.glyphs_in(box)) < MAX_SCRAPS
    ]
    wells = () if page.style.lights else wells_of(page.scene)  # macOS draws no arrows
    bars += filter(None, (scroll_strip_beside(page, well) for well in wells if well.height > MAX_CONTROL * page.em))
    return (Candidate(bar, Role.SCROLL_BAR, area=bar, chance=SCROLL_CHANCE) for bar in bars)


def _is_thumb(page: Page, box: Box) -> bool:
    if box.shorter / page.point not in THUMB_WIDTHS or box.longer < MIN_THUMB * page.em:
        return False
    outside, longer_than_thumb = box.grown(FLUSH * page.point), box.longer + 2 * box.shorter
    if box.aspect < 1:
        gap = page.edges.left_and_right(outside, longer_than_thumb)[1] - box.right
    else:
        gap = page.edges.above_and_below(outside, longer_than_thumb)[1] - box.bottom
    return (
        gap <= THUMB_MARGIN * page.point
        and not (page.text_grid.touching(box) or page.glyphs_in(box.grown(-FLUSH)))
        and not any(face.parts and face.inner.holds_centre(box) for face in page.face_grid.touching(box))
        and (box.aspect < 1 or probes.chroma(page.paint(box).ink) <= probes.VIVID)
    )


def _between_arrows(page: Page, first: Sign, last: Sign) -> Iterator[Box]:
    small = [glyph for glyph in page.glyphs if glyph.box.longer <= MAX_ARROW * page.point]
    turned = (lambda box: box) if first is Sign.UP else Box.transposed
    ends = sorted((turned(glyph.box) for glyph in small if glyph.sign is last), key=lambda box: box.top)
    for start in (turned(glyph.box) for glyph in small if glyph.sign is first):
        in_line = (end for end in ends if abs(end.centre_x - start.centre_x) <= FLUSH * page.point)
        end = next((end for end in in_line if end.top > start.bottom), None)
        if end and end.top - start.bottom >= MIN_TRACK * page.point:
            yield turned(Box.around((start, end)).grown(SEAM * page.point))


def dock(page: Page) -> Iterator[Candidate]:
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
            colours = [page.paint(icon.box).ink for icon in row]
            if sum(probes.difference(a, b) > probes.VIVID for a, b in pairwise(colours)) > len(row) / 3:
                for icon in row:
                    box = icon.box.at_least(hull.height, hull.height)
                    yield Candidate(box, Role.BUTTON, {"subrole": DOCK_ITEM}, area=box, chance=CERTAIN)


RULES = window_buttons, scroll_bars, dock
