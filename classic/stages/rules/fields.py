"""Text fields: framed, underlined, or known by a magnifier."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from classic.core.claims import Claim, Cues, ramp
from classic.core.geometry import SQUARISH, Box, Range
from classic.core.node import Node
from classic.core.roles import SECURE, Role
from classic.core.scene import Text
from classic.stages.layout import probes
from classic.stages.layout.faces import Face, arrows_past
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import FLUSH, HUG, SEAM
from classic.stages.layout.signs import ARROWS, Sign
from classic.stages.layout.wording import PROMPTS, first_word
from classic.stages.rules.cues import (
    LABEL_REACH,
    ON_A_FACE,
    PLACEHOLDER,
    in_a_table,
    labels,
    oddities,
    prose,
    setting,
    twins,
)
from classic.stages.rules.troughs import troughs
from classic.stages.text.painted import content_of

# Lengths are in text heights.
MIN_ASPECT, MIN_FILLED_ASPECT = 1.3, 1.15  # a blank square is a mark, but one may hold two digits
MAX_HEIGHT = 5.5  # a page that is built around its search field makes it large
ICON_ZONE = 2.6  # at each end of a field
MIN_UNDERLINE, OVER_UNDERLINE = 7, 2.3  # its length, and the room above it in which the text stands
CARET_WIDTH = 0.2
WELL_MARGINS = Range(0.25, 0.8)
MIN_DOTS, MASK_LENGTH = 4, 6  # three are an ellipsis; the first few tell
DOT_SIZES, DOT_PITCHES = Range(0.25, 0.72), Range(0.9, 2.6)  # lower than a digit; and in their own heights
SOLID_DOT = 0.7  # of its box
MASK_READINGS = 3  # different signs that the reader makes of a row of stars
SAME_DOTS = 0.45  # of the ink's variation: what is left of it when each dot is laid on the next
PAPER, DARK = 250, 90  # grey levels


def fields(page: Page) -> Iterator[Claim]:
    """A wide face that is empty, or whose text keeps to one side."""
    for face in page.faces:
        if not face.bordered and face.inner.grown(2 * page.point).contains(page.window):
            continue  # the background of a crop
        if face.inner.aspect >= (MIN_FILLED_ASPECT if face.texts else MIN_ASPECT) and 1 <= face.height <= MAX_HEIGHT:
            searches = any(glyph.sign is Sign.MAGNIFIER for glyph in face.glyphs)
            node = _field(page, face.box, face.texts, searches)
            node = replace(node, name=None) if face.has_selection else node  # faint on its highlight, but no hint
            node = replace(node, name=None, subrole=SECURE) if page.once(_is_masked, face) else node
            yield Claim(node, *page.once(field_cues, face), face.inner)


def field_cues(page: Page, face: Face) -> tuple[Cues, Cues]:
    box, em, colour = face.inner, page.em, face.surface.colour
    text = face.texts[0] if face.texts else None
    start = (face.content.left - box.left) / em if face.content else 0
    carets = [glyph for glyph in face.glyphs if glyph.box.width <= CARET_WIDTH * em]
    icons = [glyph for glyph in face.glyphs if glyph not in carets]
    others = twins(page, face)
    is_dark = face.ground < DARK
    is_well = max(-face.relief, 0) * (min(colour) >= PAPER)
    ends = page.face_grid.touching(page.beside(box, 1 / 2))
    is_joined = (
        not face.neighbours[0]
        and not face.centred
        and any(end.centred == 1 and end.inner.width < box.width / 2 for end in ends)
    )
    because = {
        "a row of dots": page.once(_is_masked, face),
        "bordered": face.bordered,
        "sunken": max(-face.relief, 0),
        "white as paper": min(colour) >= PAPER,
        "lighter than its ground": ramp(face.lift, 2, 10),
        "the dark of a dark theme": is_dark * ramp(face.lift, -4, -15),
        "blank": not text,
        "blank and bordered": (not text) * face.bordered,
        "text at its left": bool(text) and ramp(start, 2, 1.2) * (1 - face.centred),
        "room to type": ramp((box.right - text.box.right) / em, 2, 6) if text else ramp(box.width / em, 3, 8),
        "rounded": ramp(face.corner, 1, 3),
        "a caret": bool(carets),
        "selected text": face.has_selection,
        "a magnifier": any(glyph.sign is Sign.MAGNIFIER for glyph in icons),
        "a blank twin": any(not twin.parts for twin in others),
        "in line with a twin": any(abs(t.inner.left - box.left) <= em / 4 for t in others) and not face.stacked,
        **_hint(page, text),
        **labels(page, face),
        **setting(page),
    }
    units, seams = page.unit_grid.centred_in(box), box.grown(SEAM * page.point, 0)
    despite = {
        "centred": face.centred,
        "raised": max(face.relief, 0),
        "tinted": ramp(probes.chroma(colour), 8, 40),
        "darker than its ground": ramp(face.lift, -8, -40) * (not is_dark),
        "an empty stripe": (not face.parts)
        * (1 - face.bordered)
        * any(_is_next_stripe(page, box, twin.inner) for twin in others),
        "a part of a trough": any(box in trough for trough in page.once(troughs)),
        "arrows on its button": bool(page.once(arrows_past, face)[0]),
        "squat": ramp(box.aspect, 3, 1.5),
        "ends in an arrow": bool(icons) and icons[-1].sign in (*ARROWS, Sign.RIGHT),
        "starts with an icon": bool(icons and text)
        and icons[0].box.left < face.texts[0].box.left
        and icons[0].sign is not Sign.MAGNIFIER,
        "coloured text": max((ramp(unit.tint, probes.TINTED, probes.VIVID) for unit in units), default=0)
        * (not face.has_selection),
        "a colour well": any(page.once(well_in, f) and f.inner.contains(box) for f in page.face_grid.touching(box)),
        "a cell beside a titled one": bool(text)
        and any(
            f.texts and abs(f.inner.top - box.top) <= page.point
            for f in page.face_grid.touching(seams)
            if f is not face and not f.inner.overlap(box)
        ),
        "text fills it": ramp(face.content.width / box.width, 0.75, 0.92) if face.content else 0,
        **oddities(page, face),
        **prose(page, text),
    }
    if _holds_its_label(page, face):
        because["a small label over its value"] = 1
        despite |= {"several texts": 0, "tall": 0, "text off its middle line": 0}
    # Short text in a short field may be centred by chance, and a field may have its button joined to it.
    despite |= {name: despite[name] * (1 - is_well) for name in ("centred", "squat")}
    despite["flush in a row"] *= not is_joined
    return because, despite


def well_in(page: Page, face: Face) -> Face | None:
    """The patch of colour on a colour well: evenly inset, and all that it holds."""
    for patch in () if face.parts else page.face_grid.centred_in(face.inner):
        margins = [abs(outer - inner) / page.em for outer, inner in zip(face.inner, patch.inner, strict=True)]
        around = probes.colour_at(page.screen, (face.inner.left + patch.inner.left) / 2, patch.inner.centre_y)
        is_apart = probes.difference(patch.surface.colour, around) > probes.TINTED
        if is_apart and patch.inner.area < face.inner.area and all(margin in WELL_MARGINS for margin in margins):
            return patch
    return None


def _holds_its_label(page: Page, face: Face) -> bool:
    if len(face.texts) != 2:
        return False
    label, value = sorted((text.box for text in face.texts), key=Box.transposed)
    is_lesser = label.height < value.height or page.strength(label) < PLACEHOLDER * page.strength(value)
    return is_lesser and label.overlap_y(value) <= 0 and abs(label.left - value.left) <= FLUSH * page.point


def _is_next_stripe(page: Page, box: Box, other: Box) -> bool:
    """As wide, and one row's height away."""
    return max(abs(other.width - box.width), abs(other.overlap_y(box) + box.height)) <= 2 * SEAM * page.point


def _is_masked(page: Page, face: Face) -> bool:
    """Whether all that it holds is a row of like dots or stars, as a password is shown."""
    strip = face.inner._replace(right=face.inner.left + round(MASK_LENGTH * page.em))
    if not face.texts and not page.scene.glyph_grid.touching(strip):
        return False
    if any(text.confidence > 1 / 2 and len(set(text.content or "") - set(" ")) > MASK_READINGS for text in face.texts):
        return False
    if any(text.confidence > 1 / 2 and any(map(str.isdecimal, text.content or "")) for text in face.texts):
        return False
    strip = strip.clipped(face.inner.grown(-page.point, -SEAM * page.point))
    if strip.shorter <= 0:
        return False
    ink = probes.distance_from(page.screen, strip, face.surface.colour)
    mask = (ink > max(ink.max() // 2, probes.TINTED)).view(np.uint8)
    mask[:, mask.all(0)] = 0  # a caret or a border
    row = Box.from_xywh(*cv2.boundingRect(mask))
    if row.height / page.em not in DOT_SIZES:
        return False
    if row.width < MIN_DOTS * DOT_PITCHES.high * row.height and _is_bullets(mask[row.slices]):
        return row.bottom < (strip.height + page.em) / 2 - page.point  # full stops lie on the baseline
    levels = cv2.blur(ink[row.slices].astype(np.float32), (2, 1))
    pitches = range(round(DOT_PITCHES.low * row.height), round(DOT_PITCHES.high * row.height) + 1)
    spread = np.abs(levels - levels.mean(1, keepdims=True)).mean()
    return any(
        np.abs(levels[:, pitch:] - levels[:, :-pitch]).mean() < SAME_DOTS * spread
        for pitch in pitches
        if row.width > (MIN_DOTS - 1) * pitch + 1
    )


def _is_bullets(mask: np.ndarray) -> bool:
    """Whether every shape is a solid dot of the full height, of which one is enough."""
    shapes = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    return all(abs(wide - len(mask)) <= 1 and area >= SOLID_DOT * wide * len(mask) for _, _, wide, _, area in shapes)


def _hint(page: Page, text: Text | None) -> Cues:
    if not text:
        return {}
    words = text.content or ""
    return {
        "faint text": ramp(page.strength(text.box), 0.85, 0.6),
        "a prompt": first_word(words) in PROMPTS or words.endswith(("…", "...")) or "@" in words,
    }


def _field(page: Page, box: Box, texts: Sequence[Text], searches: bool) -> Node:
    if len(texts) == 2 and texts[0].box.overlap_y(texts[1].box) <= 0:  # its label stands inside it, over its value
        label, value = sorted(texts, key=lambda text: text.box.top)
        return Node(Role.TEXT_FIELD, box, label.content, value=value.content, text=value.content, labelled_by=label.box)
    is_hint = bool(texts) and page.strength(Box.around(text.box for text in texts)) < PLACEHOLDER
    return Node(
        Role.TEXT_FIELD, box, content_of(texts) if is_hint else None, subrole="AXSearchField" if searches else None
    )


def underlined_fields(page: Page) -> Iterator[Claim]:
    """A line that ends short of its pane, with room above it and at most one text at its left end."""
    em, slack = page.em, 2 * FLUSH * page.point
    for line in (line for line in page.edges.level if line.width >= MIN_UNDERLINE * em):
        box = line.above(OVER_UNDERLINE * em).clipped(page.window)
        units = page.unit_grid.centred_in(box)
        texts = [unit.text for unit in units if unit.text]
        if len(texts) > 1 or box.height < em or line.width > page.window.width - em:
            continue
        left, right = probes.flanks(page.screen, box.grown(-slack, 0), line.top - slack)
        if line.left - left <= slack and right - line.right <= slack:
            continue  # the foot of a frame, or a rule from wall to wall
        text = texts[0] if texts else None
        above, below = (
            probes.colour_at(page.screen, line.centre_x, y) for y in (line.top - slack, line.bottom + slack)
        )
        darkness = probes.contrast(page.screen, line.grown(-slack, 0))
        label_before = page.text_beside(box, -LABEL_REACH)
        opens = bool(text) and any(glyph.sign is Sign.DOWN for glyph in page.glyphs_in(box))
        because = {
            "a strong line": ramp(darkness, 35, 90),
            "text at its left": bool(text) and texts[0].box.left - line.left < HUG * em,
            "a label on its left": bool(label_before),
            "a hint on a strong line": ramp(darkness, 35, 90) * _hint(page, text).get("faint text", 0),
            **_hint(page, text),
            **setting(page),
        }
        despite = {
            "between two panes": ramp(probes.difference(above, below), 4, 14),
            "long": ramp(line.width / em, 35, 60),
            "blank": not text,
            "in a table": max((in_a_table(page, unit) for unit in units), default=0) * (not label_before),
            "text fills it": ramp(text.box.width / box.width, 0.6, 0.9) if text else 0,
            "text stands on it": bool(text) and line.top - texts[0].box.bottom < FLUSH * page.point,
            ON_A_FACE: any(face.inner.overlap(box) > box.area / 2 for face in page.face_grid.touching(box)),
            **prose(page, text),
        }
        node = Node(Role.POP_UP_BUTTON, box, value=content_of(texts)) if opens else _field(page, box, texts, False)
        yield Claim(node, because | {"ends in an arrow": opens}, despite)


def search_fields(page: Page) -> Iterator[Claim]:
    """A magnifier and a faint word: a search field, though its face has no outline or fills its pane."""
    for unit in page.units:
        if unit.text and unit.icon and unit.icon.box.aspect in SQUARISH and unit.icon.sign is Sign.MAGNIFIER:
            _, right = probes.flanks(page.screen, unit.box, unit.box.centre_y)
            box = unit.box.grown(page.em / 2, page.em / 3)._replace(right=max(right, unit.box.right))
            despite = {ON_A_FACE: bool(unit.face), "one of a list": ramp(len(page.column_of[unit]), 1, 4)}
            yield Claim(_field(page, box, [unit.text], True), _hint(page, unit.text), despite, unit.box)


RULES = fields, underlined_fields, search_fields
