"""`yolo:MODEL,tile=640,Menu=AXMenuItem`: how to run a detector that was trained for another purpose."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

import cv2

from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.screen import Pixels
from classic.learned.yolo_model import Detection, YoloModel

TILE = "tile"
MIN_TILE = 32  # px; a YOLO model's largest stride
OVERLAP, ACROSS_TILES = 0.2, 0.5  # a share of a tile, and the IoU of one thing seen twice; as uitag runs its model
_PAIRS = re.compile(r"(,[^,=/\\]+=[^,=/\\.]*)*$")


class YoloSettings(NamedTuple):
    model: str
    tile: int | None
    classes: Mapping[str, str]

    @classmethod
    def parse(cls, text: str) -> YoloSettings:
        pairs = found[0] if (found := _PAIRS.search(text)) else ""
        classes = dict(pair.split("=") for pair in pairs.split(",")[1:])
        tile = classes.pop(TILE, None)
        if tile is not None and not (re.fullmatch("[0-9]{1,6}", tile) and int(tile) >= MIN_TILE):
            raise SettingsError(f'yolo:{text}: tile must be a number of pixels from {MIN_TILE} up, not "{tile}"')
        return cls(text.removesuffix(pairs), int(tile) if tile else None, classes)

    def renamed(self, names: Sequence[str]) -> list[str]:
        if strange := [name for name in self.classes if name not in names]:
            raise SettingsError(f"yolo:{self.model}: {unknown('class', strange[0], names)}")
        return [self.classes.get(name, name) for name in names]


def detect_on_tiles(model: YoloModel, rgb: Pixels, tile: int, min_confidence: float) -> list[Detection]:
    found: list[Detection] = []
    for top, left in product(*(_starts(side, tile) for side in rgb.shape[:2])):
        for own in model.detect(rgb[top : top + tile, left : left + tile], min_confidence):
            found.append(own._replace(corners=[at + by for at, by in zip(own.corners, (left, top) * 2, strict=True)]))
    boxes = [[x1, y1, x2 - x1, y2 - y1] for (x1, y1, x2, y2), _, _ in found]
    scores, labels = [own.confidence for own in found], [own.label for own in found]
    return [found[index] for index in cv2.dnn.NMSBoxesBatched(boxes, scores, labels, 0, ACROSS_TILES)] if found else []


def _starts(side: int, tile: int) -> list[int]:
    """The last tile ends at the edge."""
    return [*range(0, side - tile, round(tile * (1 - OVERLAP))), max(side - tile, 0)]
