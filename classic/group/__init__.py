from __future__ import annotations

from collections.abc import Sequence

from classic.node import Node
from classic.roles import Role
from classic.scene import Scene
from classic.settings.params import Params
from classic.stages import StageOptions


class RuleGrouper:
    def __init__(self, options: StageOptions) -> None:
        pass

    def group(self, scene: Scene, elements: Sequence[Node], params: Params) -> list[Node]:
        least = params.color_min_area * scene.screen.window.area
        return [Node(Role.GROUP, s.box, rule="colour") for s in scene.regions.surfaces if s.box.area >= least]
