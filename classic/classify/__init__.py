from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from classic.classify.painted import with_text
from classic.node import Node
from classic.roles import Role
from classic.scene import Scene
from classic.settings.params import Params
from classic.stages import StageOptions


class RuleClassifier:
    def __init__(self, options: StageOptions) -> None:
        pass

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> list[Node]:
        def role(node: Node) -> Node:
            if node.role != Role.UNKNOWN:
                return node
            if node.rule == "bezel":
                return replace(node, role=Role.BUTTON)
            if scene.text_grid.touching(node.box.grown(scene.text_height)):
                return replace(node, role=Role.IMAGE)
            return replace(node, role=Role.BUTTON, box=node.box.grown(params.control_padding * scene.screen.scale))

        return with_text(scene, [role(node) for node in proposals])
