"""What the outside readers share: the built-in one tells text from icons, and they read the text again."""

from __future__ import annotations

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from classic.core.direction import other_order
from classic.core.geometry import Box
from classic.core.scene import GAP_IN_CJK, Ink, Line, Word
from classic.core.screen import Pixels, Screen
from classic.stages.options import StageOptions
from classic.stages.text.builtin import BuiltinReader
from classic.stages.text.languages import HAN, LATIN

INK_HEIGHT, MARGIN = 32, 8  # px; all three readers do best on a line about 48 px high with room around it
PAPER = 255
MIN_SCRIPT_CONFIDENCE = 0.5  # under this, a reader is guessing at a script that it does not know either
LETTER_GAP = 0.3  # line heights; a Chinese character looks like an icon, but stands closer to its neighbours
LETTER_HEIGHT = 1.12  # and is no higher than they are, as a check box is
MAX_ASPECT = 200  # a line longer than this is squeezed, which bounds a reader's memory
DIRECTION_MARKS = str.maketrans("", "", "\u200e\u200f")  # Tesseract puts them around Latin words in Arabic


class Reading(NamedTuple):
    text: str
    confidence: float


class Rereader(ABC):
    def __init__(self, options: StageOptions) -> None:
        self._first = BuiltinReader()
        self._scripts = {language.script for language in options.languages} - {LATIN}

    @abstractmethod
    def transcribe(self, crops: Sequence[Pixels]) -> list[Reading]:
        """Each crop is one line, black on white, `INK_HEIGHT + 2 * MARGIN` pixels high."""

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[list[Word]]:
        return self.reread(screen, self._first.read(screen, lines))

    def reread(self, screen: Screen, first: Sequence[Sequence[Word]]) -> list[list[Word]]:
        """`first` is what the built-in reader made of each line."""
        rows = [list(self._runs(words)) for words in first]
        texts = [run for row in rows for run in row if not _all_icons(run)]
        readings = iter(self.transcribe([_crop(screen, Box.around(word.box for word in run)) for run in texts]))
        return [
            [word for run in row for word in (run if _all_icons(run) else self._words(run, next(readings)))]
            for row in rows
        ]

    def _runs(self, words: Sequence[Word]) -> Iterator[list[Word]]:
        is_text = [word.kind is not Ink.ICON for word in words]
        if HAN in self._scripts and any(is_text):
            height = max(word.box.height for word in words if word.kind is not Ink.ICON)
            steps = list(pairwise(range(len(words))))
            for known, other in steps + [step[::-1] for step in reversed(steps)]:
                box = words[other].box
                hugs = -box.overlap_x(words[known].box) <= LETTER_GAP * height
                is_text[other] |= is_text[known] and hugs and box.height <= LETTER_HEIGHT * height
        for _, run in groupby(zip(is_text, words, strict=True), lambda pair: pair[0]):
            yield [word for _, word in run]

    def _words(self, run: list[Word], reading: Reading) -> list[Word]:
        text = GAP_IN_CJK.sub("", " ".join(reading.text.translate(DIRECTION_MARKS).split()))
        foreign = sum(
            word.box.width for word in run if word.kind is Ink.OTHER_SCRIPT or is_beyond_latin(word.text or "")
        )
        if 2 * foreign > sum(word.box.width for word in run):
            # Latin letters for foreign ink are gibberish, unless the reader knew the other script and chose them.
            credible = bool(self._scripts) or is_beyond_latin(text)
            if not (text and credible and reading.confidence >= MIN_SCRIPT_CONFIDENCE):
                return run
        if not text:
            return run
        return _laid_over(other_order(text.split(), str), [word.box for word in run], reading.confidence)


def is_beyond_latin(text: str) -> bool:
    return any(char.isalpha() and "LATIN" not in unicodedata.name(char, "") for char in text)


def _all_icons(run: Sequence[Word]) -> bool:
    return all(word.kind is Ink.ICON for word in run)


def _crop(screen: Screen, box: Box) -> Pixels:
    grey = screen.grey[box.grown(1).slices]
    rim = np.concatenate((grey[0], grey[-1], grey[:, 0], grey[:, -1]))
    ink = cv2.absdiff(grey, np.full_like(grey, int(np.median(rim))))
    width = round(INK_HEIGHT * min(grey.shape[1] / len(grey), MAX_ASPECT)) + 1
    ink = cv2.resize(
        ink, (width, INK_HEIGHT), interpolation=cv2.INTER_AREA if len(grey) > INK_HEIGHT else cv2.INTER_CUBIC
    )
    return np.pad(PAPER - cv2.convertScaleAbs(ink, alpha=PAPER / max(int(ink.max()), 1)), MARGIN, constant_values=PAPER)


def _laid_over(words: list[str], boxes: list[Box], confidence: float) -> list[Word]:
    """The spaces of a reading are the widest gaps in the ink."""
    if len(words) > len(boxes):  # then each word gets its share of the line
        line, ends = Box.around(boxes), list(accumulate((len(word) + 1 for word in words), initial=0))
        xs = [line.left + round(line.width * end / ends[-1]) for end in ends]
        boxes = [line._replace(left=left, right=max(right - 1, left + 1)) for left, right in pairwise(xs)]
    by_gap = sorted(range(1, len(boxes)), key=lambda index: boxes[index - 1].right - boxes[index].left)
    spans = pairwise([0, *sorted(by_gap[: len(words) - 1]), len(boxes)])
    each = confidence ** (1 / len(words))  # a text's confidence is the product of its words'
    return [Word(Box.around(boxes[a:b]), Ink.TEXT, word, each) for word, (a, b) in zip(words, spans, strict=True)]
