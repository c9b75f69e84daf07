"""Mend and cut lines of text by their own spacing, and by that of the lines around them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise

from classic.core.geometry import Box
from classic.core.scene import Patch, Text, Word
from classic.core.spatial import Grid, clusters
from classic.stages.text.dividers import Dividers
from classic.stages.text.lines import SAME_SIZE

SAME_LINE = 0.6  # of the shorter one's height
WIDE_SPACE = 1.45  # times a line's own spaces, or its letters: in a monospaced font the two are equal
CHEVRON_ASPECT = 0.75  # the sign is about square
COLUMN_GAP = 0.5  # text heights
USUAL_SPACE = 0.45  # text heights
COLUMN_ROWS = 3  # other lines that start a word at the same place
COLUMN_REACH = 9  # text heights, up and down


def _spaces(text: Text) -> list[int]:
    return [after.box.left - before.box.right for before, after in pairwise(text.words)]


def rejoined(texts: Sequence[Text], dividers: Dividers, merge_gap: float) -> list[Text]:
    """Mend the lines that were cut at a short word, or at a letter that looked like an icon."""

    def reach(text: Text) -> Box:
        letters = len(text.content or "")
        space = max(min(_spaces(text), default=0), text.box.width / letters if letters > 1 else 0)
        return text.box.grown(max(merge_gap * text.box.height, WIDE_SPACE * space), 0)

    def joins(first: Text, second: Text) -> bool:
        short, tall = sorted((first.box.height, second.box.height))
        level = first.box.overlap_y(second.box) > SAME_LINE * short and tall < SAME_SIZE * short
        return level and not dividers.between(*sorted((first.box, second.box)))

    return [Text.joined(row) for row in clusters(texts, reach, joins)]


def cut_at_columns(texts: Sequence[Text], scale: float) -> list[Text]:
    """In a tight table, one cell's text runs into the next; but the next starts at the same x on every row.

    61 kB  Word document
    9 kB   Plain text
           ^
    """
    cuts = [[] if text.pitch else _wide_gaps(text) for text in texts]
    starts = Grid(Patch(text.words[index].box) for text, own in zip(texts, cuts, strict=True) for index in (0, *own))
    cells = Grid(Patch(text.words[0].box) for text in texts)

    def aligned(word: Box, others: Grid[Patch], height: int) -> list[Box]:
        column = others.touching(word._replace(right=word.left).grown(scale + 1, COLUMN_REACH * height))
        return [other for (other,) in column if abs(other.left - word.left) <= scale]

    def starts_a_cell(text: Text, index: int, is_wide: bool) -> bool:
        """After a narrower gap, it takes whole texts that start there, both above and below."""
        word, height = text.words[index].box, text.box.height
        if is_wide:
            return len(aligned(word, starts, height)) > COLUMN_ROWS
        tops = [other.top for other in aligned(word, cells, height)]
        return len(tops) >= COLUMN_ROWS and min(tops) < word.top < max(tops)

    found = []
    for text, own in zip(texts, cuts, strict=True):
        least = COLUMN_GAP * text.box.height
        gaps = [] if text.pitch else [index for index, space in enumerate(_spaces(text), 1) if space >= least]
        kept = [index for index in gaps if starts_a_cell(text, index, index in own)]
        found += text.cut_at(kept)
    return found


def cut_at_chevrons(texts: Sequence[Text]) -> tuple[list[Text], list[Patch]]:
    """The arrow between the steps of a path reads as a sign, but is narrower."""
    parts, chevrons = [], []
    for text in texts:
        if text.pitch or not any(map(_is_chevron, text.words)):
            parts.append(text)
            continue
        for is_chevron, words in groupby(text.words, _is_chevron):
            if is_chevron:
                chevrons += [Patch(word.box) for word in words]
            else:
                parts.append(Text.of(list(words)))
    return parts, chevrons


def _is_chevron(word: Word) -> bool:
    return word.text in ("<", ">") and word.box.aspect < CHEVRON_ASPECT


def _wide_gaps(text: Text) -> list[int]:
    spaces = _spaces(text)
    usual = sorted(spaces)[len(spaces) // 4] if len(spaces) > 1 else USUAL_SPACE * text.box.height
    least = max(COLUMN_GAP * text.box.height, WIDE_SPACE * usual)
    return [index for index, space in enumerate(spaces, 1) if space >= least]
