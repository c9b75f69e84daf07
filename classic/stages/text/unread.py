"""`--ocr none`: tell text from icons by shape alone, and read nothing."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.geometry import SQUARISH
from classic.core.scene import Ink, Line, Word
from classic.core.screen import Screen
from classic.stages.options import StageOptions

WORD_ASPECT = 1.45  # icons are about square
MIN_MARK = 13  # points; a square this large that leads a line is no letter
WORD_GAP = 0.4  # heights; an icon stands further from its label than one word from the next
MIN_WORD = (15, 6)  # points, wide and high; a pop-up's arrow is smaller


class NoReader:
    def __init__(self, options: StageOptions | None = None) -> None:
        pass

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[list[Word]]:
        return [_by_shape(line, screen.scale) for line in lines]


def _by_shape(line: Line, scale: float) -> list[Word]:
    pieces, words = line.pieces, []
    for index, piece in enumerate(pieces):
        neighbours = pieces[max(index - 1, 0) : index] + pieces[index + 1 : index + 2]
        close = any(-piece.overlap_x(other) < WORD_GAP * line.box.height for other in neighbours)
        wordlike = (
            piece.aspect > WORD_ASPECT and piece.height >= MIN_WORD[1] * scale and piece.width >= MIN_WORD[0] * scale
        )
        is_mark = (
            index == 0
            and piece.aspect in SQUARISH
            and piece.height == line.box.height
            and piece.height >= MIN_MARK * scale
        )
        is_text = wordlike or len(neighbours) == 2 or (close and line.box.aspect > WORD_ASPECT and not is_mark)
        words.append(Word(piece, Ink.TEXT if is_text else Ink.ICON, confidence=0.5))
    return words
