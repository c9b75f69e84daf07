"""Controls that are a knob on a track: switches and sliders, and progress bars, which have no knob."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.screen import Pixels
from classic.stages.rules import probes
from classic.stages.rules.page import Page
from classic.stages.rules.toggles import title_of

SWITCH_HEIGHTS = Range(1.0, 2.8)  # text heights
SWITCH_ASPECTS = Range(1.45, 2.7)  # room for the knob about twice
KNOB_CORE, END_SPOT = 0.35, 0.6  # of the track's radius: surely inside the knob, and from the track's end
KNOB_CONTRAST = 7  # grey levels between knob and track
PLAIN = 28  # grey levels within a knob
ACCENT = 40  # chroma
KNOB_SIDES = Range(0.55, 2.4)  # text heights
MIN_TRACK, SLIDER_HEIGHT = 4.5, 1.75  # text heights
TRACK_THICKNESS, TRACK_CORE = 9, 2  # points: at most, and either side of the knob's middle
STEADY = 0.65  # the share of a track's columns that are like the one before; text changes at every one
MIN_PROGRESS_ASPECT, MIN_PROGRESS_HEIGHT = 5, 3  # points; thinner is a tab's underline


def switches(page: Page) -> Iterator[Node]:
    """A short capsule with a plain disc at one end: on if that end is the right."""
    for (box,) in page.scene.regions.capsules:
        if box.height / page.em not in SWITCH_HEIGHTS or box.aspect not in SWITCH_ASPECTS:
            continue
        has_words = any(len(text.content or "") > 1 for text in page.texts_in(box))
        on_button = any(
            face.box.contains(box.grown(page.point)) and face.box.width < 3 * box.width for face in page.bezels(box)
        )
        if (
            not has_words
            and not on_button
            and not page.is_covered(box)
            and (value := _knob_side(page, box)) is not None
        ):
            title = title_of(page, box)
            whole = Box.around((box, title.box)) if title else box
            yield Node(Role.CHECK_BOX, whole, value=value, subrole="AXSwitch", confidence=0.8)


def _knob_side(page: Page, box: Box) -> int | None:
    radius, y = box.height / 2, box.centre_y
    left, right = (
        probes.colour_at(page.screen, x, y) for x in (box.left + END_SPOT * radius, box.right - END_SPOT * radius)
    )
    if probes.difference(left, right) < KNOB_CONTRAST:
        return None
    tint = probes.chroma(left) - probes.chroma(right)
    # The track takes the accent colour and the knob stays grey; where both are grey, the knob is lighter.
    side = int(tint > 0 if abs(tint) > ACCENT else sum(right) > sum(left))
    core = Box.from_xywh(box.right - radius if side else box.left + radius, y, 0, 0).grown(KNOB_CORE * radius)
    return side if probes.contrast(page.screen, core) < PLAIN else None


def sliders(page: Page) -> Iterator[Node]:
    """A plain knob with a thin track running out of its middle."""
    grey = page.screen.grey
    for knob in [piece.box for pieces in (page.glyphs(), page.bezels()) for piece in pieces]:
        if knob.width / page.em not in KNOB_SIDES or knob.height / page.em not in KNOB_SIDES:
            continue
        if probes.core_contrast(page.screen, knob) > PLAIN or page.is_covered(knob):
            continue
        if level := _track(grey, knob, page):
            yield Node(Role.SLIDER, level, confidence=0.75)
        elif upright := _track(grey.T, knob.transposed(), page):
            yield Node(Role.SLIDER, upright.transposed(), confidence=0.7)


def _track(grey: Pixels, knob: Box, page: Page) -> Box | None:
    y, clear, half = int(knob.centre_y), round(TRACK_THICKNESS * page.point / 2) + 1, round(TRACK_CORE * page.point)
    if y - clear < 0 or y + clear >= len(grey):
        return None
    rows = grey[y - clear : y + clear + 1].astype(np.int16)
    core = rows[clear - half : clear + half + 1]
    stands_out = np.abs(core - rows[0]).max(0) >= probes.FAINT_EDGE
    on_track = stands_out & (np.abs(rows[0] - rows[-1]) < probes.FAINT_EDGE)
    on_track[max(knob.left - clear, 0) : knob.right + clear] = True
    on_tick = stands_out & np.roll(on_track, clear // 2) & np.roll(on_track, -clear // 2)
    breaks = np.flatnonzero(~(on_track | on_tick))
    left = int(breaks[breaks < knob.left].max(initial=-1)) + 1
    right = int(breaks[breaks >= knob.right].min(initial=grey.shape[1]))
    if right - left < MIN_TRACK * page.em:
        return None
    steady = np.mean(np.abs(np.diff(core[:, left:right], axis=1)).max(0) < probes.FAINT_EDGE) > STEADY
    return Box(left, knob.top, right, knob.bottom).at_least(0, SLIDER_HEIGHT * page.em) if steady else None


def progress_bars(page: Page) -> Iterator[Node]:
    """A thin, level bar in a strong colour, that underlines no tab."""
    for box in page.thin_bars():
        is_bar = box.aspect > MIN_PROGRESS_ASPECT and MIN_PROGRESS_HEIGHT * page.point < box.height < page.em
        is_free = is_bar and not page.element_grid.touching(box.grown(0, page.em / 2))
        if is_free and probes.chroma(probes.colour_at(page.screen, *box.centre)) > ACCENT:
            yield Node(Role.PROGRESS_INDICATOR, box, confidence=0.5)
