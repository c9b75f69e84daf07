"""What kind of screen this is. Toolkits differ in what they make a link, a group or a hit area."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.scene import Scene
from classic.stages.rules import probes
from classic.stages.rules.signs import Sign, sign_of
from classic.stages.screen.scale import is_phone_sized

MIN_PAGE = (1000, 600)  # points; a smaller window with no furniture is a dialog
CLOSE_CORNER = 36  # points from the top right, where Windows and Linux put the close button
CROSS = 6  # points from the middle of a close button: all of its cross, and none of its face


def is_web(scene: Scene, elements: Sequence[Node]) -> bool:
    """A web page or a phone's app: it has no window buttons and no menu bar."""
    screen, window = scene.screen, scene.screen.window
    if any(node.rule in ("window_buttons", "menu_bars") for node in elements):
        return False
    if window.width < MIN_PAGE[0] * screen.scale or window.height < MIN_PAGE[1] * screen.scale:
        return is_phone_sized(window)
    corner = Box(window.right, window.top, window.right, window.top).grown(CLOSE_CORNER * screen.scale)
    pieces = (grid.centred_in(corner) for grid in (scene.glyph_grid, scene.text_grid, scene.regions.surface_grid))
    middles = (Box.from_xywh(*piece.box.centre, 0, 0).grown(CROSS * screen.scale) for near in pieces for piece in near)
    return all(sign_of(probes.ink(screen, box.clipped(window))) is not Sign.CROSS for box in middles)
