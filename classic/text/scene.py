"""Sort the ink into lines of text and glyphs, by what the reader makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from classic.geometry import Box
from classic.protocols import Reader
from classic.scene import Ink, Line, Patch, Regions, Scene, Text, Word
from classic.screen import Screen
from classic.settings.params import Params
from classic.spatial import clusters
from classic.text.lines import MAX_TEXT_HEIGHT, divided, find_lines

OVERPRINT_CONFIDENCE = 0.9  # texture reads as text too, but seldom surely
OVERPRINT_LETTERS = 3
SAME_SIZE = 1.9  # the heights of one font's words differ by less: "Type" against "one"


def read_scene(screen: Screen, regions: Regions, reader: Reader, params: Params) -> Scene:
    found = find_lines(regions, screen.scale, params.merge_gap)
    lines = [line for line in found if line.box.height <= MAX_TEXT_HEIGHT * screen.scale]
    glyphs = [Patch(line.box) for line in found if line.box.height > MAX_TEXT_HEIGHT * screen.scale]
    readings = reader.read(screen, [*lines, *(Line(box, (box,)) for (box,) in regions.overprint)])
    texts = [_text(words) for words in readings[len(lines) :] if _is_legible(words)]
    for words in readings[: len(lines)]:
        for is_icon, run in groupby(words, lambda word: word.kind is Ink.ICON):
            if is_icon:
                glyphs += [Patch(word.box) for word in run]
            else:
                texts.append(_text(list(run)))
    return Scene(screen, regions, _rejoined(texts, regions, params.merge_gap), tuple(glyphs))


def _text(words: Sequence[Word]) -> Text:
    return Text(Box.around(word.box for word in words), tuple(words))


def _is_legible(words: Sequence[Word]) -> bool:
    sure = [word.text or "" for word in words if word.confidence >= OVERPRINT_CONFIDENCE]
    return sum(char.isalnum() for char in "".join(sure)) >= OVERPRINT_LETTERS


def _rejoined(texts: Sequence[Text], regions: Regions, merge_gap: float) -> tuple[Text, ...]:
    """Mend the lines that were cut at a short word, or at a letter that looked like an icon."""

    def joins(first: Text, second: Text) -> bool:
        short, tall = sorted((first.box.height, second.box.height))
        level = first.box.overlap_y(second.box) > 0.6 * short and tall < SAME_SIZE * short
        return level and not divided(regions, first.box, second.box)

    rows = clusters(texts, lambda t: t.box._replace(right=t.box.right + round(merge_gap * t.box.height)), joins)
    return tuple(
        row[0] if len(row) == 1 else _text(sorted((w for t in row for w in t.words), key=lambda w: w.box))
        for row in rows
    )
