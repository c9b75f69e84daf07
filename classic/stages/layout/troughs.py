"""Sliders whose thumb runs in a trough as high as itself, as in Tk and Motif.

[.......|##|..........]
"""

from __future__ import annotations

from classic.core.geometry import Box, Range
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH

THUMB_WIDTHS, HEIGHTS = Range(0.6, 3.6), Range(0.6, 2)  # text heights


def troughs(page: Page) -> list[tuple[Box, Box]]:
    """The blank stretches on each side of the thumb. One line runs along both, as along no two fields."""
    em, slack, grid, found = page.em, FLUSH * page.point, page.scene.regions.surface_grid, []
    for left in page.scene.regions.surfaces:
        box = left.box
        if box.height / em not in HEIGHTS or not left.rectangular or page.text_grid.touching(box):
            continue
        for right in grid.touching(page.beside(box, THUMB_WIDTHS.high)):
            whole = Box.around((box, right.box))
            if (
                (right.box.left - box.right) / em in THUMB_WIDTHS
                and whole.height - min(box.height, right.box.height) <= slack
                and probes.difference(left.colour, right.colour) < probes.FAINT_EDGE
                and probes.difference(left.colour, probes.ground(page.screen, whole, 2 * FLUSH)) >= probes.FAINT_EDGE
                and not page.text_grid.touching(whole)
                and not any(page.glyphs_in(stretch) for stretch in (box, right.box))
                and any(
                    line.overlap_x(whole) > whole.width - em
                    for y in (whole.top, whole.bottom)
                    for line in page.edges.level_between(y - 2 * slack, y + slack)
                )
            ):
                found.append((box, right.box))
    return found
