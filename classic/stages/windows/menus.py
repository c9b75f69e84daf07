"""Tell an open menu from a sidebar, a list box or a card: by what it hangs from, what it covers and what it says."""

from __future__ import annotations

import re
from math import inf

from classic.core.claims import ramp
from classic.core.frames import Frame
from classic.core.geometry import Box, Range
from classic.core.scene import Colour, Scene, Word
from classic.core.spatial import lines_of
from classic.stages.layout import probes
from classic.stages.layout.signs import Sign, sign_of
from classic.stages.layout.wording import MENU_TITLES, first_word
from classic.stages.windows.panels import BAR_DEPTH, BORDER, Panel, find_panels

SHORTCUT = re.compile(r"(?i:ctrl|strg|ctl|alt|shift|maj|umschalt|cmd|super|meta|win) ?[+-]|[⌃⌥⇧⌘]|F\d\d?$")
SHADOW_REACH = (2, 9)  # points from a panel: in its shadow, and nearly out of it
SHADOW = Range(3, 70)  # grey levels between the two
BAR_ENDS = "file", "help"  # a row of tabs may have the other titles of a menu bar
WHOLE = 0.85  # of the picture: a menu that was captured alone
LINKED, HOPELESS = 5.5, -5.5  # log odds; no look at its rim would make up for less
MARKED = 8  # grey levels by which the open title's ground differs from its neighbour's


def find_menus(scene: Scene) -> list[Frame]:
    """From the front to the back."""
    scored = sorted(((_odds(scene, panel), panel.box) for panel in find_panels(scene)), reverse=True)
    sure = [box for odds, box in scored if odds > 0]
    found: list[Box] = []
    for odds, box in scored:
        if odds + max((_link(scene, box, other) for other in sure), default=0) <= 0:
            continue
        rivals = [other for other in found if 2 * box.overlap(other) > min(box.area, other.area)]
        if all(box.area > other.area for other in rivals) and (not rivals or odds > 0):  # not its shortcuts alone
            found = [other for other in found if other not in rivals] + [box]
    return [Frame(box, is_popup=True) for box in found]


def adjoin(first: Box, second: Box, em: float) -> bool:
    """As a menu and its submenu do."""
    lower, upper = sorted((first, second), key=lambda box: -box.top)
    return abs(first.overlap_x(second)) < em and lower.top < upper.bottom


def _link(scene: Scene, first: Box, second: Box) -> float:
    """The log odds that an arrow adds where it stands level with the other's top. Few submenus open to the left."""
    em = scene.text_height
    for menu, submenu in ((first, second), (second, first)) if adjoin(first, second, em) else ():
        item = menu._replace(top=submenu.top, bottom=submenu.top + round(2.5 * em))
        if menu.top - em < submenu.top and _has_arrows(scene, item):
            return LINKED if menu.left < submenu.left else LINKED / 2
    return 0


def _odds(scene: Scene, panel: Panel) -> float:
    """The log odds that it is a menu."""
    box, em, window = panel.box, scene.text_height, scene.screen.window
    texts = scene.text_grid.centred_in(box)
    lines, start = len(lines_of(texts)), panel.titles[0].box.left
    keys = [text for text in texts if text.box.left > start + 2 * em and SHORTCUT.search(text.content or "")]
    strays = [text for text in texts if text not in panel.titles and text not in keys and text.box.width > 2 * em]
    faces = [s for s in scene.regions.surface_grid.centred_in(box) if s.rectangular and s.box.height > em]
    in_a_bar, is_marked = _under_a_title(scene, box)
    is_surely_a_bar = in_a_bar and any(first_word(word.text or "") in BAR_ENDS for word in _words_above(scene, box))
    if panel.is_under_a_line and not is_surely_a_bar:
        return -inf
    is_whole = box.area > WHOLE * window.area and box.aspect < 1
    has_dots = any((text.content or "").endswith(("…", "..")) for text in texts)
    at_side = min(box.left - window.left, window.right - box.right) < em / 3
    content = (
        -4.0
        + 2.5 * ramp(len(keys), 0, 2)
        + 1.0 * has_dots
        + 3.5 * (is_whole and lines > 4 and not strays)
        + 0.5 * panel.is_closed
        + 1.0 * in_a_bar
        + (2.7 if in_a_bar else 1.2) * is_marked
        + 0.8 * (is_surely_a_bar and is_marked)
        - 4.0 * ramp(lines * panel.pitch / box.height, 0.7, 0)  # a list box has room to spare
        - 2.0 * ramp(len(strays) / lines, 0, 1.5)
        - 3.0 * ramp(sum(2 * em < face.box.width < 0.8 * box.width for face in faces) / lines, 0, 1)
        - 1.0 * (at_side and not (is_marked or is_whole or has_dots))
        - 1.0 * (lines < 3)
        - 1.5 * ramp(panel.pitch / em, 1.6, 1.3)  # set as close as prose
        - 1.0 * ramp((box.right - max(text.box.right for text in texts)) / em, 10, 25)
    )
    if content < HOPELESS:
        return content
    return (
        content
        + 3.0 * _floats(scene, box)
        + (3.6 if is_surely_a_bar else 2.0) * ramp(covered_by(scene, box), 0, 3)
        + 1.2 * _has_arrows(scene, box)
        - 0.4 * _sides_run_on(scene, box)
    )


def _words_above(scene: Scene, box: Box) -> list[Word]:
    em, window = scene.text_height, scene.screen.window
    band = window._replace(top=box.top - round(1.5 * em), bottom=box.top - round(em / 2))
    return sorted((word for text in scene.text_grid.touching(band) for word in text.words), key=lambda word: word.box)


def _under_a_title(scene: Scene, box: Box) -> tuple[bool, bool]:
    """Whether it hangs from a title of a menu bar, and whether that title is drawn unlike the next."""
    em, screen = scene.text_height, scene.screen
    words = _words_above(scene, box)
    own = next((word for word in words if -em / 4 <= word.box.left - box.left <= 2 * em), None)
    if own is None:
        return False, False
    near = [word for word in words if word is not own and -word.box.overlap_x(own.box) < 12 * em]
    known = sum(first_word(word.text or "") in MENU_TITLES for word in (own, *near))
    if not near or not (known > 1 or box.top - screen.window.top < BAR_DEPTH * em):
        return False, False

    def look(ink: Box) -> tuple[Colour, Colour]:
        ground = probes.usual_colour(screen, ink.grown(2 * screen.scale))
        return ground, probes.colour_at(screen, ink.centre_x, (ink.bottom + 3 * box.top) / 4)

    ours, neighbour = look(own.box), min(near, key=lambda word: -word.box.overlap_x(own.box)).box
    is_marked = max(map(probes.difference, ours, look(neighbour))) >= MARKED
    inks = (probes.ink_colour(screen, ink, look(ink)[0]) for ink in (own.box, neighbour))
    return bool(known), is_marked or abs(probes.chroma(next(inks)) - probes.chroma(next(inks))) > probes.VIVID


def _floats(scene: Scene, box: Box) -> float:
    """The share of the spots beside and under it that lie in a shadow."""
    screen = scene.screen

    def lightens(x: float, y: float, across: int, down: int) -> bool:
        spots = ((x + across * reach * screen.scale, y + down * reach * screen.scale) for reach in SHADOW_REACH)
        middle = (x + across * 5 * screen.scale, y + down * 5 * screen.scale)
        near, far, between = (probes.brightness(probes.colour_at(screen, *spot)) for spot in (*spots, middle))
        return far - near in SHADOW and near < between <= far

    shares = (0.3, 0.5, 0.7)
    sides = [
        (x, box.top + share * box.height, way, 0) for x, way in ((box.left, -1), (box.right, 1)) for share in shares
    ]
    foot = [(box.left + share * box.width, box.bottom, 0, 1) for share in shares]
    return sum(lightens(*spot) for spot in sides + foot) / len(sides + foot)


def covered_by(scene: Scene, box: Box) -> int:
    """The lines and the pieces of ink that go under its sides or its foot."""
    reach, em = BORDER * scene.screen.scale, scene.text_height
    rim, level, upright = (
        box.grown(reach),
        box.grown(reach, -em),
        box.grown(-em, reach)._replace(top=box.top + round(em)),
    )
    lines = [line for (line,) in scene.regions.separator_grid.touching(rim) if line.overlap(box.grown(-reach)) == 0]
    ends = [line for line in lines if line.overlap(level if line.width > line.height else upright)]
    close = box.grown(scene.screen.scale + 1)._replace(top=box.top + round(em))
    near = (piece.box for grid in (scene.text_grid, scene.glyph_grid) for piece in grid.touching(close))
    # What can still be seen far inside it is not under it.
    ink = [own for own in near if not box.holds_centre(own) and own.overlap(box.grown(-2 * em, -em / 2)) == 0]
    return len({line.transposed()[:1] if line.width > line.height else line[:1] for line in ends}) + len(ink)


def _has_arrows(scene: Scene, box: Box) -> bool:
    end = box._replace(left=box.right - round(2.5 * scene.text_height))
    return any(sign_of(probes.ink(scene.screen, glyph)) is Sign.RIGHT for (glyph,) in scene.glyph_grid.centred_in(end))


def _sides_run_on(scene: Scene, box: Box) -> int:
    """The corners past which a side or the foot goes on, as a pane's does."""
    em, reach = round(scene.text_height), round(BORDER * scene.screen.scale)
    down = [
        Box(x, y, x, y).grown(reach, 1) for x in (box.left, box.right) for y in (box.top - 3 * em, box.bottom + 2 * em)
    ]
    across = [Box(x, box.bottom, x, box.bottom).grown(1, reach) for x in (box.left - 2 * em, box.right + 2 * em)]
    grid = scene.regions.separator_grid
    return sum(
        any(
            (line.height > line.width) == (spot in down) and line.overlap(box.grown(reach)) > 0
            for (line,) in grid.touching(spot)
        )
        for spot in down + across
    )
