"""The describe stage: name icons, tie labels to controls, and name groups from their headings."""

from __future__ import annotations

from collections.abc import Callable

from classic.core.node import Node
from classic.core.scene import Scene
from classic.stages.describe import headings, icons, labels, states
from classic.stages.options import StageOptions, chosen_rules

RULES: dict[str, Callable[[Scene, Node], Node]] = {
    "icons": icons.icons,
    "labels": labels.labels,
    "headings": headings.headings,
    "rows": states.rows,
    "focus": states.focus,
}


class RuleCaptioner:
    def __init__(self, options: StageOptions) -> None:
        self._rules = list(chosen_rules(options, "describe", RULES).values())

    def describe(self, scene: Scene, root: Node) -> Node:
        for rule in self._rules:
            root = rule(scene, root)
        return root
