"""What a person did to a tree, as corrections that make it again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from classic.core.errors import InputError
from classic.core.geometry import Box, iou_table
from classic.core.node import CORRECTED, REMOVED, WAS, Node
from classic.core.pairing import pair
from classic.core.roles import INPUTS, LEAVES, Role
from classic.core.scene import Scene
from classic.lab.datasets.sample import TEXT_UNKNOWN
from classic.lab.tuning.privacy import has_digits
from classic.stages.taught.corrections import NODE_STATES, covered, make
from classic.stages.taught.draft import Part, opened
from classic.stages.taught.lessons import ADD, CHANGE, MOVE, REMOVE, STATES, Correction, Mark
from classic.stages.taught.marks import IsPrivate, Marks, distance, title_of
from classic.stages.taught.pieces import digest_of, look_of, margins_from, mark_of, shade_of

SAME_NODE = 0.3  # IoU of two leaves' boxes, or of what two containers hold
NEIGHBOURS = 3  # that say where an added node is, and that it is there at all

Place = tuple[str, Box]


def edits(
    scene: Scene,
    tree: Node,
    wanted: Node,
    is_private: IsPrivate,
    *,
    earlier: Sequence[Correction] = (),
    only_marked: bool = False,
) -> list[Correction]:
    """What turns the engine's `tree`, after the `earlier` corrections, into the `wanted` one.

    With `only_marked`, a difference counts only where the inspector says that the person made it.
    """
    marks = Marks(scene, tree)
    for correction in earlier:
        make(marks, correction)
    return _Editor(marks, opened(wanted), is_private, only_marked).run()


class _Editor:
    """Makes each correction as it is found, so that the next is found in the tree that it will be made on."""

    def __init__(self, marks: Marks, wanted: Part, is_private: IsPrivate, only_marked: bool) -> None:
        self._marks, self._wanted, self._is_private, self._only_marked = marks, wanted, is_private, only_marked
        windows = (part for part in marks.root.walk() if part is marks.root or part.node.role == Role.WINDOW)
        self._root = max(windows, key=lambda window: window.box.iou(wanted.box))
        self._twins = _paired(list(wanted.walk())[1:], list(self._root.walk())[1:]) | {wanted: self._root}
        self._made: list[Correction] = []

    def run(self) -> list[Correction]:
        listed = self._wanted.node.extra.get(REMOVED)
        removed, kept = set(map(_place, listed if isinstance(listed, list) else ())), set(self._twins.values())
        for gone in [part for part in self._root.walk() if part not in kept]:
            if not self._only_marked or (gone.node.role, gone.box) in removed:
                self._make(Correction(REMOVE, self._mark(gone)))
        added: set[Part] = set()
        for goal in self._wanted.walk():
            if goal not in self._twins and self._is_meant(goal) and (new := self._add(goal)):
                self._twins[goal] = new
                added.add(goal)
            part, home = self._twins.get(goal), self._twins.get(goal.parent) if goal.parent else None
            if part and home and part.parent is not home and (self._is_meant(goal) or goal.parent in added):
                self._make(Correction(MOVE, self._mark(part, is_corrected=False), into=self._mark(home)))
        for goal in reversed(list(self._wanted.walk())):  # a container's box follows its children's
            if goal in self._twins and self._is_meant(goal):
                self._change(self._twins[goal], goal.node)
        return self._made

    def _is_meant(self, goal: Part) -> bool:
        return not self._only_marked or goal.node.rule == CORRECTED or WAS in goal.node.extra

    def _mark(self, part: Part, is_corrected: bool = True) -> Mark:
        return self._marks.mark(part, self._is_private, is_corrected)

    def _make(self, correction: Correction) -> Part | None:
        self._made.append(correction)
        return make(self._marks, correction)

    def _add(self, goal: Part) -> Part | None:
        if goal.node.role not in tuple(Role):
            return None
        titled = [p for p in self._marks.parts if (title := title_of(p.seen)) and not self._is_private(title)]
        anchor, *near = sorted(titled, key=lambda p: distance(p.seen.box, goal.box))[:NEIGHBOURS] or [self._root]
        area = margins_from(self._marks.scene, anchor.seen.box, goal.box)
        covers = covered(self._marks, goal.box) if goal.node.role in LEAVES else 0
        return self._make(
            Correction(
                ADD, self._mark(anchor), tuple(map(self._mark, near)), covers, role=str(goal.node.role), area=area
            )
        )

    def _change(self, part: Part, goal: Node) -> None:
        """Its shape first, since its value and its states are known by the look of that."""
        for differences in (self._shape, self._words, self._states):
            if changes := dict(differences(part, goal)):
                self._make(Correction(CHANGE, self._mark(part), **changes))

    def _shape(self, part: Part, goal: Node) -> Iterator[tuple[str, Any]]:
        has_other_role = goal.role != part.node.role and goal.role in tuple(Role)
        if has_other_role:
            yield "role", str(goal.role)
        if goal.subrole != (None if has_other_role else part.node.subrole):
            yield "subrole", goal.subrole or ""
        if goal.box != part.box and part is not self._root:
            yield "area", margins_from(self._marks.scene, part.seen.box, goal.box)

    def _words(self, part: Part, goal: Node) -> Iterator[tuple[str, Any]]:
        """What a field holds is never kept. A reading that was put right holds only for that very text."""
        node, read = part.node, part.seen.text or ""
        is_about_text = False
        if goal.name != node.name:
            is_about_text = has_digits(goal.name or "") and has_digits(read)
            yield "name", goal.name or ""
        if node.role not in INPUTS and TEXT_UNKNOWN not in goal.extra:
            for key in ("text", "value"):
                if (said := getattr(goal, key)) != getattr(node, key) and isinstance(said, str | None):
                    is_about_text = True
                    yield key, said or ""
        if is_about_text:
            yield "read", digest_of(read)

    def _states(self, part: Part, goal: Node) -> Iterator[tuple[str, Any]]:
        scene, node = self._marks.scene, part.node
        if isinstance(goal.value, int | float) and goal.value != node.value and node.role not in INPUTS:
            yield from (("number", goal.value + 0), ("look", look_of(scene, mark_of(node.box))))
        if other := [key for key in STATES if _state(goal, key) != _state(node, key)]:
            yield "on", tuple(key for key in other if _state(goal, key))
            yield "off", tuple(key for key in other if not _state(goal, key))
            yield "shade", shade_of(scene, node.box)


def _state(node: Node, key: str) -> bool:
    said = getattr(node, key) if key in NODE_STATES else node.extra.get(key)
    return STATES[key] if said is None else bool(said)


def _place(was: Any) -> Place | None:
    with suppress(InputError):  # the person may have edited it, and it only saves guessing
        node = Node.from_dict(was)
        return node.role, node.box
    return None


def _paired(wanted: Sequence[Part], ours: Sequence[Part]) -> dict[Part, Part]:
    """Those that are where they were; then leaves by their boxes and words; then containers by what they hold."""
    twins: dict[Part, Part] = {}
    places: defaultdict[Place, list[Part]] = defaultdict(list)
    for part in ours:
        places[part.node.role, part.box].append(part)
    for goal in sorted(wanted, key=lambda goal: goal.node.rule == CORRECTED and WAS not in goal.node.extra):
        if there := places[_place(goal.node.extra.get(WAS)) or (goal.node.role, goal.box)]:
            twins[goal] = there.pop(0)
    for are_leaves in (True, False):
        taken = set(twins.values())
        goals = [goal for goal in wanted if goal not in twins and goal.is_leaf == are_leaves]
        parts = [part for part in ours if part not in taken and part.is_leaf == are_leaves]
        if not (goals and parts):
            continue
        if are_leaves:
            same_words = [[bool(g.node.text) and g.node.text == p.node.text for p in parts] for g in goals]
            likeness = iou_table([g.box for g in goals], [p.box for p in parts]) + np.array(same_words)
        else:
            held = [{leaf for leaf in part.walk() if leaf.is_leaf} for part in parts]
            goals_held = [{twins.get(leaf, leaf) for leaf in goal.walk() if leaf.is_leaf} for goal in goals]
            likeness = np.array([[len(a & b) / max(len(a | b), 1) for b in held] for a in goals_held])
        twins |= {goals[row]: parts[column] for row, column in pair(likeness > SAME_NODE, likeness).items()}
    return twins
