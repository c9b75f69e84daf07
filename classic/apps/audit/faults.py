"""The tests that one element can fail."""

from __future__ import annotations

import numpy as np

from classic.core.classes import CLASS_OF, TEXT_ROLES, UNSCORED
from classic.core.node import Node
from classic.core.roles import INPUTS, Role
from classic.core.screen import Screen
from classic.core.words import words

FLAT = 6  # grey levels between neighbouring pixels: JPEG noise and gradients stay under this
SURE = 0.7  # the engine's confidence
MIN_LETTERS = 2  # a lone letter may be a misread icon
WINDOW_BUTTONS = ("close button", "minimize button", "zoom button", "full screen button")
NEED_NO_NAME = (Role.IMAGE, Role.DISCLOSURE_TRIANGLE)

# For each role that the engine can be sure of, the classes that an app may fairly call it.
FAIR_CLASSES = {
    Role.BUTTON: {Role.BUTTON, Role.LINK, Role.DISCLOSURE_TRIANGLE, Role.TEXT_AREA},
    Role.CHECK_BOX: {Role.BUTTON},
    Role.RADIO_BUTTON: {Role.BUTTON, Role.LINK},
    Role.POP_UP_BUTTON: {Role.BUTTON, Role.TEXT_AREA, Role.LINK},
    Role.MENU_ITEM: {Role.BUTTON, Role.LINK},
    Role.TEXT_FIELD: {Role.TEXT_AREA, Role.BUTTON},
    Role.INCREMENTOR: {Role.TEXT_AREA, Role.BUTTON, Role.LINK},
    Role.SLIDER: {Role.SLIDER},
}
SAME_ELEMENT = 0.5  # IoU


def is_blank(screen: Screen, node: Node) -> bool:
    """No edge runs both ways in its box, so at most a separator passes through."""
    if node.role in UNSCORED or node.role in INPUTS:  # overlay scroll bars hide, and an empty editor is blank
        return node.box.overlap(screen.window) == 0
    pixels = screen.rgb[node.box.grown(1).slices].astype(np.int16)
    return any(np.abs(np.diff(pixels, axis=axis)).max(initial=0) <= FLAT for axis in (0, 1))


def is_surely_there(seen: Node) -> bool:
    """Pictures may be decoration, and are rightly left out of a tree."""
    if seen.role == Role.IMAGE or seen.role in UNSCORED:
        return False
    if len("".join(words(seen.text or ""))) >= MIN_LETTERS:
        return True
    # Any empty frame looks like a field.
    return seen.role not in (Role.STATIC_TEXT, *INPUTS) and seen.confidence >= SURE


def is_misclassified(claimed: Node, seen: Node) -> bool:
    if claimed.role in (Role.CELL, Role.ROW, *UNSCORED):  # these take any look
        return False
    if seen.role not in FAIR_CLASSES or seen.confidence < SURE or claimed.box.iou(seen.box) <= SAME_ELEMENT:
        return False
    return CLASS_OF.get(claimed.role) not in FAIR_CLASSES[Role(seen.role)]


def is_unnamed(claimed: Node, seen: Node | None) -> bool:
    if claimed.role not in CLASS_OF or claimed.role in NEED_NO_NAME:
        return False
    if any(node and node.role_description in WINDOW_BUTTONS for node in (claimed, seen)):
        return False
    names = (text for node in claimed.walk() for text in (node.name, node.description))
    inside = (node.text for node in claimed.walk() if node.role in TEXT_ROLES)
    return not (claimed.labelled_by or any(text and text.strip() for text in (*names, *inside)))
