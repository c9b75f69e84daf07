"""The describe stage: name icons, and tie labels to controls."""

from __future__ import annotations

from collections.abc import Callable

from classic.node import Node
from classic.scene import Scene
from classic.stages import StageOptions, chosen_rules

RULES: dict[str, Callable[[Scene, Node], Node]] = {}


class RuleCaptioner:
    def __init__(self, options: StageOptions) -> None:
        self._rules = chosen_rules(options, "describe", RULES)

    def describe(self, scene: Scene, root: Node) -> Node:
        for rule in self._rules:
            root = rule(scene, root)
        return root
