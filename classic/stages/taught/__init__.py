"""The stages that apply a profile's lessons, each around the stage that it corrects."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import TOGGLES, Role
from classic.core.scene import Scene
from classic.stages.describe.rewrite import rewritten
from classic.stages.taught.controls import NAME, Memory
from classic.stages.taught.groups import regrouped
from classic.stages.taught.lessons import NOTHING, Group, Habit
from classic.stages.taught.pieces import with_margins


def habit_key(node: Node) -> str:
    """Titled and bare nodes of one rule are padded differently."""
    return f"{node.rule} {node.role}{' titled' * bool(node.text)}"


def by_habit(scene: Scene, node: Node, habit: Habit) -> Node | None:
    if habit.role == NOTHING:
        return None
    box = with_margins(scene, node.box, habit.padding) if habit.padding else node.box
    node = replace(node, box=box if box.shorter > 0 else node.box)
    if habit.role in (None, node.role):
        return node
    is_text = habit.role == Role.STATIC_TEXT
    value = (node.value if node.role in TOGGLES else 0) if habit.role in TOGGLES else node.text if is_text else None
    return replace(node, role=habit.role or node.role, subrole=None, selected=None, value=value)


@dataclass(frozen=True)
class TaughtClassifier:
    untaught: Any
    habits: Mapping[str, Habit]
    memory: Memory | None

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> Sequence[Node]:
        found = self.untaught.classify(scene, proposals, params)
        usual = (by_habit(scene, n, habit) if (habit := self.habits.get(habit_key(n))) else n for n in found)
        elements = list(filter(None, usual))
        return self.memory.recalled(scene, proposals, elements) if self.memory else elements


@dataclass(frozen=True)
class TaughtGrouper:
    untaught: Any
    known: Sequence[Group]

    def group(self, scene: Scene, elements: Sequence[Node], params: Params) -> Sequence[Node]:
        return regrouped(scene, elements, self.untaught.group(scene, elements, params), self.known)


@dataclass(frozen=True)
class TaughtCaptioner:
    untaught: Any

    def describe(self, scene: Scene, root: Node) -> Node:
        root = self.untaught.describe(scene, root)
        changes = {}
        for node in (node for node in root.leaves() if NAME in node.extra):
            extra = dict(node.extra)
            name = extra.pop(NAME)
            changes[id(node)] = {"name": name, "description": name, "extra": extra}
        return rewritten(root, changes)
