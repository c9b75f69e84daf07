"""The paper's detector: erase the text, run MSER over the whole image, then filter and merge the boxes.

The paper does not give its filter; this one is ours.
"""

from __future__ import annotations

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Patch, Scene
from classic.core.spatial import clusters
from classic.stages.options import StageOptions
from classic.stages.regions.mser import stable_regions

MAX_ELEMENT = (600, 130)  # points, wide and high
MAX_ASPECT = 30  # anything longer is a separator
MAX_PIXELS = 6_000_000  # a Retina screen; larger images are thinned to bound MSER's memory


class MserDetector:
    def __init__(self, options: StageOptions | None = None) -> None:
        pass

    def detect(self, scene: Scene, params: Params) -> list[Node]:
        point, window = scene.screen.scale, scene.screen.window
        grey = scene.screen.grey.copy()
        for text in scene.texts:
            area = text.box.grown(point).clipped(window)
            grey[area.slices] = grey[area.top, area.left]
        step = int((window.area / MAX_PIXELS) ** 0.5) + 1
        least = params.min_element_size * point
        widest, tallest = (side * point for side in MAX_ELEMENT)
        areas = (least / step) ** 2 / 2, widest * tallest / step**2
        regions = stable_regions(grey[window.slices][::step, ::step], params.mser_delta, *areas)
        boxes = (region.scaled(step).moved(window.left, window.top) for region in regions)
        kept = [
            Patch(box)
            for box in boxes
            if least <= max(box.width, box.height)
            and box.width <= widest
            and box.height <= tallest
            and 1 / MAX_ASPECT < box.aspect < MAX_ASPECT
        ]
        merged = clusters(kept, lambda region: region.box, lambda a, b: True)
        return [Node(Role.UNKNOWN, Box.around(region.box for region in pile), rule="mser") for pile in merged]
