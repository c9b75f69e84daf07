from __future__ import annotations

from classic.node import Node
from classic.roles import Role
from classic.scene import Scene
from classic.settings.params import Params
from classic.stages import StageOptions


class RegionDetector:
    def __init__(self, options: StageOptions | None = None) -> None:
        pass

    def detect(self, scene: Scene, params: Params) -> list[Node]:
        em = scene.text_height
        bezels = [
            s.box
            for s in scene.regions.surfaces
            if s.rectangular and 1.3 * em < s.box.height < 3.5 * em and s.box.width < 30 * em
        ]
        glyphs = [
            g.box
            for g in scene.glyphs
            if max(g.box.width, g.box.height) >= params.min_element_size * scene.screen.scale
            and not any(b.contains(g.box) for b in bezels)
        ]
        return [Node(Role.UNKNOWN, b, rule="bezel") for b in bezels] + [
            Node(Role.UNKNOWN, b, rule="glyph") for b in glyphs + [p.box for p in scene.regions.pictures]
        ]
