"""A YOLO model exported to ONNX, run by OpenCV. Every step before and after it is as in Ultralytics."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from classic.core.screen import Pixels
from classic.learned import onnx_header
from classic.learned.yolo_model import MAX_BOXES, NMS_IOU, Detection

PADDING = 114  # the grey that Ultralytics trains with
END_TO_END_COLUMNS = 6  # corners, confidence, class


class OnnxYolo:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        try:
            about, shape = onnx_header.metadata(data), onnx_header.input_shape(data)
        except (TypeError, UnicodeDecodeError):
            raise ValueError("not an ONNX file") from None
        if "names" not in about or len(shape) != 4:
            raise ValueError("no class names or no image input: export it with Ultralytics")
        names = ast.literal_eval(about["names"])
        self.names = [str(names[index]) for index in range(len(names))]
        self.task = about.get("task", "detect")
        self._batch = shape[0] or 1
        size: list[int] = shape[2:] if all(shape[2:]) else ast.literal_eval(about["imgsz"])
        self._height, self._width = size
        self._network = cv2.dnn.readNetFromONNX(np.frombuffer(data, np.uint8))

    def detect(self, rgb: Pixels, min_confidence: float) -> list[Detection]:
        gain = min(self._height / rgb.shape[0], self._width / rgb.shape[1])
        height, width = (max(round(side * gain), 1) for side in rgb.shape[:2])
        top, left = (self._height - height) // 2, (self._width - width) // 2
        boxed = np.full((self._height, self._width, 3), PADDING, np.uint8)
        boxed[top : top + height, left : left + width] = cv2.resize(rgb, (width, height))
        rows = self._rows(self._run(boxed), min_confidence)
        corners = (rows[:, :4] - [left, top] * 2) * ([rgb.shape[1] / width, rgb.shape[0] / height] * 2)
        return [Detection(box, row[4], int(row[5])) for box, row in zip(corners.tolist(), rows.tolist(), strict=True)]

    def _rows(self, output: NDArray[np.float32], min_confidence: float) -> NDArray[np.float32]:
        """In the end-to-end form, best first."""
        if output.ndim == 2 and output.shape[1] == END_TO_END_COLUMNS:
            return np.asarray(output[output[:, 4] > min_confidence])
        if output.ndim != 2 or len(output) != 4 + len(self.names):
            raise ValueError(f"its output has the shape {output.shape}, which is not a YOLO11 detector's")
        output = output[:, output[4:].max(0) > min_confidence]
        sizes, scores, labels = output[2:4].T, output[4:].max(0), output[4:].argmax(0)
        origins = output[:2].T - sizes / 2
        kept = cv2.dnn.NMSBoxesBatched(
            np.hstack((origins, sizes)).tolist(), scores.tolist(), labels.tolist(), 0, NMS_IOU
        )
        return np.column_stack((origins, origins + sizes, scores, labels))[list(kept)[:MAX_BOXES]].astype(np.float32)

    def classify(self, crops: Sequence[Pixels]) -> NDArray[np.float32]:
        return np.array([self._run(self._middle_square(crop)).reshape(len(self.names)) for crop in crops])

    def _middle_square(self, crop: Pixels) -> Pixels:
        """The shorter side is scaled to the model's, and the ends of the longer are cut off."""
        height, width = (int(self._height * side / min(crop.shape[:2])) for side in crop.shape[:2])
        scaled = np.asarray(Image.fromarray(crop).resize((width, height), Image.Resampling.BILINEAR))
        top, left = round((height - self._height) / 2), round((width - self._width) / 2)
        return scaled[top : top + self._height, left : left + self._width]

    def _run(self, rgb: Pixels) -> NDArray[np.float32]:
        self._network.setInput(cv2.dnn.blobFromImages([rgb] * self._batch, 1 / 255))
        return np.array(self._network.forward()[0], np.float32)
