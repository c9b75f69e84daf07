"""Find the controls that a profile knows, and put them in place of what the engine made of the same ink."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, TOGGLES, Role
from classic.core.scene import Scene
from classic.core.spatial import Grid
from classic.stages.describe.shapes import product
from classic.stages.taught.lessons import NOTHING, PROFILE, Control
from classic.stages.taught.pieces import (
    Piece,
    Pieces,
    cells_of,
    digest_of,
    look_of,
    mark_of,
    patterns_of,
    with_margins,
)
from classic.stages.text.painted import painted_with, static_text

NAME = "taught_name"  # in a node's `extra`, until the describe stage is over
SAME_LOOK, LIKE_SIZE = 0.9 * 2**16, 1.4  # the product of two patterns; times the size
SURE = 3  # the fit of two signs of context; a title of the app's own, or a mere name, needs one
NEAR = 12  # points
SAME_STATE = 1.5  # levels of a look, on average
CUT = 0.75  # of a text: a control holds more of its own, so one that cuts it is not there
HOLDERS = INPUTS | {Role.POP_UP_BUTTON}
REPLACED = 0.6  # of an engine's element: so much within a known control, and it is a part of that


class Memory:
    def __init__(self, controls: Sequence[Control]) -> None:
        self._by_digest: defaultdict[str | None, list[Control]] = defaultdict(list)
        for control in (control for control in controls if not control.look):
            self._by_digest[digest_of(control.text) if control.text else control.digest].append(control)
        self._by_look = [control for control in controls if control.look]
        self._patterns = patterns_of([control.look or "" for control in self._by_look])
        self._sizes = np.array([control.size or (1, 1) for control in self._by_look], float).reshape(-1, 2) + 2

    def known(self, pieces: Pieces) -> Iterator[tuple[Piece, list[Control]]]:
        """Each piece, with the lessons that are about such ink; the likest first."""
        yield from ((piece, self._by_digest.get(piece.digest, [])) for piece in pieces.texts)
        if self._by_look and pieces.glyphs:
            sizes = np.array([piece.box.xywh[2:] for piece in pieces.glyphs]) / pieces.scene.screen.scale + 2
            ratios = sizes[:, None] / self._sizes
            fits = (np.maximum(ratios, 1 / ratios) <= LIKE_SIZE).all(2)
            glyphs = [piece for piece, own in zip(pieces.glyphs, fits, strict=True) if own.any()]
            likeness = product(patterns_of([piece.look for piece in glyphs]), self._patterns) * fits[fits.any(1)]
            for piece, row in zip(glyphs, likeness, strict=True):
                like = np.flatnonzero(row >= max(SAME_LOOK, row.max() - (2**16 - SAME_LOOK) / 3)).tolist()
                yield piece, [self._by_look[index] for index in sorted(like, key=lambda index: -row[index])]

    def recalled(self, scene: Scene, proposals: Sequence[Node], elements: Sequence[Node]) -> list[Node]:
        pieces, made, gone = Pieces(scene, proposals, elements), Grid[Node](), set[int]()
        found = [(fit, piece, control) for piece, own in self.known(pieces) for fit, control in _fitting(piece, own)]
        nodes, deleted = [], set[int]()
        for _, piece, control in sorted(found, key=lambda entry: -entry[0]):
            own = _engines_own(pieces, piece, control)
            if control.role == NOTHING:
                if own and (control.beside or control.seen_as in (None, own.role)):
                    gone.add(id(own))
                    deleted |= {id(own)} if own.role == Role.STATIC_TEXT else set()
            elif (node := _node(scene, piece, control, own)) and not any(
                _is_within(node.box, other.box) or _is_within(other.box, node.box) for other in made.touching(node.box)
            ):
                made.add(node)
                if node is not own:
                    nodes.append(node)
                    gone |= {id(n) for n in pieces.elements.touching(node.box) if _gives_way(n, node, own)}
        kept = [node for node in elements if id(node) not in gone]
        nodes = [node for node in nodes if node.role != Role.STATIC_TEXT or node.text]
        return (
            kept
            + nodes
            + _orphans(scene, [n for n in elements if id(n) in gone and n.text and id(n) not in deleted], kept + nodes)
        )


def _fitting(piece: Piece, controls: Sequence[Control]) -> Iterator[tuple[int, Control]]:
    """The one lesson about the piece itself whose context fits best, and those about what stands beside it."""

    def fit(control: Control) -> int:
        is_there = control.at is not None and max(map(abs, np.subtract(control.at, piece.at))) <= NEAR
        return 2 * (control.seen_as in (None, piece.seen_as)) + 2 * is_there + (control.after == piece.after)

    def needed(control: Control) -> int:
        if control.role == NOTHING and control.seen_as != piece.seen_as:
            return SURE + 1
        return SURE if control.role == NOTHING or (control.area and not control.text) else SURE - 1

    if not controls or (piece.is_content and piece.owner and piece.owner.role == Role.TEXT_AREA):
        return
    fits = [(fit(control), control) for control in controls]
    own = max((pair for pair in fits if not pair[1].beside), key=lambda pair: pair[0], default=None)
    if own and own[0] >= needed(own[1]):
        yield own
    yield from (pair for pair in fits if pair[1].beside and pair[0] >= SURE)


def _engines_own(pieces: Pieces, piece: Piece, control: Control) -> Node | None:
    if not (control.beside and control.area):
        return piece.owner
    area = with_margins(pieces.scene, piece.box, control.area)
    there = (node for node in pieces.elements.touching(area) if node.box.iou(area) > 1 / 3)
    return max(there, key=lambda node: node.box.iou(area), default=None)


def _node(scene: Scene, piece: Piece, control: Control, own: Node | None) -> Node | None:
    """`own` itself, where the engine is right."""
    box = with_margins(scene, piece.box, control.area) if control.area else own and own.box
    if not box or box.clipped(scene.screen.window).shorter <= 0:
        return None
    if control.beside and any(0 < box.overlap(t.box) < CUT * t.box.area for t in scene.text_grid.centred_in(box)):
        return None
    is_alike = own is not None and own.role == control.role
    if own and is_alike and not (control.area or control.name or control.on or control.off or control.subrole):
        return own
    texts = scene.text_grid.centred_in(box) if not own or own.box != box or not is_alike else []
    if own and is_alike and (own.box == box or own.role == Role.STATIC_TEXT or piece.text):
        node = replace(own, box=box)
    elif control.role == Role.STATIC_TEXT:
        node = replace(static_text(texts, scene.text_height), box=box) if texts else Node(control.role, box)
    else:
        node = Node(
            control.role, box, value=own.value if own and own.role in TOGGLES and control.role in TOGGLES else None
        )
        node = painted_with(replace(node, subrole=control.subrole), texts if control.role != Role.IMAGE else [])
    if control.role in TOGGLES:
        node = replace(node, value=_state(scene, box, control, node.value))
    if control.role == Role.POP_UP_BUTTON and node.value is None:
        node = replace(node, value=node.text)
    extra = {**node.extra, NAME: control.name} if control.name else node.extra
    return replace(node, subrole=control.subrole or node.subrole, rule=PROFILE, confidence=1.0, extra=extra)


def _state(scene: Scene, box: Box, control: Control, read: object) -> int:
    """By the likest look of its mark; if none is like, as the engine read it, or else the state not yet seen."""
    looks = [*control.off, *control.on]
    if looks:
        apart = np.abs(cells_of(looks) - cells_of([look_of(scene, mark_of(box))])).mean(1)
        if apart.min() <= SAME_STATE or (control.on and control.off and read is None):
            return int(apart.argmin() >= len(control.off))
    return int(read == 1 if read is not None else bool(control.off) and not control.on)


def _is_within(inner: Box, outer: Box) -> bool:
    return inner.overlap(outer) > REPLACED * inner.area


def _gives_way(element: Node, known: Node, own: Node | None) -> bool:
    """A field or a pop-up stays around a button that is known in it."""
    is_around = element.role in HOLDERS and element.role != known.role and element.box.area > 2 * known.box.area
    return (element is own and not is_around) or _is_within(element.box, known.box)


def _orphans(scene: Scene, gone: Sequence[Node], kept: Sequence[Node]) -> list[Node]:
    """The text of what was taken away is still on the screen."""
    owners = Grid(kept)
    texts = dict.fromkeys(text for node in gone for text in scene.text_grid.centred_in(node.box))
    loose = (text for text in texts if not any(o.text and o.box.overlap(text.box) for o in owners.touching(text.box)))
    return [static_text([text], scene.text_height, PROFILE) for text in loose]
