"""A window's title, and whether its bar is drawn as the active one's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.scene import Ink, Line, Text
from classic.core.screen import Screen
from classic.stages.layout import probes
from classic.stages.text.reader import Reader

# Lengths are in points.
DEPTHS = 30, 56  # of a title bar, and of a toolbar that holds the title
RIM, TITLE_GAP = 2, 14
BORDER = 17  # an upright stroke this long is no letter's
HEIGHTS = Range(6, 22)
INK = 28  # grey levels from the rest of its row: a bar may be glossy from top to foot
LEGIBLE = 0.6  # the confidence of each letter, on average
LIGHTS = 60, 30  # the corner in which they are


def read_title(screen: Screen, reader: Reader) -> Text | None:
    """Of the runs of ink along the top of the window, the first line's one with the most legible letters."""
    window, rim = screen.window, round(RIM * screen.scale)
    bar = window.grown(-rim)._replace(bottom=window.top + round(DEPTHS[-1] * screen.scale)).clipped(window)
    if bar.shorter <= 0:
        return None
    grey = screen.grey[bar.slices]
    ground = np.median(grey[:, :: max(bar.width // 64, 1)], axis=1).astype(np.uint8)
    apart = np.asarray(cv2.absdiff(grey, np.repeat(ground[:, None], bar.width, 1)), np.uint8)
    boxes = list(_runs((apart > INK).view(np.uint8), screen.scale))
    flat = replace(screen, grey=255 - apart, rgb=np.dstack([255 - apart] * 3), window=Box(0, 0, bar.width, bar.height))
    readings = reader.read(flat, [Line(box, (box,)) for box in boxes])
    texts = [Text.of(words) for read in readings if (words := [word for word in read if word.kind is Ink.TEXT])]
    for depth in DEPTHS:
        near = [text for text in texts if text.box.centre_y + rim < depth * screen.scale and _letters(text) > 1]
        if near:
            top = min(text.box.bottom for text in near)
            best = max((text for text in near if text.box.top < top), key=_letters)
            return replace(best, box=best.box.moved(bar.left, bar.top))
    return None


def _runs(ink: np.ndarray, scale: float) -> Iterator[Box]:
    gap = round(TITLE_GAP * scale) // 2 * 2 + 1
    borders = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((round(BORDER * scale) | 1, 1), np.uint8))
    joined = cv2.morphologyEx(
        ink - cv2.dilate(borders, np.ones((1, 3), np.uint8)) * ink, cv2.MORPH_CLOSE, np.ones((1, gap), np.uint8)
    )
    for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = Box.from_xywh(*cv2.boundingRect(contour))
        if box.height / scale in HEIGHTS and box.aspect > 1:
            yield box


def _letters(text: Text) -> int:
    sure = (
        w.text for w in text.words if w.text and w.confidence ** (1 / len(w.text)) > LEGIBLE and len(set(w.text)) > 1
    )
    return sum(char.isalnum() for word in sure for char in word)


def prominence(screen: Screen, title: Text | None) -> int:
    """The active window's title is the crispest, and its bar or its lights the most colourful."""
    if title is None:
        return 0
    lights = Box.from_xywh(*screen.window[:2], *(side * screen.scale for side in LIGHTS)).clipped(screen.window)
    colour = max(probes.chroma(probes.ground(screen, title.box)), probes.peak_chroma(screen, lights) // 4)
    return probes.contrast(screen, title.box) + colour
