"""Controls that are a knob on a track: switches and sliders, and progress bars, which have no knob."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.geometry import Box
from classic.core.roles import Role
from classic.stages.layout import probes
from classic.stages.layout.page import Page
from classic.stages.layout.tracks import ACCENT, slider_knobs, switch_knobs, thin_bars
from classic.stages.layout.troughs import troughs
from classic.stages.rules.candidate import Candidate
from classic.stages.rules.toggles import title_of

MIN_PROGRESS_HEIGHT = 3  # points; thinner is a tab's underline
PROGRESS_CHANCE = 0.55  # a slider that the judge believes in comes first


def switches(page: Page) -> Iterator[Candidate]:
    """A short capsule with a disc at one end: on if that end is the right."""
    for knob, track, shading in switch_knobs(page):
        state, title = {"value": int(knob.centre_x > track.centre_x), "subrole": "AXSwitch"}, title_of(page, track)
        for ink in (track, Box.around((track, title.box))) if title else (track,):
            yield Candidate(ink, Role.CHECK_BOX, state, {"the shading of its knob": shading})


def sliders(page: Page) -> Iterator[Candidate]:
    """A knob with a thin track running out of its middle, or a thumb in a trough."""
    for stretches in troughs(page):
        yield Candidate(Box.around(stretches), Role.SLIDER, seen={"a thumb in a trough": 1})
    for knob, track, shading in slider_knobs(page):
        seen = {"the shading of its knob": shading, "the size of its knob": knob.shorter / page.em}
        yield Candidate(track, Role.SLIDER, seen=seen)


def progress_bars(page: Page) -> Iterator[Candidate]:
    """A thin, level bar in a strong colour, that underlines no tab and has no knob."""
    for box in thin_bars(page):
        is_level = box.aspect > 1 and MIN_PROGRESS_HEIGHT * page.point < box.height < page.em
        if is_level and probes.chroma(page.paint(box).ink) > ACCENT:
            above = page.text_grid.touching(box.above(page.em))
            is_underline = any(abs(text.box.centre_x - box.centre_x) < page.em for text in above)
            if not is_underline and not page.glyph_grid.touching(box.grown(page.em / 2, 0)):
                yield Candidate(box, Role.PROGRESS_INDICATOR, area=box, chance=PROGRESS_CHANCE)


RULES = switches, sliders, progress_bars
