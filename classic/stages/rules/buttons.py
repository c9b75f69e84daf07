"""Buttons that have a face, and colour wells."""

from __future__ import annotations

from collections.abc import Iterator

from classic.core.claims import Claim, ramp
from classic.core.geometry import Box, Range
from classic.core.node import Node
from classic.core.roles import Role
from classic.stages.layout import probes
from classic.stages.layout.faces import Face
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import SEAM
from classic.stages.layout.signs import ARROWS
from classic.stages.layout.units import Unit
from classic.stages.rules.cues import (
    FAINT,
    in_a_table,
    is_command,
    is_wrapped,
    keys_beside,
    labels,
    oddities,
    prose,
    setting,
    twins,
)
from classic.stages.rules.fields import PAPER, well_in

KEY_HEIGHTS, KEY_ASPECTS = Range(2.4, 7), Range(0.7, 1.7)  # a calculator's keys, in text heights
FLUSH_DOUBTS = "flush in a stack", "flush in a row", "a cell of a grid"
WELL_HEIGHTS = Range(0.8, 2.5)  # text heights
SWATCH_ASPECTS, SWATCH_CONTRAST = Range(1.2, 2.5), 40  # a square one is an icon; grey levels from its ground
WORD_SPACE = 0.6  # text heights


def buttons(page: Page) -> Iterator[Claim]:
    """A face with its content in the middle."""
    for face in page.faces:
        if face.content and face.height <= KEY_HEIGHTS.high:
            is_faint = bool(face.texts) and page.strength(face.content) < FAINT
            yield _button(page, face, face.content, Node(Role.BUTTON, face.box, enabled=False if is_faint else None))


def _button(page: Page, face: Face, content: Box, node: Node) -> Claim:
    box, em, colour = face.inner, page.em, face.surface.colour
    text, others = face.texts[0] if face.texts else None, twins(page, face)
    units, padding = page.unit_grid.centred_in(box), (box.width - content.width) / 2 / em
    start = (content.left - box.left) / em
    level = [twin for twin in others if abs(twin.inner.centre_y - box.centre_y) < em / 4 and twin.centred > 1 / 2]
    keys = {twin for twin in others if abs(twin.inner.width - box.width) <= em / 4 and twin.centred > 1 / 2}
    keys |= set(keys_beside(page, face))
    odd = oddities(page, face)
    because = {
        "centred": face.centred,
        "bordered": face.bordered,
        "raised": max(face.relief, 0),
        "rounded": ramp(face.corner, 1, 3),
        "in an accent colour": ramp(probes.chroma(colour), probes.TINTED, 2 * probes.VIVID),
        "one thing, on an accent": face.centred * (len(face.parts) == 1) * (probes.chroma(colour) > 2 * probes.VIVID),
        "a command": is_command(text),
        "titled": bool(text),
        "a twin beside it": bool(level),
        "a key among keys": ramp(len(keys), 2, 6) * ramp(box.aspect, 4, 2.5),
        "an answer at the foot": bool(text) * face.centred * ramp((page.window.bottom - box.bottom) / em, 3, 1.5),
        "padded like a button": min(ramp(start, 0.4, 0.8), ramp(face.height, 1.5, 1.9)),
        **setting(page),
    }
    despite = {
        "sunken": max(-face.relief, 0),
        "a disc": ramp(face.surface.roundness, 0.7, 0.95) if not text else 0,
        "an icon's own part": ramp(face.height, 1.7, 1.2) if not text else 0,
        "far wider than its title": ramp(padding, 4, 12),
        "text keeps to its left": (len(face.parts) == 1) * bool(text) * ramp(2 * (padding - start), 1, 4),
        "a highlight behind its words": face.is_highlight or face.has_selection,
        "the chosen row of a window's list": (1 - page.style.page) * odd["in a list of bare titles"],
        "pale paper": min(colour) >= PAPER and face.lift > probes.FAINT_EDGE,
        "within a line of text": any(page.text_beside(face.box, side * WORD_SPACE) for side in (-1, 1))
        and not face.abuts,
        "ends in an arrow": len(face.parts) > 1 and bool(face.glyphs) and face.glyphs[-1].sign in ARROWS,
        "the arrow of a field": not text and face.neighbours[0] and face.glyphs[-1].sign in ARROWS,
        "a captioned icon": not text and page.caption_of(box, 1) is not None,
        "in a table": max((in_a_table(page, unit) for unit in units), default=0),
        "among close lines": max((is_wrapped(page, unit) for unit in units), default=0),
        "the one face among bare titles": max((_bare_share(page, unit) for unit in units), default=0),
        **labels(page, face),
        **odd,
        **prose(page, text),
    }
    if face.centred == 1 and box.aspect in KEY_ASPECTS and face.height > KEY_HEIGHTS.low:  # keys touch, as cells do
        despite = {name: held for name, held in despite.items() if name not in FLUSH_DOUBTS}
    return Claim(node, because, despite, box)


def _bare_share(page: Page, unit: Unit) -> float:
    row = page.row_of[unit]
    return ramp(sum(bool(other.text) and not other.face for other in row), 0, 2)


def swatches(page: Page) -> Iterator[Claim]:
    """A small blank face in a strong colour, as a colour well has."""
    for face in page.faces:
        box = face.inner
        frame = next((f for f in page.face_grid.touching(box) if page.once(well_in, f) is face), None)
        fits = frame or (not face.parts and face.height in WELL_HEIGHTS and box.aspect in SWATCH_ASPECTS)
        if fits and probes.difference(face.surface.colour, probes.ground(page.screen, box, SEAM)) > SWATCH_CONTRAST:
            node = Node(Role.BUTTON, frame.box if frame else box.grown(page.em / 2, page.em / 3), subrole="AXColorWell")
            because = {"bordered": face.bordered, "on a button": bool(frame), **labels(page, face), **setting(page)}
            despite = {"round": face.surface.roundness, "a legend's key": bool(page.text_beside(box, 1))}
            yield Claim(node, because, despite, box)


RULES = buttons, swatches
