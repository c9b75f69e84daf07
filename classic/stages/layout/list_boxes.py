"""Wells that hold one short text to a line: list boxes and, where some are indented under others, outlines.

+-------------+      +-------------+
| Apple       |      | v Documents |
|#Banana######|      |#####Work####|
| Cherry      |      | > Music     |
+-------------+      +-------------+
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from classic.core.geometry import Box, Range
from classic.core.scene import Colour, Scene, Text, once_per_scene
from classic.stages.layout import probes
from classic.stages.layout.pieces import SEAM
from classic.stages.layout.wells import has_grip, wells_of

# Lengths are in text heights.
CUT = 0.35  # a row whose middle is this near the foot is cut by the frame
MAX_MARGIN = 0.9  # from the frame to the first row
PITCHES = Range(1, 2.1)  # rows that stand further apart are never taken for a paragraph or a text area
IN_LINE = 0.35  # a row may have no ascenders, or touch the frame
INDENTS = Range(0.8, 3.2)  # of a row under its parent
MIN_GLYPH = 0.5  # anything smaller is a speck
STRAYS = 0.15  # of the rows: a first letter may be lost in the frame
MIN_BANDED_ROWS, MIN_PLAIN_ROWS = 3, 4  # with no selection, fewer lines may as well have been typed
PADDED = 1.5  # from row to row; of the framed lines on desktops that stand so far apart, one in eight was typed
SELECTION, SELECTION_TINT = 17, 12  # grey levels, and chroma; stripes and an editor's current line differ by less
SENTENCE_ENDS = tuple(".,;:!?")


class Row(NamedTuple):
    text: Text
    glyphs: list[Box]
    """Before its text, the nearest first."""
    is_open: bool
    is_selected: bool

    @property
    def box(self) -> Box:
        return self.text.box


class ListBox(NamedTuple):
    box: Box
    rows: list[Row]

    @property
    def is_outline(self) -> bool:
        return any(row.is_open for row in self.rows)


@once_per_scene
def list_boxes_of(scene: Scene) -> list[ListBox]:
    found, em, taken = [], scene.text_height, set[Text]()
    for well in wells_of(scene):
        whole = well._replace(bottom=well.bottom - round(CUT * em))
        texts = sorted(scene.text_grid.centred_in(whole), key=lambda text: text.box.centre_y)
        if len(texts) > 1 and taken.isdisjoint(texts) and _is_evenly_set(well, texts, em):
            box = ListBox(well, _rows(scene, well, texts))
            if _is_outline(scene, box) if box.is_outline else _is_list(scene, box):
                found.append(box)
                taken.update(texts)
    return found


def _is_evenly_set(well: Box, texts: list[Text], em: float) -> bool:
    steps = [b.box.centre_y - a.box.centre_y for a, b in pairwise(texts)]
    pitch = sum(steps) / len(steps)
    return (
        texts[0].box.top - well.top <= MAX_MARGIN * em
        and pitch / em in PITCHES
        and all(abs(step - pitch) <= IN_LINE * em for step in steps)
    )


def _rows(scene: Scene, well: Box, texts: list[Text]) -> list[Row]:
    em, rows = scene.text_height, []
    for text, after, is_selected in zip(texts, [*texts[1:], texts[-1]], _selection(scene, well, texts), strict=True):
        before = text.box.at_least(0, em)._replace(left=well.left, right=text.box.left)
        inks = (ink for (ink,) in scene.glyph_grid.centred_in(before) if ink.shorter >= MIN_GLYPH * em)
        glyphs = sorted(inks, reverse=True)
        rows.append(Row(text, glyphs, bool(glyphs) and (after.box.left - text.box.left) / em in INDENTS, is_selected))
    return rows


def _selection(scene: Scene, well: Box, texts: list[Text]) -> list[bool]:
    """A band runs to the far side, or just past its text. The ground is what lies under the last row, or under most."""
    point, em = scene.screen.scale, scene.text_height
    x = well.right - (SEAM + 1) * point
    far = [probes.colour_at(scene.screen, x, text.box.centre_y) for text in texts]
    if well.bottom - texts[-1].box.bottom > PITCHES.high * em:
        ground = probes.colour_at(scene.screen, x, well.bottom - em / 2)
    else:
        ground = plain_ground(far)
    return [
        _differ(colour, ground) or _differ(probes.usual_colour(scene.screen, text.box), ground)
        for text, colour in zip(texts, far, strict=True)
    ]


def plain_ground(grounds: Sequence[Colour]) -> Colour:
    """That of most rows; but beside a grey or white one, a strong colour is the selection however many have it."""
    plain = [own for own in grounds if probes.chroma(own) < probes.VIVID] or grounds
    return max(plain, key=lambda own: (plain.count(own), -probes.chroma(own)))


def _differ(first: Colour, second: Colour) -> bool:
    tint = abs(probes.chroma(first) - probes.chroma(second))
    return tint >= SELECTION_TINT or probes.difference(first, second) >= SELECTION


def _is_list(scene: Scene, box: ListBox) -> bool:
    """Bare texts, down the left side."""
    em, texts = scene.text_height, [row.text for row in box.rows]
    left = median(text.box.left for text in texts)
    is_banded = len(texts) >= MIN_BANDED_ROWS and any(row.is_selected for row in box.rows)
    pitch = (texts[-1].box.centre_y - texts[0].box.centre_y) / (len(texts) - 1)
    is_padded = pitch > PADDED * max(em, *(text.box.height for text in texts))
    return (
        left - box.box.left <= MAX_MARGIN * em
        and sum(abs(text.box.left - left) > IN_LINE * em for text in texts) <= STRAYS * len(texts)
        and not _glyphs_among(scene, box)
        and not has_grip(scene, box.box)
        and not any((text.content or "").endswith(":") for text in texts)  # a column of labels and fields
        and (is_banded or ((is_padded or len(texts) >= MIN_PLAIN_ROWS) and not _is_typed(box, em)))
    )


def _is_outline(scene: Scene, box: ListBox) -> bool:
    """On a ground of its own, unlike a frame of indented check boxes, and with nothing after its texts."""
    screen, well, seam = scene.screen, box.box, SEAM * scene.screen.scale
    inside = probes.colour_at(screen, well.right - 2 * seam, well.bottom - 2 * seam)
    return (
        len(box.rows) >= MIN_BANDED_ROWS
        and probes.difference(inside, probes.ground(screen, well, 2 * SEAM)) > probes.FAINT_EDGE
        and all(glyph.left < max(row.box.left for row in box.rows) for glyph in _glyphs_among(scene, box))
        and not _is_typed(box, scene.text_height)
    )


def _glyphs_among(scene: Scene, box: ListBox) -> list[Box]:
    """Icons, marks or a caret; but not the scraps of a row that the frame cuts."""
    written = box.box._replace(bottom=box.rows[-1].box.bottom)
    return [ink for (ink,) in scene.glyph_grid.centred_in(written) if ink.longer > MIN_GLYPH * scene.text_height]


def _is_typed(box: ListBox, em: float) -> bool:
    """Code, sentences, or lines that were wrapped because the next word had no room."""
    texts = [row.text for row in box.rows]
    wrapped = sum(a.box.right + b.words[0].box.width + 2 * em > box.box.right for a, b in pairwise(texts))
    return (
        sum(text.pitch > 0 for text in texts) > len(texts) / 3
        or any((text.content or "").endswith(SENTENCE_ENDS) for text in texts)
        or wrapped > len(texts) / 3
    )
