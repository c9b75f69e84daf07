"""What the YOLO stages need of a model, whichever library runs it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from classic.core.screen import Pixels

NMS_IOU = 0.7  # Ultralytics' default
MAX_BOXES = 1000  # its default of 300 is too few for a spreadsheet


class Detection(NamedTuple):
    corners: Sequence[float]
    """In pixels of the image."""
    confidence: float
    label: int


class YoloModel(Protocol):
    task: str
    names: list[str]

    def detect(self, rgb: Pixels, min_confidence: float) -> list[Detection]: ...

    def classify(self, crops: Sequence[Pixels]) -> NDArray[np.float32]:
        """A row of class probabilities for each crop."""
