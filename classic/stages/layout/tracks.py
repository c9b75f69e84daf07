"""Knobs on tracks, as switches and sliders have them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from classic.core.geometry import SQUARISH, Box, Range
from classic.core.screen import Pixels
from classic.stages.layout import probes
from classic.stages.layout.page import Page

SWITCH_HEIGHTS = Range(1.0, 2.8)  # text heights
SWITCH_ASPECTS = Range(1.45, 2.7)  # room for the knob about twice
KNOB_CORE, END_SPOT = 0.35, 0.6  # of the track's radius: surely inside the knob, and from the track's end
KNOB_CONTRAST = 7  # grey levels between knob and track
ACCENT = 40  # chroma
KNOB_SIDES = Range(0.55, 2.4)  # text heights
KNOB_LENGTHS = Range(0.55, 3.6)  # text heights; a short end of the track may be one piece with it
CAP_ASPECT = 1.6  # at least
MIN_TRACK, MAX_TRACK, SLIDER_HEIGHT = 4.5, 120, 1.75  # text heights
TRACK_THICKNESS, TRACK_CORE = 9, 2  # points: at most, and either side of the knob's middle
STEADY = 0.65  # the share of a track's columns that are like the one before; text changes at every one
THIN = 4  # the aspect of a bar


class Knob(NamedTuple):
    box: Box
    track: Box
    shading: int
    """The contrast within it."""


def switch_knobs(page: Page) -> Iterator[Knob]:
    for box in _capsules(page):
        if box.height / page.em in SWITCH_HEIGHTS and box.aspect in SWITCH_ASPECTS:
            radius, y = box.height / 2, box.centre_y
            ends = (box.left + END_SPOT * radius, box.right - END_SPOT * radius)
            left, right = (probes.colour_at(page.screen, x, y) for x in ends)
            if probes.difference(left, right) >= KNOB_CONTRAST:
                tint = probes.chroma(left) - probes.chroma(right)
                # The track takes the accent colour and the knob stays grey; where both are grey, the knob is lighter.
                is_right = tint > 0 if abs(tint) > ACCENT else sum(right) > sum(left)
                middle = Box.from_xywh(box.right - radius if is_right else box.left + radius, y, 0, 0)
                yield Knob(middle.grown(radius), box, probes.contrast(page.screen, middle.grown(KNOB_CORE * radius)))


def slider_knobs(page: Page) -> Iterator[Knob]:
    grey, pieces = page.screen.grey, [piece.box for kind in (page.glyphs, page.bezels) for piece in kind]
    misread = [text.box for text in page.texts if len(text.content or "") <= 1]
    for knob in (*pieces, *misread, *_cut_knobs(page)):
        if knob.longer / page.em in KNOB_LENGTHS and knob.shorter / page.em in KNOB_SIDES:
            track = _track(grey, knob, page)
            if not track and (upright := _track(grey.T, knob.transposed(), page)):
                track = upright.transposed()
            if track:
                yield Knob(knob, track, probes.core_contrast(page.screen, knob))


def thin_bars(page: Page) -> list[Box]:
    return [box for (box,) in page.scene.regions.capsules if box.longer >= THIN * box.shorter]


def _capsules(page: Page) -> Iterator[Box]:
    """On a soft screen, ripples fray a capsule's outline, and it is left as a glyph."""
    traced = [box for (box,) in page.scene.regions.capsules]
    yield from traced
    for glyph in page.glyphs if probes.is_soft(page.screen) else ():
        if glyph.box.aspect > SQUARISH.high and glyph.box.height / page.em in SWITCH_HEIGHTS:
            box = probes.without_halo(page.screen, glyph.box)
            if not any(map(box.overlap, traced)) and _is_capsule(probes.ink(page.screen, box)):
                yield box


def _is_capsule(ink: Pixels) -> bool:
    """Inked all along its top and foot and at the middle of each end, and bare in its corners."""
    height, width = ink.shape
    radius, rim = height // 2, max(height // 6, 1)
    if width <= height + 1:
        return False
    sides = ink[:rim, radius:-radius].max(0), ink[-rim:, radius:-radius].max(0)
    ends = ink[radius, : 2 * rim].max(), ink[radius, -2 * rim :].max()
    least = int(min(*(side.min() for side in sides), *ends))
    return least >= 2 * probes.FAINT_EDGE and int(ink[:: height - 1, :: width - 1].max()) < least / 2


def _cut_knobs(page: Page) -> Iterator[Box]:
    """Where a track is wiped away as a line, a cap is all that is left of its knob:   __.--.__"""
    for (cap,) in page.scene.glyph_grid.touching(page.window):
        if cap.aspect > CAP_ASPECT and cap.width / page.em in KNOB_SIDES:
            lines = page.edges.level_between(cap.bottom - page.point, cap.bottom + TRACK_THICKNESS * page.point / 2)
            if any(line.overlap_x(cap) > -cap.width / 2 for line in lines):
                yield cap._replace(bottom=cap.top + cap.width).grown(page.point).clipped(page.window)


def _track(grey: Pixels, knob: Box, page: Page) -> Box | None:
    y, clear, half = int(knob.centre_y), round(TRACK_THICKNESS * page.point / 2) + 1, round(TRACK_CORE * page.point)
    if y - clear < 0 or y + clear >= len(grey):
        return None
    # Most icons have no track, which two short columns show.
    beside = (
        grey[y - clear : y + clear + 1, x].tolist()
        for x in (knob.left - 2 * clear, knob.right + 2 * clear)
        if 0 <= x < grey.shape[1]
    )
    even = (column for column in beside if abs(column[0] - column[-1]) < probes.FAINT_EDGE)
    if not any(
        abs(level - column[0]) >= probes.FAINT_EDGE
        for column in even
        for level in column[clear - half : clear + half + 1]
    ):
        return None
    start = max(knob.left - round(MAX_TRACK * page.em), 0)
    rows = grey[y - clear : y + clear + 1, start : knob.right + round(MAX_TRACK * page.em)].astype(np.int16)
    knob = knob.moved(-start, 0)
    core = rows[clear - half : clear + half + 1]
    stands_out = np.abs(core - rows[0]).max(0) >= probes.FAINT_EDGE
    on_track = stands_out & (np.abs(rows[0] - rows[-1]) < probes.FAINT_EDGE)
    on_track[max(knob.left - clear, 0) : knob.right + clear] = True
    on_tick = stands_out.copy()
    on_tick[clear:] &= on_track[clear - clear // 2 : -(clear // 2)]
    on_tick[:-clear] &= on_track[clear // 2 : clear // 2 - clear]
    breaks = np.flatnonzero(~(on_track | on_tick))
    left = int(breaks[breaks < knob.left].max(initial=-1)) + 1
    right = int(breaks[breaks >= knob.right].min(initial=rows.shape[1]))
    if right - left < MIN_TRACK * page.em:
        return None
    steady = np.mean(np.abs(np.diff(core[:, left:right], axis=1)).max(0) < probes.FAINT_EDGE) > STEADY
    return (
        Box(start + left, knob.top, start + right, knob.bottom).at_least(0, SLIDER_HEIGHT * page.em) if steady else None
    )
