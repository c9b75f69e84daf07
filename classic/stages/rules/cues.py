"""Reasons that many rules give. Each rule has its own weight for them."""

from __future__ import annotations

import re
from collections import Counter

from classic.core.claims import Cues, ramp
from classic.core.geometry import Box
from classic.core.scene import Text
from classic.stages.layout import probes
from classic.stages.layout.faces import Face
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import MAX_CONTROL
from classic.stages.layout.units import Unit
from classic.stages.layout.wording import COMMANDS, first_word

ON_A_FACE, HAS_A_MARK = RIVALRIES = "on a control's face", "has a mark"
"""These only say that another rule has the better claim, which an ordered rule set decides for itself."""
FAINT = 0.5  # of the contrast of body text: a disabled title
PLACEHOLDER = 0.68
LABEL_REACH, LABEL_RISE = 14, 1.6  # text heights to a label on the left, and to one above
FOOT = 1.3  # text heights from a tab's title down to its page
HOVER = 25  # grey levels
A_WORD = re.compile(r"[^\W\d]{4}")  # longer than a unit or a month's short name
TWIN_REACH = 25, 6  # text heights across and down


def setting(page: Page) -> Cues:
    return page.style.cues


def prose(page: Page, text: Text | None) -> Cues:
    """What makes words read as content, and not as the title of a control."""
    return page.once(_prose, text) if text else {}


def _prose(page: Page, text: Text) -> Cues:
    words = text.content or ""
    letters = sum(map(str.isalpha, words))
    return {
        "ends a sentence": words.endswith((".", ",", ";", "!")) and not words.endswith(".."),
        "ends in a colon": words.endswith(":"),
        "is a number": any(map(str.isdigit, words)) and 2 * letters < len(words) and not A_WORD.search(words),
        "many words": ramp(len(text.words), 3, 8),
        "starts in lower case": words[:1].islower(),
        "monospaced": text.pitch > 0,
        "large type": ramp(text.box.height / page.em, 1.25, 1.7),
        "illegible": ramp(text.confidence, 0.7, 0.2) if words else 1,
    }


def is_command(text: Text | None) -> bool:
    words = (text and text.content) or ""
    return first_word(words) in COMMANDS or words.endswith(("…", "..."))


def rivals(unit: Unit) -> Cues:
    return {ON_A_FACE: unit.on_control, HAS_A_MARK: unit.has_mark}


def is_wrapped(page: Page, unit: Unit) -> float:
    """How far the lines above or below are as close as those of a paragraph."""
    column = page.column_of.get(unit)
    if not unit.text or not column or len(column) == 1:
        return 0
    at = column.index(unit)
    return ramp(min(column.steps[max(at - 1, 0) : at + 1]) / page.em, 1.85, 1.45)


def in_a_table(page: Page, unit: Unit) -> float:
    """How far it is one cell among rows and columns of text."""
    return page.once(_cells).get(unit, 0)


def _cells(page: Page) -> dict[Unit, float]:
    depths: dict[Unit, float] = {}
    for column in page.columns:
        for pairs in ([(u, u.before) for u in column if u.before], [(u, u.after) for u in column if u.after]):
            beside = [(unit, id(page.column_of[other])) for unit, other in pairs if other.text and unit.text]
            rows = Counter(other for _, other in beside)
            depths |= {unit: max(depths.get(unit, 0), ramp(rows[other], 1.5, 4)) for unit, other in beside}
    return depths


def labels(page: Page, face: Face) -> Cues:
    return page.once(_labels, face)


def _labels(page: Page, face: Face) -> Cues:
    box = face.box
    left = page.text_beside(box, -LABEL_REACH)
    corner = box._replace(right=box.left + round(page.em)).above(LABEL_RISE * page.em)
    above = [text for text in page.text_grid.touching(corner) if abs(text.box.left - box.left) < page.em]
    is_loose = left is not None and not any(f.inner.holds_centre(left.box) for f in page.face_grid.touching(left.box))
    return {
        "a label on its left": is_loose,
        "in a form's column": (is_loose or bool(above)) * _lines_up(page, face),
        "a label above it": bool(above),
        "its label has a colon": any((t.content or "").endswith(":") for t in (left, *above) if t),
    }


def _lines_up(page: Page, face: Face) -> bool:
    """With a wider face or a mark in the rows above or below."""
    box, slack = face.inner, page.em / 2
    column = box._replace(right=box.left + round(page.em)).grown(0, TWIN_REACH[1] * page.em)
    faces = (other.inner for other in page.face_grid.touching(column) if not other.centred)
    near = (*faces, *(mark.box for mark in page.mark_grid.touching(column)))
    return any(abs(other.left - box.left) < slack and other.overlap_y(box) < 0 for other in near)


def is_hover(face: Face) -> bool:
    """A faint patch with no border, as lights up under the pointer."""
    return not face.bordered and abs(face.lift) < HOVER and probes.chroma(face.surface.colour) < probes.TINTED


def on_a_page_frame(page: Page, row: Box) -> bool:
    """Whether a row stands on the top edge of a frame that begins where it does, and runs on past it."""
    em = page.em
    past = row.right + 2 * em
    if not any(line.left < past < line.right for line in page.edges.level_between(row.bottom, row.bottom + FOOT * em)):
        return False
    sides = page.edges.upright_between(row.left - 2 * em, row.left)
    return row.left - page.window.left < 2 * em or any(
        row.top - em < side.top < row.bottom + FOOT * em and side.bottom > row.bottom + MAX_CONTROL * em
        for side in sides
    )


def twins(page: Page, face: Face) -> list[Face]:
    """The faces nearby that are as high and drawn alike."""
    near = page.face_grid.touching(face.inner.grown(*(reach * page.em for reach in TWIN_REACH)))
    return [
        other
        for other in near
        if abs(other.inner.height - face.inner.height) <= 2 * page.point
        and not other.inner.overlap(face.inner)
        and probes.difference(other.surface.colour, face.surface.colour) < probes.FAINT_EDGE
    ]


def oddities(page: Page, face: Face) -> Cues:
    """What makes a face a cell, a bar, a card or a highlight, and no control."""
    return page.once(_oddities, face)


def _oddities(page: Page, face: Face) -> Cues:
    box, em, content = face.inner, page.em, face.content
    _, top, _, bottom = face.sides
    within = (other for other in page.face_grid.centred_in(box) if other.inner.area < 0.8 * box.area)
    units = page.unit_grid.centred_in(box)
    listed = [
        u for unit in units for u in page.column_of[unit] if not u.face and abs(u.core.left - unit.core.left) < em / 4
    ]
    return {
        "a highlight in a list": ramp(len(listed), 0, 3) * (1 - face.bordered) * (1 - face.centred),
        "in a list of bare titles": ramp(len(listed), 1, 4) * (1 - face.bordered),
        "flush in a stack": face.stacked,
        "flush in a row": face.abuts,
        "a cell of a grid": face.stacked and face.abuts,
        "between two panes": ramp(abs(top.outside - bottom.outside), 4, 14),
        "as wide as the window": ramp(box.width / page.window.width, 0.93, 0.99),
        "at the window's edge": not page.window.grown(-2 * page.point).contains(box),
        "tall": ramp(face.height, 3.2, 5),
        "low": ramp(face.height, 1.5, 1.1),
        "text off its middle line": ramp(abs(content.centre_y - box.centre_y) / em, 0.25, 0.7) if content else 0,
        "several texts": ramp(len(face.texts), 1, 2),
        "many icons": ramp(len(face.glyphs), 2, 4),
        "holds a face": any(other.height > 1 and other.parts for other in within),
        "holds a mark": any(m.outline > 0.9 and m.box.area < box.area / 2 for m in page.mark_grid.centred_in(box)),
        "ragged": ramp(face.surface.solidity, 0.97, 0.85),
        "only its lines were found": not face.is_traced,
    }


def keys_beside(page: Page, face: Face) -> list[Face]:
    """The keys close around it that are as wide: a keypad's key may be twice as high as the others."""
    box = face.inner
    near = page.face_grid.touching(box.grown(page.em)) if face.centred == 1 and face.height > MAX_CONTROL else []
    return [f for f in near if f is not face and f.centred and abs(f.inner.width - box.width) <= page.em / 4]
