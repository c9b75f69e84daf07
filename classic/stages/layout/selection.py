"""Which title of a row is drawn as the chosen one, if any.

One   Two   Three         ___| One |___Two___Three___       [#One#|  Two  | Three ]
===
underlined                open to its page                  on a face of its own
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classic.core.geometry import Box
from classic.stages.layout import probes
from classic.stages.layout.pieces import FLUSH, Pieces
from classic.stages.layout.units import Unit

FOOT = 1.9  # text heights from a title down to the line that the tabs stand on
DESCENT = 0.62  # text heights from a title's middle to below its descenders and its menu letter's underline
MAX_PADDING = 6  # text heights from a title to the side of its tab
UNDERLINE_CONTRAST = 45  # grey levels
UNDERLINE_THICKNESS = 6  # points, at most
SAME_COLOUR, PRESSED = 30, 10  # grey levels
SAMPLES = 8  # along a title


class Choice(NamedTuple):
    """The index of the one title that is marked in each way."""

    underlined: int | None
    opened: int | None
    shaded: int | None
    inked: int | None
    on_a_line: bool
    """Whether an edge goes on unbroken under the row; that of separate buttons breaks between them."""

    @property
    def chosen(self) -> int | None:
        return next((index for index in self[:4] if index is not None), None)


def choice_in(pieces: Pieces, row: Sequence[Unit]) -> Choice:
    titles = [unit.box for unit in row]
    feet = [_foot(pieces, title) for title in titles]
    underlined = only(
        [foot is not None and _is_underlined(pieces, t, titles) for t, foot in zip(titles, feet, strict=True)]
    )
    known = sorted(foot for foot in feet if foot is not None)
    opened, on_a_line = None, False
    if len(known) >= max(len(titles) - 1, 1):
        line = known[len(known) // 2]
        opened = only([foot is None or abs(foot - line) > FLUSH * pieces.point for foot in feet])
        tab = None if opened is None else sides_of(pieces, titles[opened])
        on_a_line = _runs_under(pieces, Box.around(titles), line, tab and tab.grown(pieces.em, 0))
        opened = opened if tab else None
    grounds = [probes.ground(pieces.screen, title, FLUSH) for title in titles]
    usual = sorted(grounds, key=sum)[(len(grounds) - 1) // 2]
    shaded = only([probes.difference(colour, usual) >= probes.FAINT_EDGE - 1 for colour in grounds])
    vivid = only([probes.chroma(colour) > probes.VIVID for colour in grounds])
    if vivid is not None:  # the accent colour says more than the line under the row
        opened, shaded = None if opened is None else vivid, vivid
    return Choice(underlined, opened, shaded, odd_ink(row), on_a_line)


def odd_ink(run: Sequence[Unit]) -> int | None:
    """The one title that is coloured, or not coloured, or stronger than the rest."""
    tinted = [unit.tint > probes.VIVID for unit in run]
    if any(tinted) and not all(tinted):
        return only(tinted) if sum(tinted) == 1 else only([not flag for flag in tinted])
    second, first = sorted(unit.strength for unit in run)[-2:]
    return only([unit.strength == first for unit in run]) if second < 0.8 * first else None


def pressed_among(icons: Sequence[Unit]) -> Unit | None:
    """The one icon of a row that is sunk into a small face, darker or more tinted than the ground of the others."""
    grounds = [probes.ground(unit.pieces.screen, unit.box, 1) for unit in icons]
    usual = sorted(grounds, key=sum)[len(grounds) // 2]
    index = only([probes.difference(ground, usual) >= PRESSED for ground in grounds])
    face = None if index is None else icons[index].face
    return icons[index] if index is not None and face and len(face.parts) == 1 and face.relief <= 0 else None


def sides_of(pieces: Pieces, title: Box) -> Box | None:
    """The title, widened to the edges on each side if both are near."""
    left, right = probes.flanks(pieces.screen, title, title.top - FLUSH * pieces.point)
    near = max(title.left - left, right - title.right) <= MAX_PADDING * pieces.em
    return title._replace(left=left, right=right) if near else None


def only(flags: list[bool]) -> int | None:
    return flags.index(True) if sum(flags) == 1 else None


def _foot(pieces: Pieces, title: Box) -> int | None:
    """The first edge under a title."""
    start = max(title.bottom + round(pieces.point), round(title.centre_y + DESCENT * pieces.em))
    strip = title.below(FOOT * pieces.em)._replace(top=start).clipped(pieces.window)
    columns = pieces.screen.grey[strip.slices][:, :: max(strip.width // SAMPLES, 1)].astype(np.int16)
    edges = (np.abs(columns[1:] - columns[:-1]) >= probes.FAINT_EDGE).all(1).nonzero()[0]
    return start + int(edges[0]) + 1 if len(edges) else None


def _runs_under(pieces: Pieces, row: Box, y: int, opening: Box | None) -> bool:
    strip = Box(row.left, y, row.right, y + round(pieces.point)).grown(0, FLUSH * pieces.point).clipped(pieces.window)
    edged = np.ptp(pieces.screen.grey[strip.slices], axis=0) >= probes.FAINT_EDGE
    if opening:
        edged[opening.grown(FLUSH).moved(-strip.left, 0).slices[1]] = True
    return int((~edged).sum()) <= pieces.point


def _is_underlined(pieces: Pieces, title: Box, row: list[Box]) -> bool:
    """By a thin bar in a strong colour, under this title only, that is no part of a frame."""
    x, clear = int(title.centre_x), round(FLUSH * pieces.point)
    strip = Box(x, title.bottom + clear, x + 1, title.bottom + round(FOOT * pieces.em)).clipped(pieces.window)
    column = pieces.screen.rgb[strip.slices].reshape(-1, 3).astype(np.int16)
    apart = np.abs(column - column[:1]).max(1)
    if apart.max(initial=0) < UNDERLINE_CONTRAST:
        return False
    y = strip.top + int((apart > apart.max() - SAME_COLOUR / 2).argmax())
    colour = probes.colour_at(pieces.screen, x, y)

    def matches(x: float, y: float) -> bool:
        return probes.difference(probes.colour_at(pieces.screen, x, y), colour) < SAME_COLOUR

    return (
        not matches(x, y + UNDERLINE_THICKNESS * pieces.point)
        and not any(matches(other.centre_x, y) for other in row if other != title)
        and all(matches(title.left + title.width * step / SAMPLES, y) for step in range(1, SAMPLES))
        and not any(matches(x, title.top - rise) for rise in range(clear, y - title.bottom + 2 * clear))
    )
