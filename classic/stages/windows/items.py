"""Read a layer that is known to be a menu: each of its lines is an item, whatever it would look like alone.

| v  Show hidden files     Ctrl+H |      a mark, the title, and a shortcut or a submenu's arrow
|    Sort by                    > |
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from classic.core.frames import WINDOWS
from classic.core.geometry import SQUARISH, Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Scene, Text, Word
from classic.core.spatial import lines_of
from classic.stages.layout import probes
from classic.stages.layout.signs import Sign, sign_of
from classic.stages.windows.menus import SHORTCUT, adjoin

# Lengths are in text heights.
KEY_GAP = 0.9  # from a title to its shortcut, at least
ARROW_ZONE = 2.5  # at the right end
SMALL_DOT, MAX_MARK = 0.75, 1.7  # a larger disc is an icon, or a radio button's
LONE_PITCH = 2  # where only one item can be read
FAINT = 0.62  # of the strongest title's contrast: a disabled item
USUAL_STRENGTH = 0.72  # of the contrast that its ground allows, which an enabled title has at least
LIGHT = 170  # grey level; a title on a lighter ground is dark
INSET = 0.24  # of a check box's side, from its rim to its tick
_KEY = re.compile(r"(?i:del(ete)?|entf|ins(ert)?|esc(ape)?|home|end|return|enter|tab|space|backspace|page ?\w+|\S)$")


class _Row(NamedTuple):
    title: Text
    rest: Sequence[Word]


def read_menu(scene: Scene, others: Sequence[Box] = ()) -> Node | None:
    """`others` are the other open menus. None for a tooltip, which has one line at most, and no shortcut."""
    box, em = scene.screen.window, scene.text_height
    lines = [[word for text in line for word in text.words] for line in lines_of(scene.texts)]
    starts = [word.box.left for line in lines if (word := _first_word(line))]
    if len(starts) < 2 and not (starts and any(SHORTCUT.match(word.text or "") for word in lines[0][1:])):
        return None
    rows = [row for line in lines if (row := _row(line, median_low(starts), em))]
    steps = sorted(lower.title.box.centre_y - upper.title.box.centre_y for upper, lower in pairwise(rows))
    pitch = steps[len(steps) // 3] if steps else LONE_PITCH * em  # separators make some steps longer
    areas = [
        Box.from_xywh(box.left, _middle(row.title.box, em) - pitch / 2, box.width, pitch).clipped(box) for row in rows
    ]
    values = _marks(scene, [area._replace(right=row.title.box.left) for row, area in zip(rows, areas, strict=True)])
    strengths = [_strength(scene, row.title.box) for row in rows]
    least = FAINT * max([USUAL_STRENGTH, *strengths])
    items = (
        replace(_item(scene, row, area, others), value=value, enabled=False if strength < least else None)
        for row, area, value, strength in zip(rows, areas, values, strengths, strict=True)
    )
    return Node(Role.MENU, box, children=tuple(items), rule=WINDOWS)


def _middle(ink: Box, em: float) -> float:
    """Of its capitals, whether or not it has tails."""
    return ink.top + min(ink.height, em) / 2


def _item(scene: Scene, row: _Row, area: Box, others: Sequence[Box]) -> Node:
    em, (title, rest), extra = scene.text_height, row, dict[str, object]()
    if _has_arrow(scene, area):
        rest = [word for word in rest if word.box.left < area.right - ARROW_ZONE * em]
        extra["expanded"] = any(
            adjoin(area, other, em) and abs(other.top - area.top) < area.height / 2 for other in others
        )
    after = " ".join(word.text for word in rest if word.text)
    if SHORTCUT.search(after) or _KEY.match(after):
        extra["shortcut"] = after = _as_keys(after)
    text, confidence = " ".join(filter(None, (title.content, after))), round(title.confidence, 2)
    return Node(Role.MENU_ITEM, area, title.content, text=text, confidence=confidence, rule=WINDOWS, extra=extra)


def _as_keys(read: str) -> str:
    """A key is written as a capital, so a bare stroke is an "I"."""
    keys = re.sub(r"(?<=[+⌃⌥⇧⌘]) | (?=\+.)", "", read)
    keys = re.sub(r"(?<=[+⌃⌥⇧⌘])[|l]$", "I", re.sub(r"\bshift\b", "Shift", keys))
    return re.sub(r"(?<=[+⌃⌥⇧⌘])[cosuvwxz]$", lambda letter: letter[0].upper(), keys)  # these are alike in both cases


def _first_word(line: Sequence[Word]) -> Word | None:
    """A tick or an icon may be read as a sign."""
    return next((word for word in line if len(word.text or "") > 1 or (word.text or "").isdecimal()), None)


def _row(line: Sequence[Word], start: int, em: float) -> _Row | None:
    words = [word for word in line if word.box.right > start or len(word.text or "") > 2]
    if not words or not (words[0].box.left < start + em or _first_word(words)):
        return None
    gaps = (at for at in range(1, len(words)) if words[at].box.left - words[at - 1].box.right >= KEY_GAP * em)
    keys = (at for at in range(1, len(words)) if SHORTCUT.match(words[at].text or ""))
    end = min([*gaps, *keys], default=len(words))
    return _Row(Text.of(words[:end]), words[end:])


def _strength(scene: Scene, ink: Box) -> float:
    grey = scene.screen.grey[ink.slices]
    ground = probes.brightness(probes.usual_colour(scene.screen, ink))
    darker, lighter = ground - int(grey.min()), int(grey.max()) - ground
    # An etched title has a white shadow, and a highlight may be of a middle grey.
    return darker / max(ground, 1) if darker >= lighter or ground > LIGHT else lighter / max(255 - ground, 1)


def _pieces_in(scene: Scene, area: Box) -> list[Box]:
    words = (word for text in scene.text_grid.touching(area) for word in text.words if len(word.text or "") < 2)
    boxes = (*(glyph.box for glyph in scene.glyph_grid.centred_in(area)), *(word.box for word in words))
    return sorted(filter(area.holds_centre, boxes))


def _has_arrow(scene: Scene, row: Box) -> bool:
    end = row._replace(left=row.right - round(ARROW_ZONE * scene.text_height))
    pieces = _pieces_in(scene, end)
    is_alone = not any(
        len(word.text or "") > 1 and word.box.right > end.centre_x
        for t in scene.text_grid.touching(end)
        for word in t.words
    )
    return is_alone and any(sign_of(probes.ink(scene.screen, piece)) is Sign.RIGHT for piece in pieces)


def _marks(scene: Scene, gutters: Sequence[Box]) -> list[int | None]:
    """1 for a tick or a dot, bare or in a frame; 0 for an empty frame. An icon has no value."""
    screen, em = scene.screen, scene.text_height
    pieces = ([piece for piece in _pieces_in(scene, gutter) if piece.shorter > screen.scale + 1] for gutter in gutters)
    marks = [own[0] if own and own[0].height <= MAX_MARK * em else None for own in pieces]
    framed = {
        mark: _in_frame(scene, mark)
        for mark in marks
        if mark and mark.aspect in SQUARISH and mark.height > SMALL_DOT * em
    }
    empty = [mark for mark, inside in framed.items() if inside == 0]

    def value(mark: Box) -> int | None:
        if mark in empty:
            return 0
        sign = sign_of(probes.ink(screen, mark))
        is_like_the_empty = any(
            max(abs(mark.width - e.width), abs(mark.height - e.height)) <= screen.scale for e in empty
        )
        is_dot = sign is Sign.DOT and mark.height <= SMALL_DOT * em
        is_ticked_box = framed.get(mark) == 1 and _has_corners(scene, mark)
        return (
            1 if sign is Sign.TICK or is_dot or is_ticked_box or (is_like_the_empty and _has_rim(scene, mark)) else None
        )

    values = [mark and value(mark) for mark in marks]
    are_bullets = len(values) > 1 and all(mark and sign_of(probes.ink(screen, mark)) is Sign.DOT for mark in marks)
    return [None] * len(values) if are_bullets and not empty else values


def _in_frame(scene: Scene, mark: Box) -> int | None:
    """1 if it holds a tick, and 0 if nothing."""
    fill = probes.colour_at(scene.screen, mark.centre_x, mark.top + INSET * mark.height)
    ink = probes.distance_from(scene.screen, mark.grown(-round(INSET * mark.height - 1 / 2)), fill)
    if ink.max() >= probes.TINTED:
        return 1 if sign_of(ink) is Sign.TICK else None
    return 0 if probes.difference(fill, probes.ground(scene.screen, mark)) < probes.VIVID else None


def _has_rim(scene: Scene, mark: Box) -> bool:
    """Whether the middle of each side is inked."""
    ink, depth = probes.ink(scene.screen, mark), round(2 * scene.screen.scale)
    y, x = (side // 2 for side in ink.shape)
    return all(
        part.max() >= probes.TINTED for part in (ink[y, :depth], ink[y, -depth:], ink[:depth, x], ink[-depth:, x])
    )


def _has_corners(scene: Scene, mark: Box) -> bool:
    """Unlike a clock, whose hands are a tick too."""
    top = probes.ink(scene.screen, mark)[: round(scene.screen.scale)]
    return bool((top >= probes.TINTED).mean() > 1 / 2)
