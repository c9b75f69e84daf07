"""A number on a disc or in a ring, among other numbers: a calendar's chosen day, or the current page."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.scene import Line, Patch, Surface, Text
from classic.core.screen import Screen
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.text.reader import Reader

SIDES = Range(16, 56)  # points
REACH = 2.5  # sides, to the next number of its row or column
SAME_HEIGHT = Range(0.7, 1.3)  # of that number's
SURE = 0.5  # the confidence; the numbers around it vouch for the rest


def circled_numbers(
    screen: Screen, texts: Sequence[Text], glyphs: Sequence[Patch], reader: Reader
) -> list[tuple[Text, Surface]]:
    """Each number, and what it lies on, which has the box of its glyph."""
    numbers = Grid(text for text in texts if len(text.words) == 1 and (text.words[0].text or "").isdecimal())
    found = []
    for (box,) in glyphs:
        if box.aspect not in SQUARISH or box.height / screen.scale not in SIDES:
            continue
        cross = box.grown(REACH * box.width, -box.height / 3), box.grown(-box.width / 3, REACH * box.height)
        peers = [text.box.height for area in cross for text in numbers.touching(area)]
        if len(peers) < 2 or not (ink := _enclosed(screen, box)):
            continue
        if any(ink.height / height in SAME_HEIGHT for height in peers):
            (words,) = reader.read(screen, [Line(ink, (ink,))])
            if words and ((text := Text.of(words)).content or "").isdecimal() and text.confidence >= SURE:
                corner = probes.colour_at(screen, box.left + 2 * screen.scale, box.top + 2 * screen.scale)
                colour = probes.usual_colour(screen, ink)
                found.append((text, Surface(box, colour, True, float(corner != colour), 1)))
    return found


def _enclosed(screen: Screen, box: Box) -> Box | None:
    """The ink that lies clear of the shape's rim."""
    apart = probes.distance_from(screen, box, probes.usual_colour(screen, box.grown(-box.width / 5)))
    rimmed = np.pad(apart > apart.max() // 3, 2, constant_values=True).astype(np.uint8)
    cv2.floodFill(rimmed, None, (0, 0), (0,), flags=8)
    ink = Box.from_xywh(*cv2.boundingRect(rimmed)).moved(box.left - 2, box.top - 2)
    return ink if ink.area else None
