"""Sort the ink into lines of text and glyphs, by what the reader makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from classic.protocols import Reader
from classic.scene import Ink, Line, Patch, Regions, Scene, Text, Word
from classic.screen import Screen
from classic.settings.params import Params
from classic.spatial import Grid
from classic.text.lines import MAX_TEXT_HEIGHT, find_lines
from classic.text.spacing import cut_at_columns, rejoined

OVERPRINT_CONFIDENCE = 0.9  # texture reads as text too, but seldom surely
MIN_TEXT_ASPECT = 0.26  # a lone stroke is a divider or a caret far more often than an "l"
MAX_GLYPHS = 3_000  # each costs the rules as much as several words; a page 20,000 px long has fewer
OVERPRINT_LETTERS = 3  # texture may pass for one or two


def read_scene(screen: Screen, regions: Regions, reader: Reader, params: Params) -> Scene:
    found = find_lines(regions, screen.scale, params.merge_gap)
    lines = [line for line in found if line.box.height <= MAX_TEXT_HEIGHT * screen.scale]
    glyphs = [Patch(line.box) for line in found if line.box.height > MAX_TEXT_HEIGHT * screen.scale]
    readings = reader.read(screen, [*lines, *(Line(box, (box,)) for (box,) in regions.overprint)])
    texts = [Text.of(words) for words in readings[len(lines) :] if _is_legible(words)]
    known = Grid(lines)
    texts = [text for text in texts if not known.centred_in(text.box)]
    for words in readings[: len(lines)]:
        for is_icon, run in groupby(words, lambda word: word.kind is Ink.ICON):
            if is_icon:
                glyphs += [Patch(word.box) for word in run]
            else:
                texts.append(Text.of(list(run)))
    texts = rejoined(texts, regions, params.merge_gap)
    glyphs += [Patch(text.box) for text in texts if text.box.aspect < MIN_TEXT_ASPECT]
    texts = [text for text in texts if text.box.aspect >= MIN_TEXT_ASPECT]
    if len(glyphs) > MAX_GLYPHS:
        regions = replace(regions, complete=False)
    return Scene(screen, regions, tuple(cut_at_columns(texts, screen.scale)), tuple(glyphs[:MAX_GLYPHS]))


def _is_legible(words: Sequence[Word]) -> bool:
    sure = [word.text or "" for word in words if word.confidence >= OVERPRINT_CONFIDENCE]
    return sum(char.isalnum() for char in "".join(sure)) >= OVERPRINT_LETTERS
