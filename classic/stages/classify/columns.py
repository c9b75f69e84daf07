"""A text that runs on under the next column's header is two cells, however close they stand."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from classic.core.geometry import Range
from classic.core.node import Node
from classic.core.scene import Text
from classic.core.spatial import hull_of, lines_of
from classic.stages.layout.headers import ROW_GAP, header_rows

PADDING = Range(-0.15, 0.6)  # text heights from a column's side to its first letter


def cut_under_headers(texts: Sequence[Text], elements: Sequence[Node], em: float) -> list[Text]:
    cuts: dict[int, set[int]] = {}
    for header in header_rows(elements, em):
        band, sides = hull_of(header), [title.box.left for title in header[1:]]
        foot = band.bottom
        for line in lines_of(text for text in texts if text.box.centre_y > foot and text.box.overlap_x(band) > 0):
            if hull_of(line).top - foot > ROW_GAP * em:
                break
            foot = hull_of(line).bottom
            # Where a word lies across a side, the row is a heading or a note.
            found = [(t, _word_at(t, x, em)) for t in line for x in sides if t.box.left + em < x < t.box.right - em / 2]
            if all(index for _, index in found):
                for text, index in found:
                    cuts.setdefault(id(text), set()).add(index)
    return [part for text in texts for part in text.cut_at(sorted(cuts.get(id(text), ())))]


def _word_at(text: Text, side: int, em: float) -> int:
    """The index of the word that opens the column, or 0."""
    for index, (before, word) in enumerate(pairwise(text.words), 1):
        if (word.box.left - side) / em in PADDING and before.box.right <= side - PADDING.low * em:
            return index
    return 0
