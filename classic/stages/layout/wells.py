"""Wells: areas with a square frame all round. One that holds a column of short lines is a list box.

+-------------+
| Apple       |
|#Banana######|
| Cherry      |
+-------------+
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from classic.core.geometry import Box, Range
from classic.core.scene import Colour, Patch, Scene, Text, once_per_scene
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.layout.edges import edges_of
from classic.stages.layout.pieces import FLUSH, SEAM

# Lengths are in text heights.
MIN_SIZE = (3, 3)  # wide and high
CORNER, OVERSHOOT = 0.5, 2.5  # how far from a corner its edges may pass, and run on over a scroll bar
SAME_WELL = 0.95  # IoU
CUT = 0.35  # a row whose middle is this near the foot is cut by the frame
MAX_MARGIN = 0.9  # from the frame to the first row
PITCHES = Range(1, 1.85)  # rows that stand further apart are never taken for a paragraph or a text area
IN_LINE = 0.35  # a row may have no ascenders, or touch the frame
STRAYS = 0.15  # of the rows: a first letter may be lost in the frame
MIN_BANDED_ROWS, MIN_PLAIN_ROWS = 2, 4  # with no selection, fewer lines may as well have been typed
MIN_SIDE = 0.75  # of a side, for the edge along it: text that touches a frame breaks it
MAX_SHARE = 0.85  # of the window; more is its own ground
SELECTION, SELECTION_TINT = 17, 12  # grey levels, and chroma; stripes and an editor's current line differ by less
SENTENCE_ENDS = tuple(".,;:!?")


class ListBox(NamedTuple):
    box: Box
    rows: list[Text]
    selected: list[Text]


@once_per_scene
def wells_of(scene: Scene) -> list[Box]:
    """The smallest first. They are known by their edges, since a selection or a row cuts their ground in pieces."""
    wells, known = [], Grid[Patch]()
    for side in edges_of(scene).upright:
        for box in _frames_from(scene, side) if side.height >= MIN_SIZE[1] * scene.text_height else ():
            if not any(box.iou(other) > SAME_WELL for (other,) in known.touching(box)):
                wells.append(box)
                known.add(Patch(box))
    return sorted(wells, key=lambda well: well.area)


def _frames_from(scene: Scene, side: Box) -> Iterator[Box]:
    """With `side` as their left edge, and as their right."""
    edges, em, window, rim = edges_of(scene), scene.text_height, scene.screen.window, round(FLUSH * scene.screen.scale)
    length = MIN_SIDE * side.height
    before = edges.left_and_right(side._replace(left=side.left - rim, right=side.left), length)[0]
    after = edges.left_and_right(side._replace(left=side.right, right=side.right + rim), length)[1]
    for left, right in (side.left + rim, after), (before, side.left):
        box = Box(left, side.top, right, side.bottom)
        is_inside = window.left < left and right < window.right and box.area < MAX_SHARE * window.area
        if is_inside and box.width >= MIN_SIZE[0] * em and all(_is_edged(scene, box, y) for y in (box.top, box.bottom)):
            yield box


def _is_edged(scene: Scene, box: Box, y: int) -> bool:
    """An edge that runs on past the corner is a table's, of which this is one column."""
    em = scene.text_height
    reach = box.grown(OVERSHOOT * em)
    lines = edges_of(scene).level_between(y - CORNER * em, y + CORNER * em)
    own = (line for line in lines if reach.left <= line.left and line.right <= reach.right)
    return sum(max(line.overlap_x(box), 0) for line in own) > MIN_SIDE * box.width


@once_per_scene
def list_boxes_of(scene: Scene) -> list[ListBox]:
    found, em, taken = [], scene.text_height, set[Text]()
    for well in wells_of(scene):
        whole = well._replace(bottom=well.bottom - round(CUT * em))
        rows = sorted(scene.text_grid.centred_in(whole), key=lambda text: text.box.centre_y)
        if len(rows) < MIN_BANDED_ROWS or not taken.isdisjoint(rows) or not _is_column(well, rows, em):
            continue
        # A row that the frame cuts leaves scraps; any other ink is an icon, a mark or a caret.
        written = well._replace(bottom=rows[-1].box.bottom)
        if any(glyph.box.longer > em / 2 for glyph in scene.glyph_grid.centred_in(written)):
            continue
        selected = _selected(scene, well, rows)
        if selected or (len(rows) >= MIN_PLAIN_ROWS and not _is_typed(well, rows, em)):
            found.append(ListBox(well, rows, selected))
            taken.update(rows)
    return found


def _selected(scene: Scene, well: Box, rows: list[Text]) -> list[Text]:
    """The rows whose band runs to the far side. The ground is what lies under the last row, or under most."""
    x, em = well.right - (SEAM + 1) * scene.screen.scale, scene.text_height
    colours = [probes.colour_at(scene.screen, x, row.box.centre_y) for row in rows]
    if well.bottom - rows[-1].box.bottom > PITCHES.high * em:
        ground = probes.colour_at(scene.screen, x, well.bottom - em / 2)
    else:
        ground = min(colours, key=lambda own: (sum(_differ(own, other) for other in colours), probes.chroma(own)))
    return [row for row, colour in zip(rows, colours, strict=True) if _differ(colour, ground)]


def _differ(first: Colour, second: Colour) -> bool:
    tint = abs(probes.chroma(first) - probes.chroma(second))
    return tint >= SELECTION_TINT or probes.difference(first, second) >= SELECTION


def _is_column(frame: Box, rows: list[Text], em: float) -> bool:
    """One text to a line, from the top left corner, at a close and even pitch."""
    steps = [b.box.centre_y - a.box.centre_y for a, b in pairwise(rows)]
    left, pitch = median(row.box.left for row in rows), sum(steps) / len(steps)
    return (
        max(left - frame.left, rows[0].box.top - frame.top) <= MAX_MARGIN * em
        and sum(abs(row.box.left - left) > IN_LINE * em for row in rows) <= STRAYS * len(rows)
        and pitch / em in PITCHES
        and all(abs(step - pitch) <= IN_LINE * em for step in steps)
    )


def _is_typed(frame: Box, rows: list[Text], em: float) -> bool:
    """Code, sentences, or lines that were wrapped because the next word had no room."""
    wrapped = sum(a.box.right + b.words[0].box.width + 2 * em > frame.right for a, b in pairwise(rows))
    return (
        sum(row.pitch > 0 for row in rows) > len(rows) / 3
        or any((row.content or "").endswith(SENTENCE_ENDS) for row in rows)
        or wrapped > len(rows) / 3
    )
