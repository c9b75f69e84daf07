"""A YOLO checkpoint, run by Ultralytics."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from classic.core.errors import require
from classic.core.screen import Pixels
from classic.learned.weights import torch_on
from classic.learned.yolo_model import MAX_BOXES, NMS_IOU, Detection

CROPS_PER_BATCH = 32  # it bounds the memory
# Left to itself, Ultralytics reports its use to its makers and installs packages.
QUIET = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_VERBOSE": "false"}


def import_ultralytics(name: str) -> ModuleType:
    """On import it prints to standard output, turns OpenCV's threads off and replaces Pillow's `open`."""
    for variable, value in QUIET.items():
        os.environ.setdefault(variable, value)
    threads, open_image = cv2.getNumThreads(), Image.open
    try:
        with redirect_stdout(sys.stderr):
            return require("ultralytics", name, "yolo")
    finally:
        cv2.setNumThreads(threads)
        Image.open = open_image


class TorchYolo:
    def __init__(self, path: Path, name: str, device: str) -> None:
        library = import_ultralytics(name)
        self._torch = torch_on(device, name, "yolo")
        self._model = library.YOLO(path)
        self.names = [str(self._model.names[index]) for index in range(len(self._model.names))]
        self.task = str(self._model.task)
        # Given a name, Ultralytics would set CUDA_VISIBLE_DEVICES and its own thread count.
        self._settings = {"device": self._torch.device(device), "verbose": False}

    def detect(self, rgb: Pixels, min_confidence: float) -> list[Detection]:
        # A full square, as an exported model takes, so that both give the same boxes.
        limits = {"conf": min_confidence, "iou": NMS_IOU, "max_det": MAX_BOXES, "rect": False}
        rows = self._model.predict(Image.fromarray(rgb), **limits, **self._settings)[0].boxes.data.tolist()
        return [Detection(row[:4], row[4], int(row[5])) for row in rows]

    def classify(self, crops: Sequence[Pixels]) -> NDArray[np.float32]:
        pictures = [Image.fromarray(crop) for crop in crops]
        batches = (pictures[at : at + CROPS_PER_BATCH] for at in range(0, len(crops), CROPS_PER_BATCH))
        results = (result for batch in batches for result in self._model.predict(batch, **self._settings))
        return np.array([result.probs.data.tolist() for result in results], np.float32)
