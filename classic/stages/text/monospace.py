"""Monospaced lines, whose spaces are as wide as the gaps between other screens' controls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from classic.core.geometry import Box, Range
from classic.core.scene import Line, Patch, Text, Word
from classic.core.spatial import Grid, clusters
from classic.stages.text.dividers import Dividers
from classic.stages.text.lines import line_of

# Lengths are in cells: the width that each character has.
BEARINGS = Range(-0.25, 1.0)  # by how much a word's ink is narrower than its cells
SPACE = Range(0.85, 1.95)  # between the ink of two words
OFF_GRID = 0.33  # by how much a word's middle may miss that of its cells
SURE_WORDS, SURE_LENGTH = 3, 12  # fewer words or characters fit a grid by chance
NEIGHBOURS = 4  # line heights, up and down, in which a shorter line may share a sure one's grid
FILLED, PANE = 0.7, 25  # where this share of all texts fit it, as in a terminal, a grid reaches so much further down
SIGN_GAP, MAX_GAP = 4.2, 9  # to what is read again with the line, and to what is only joined to it
HEIGHTS = Range(0.9, 2.6)  # of a line
CELL_HEIGHT = 1.9  # from the top of a bracket to the foot of an underscore
SAME_LINE = 0.6  # of the shorter one's height


def with_pitches(texts: Sequence[Text]) -> list[Text]:
    """The same texts; those that are monospaced say so."""
    measured = [replace(text, pitch=pitch) if (pitch := _own_pitch(text)) else text for text in texts]
    sure = Grid(text for text in measured if text.pitch)

    def like_its_neighbours(text: Text, further_up: float) -> Text:
        near = text.box.grown(MAX_GAP * text.box.height, NEIGHBOURS * text.box.height)
        for other in sure.touching(near._replace(top=near.top - round(further_up * text.box.height))):
            if _on_grid(text.words, other):
                return replace(text, pitch=other.pitch)
        return text

    if not any(text.pitch for text in measured):
        return measured
    pane = [text if text.pitch else like_its_neighbours(text, PANE) for text in measured]
    if sum(bool(text.pitch) for text in pane) > FILLED * len(texts):
        return pane
    return [text if text.pitch else like_its_neighbours(text, 0) for text in measured]


def _own_pitch(text: Text) -> float:
    words = text.words
    lengths = [len(word.text or "") for word in words]
    if len(words) < SURE_WORDS or sum(lengths) + len(words) <= SURE_LENGTH or not all(lengths):
        return 0
    pairs = list(zip(pairwise(words), pairwise(lengths), strict=True))
    steps = [(b.box.centre_x - a.box.centre_x, (m + n) / 2 + 1) for (a, b), (m, n) in pairs]
    pitch = median(span / cells for span, cells in steps)
    if pitch <= 0 or text.box.height / pitch not in HEIGHTS:
        return 0
    single = [(span, cells) for span, cells in steps if abs(span / pitch - cells) < 2 * OFF_GRID]
    spaced = sum((b.box.left - a.box.right) / pitch >= SPACE.low for a, b in pairwise(words))
    fitting = sum(length - word.box.width / pitch in BEARINGS for word, length in zip(words, lengths, strict=True))
    slips = len(words) // 5  # a misread word has the wrong length
    if len(single) < 2 or spaced < len(steps) - slips or fitting < len(words) - slips:
        return 0
    return sum(span for span, _ in single) / sum(cells for _, cells in single)


def first_cell(word: Word, pitch: float) -> float:
    """Where its first cell begins."""
    return word.box.centre_x - len(word.text or "") * pitch / 2


def _on_grid(words: Sequence[Word], sure: Text) -> bool:
    """Most of them: a misread word has the wrong length."""
    pitch = sure.pitch

    def fits(word: Word) -> bool:
        nearest = min(sure.words, key=lambda other: abs(other.box.left - word.box.left))
        cells = (first_cell(word, pitch) - first_cell(nearest, pitch)) / pitch
        return abs(cells - round(cells)) <= OFF_GRID and len(word.text or "") - word.box.width / pitch in BEARINGS

    return 3 * sum(map(fits, words)) >= 2 * len(words)


def longer_lines(texts: Sequence[Text], glyphs: Sequence[Patch], dividers: Dividers) -> list[Line]:
    """The monospaced lines to read again, with all that follows on: alone, a sign looks like an icon."""
    monospaced = [text for text in texts if text.pitch]
    others = Grid[Text | Patch]([*glyphs, *texts] if monospaced else ())
    lines, taken = [], set[Box]()
    for text in sorted(monospaced, key=lambda text: -text.box.width):
        if text.box in taken:
            continue
        parts, row = list[Text | Patch]([text]), text.box
        taken.add(row)
        while more := [
            other
            for other in others.touching(row.grown(SIGN_GAP * text.pitch, text.pitch / 2))
            if other.box not in taken
            and _follows(other, row, text.pitch)
            and not dividers.between(*sorted((row, other.box)))
        ]:
            parts += more
            taken.update(other.box for other in more)
            row = row._replace(left=min(part.box.left for part in parts), right=max(part.box.right for part in parts))
        if len(parts) > 1 or text.is_joined:
            lines.append(line_of(w.box for part in parts for w in (part.words if isinstance(part, Text) else [part])))
    return lines


def _follows(other: Text | Patch, row: Box, pitch: float) -> bool:
    box, cell = other.box, row.at_least(0, CELL_HEIGHT * pitch).grown(0, pitch / 4)
    is_icon = isinstance(other, Patch) and min(box.width, box.height) > pitch and box.aspect < 2
    return cell.top <= box.top and box.bottom <= cell.bottom and not is_icon


def _is_level(a: Box, b: Box) -> bool:
    return a.overlap_y(b) > SAME_LINE * min(a.height, b.height)


def whole_lines(texts: Sequence[Text], dividers: Dividers) -> list[Text]:
    """Join the monospaced texts of one line across their runs of spaces."""

    def joins(first: Text, second: Text) -> bool:
        return (
            _is_level(first.box, second.box)
            and _on_grid(second.words, first)
            and not dividers.between(*sorted((first.box, second.box)))
        )

    rows = clusters([text for text in texts if text.pitch], lambda text: text.box.grown(MAX_GAP * text.pitch, 0), joins)
    whole = {id(row[0]): Text.joined(row) for row in rows}
    return [whole.get(id(text), text) for text in texts if not text.pitch or id(text) in whole]
