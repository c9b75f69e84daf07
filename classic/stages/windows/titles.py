"""A window's title and buttons, and whether its bar is drawn as the active one's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from classic.core.frames import WINDOWS
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Ink, Line, Text
from classic.core.screen import Screen
from classic.stages.layout import probes
from classic.stages.layout.signs import Sign, sign_of
from classic.stages.text.painted import static_text
from classic.stages.text.reader import Reader
from classic.stages.windows.bars import HEIGHTS as BAR_HEIGHTS
from classic.stages.windows.bars import bar_of
from classic.stages.windows.buttons import Buttons, buttons_at
from classic.stages.windows.outlines import Corner

# Lengths are in points.
DEPTHS = 30, 56  # of a title bar, and of a toolbar that holds the title
RIM, TITLE_GAP = 2, 14
TAILS = 3  # above and below the rows that most letters share
OUTLINED = 4  # between the two outlines of a bold stroke
BORDER = 17  # an upright stroke this long is no letter's
HEIGHTS = Range(6, 22)
INK = 28  # grey levels from the rest of its row: a bar may be glossy from top to foot
LEGIBLE = 0.6  # the confidence of each letter, on average
LIGHTS = 60, 30  # the corner in which they are
MAX_LONE_BAR = 34  # in a picture of one window, a higher band with a cross is a page's header
CLOSE, MINIMIZE, ZOOM = ("close", "AXCloseButton"), ("minimize", "AXMinimizeButton"), ("zoom", "AXZoomButton")


class TitleBar(NamedTuple):
    title: Text | None
    box: Box | None = None
    """Only of a bar that holds nothing but these `nodes`; any other is read with its window."""
    nodes: tuple[Node, ...] = ()

    @property
    def name(self) -> str | None:
        return self.title.content if self.title else None


def read_title_bar(screen: Screen, reader: Reader, is_framed: bool) -> TitleBar:
    """`is_framed` if the window is known to have a frame. Else the bar must show that it is one, by its cross."""
    window, step = screen.window, max(round(screen.scale), 1)
    band = window._replace(bottom=window.top + round((BAR_HEIGHTS.high + 1) * step)).clipped(window)
    grey = np.ascontiguousarray(screen.grey[band.slices][::step, ::step])
    bar = bar_of(grey, Box(0, 0, grey.shape[1], len(grey)))
    is_plain = bool(bar and bar.is_plain and bar.buttons[0].left > grey.shape[1] / 2)  # lights have their own rule
    if bar and is_plain and not is_framed:
        cross = buttons_at(grey, screen.rgb[band.slices][::step, ::step], Corner(grey.shape[1], 0, True, False))
        is_plain = cross is Buttons.SEVERAL and bar.box.height <= MAX_LONE_BAR
    if not (bar and bar.title and (is_plain or is_framed)):
        return TitleBar(_read_anywhere(screen, reader) if is_framed else None)
    box, span, *buttons = (b.scaled(step).moved(window.left, window.top) for b in (bar.box, bar.title, *bar.buttons))
    box = box.clipped(window)
    title = _read_in(screen, span.grown(step, TAILS * step).clipped(box.grown(0, -RIM * step)), box, reader)
    if not is_plain:  # a toolbar may hold the title, but what stands under a bar of buttons is a menu
        other = _read_anywhere(screen, reader)
        is_title = other and (box.holds_centre(other.box) or len(buttons) < 2)
        return TitleBar(max(filter(None, (title, other if is_title else None)), key=_sure_letters, default=None))
    texts = [static_text([title], title.box.height, WINDOWS)] if title else []
    nodes = (*texts, *reversed(list(_buttons(screen, box, buttons))))
    return TitleBar(title, box, tuple(replace(node, box=node.box.clipped(box)) for node in nodes))


def is_in_title_bar(screen: Screen, spot: Box) -> bool:
    return spot.top < screen.window.top + DEPTHS[-1] * screen.scale


def _buttons(screen: Screen, bar: Box, inks: list[Box]) -> Iterator[Node]:
    """From the side inwards they close, zoom and minimize; a dialog may lack the second, and a fourth has no name."""
    is_dash = sign_of(probes.ink(screen, inks[1])) is Sign.MINUS
    names = (CLOSE, MINIMIZE) if is_dash else (CLOSE, ZOOM, MINIMIZE)
    pitch = min((inks[0].centre_x - inks[-1].centre_x) / (len(inks) - 1), bar.height)
    for at, ink in enumerate(inks):
        name, subrole = names[at] if at < len(names) else (None, None)
        yield Node(Role.BUTTON, ink.at_least(pitch, pitch), name, subrole=subrole, rule=WINDOWS)


def _apart(screen: Screen, area: Box) -> np.ndarray:
    """Each pixel's distance from the rest of its row."""
    grey = screen.grey[area.slices]
    ground = np.median(grey[:, :: max(area.width // 64, 1)], axis=1).astype(np.uint8)
    return np.asarray(cv2.absdiff(grey, np.repeat(ground[:, None], area.width, 1)), np.uint8)


def _read_flat(screen: Screen, ink: np.ndarray, area: Box, boxes: list[Box], reader: Reader) -> list[Text]:
    flat = replace(screen, grey=255 - ink, rgb=np.dstack([255 - ink] * 3), window=Box(0, 0, area.width, area.height))
    readings = reader.read(flat, [Line(box, (box,)) for box in boxes])
    lines = (
        [w._replace(box=w.box.moved(area.left, area.top)) for w in read if w.kind is Ink.TEXT] for read in readings
    )
    return [Text.of(words) for words in lines if words]


def _read_in(screen: Screen, span: Box, bar: Box, reader: Reader) -> Text | None:
    """Its letters may be lighter or darker than the bar, or only outlined; and an icon may lead them."""
    area = span.grown(max(bar.height, span.width / 2), 0)._replace(top=bar.top, bottom=bar.bottom).clipped(bar)
    grey = screen.grey[area.slices].astype(np.int16)
    own = span.moved(-area.left, -area.top)
    signed = grey - np.median(grey, axis=1, keepdims=True).astype(np.int16)
    signed[: own.top], signed[own.bottom :], signed[:, : own.left], signed[:, own.right :] = 0, 0, 0, 0
    texts = []
    lighter, darker = (side.clip(0).astype(np.uint8) for side in (signed, -signed))
    pen = np.ones((round(OUTLINED * screen.scale) | 1,) * 2, np.uint8)
    for ink in (lighter, darker, np.asarray(cv2.morphologyEx(darker, cv2.MORPH_BLACKHAT, pen), np.uint8)):
        is_icon_led = span.left - bar.left < bar.height
        for start in (0, own.left + span.height) if is_icon_led else (0,):
            ink[:, :start] = 0
            box = Box.from_xywh(*cv2.boundingRect((ink > ink.max() * 0.4).view(np.uint8)))
            texts += _read_flat(screen, ink, area, [box], reader) if box.height / screen.scale in HEIGHTS else []
    best = max(texts, key=_sure_letters, default=None)
    return best if best and _letters(best) > 1 else None


def _sure_letters(text: Text) -> float:
    return sum(len(w.text) * (2 * w.confidence ** (1 / len(w.text)) - 1.5) for w in text.words if w.text)


def _read_anywhere(screen: Screen, reader: Reader) -> Text | None:
    """Of the runs of ink along the top of the window, the first line's one with the most legible letters."""
    window, rim = screen.window, round(RIM * screen.scale)
    bar = window.grown(-rim)._replace(bottom=window.top + round(DEPTHS[-1] * screen.scale)).clipped(window)
    if bar.shorter <= 0:
        return None
    apart = _apart(screen, bar)
    texts = _read_flat(screen, apart, bar, list(_runs((apart > INK).view(np.uint8), screen.scale)), reader)
    for depth in DEPTHS:
        near = [text for text in texts if text.box.centre_y - window.top < depth * screen.scale and _letters(text) > 1]
        if near:
            top = min(text.box.bottom for text in near)
            return max((text for text in near if text.box.top < top), key=_letters)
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
