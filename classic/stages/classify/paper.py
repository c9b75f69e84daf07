"""The baseline's classifier: no judge, but one plain test for each of nine rules, and hit areas padded by rule.

The Screen2AX paper took its roles from a learned classifier, so these are ours.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from classic.core.claims import BASE, bias_of, chance, ramp
from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.scene import Scene
from classic.stages.classify.choice import Bid
from classic.stages.classify.chooser import Chooser
from classic.stages.layout import probes
from classic.stages.layout.faces import Face
from classic.stages.layout.marks import Inside, Shape
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import HUG, MAX_ICON
from classic.stages.layout.signs import ARROWS, Sign
from classic.stages.options import StageOptions
from classic.stages.rules import PROPOSERS
from classic.stages.rules.candidate import Candidate
from classic.stages.text.painted import line_box

PASSED = 1.0  # log odds; a test that fails gives as many against
# Lengths are in text heights.
ROW_HEIGHT, STRETCH = 1.6, 0.06  # of a titled mark; and of its width, for each point of `control_padding`
ICON_CELL, PAGE_ICON_CELL = 1.7, 1.25  # outside macOS an icon's box is its square cell, not its ink
BARS = 6, 2.5  # from the window's top and foot


def _face(page: Page, candidate: Candidate) -> Face | None:
    return next((f for f in page.face_grid.touching(candidate.ink) if f.inner[:2] == candidate.ink[:2]), None)


def _toggle(page: Page, candidate: Candidate) -> Box | None:
    ink = candidate.ink
    mark = min(page.mark_grid.centred_in(ink), key=lambda mark: mark.box)
    is_titled = ink != mark.box
    is_plain = mark.inside in (Inside.NOTHING, Inside.TICK, Inside.DOT) or (
        is_titled and mark.inside is not Inside.OTHER and mark.shape is Shape.SQUARE
    )
    is_backed = is_titled or mark.inside is Inside.TICK or candidate.seen["plain marks in its column"] > 1
    is_shaped = mark.outline > 0.7 and (mark.box.longer < 1.2 * mark.box.shorter or mark.inside is Inside.TICK)
    if not (is_plain and is_backed and is_shaped) or (not is_titled and page.text_beside(ink, HUG)):
        return None
    box = ink.grown(2 * page.point, 0).at_least(0, ROW_HEIGHT * page.em)
    stretches = is_titled and not page.style.lights and not page.style.is_page
    return box._replace(right=box.right + round(stretches * box.width * STRETCH * page.params.control_padding))


def _pop_up(page: Page, candidate: Candidate) -> Box | None:
    face = _face(page, candidate)
    has_arrow = any(holds for way, holds in candidate.seen.items() if "arrow" in way)
    return (
        candidate.area
        if has_arrow and face and face.texts and not face.stacked and probes.chroma(face.surface.colour) < probes.VIVID
        else None
    )


def _picture(page: Page, candidate: Candidate) -> Box | None:
    ink = candidate.ink
    if not candidate.seen.get("textured") and page.has_words(ink):
        return None
    return ink.at_least(ink.longer, ink.longer) if page.caption_of(ink, 2) else ink


def _field(page: Page, candidate: Candidate) -> Box | None:
    """Plain and blank, or with one text at its left."""
    face = _face(page, candidate)
    if not face or len(face.texts) > 1 or face.stacked or face.inner.aspect < 2 or face.relief > 0:
        return None
    icons = [
        g
        for g in face.glyphs
        if g.box.aspect > 1 / 3 and g.sign is not Sign.MAGNIFIER and g.box.left < face.inner.centre_x
    ]
    left, right = (abs(face.inner[side] - (face.content or face.inner)[side]) / page.em for side in (0, 2))
    at_left = (
        left < 3 and (right > left + 1 / 2 or not face.centred)
        if face.texts
        else not face.glyphs or face.inner.aspect > 4
    )
    is_plain = probes.chroma(face.surface.colour) < probes.TINTED and (face.bordered > 0 or not face.abuts)
    return candidate.area if at_left and is_plain and not (icons and face.texts) else None


def _button(page: Page, candidate: Candidate) -> Box | None:
    face = _face(page, candidate)
    return (
        candidate.area
        if face
        and face.centred > 1 / 2
        and len(face.texts) < 2
        and face.height > 1.4
        and (not face.stacked or face.relief > 0)
        else None
    )


def _triangle(page: Page, candidate: Candidate) -> Box | None:
    return None if page.text_beside(candidate.ink, -HUG) else candidate.ink.at_least(1.15 * page.em, 1.55 * page.em)


def _lone_button(page: Page, candidate: Candidate) -> Box | None:
    ink, em, window = candidate.ink, page.em, page.window
    in_a_bar = ink.top - window.top < BARS[0] * em or window.bottom - ink.bottom < BARS[1] * em
    is_icon = 0.7 * em <= ink.longer <= min(MAX_ICON * em, 1.5 * ink.shorter)
    is_alone = not page.text_grid.touching(ink.grown(HUG * em, 0))
    is_arrow = any(glyph.sign in ARROWS and glyph.box == ink for glyph in page.glyphs_in(ink))
    if (in_a_bar or page.style.is_page) and is_icon and is_alone and not is_arrow:
        return ink.at_least(em, em).grown(page.params.control_padding * page.point)
    return None


def _link(page: Page, candidate: Candidate) -> Box | None:
    ink = candidate.ink
    texts, (red, _, blue) = page.text_grid.touching(ink), page.paint(ink).ink
    is_marked = any(candidate.seen.values()) or (page.style.is_page and blue - red > probes.VIVID)
    is_plain = all(not text.pitch and not (text.content or "").endswith(":") for text in texts)
    return line_box(ink, page.em) if is_marked and is_plain and ink.height < 1.5 * page.em else None


def _image(page: Page, candidate: Candidate) -> Box | None:
    ink = candidate.ink
    is_set_apart = page.style.is_page or page.text_grid.touching(ink.grown(HUG * page.em, 0))
    if ink.shorter < 0.6 * page.em or ink.longer > 1.8 * ink.shorter or not is_set_apart or page.strength(ink) < 0.3:
        return None
    side = (ICON_CELL + (PAGE_ICON_CELL - ICON_CELL) * ramp(page.style.page, 0.5, 0.9)) * page.em
    return ink if page.style.lights else ink.at_least(max(side, ink.longer), max(side, ink.longer))


# Each gives the hit area of a candidate that passes.
TESTS: dict[str, Callable[[Page, Candidate], Box | None]] = {
    "toggles": _toggle,
    "pop_ups": _pop_up,
    "pictures": _picture,
    "fields": _field,
    "buttons": _button,
    "disclosure_triangles": _triangle,
    "lone_buttons": _lone_button,
    "links": _link,
    "images": _image,
}


class PaperClassifier(Chooser):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options)
        for rule in (rule for rule in self.places if rule in PROPOSERS and rule not in TESTS):
            raise SettingsError(
                f'{options.rule_set.path}: the classifier "paper" has an {unknown("rule", rule, TESTS)}'
            )

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> list[Node]:
        return self.leaves(Page(scene, proposals, params), proposals, lambda page: (self._bids(page), None))

    def _bids(self, page: Page) -> Iterator[Bid]:
        for rule in (rule for rule in self.places if rule in TESTS):
            for candidate in (own for own in PROPOSERS[rule](page) if own.chance is None):
                area = TESTS[rule](page, candidate)
                odds = (PASSED if area else -PASSED) + bias_of(rule, self.weights)
                padded = candidate._replace(area=area or candidate.area)
                yield Bid(rule, padded, odds, chance(odds), odds > 0, reasons={BASE: odds})
