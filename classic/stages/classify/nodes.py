"""Make the node of a winner: its text, and the states that no rule has read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, SECURE, TOGGLES, Role
from classic.core.scene import Text
from classic.stages.classify.choice import Bid
from classic.stages.layout.insides import is_masked
from classic.stages.layout.marks import Inside
from classic.stages.layout.page import Page
from classic.stages.layout.pieces import PLACEHOLDER
from classic.stages.layout.selection import choice_in
from classic.stages.layout.signs import Sign
from classic.stages.rules.toggles import PAPER
from classic.stages.text.painted import content_of, painted_with, static_text

# What the reader may take in with a title, from beside it.
PARTING, AROUND_LINKS = " •|", " •|/»›«‹,;"
BULLET = "- "
SCRAP = 0.5  # signs that are read less surely than this, apart from a title, are a dashed focus ring or a border


def node_for(page: Page, bid: Bid, texts: Sequence[Text]) -> Node:
    role, ink, box = bid.candidate.role, bid.box, bid.candidate.area or bid.box
    node = bid.node or Node(role, box, confidence=round(bid.confidence, 2), rule=bid.rule, **bid.candidate.state)
    if bid.node:
        return node if node.text or role == Role.STATIC_TEXT else painted_with(node, texts)
    if role == Role.STATIC_TEXT and texts:
        return static_text(texts, page.em, bid.rule)
    if role == Role.SCROLL_BAR:  # its arrows read as letters
        return node
    if role not in INPUTS and any(map(_has_words, texts)):
        texts = [text for text in texts if _has_words(text) or text.confidence >= SCRAP]
    if role == Role.TEXT_FIELD:
        return _field(page, node, ink, texts)
    if role == Role.POP_UP_BUTTON:
        node = replace(node, value=content_of(texts))
    elif role in TOGGLES and node.value is None:
        node = _with_state(page, node, ink)
    if role not in INPUTS and not node.name and (said := content_of(texts)):
        title = said.strip(PARTING) if role != Role.LINK or "//" in said else said.strip(AROUND_LINKS)
        node = replace(node, name=title.removeprefix(BULLET) if role == Role.LINK else title)
    return painted_with(node, texts)


def _has_words(text: Text) -> bool:
    return any(map(str.isalnum, text.content or ""))


def _field(page: Page, node: Node, ink: Box, texts: Sequence[Text]) -> Node:
    face = next((face for face in page.face_grid.touching(ink) if face.inner == ink), None)
    if face and page.once(is_masked, face):
        return replace(node, subrole=SECURE)
    if not face or min(face.surface.colour) >= PAPER:  # a disabled field is greyed; else its faint text is a hint
        node = replace(node, enabled=None)
    if any(glyph.sign is Sign.MAGNIFIER for glyph in page.glyphs_in(ink)):
        node = replace(node, subrole="AXSearchField")
    if len(texts) == 2 and texts[0].box.overlap_y(texts[1].box) <= 0:  # its label stands inside it, over its value
        label, value = sorted(texts, key=lambda text: text.box.top)
        return replace(node, name=label.content, value=value.content, text=value.content, labelled_by=label.box)
    is_selected = face and face.has_selection  # faint on its highlight, but no hint
    is_faint = texts and not is_selected and max(page.strength(text.box) for text in texts) < PLACEHOLDER
    if is_faint and node.enabled is not False and (hint := content_of(texts)):  # a disabled field's value is faint too
        node = replace(node, name=hint, extra={**node.extra, "placeholder": hint})
    return painted_with(node, texts)


def _with_state(page: Page, node: Node, ink: Box) -> Node:
    """For a toggle that the judge found alone. Where nothing shows its state, it is given none."""
    if marks := [mark for mark in page.mark_grid.centred_in(ink) if mark.inside is not Inside.OTHER]:
        return replace(
            node, value=int(min(marks, key=lambda mark: mark.box).inside not in (Inside.NOTHING, Inside.DASH))
        )
    units = [unit for unit in page.unit_grid.centred_in(ink) if unit.text]
    if node.role == Role.RADIO_BUTTON and len(units) == 1 and len(row := page.row_of[units[0]]) > 1:
        chosen = page.once(choice_in, row).chosen
        is_chosen = None if chosen is None else row[chosen] is units[0]
        return replace(
            node, subrole="AXTabButton", selected=is_chosen, value=None if chosen is None else int(bool(is_chosen))
        )
    return node
