"""Make a person's corrections again, on a finished tree. Nothing else is judged anew, so nothing else changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, LEAVES, TOGGLES, Role
from classic.core.scene import Scene
from classic.stages.taught.controls import SAME_STATE
from classic.stages.taught.draft import Part, closed
from classic.stages.taught.lessons import ADD, CHANGE, MOVE, PROFILE, REMOVE, Correction
from classic.stages.taught.marks import Marks
from classic.stages.taught.pieces import cells_of, digest_of, look_of, mark_of, shade_of, with_margins
from classic.stages.text.painted import painted_with

TWO_STATE = TOGGLES | {Role.DISCLOSURE_TRIANGLE}
OTHER_STATE = 2 * SAME_STATE  # nearer than this, a mark may only be under the pointer
SAME_SHADE = 1  # levels, in the cell that differs most
NODE_STATES = "selected", "enabled"  # the others are in `extra`


def corrected(scene: Scene, root: Node, corrections: Sequence[Correction]) -> Node:
    marks = Marks(scene, root)
    for correction in corrections:
        make(marks, correction)
    return closed(marks.root)


def make(marks: Marks, correction: Correction) -> Part | None:
    """The part that it was made on, if that is on this screen."""
    part = marks.find(correction.of)
    if part and correction.do == ADD:
        return _added(marks, part, correction)
    if part is None or (part.parent is None and part is not marks.root):
        return None
    if correction.do == CHANGE:
        _change(marks.scene, part, correction)
    elif correction.do == REMOVE:
        part.take_out(*part.children)
    elif correction.do == MOVE and correction.into and (into := marks.find(correction.into)):
        path = [into, *into.ancestors()]
        if path[-1] is marks.root and part not in path and not into.is_leaf:
            part.put_in(into)
    return part


def covered(marks: Marks, box: Box) -> int:
    return sum(part.is_leaf and part.box.overlap(box) > 0 for part in marks.root.walk())


def _added(marks: Marks, anchor: Part, correction: Correction) -> Part | None:
    scene, role = marks.scene, correction.role or Role.BUTTON
    box = with_margins(scene, anchor.seen.box, correction.area or (0, 0, 0, 0)).clipped(marks.root.box)
    if box.shorter <= 0 or not all(map(marks.find, correction.near)):
        return None
    if role in LEAVES and covered(marks, box) > correction.covers:
        return None
    node = Node(role, box, rule=PROFILE)
    node = painted_with(node, scene.text_grid.centred_in(box)) if role in INPUTS else node
    around = [part for part in marks.root.walk() if not part.is_leaf and part.box.contains(box)]
    windows = [part.box for part in around if part.node.role == Role.WINDOW]
    part = Part(node, anchor.window if anchor.parent or not windows else windows[0], node)
    part.place(box)
    part.put_in(min(reversed(around), key=lambda home: home.box.area, default=marks.root))
    marks.parts.append(part)
    return part


def _change(scene: Scene, part: Part, correction: Correction) -> None:
    before = part.node
    if correction.area and (box := with_margins(scene, part.seen.box, correction.area)).shorter > 0:
        part.place(box)
    node = part.node
    if correction.role and correction.role != node.role and not (part.children and correction.role in LEAVES):
        node = _with_role(node, correction.role)
    if correction.subrole is not None:
        node = replace(node, subrole=correction.subrole or None)
    if correction.read in (None, digest_of(part.seen.text or "")):
        node = _with_words(node, correction)
    if correction.look:
        node = _with_number(scene, node, correction, correction.look)
    if correction.shade and _apart(correction.shade, shade_of(scene, node.box)).max() <= SAME_SHADE:
        states: dict[str, Any] = dict.fromkeys(correction.on, True) | dict.fromkeys(correction.off, False)
        own = {key: states.pop(key) for key in NODE_STATES if key in states}
        node = replace(node, **own, extra={**node.extra, **states})
    if node != before:
        extra = {key: value for key, value in node.extra.items() if key not in ("explanation", "doubtful")}
        part.node = replace(node, rule=PROFILE, confidence=1.0, extra=extra)


def _with_role(node: Node, role: str) -> Node:
    stays = (role in TWO_STATE) == (node.role in TWO_STATE)
    return replace(node, role=role, subrole=None, value=node.text if role in INPUTS else node.value if stays else None)


def _with_words(node: Node, correction: Correction) -> Node:
    words: dict[str, Any] = {
        key: said or None for key in ("name", "text", "value") if (said := getattr(correction, key)) is not None
    }
    if "name" in words and node.description in (None, node.name):
        words["description"] = words["name"]
    return replace(node, **words)


def _with_number(scene: Scene, node: Node, correction: Correction, look: str) -> Node:
    """A toggle that the engine cannot read, and whose mark is clearly not the one that was taught, is the other way."""
    apart = _apart(look, look_of(scene, mark_of(node.box))).mean()
    if apart <= SAME_STATE:
        return replace(node, value=correction.number)
    is_other = apart >= OTHER_STATE and node.role in TWO_STATE and node.value is None
    return replace(node, value=int(not correction.number)) if is_other else node


def _apart(first: str, second: str) -> np.ndarray:
    return np.asarray(np.abs(cells_of([first]) - cells_of([second])))
