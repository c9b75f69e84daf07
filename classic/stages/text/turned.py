"""Text that is turned by a quarter, as on the tabs at a window's side and along a chart's axis."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import prod

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.scene import Ink, Line, Patch, Text, Word
from classic.core.screen import Screen
from classic.core.spatial import clusters, hull_of
from classic.stages.text.reader import Reader

WIDTHS = Range(4, 24)  # points across the line
SPACE = 0.65  # of that, between two words
MIN_LENGTH = 2.2  # times its width: three letters
MIN_LETTERS, SURE_LETTER = 3, 0.9  # a column of icons may be read too, but not with this confidence in each letter
STEM_CONTRAST, MIN_STEMS = 40, 1.5  # grey levels; stems for each width of length, which a bar or a thumb lacks


def turned_texts(screen: Screen, scraps: Sequence[Box], reader: Reader) -> list[Text]:
    """`scraps` are the glyphs and the lone letters that the level reading left. Each text is one word."""
    narrow = [Patch(box) for box in scraps if box.width <= WIDTHS.high * screen.scale]
    columns = clusters(
        narrow,
        lambda part: part.box.grown(0, SPACE * part.box.width + 1),
        lambda a, b: 2 * a.box.overlap_x(b.box) > min(a.box.width, b.box.width),
    )
    boxes = [box for box in map(hull_of, columns) if _may_be_a_line(screen, box)]
    best = (max(_both_ways(screen, box, reader), key=_sureness) for box in boxes)
    return [Text.of([word]) for word in best if _sureness(word) >= SURE_LETTER]


def _may_be_a_line(screen: Screen, box: Box) -> bool:
    if box.width / screen.scale not in WIDTHS or box.height < MIN_LENGTH * box.width:
        return False
    middle = screen.grey[box.top : box.bottom, int(box.centre_x)].astype(np.int16)
    is_ink = np.abs(middle - int(screen.grey[max(box.top - 1, 0), box.left])) > STEM_CONTRAST
    return int(np.count_nonzero(is_ink[1:] > is_ink[:-1])) >= MIN_STEMS * box.height / box.width


def _both_ways(screen: Screen, box: Box, reader: Reader) -> list[Word]:
    found = []
    for way in (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_90_COUNTERCLOCKWISE):
        rgb, grey = (
            np.asarray(cv2.rotate(plane[box.grown(1).slices], way), np.uint8) for plane in (screen.rgb, screen.grey)
        )
        whole = Box(0, 0, grey.shape[1], grey.shape[0])
        (words,) = reader.read(
            replace(screen, rgb=rgb, grey=grey, window=whole), [Line(ink := whole.grown(-1), (ink,))]
        )
        said = " ".join(word.text for word in words if word.text and word.kind is Ink.TEXT)
        found.append(Word(box, Ink.TEXT, said, prod(word.confidence for word in words)))
    return found


def _sureness(word: Word) -> float:
    letters = set(filter(str.isalnum, word.text or ""))
    return float(word.confidence ** (1 / len(word.text or " "))) if len(letters) >= MIN_LETTERS else 0
