"""Controls that are a knob on a track: switches and sliders, and progress bars, which have no knob."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from classic.classify import probes
from classic.classify.page import Page
from classic.classify.toggles import title_of
from classic.geometry import Box
from classic.node import Node
from classic.roles import Role

SWITCH_HEIGHTS = (1.0, 2.8)  # text heights
SWITCH_ASPECTS = (1.45, 2.7)
KNOB_SIDES = (0.55, 2.4)  # text heights
MIN_TRACK = 4.5  # text heights
MAX_TRACK_THICKNESS = 9  # points
KNOB_CORE = 0.35  # of the track's radius: surely inside the knob
KNOB_CONTRAST = 7  # grey levels


def switches(page: Page) -> Iterator[Node]:
    """A short capsule with a plain disc at one end: on if that end is the right."""
    for box in _capsules(page):
        if any(len(text.content or "") > 1 for text in page.texts_in(box)) or page.element_grid.touching(
            box.grown(-2 * page.point)
        ):
            continue
        value = _knob_side(page, box)
        if value is not None:
            title = title_of(page, box)
            whole = Box.around((box, title.box)) if title else box
            yield Node(Role.CHECK_BOX, whole, value=value, subrole="AXSwitch", confidence=0.8)


def _capsules(page: Page) -> list[Box]:
    def fits(box: Box) -> bool:
        return (
            SWITCH_HEIGHTS[0] <= box.height / page.em <= SWITCH_HEIGHTS[1]
            and SWITCH_ASPECTS[0] <= box.aspect <= SWITCH_ASPECTS[1]
        )

    return [island.box for island in page.scene.regions.capsules if fits(island.box)]


def _knob_side(page: Page, box: Box) -> int | None:
    half = box.height / 2
    discs = [Box.from_xywh(x, box.centre_y, 0, 0).grown(KNOB_CORE * half) for x in (box.left + half, box.right - half)]
    ends = [probes.colour_at(page.screen, x, box.centre_y) for x in (box.left + half * 0.6, box.right - half * 0.6)]
    plain = [probes.contrast(page.screen, disc) < 25 for disc in discs]
    if probes.difference(*ends) < KNOB_CONTRAST or not any(plain):
        return None
    tints = [probes.chroma(colour) for colour in ends]
    if abs(tints[0] - tints[1]) > 40:  # the track takes the accent colour, and the knob stays grey
        return int(tints[0] > tints[1]) if plain[tints[0] > tints[1]] else None
    knob = int(probes.brightness(ends[1]) > probes.brightness(ends[0]))
    return knob if plain[knob] else None


def sliders(page: Page) -> Iterator[Node]:
    """A knob with a thin track running out of its middle."""
    knobs = [piece.box for pieces in (page.glyphs(), page.bezels()) for piece in pieces]
    for knob in knobs:
        if not all(KNOB_SIDES[0] <= side / page.em <= KNOB_SIDES[1] for side in (knob.width, knob.height)):
            continue
        if (
            page.element_grid.touching(knob.grown(-2))
            or probes.contrast(page.screen, knob.grown(-0.3 * knob.width, -0.3 * knob.height)) > 30
        ):
            continue
        grey = page.screen.grey
        level = _track(grey, knob, page)
        upright = None if level else _track(grey.T, knob.transposed(), page)
        if box := level or (upright and upright.transposed()):
            yield Node(Role.SLIDER, box, confidence=0.75)


def _track(grey: np.ndarray, knob: Box, page: Page) -> Box | None:
    y, clear = int(knob.centre_y), round(MAX_TRACK_THICKNESS * page.point / 2) + 1
    if y - clear < 0 or y + clear >= len(grey):
        return None
    rows = grey[y - clear : y + clear + 1].astype(np.int16)
    core = rows[clear - round(2 * page.point) : clear + round(2 * page.point) + 1]
    stands_out = np.abs(core - rows[0]).max(0) >= probes.FAINT_EDGE
    on_track = stands_out & (np.abs(rows[0] - rows[-1]) < probes.FAINT_EDGE)
    on_track[max(knob.left - clear, 0) : knob.right + clear] = True
    breaks = np.flatnonzero(~(on_track | (np.roll(on_track, clear // 2) & np.roll(on_track, -clear // 2) & stands_out)))
    left = int(breaks[breaks < knob.left].max(initial=-1)) + 1
    right = int(breaks[breaks >= knob.right].min(initial=grey.shape[1]))
    if right - left < MIN_TRACK * page.em:
        return None
    # Text stands out too, but changes from one column to the next.
    steady = np.mean(np.abs(np.diff(core[:, left:right], axis=1)).max(0) < probes.FAINT_EDGE) > 0.65
    return Box(left, knob.top, right, knob.bottom).at_least(0, 1.75 * page.em) if steady else None


def progress_bars(page: Page) -> Iterator[Node]:
    """A thin, level bar in a strong colour."""
    for box in page.thin_bars():
        colourful = probes.chroma(probes.colour_at(page.screen, *box.centre)) > 60
        if box.aspect > 5 and box.height > 3 * page.point and colourful and not page.element_grid.touching(box):
            yield Node(Role.PROGRESS_INDICATOR, box, confidence=0.5)
