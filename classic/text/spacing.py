"""Mend and cut lines of text by their own spacing, and by that of the lines around them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from classic.geometry import Box
from classic.scene import Patch, Regions, Text
from classic.spatial import Grid, clusters
from classic.text.lines import divided

SAME_SIZE = 1.9  # the heights of one font's words differ by less: "Type" against "one"
SAME_LINE = 0.6  # of the shorter one's height
WIDE_SPACE = 1.45  # times a line's own spaces, or its letters: in a monospaced font the two are equal
COLUMN_GAP = 0.5  # text heights
USUAL_SPACE = 0.45  # text heights
COLUMN_ROWS = 3  # other lines that start a word at the same place
COLUMN_REACH = 9  # text heights, up and down


def _spaces(text: Text) -> list[int]:
    return [after.box.left - before.box.right for before, after in pairwise(text.words)]


def rejoined(texts: Sequence[Text], regions: Regions, merge_gap: float) -> list[Text]:
    """Mend the lines that were cut at a short word, or at a letter that looked like an icon."""

    def reach(text: Text) -> Box:
        letters = len(text.content or "")
        space = max(min(_spaces(text), default=0), text.box.width / letters if letters > 1 else 0)
        return text.box.grown(max(merge_gap * text.box.height, WIDE_SPACE * space), 0)

    def joins(first: Text, second: Text) -> bool:
        short, tall = sorted((first.box.height, second.box.height))
        level = first.box.overlap_y(second.box) > SAME_LINE * short and tall < SAME_SIZE * short
        return level and not divided(regions, *sorted((first.box, second.box)))

    rows = clusters(texts, reach, joins)
    return [
        row[0] if len(row) == 1 else Text.of(sorted((w for t in row for w in t.words), key=lambda w: w.box))
        for row in rows
    ]


def cut_at_columns(texts: Sequence[Text], scale: float) -> list[Text]:
    """In a tight table, one cell's text runs into the next; but the next starts at the same x on every row.

    61 kB  Word document
    9 kB   Plain text
           ^
    """
    cuts = [_wide_gaps(text) for text in texts]
    starts = Grid(Patch(text.words[index].box) for text, own in zip(texts, cuts, strict=True) for index in (0, *own))
    found = []
    for text, own in zip(texts, cuts, strict=True):
        kept = []
        for index in own:
            word = text.words[index].box
            column = starts.touching(word._replace(right=word.left).grown(scale + 1, COLUMN_REACH * text.box.height))
            if sum(abs(other.box.left - word.left) <= scale for other in column) > COLUMN_ROWS:
                kept.append(index)
        found += [Text.of(text.words[start:end]) for start, end in pairwise([0, *kept, None])] if kept else [text]
    return found


def _wide_gaps(text: Text) -> list[int]:
    spaces = _spaces(text)
    usual = sorted(spaces)[len(spaces) // 4] if len(spaces) > 1 else USUAL_SPACE * text.box.height
    least = max(COLUMN_GAP * text.box.height, WIDE_SPACE * usual)
    return [index for index, space in enumerate(spaces, 1) if space >= least]
