"""YOLO11 as the detector, the grouper or the classifier."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from classic.core.errors import SettingsError, UnavailableError
from classic.core.files import visible_files
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.scene import Scene
from classic.learned.classes import element_roles, group_roles
from classic.learned.weights import faults_of, located
from classic.learned.yolo_model import YoloModel
from classic.learned.yolo_onnx import OnnxYolo
from classic.learned.yolo_settings import YoloSettings, detect_on_tiles
from classic.learned.yolo_torch import TorchYolo
from classic.stages.options import StageOptions
from classic.stages.text.painted import with_text

# Screen2AX's published models, and the confidence at which it takes their boxes.
ELEMENTS, ELEMENT_CONFIDENCE = "macpaw-research/yolov11l-ui-elements-detection", 0.25
GROUPS, GROUP_CONFIDENCE = "macpaw-research/yolov11l-ui-groups-detection", 0.5
SUFFIXES = (".onnx", ".pt")  # the lighter to run first


class _Stage:
    def __init__(
        self, model: str, device: str, task: str, roles: Callable[[str, Sequence[str]], list[str | None]]
    ) -> None:
        self._settings = YoloSettings.parse(model)
        model = self._settings.model
        self._name = f"yolo:{model}"
        if self._settings.tile and task != "detect":
            raise SettingsError(f"{self._name}: a classifier sees crops, and takes no tile")
        self._lock = threading.Lock()  # neither library's model may run twice at once
        path = _weights_in(located("yolo", model, [f"*{suffix}" for suffix in SUFFIXES]), self._name, device)
        with faults_of(self._name, "cannot be loaded as a YOLO model"):
            is_onnx = path.suffix.lower() == ".onnx"
            self._model: YoloModel = OnnxYolo(path) if is_onnx else TorchYolo(path, self._name, device)
        if self._model.task != task:
            raise UnavailableError(f'{self._name} was trained to "{self._model.task}", and this stage must "{task}"')
        self._roles = roles(self._name, self._settings.renamed(self._model.names))

    def _boxes(self, scene: Scene, min_confidence: float) -> list[Node]:
        with self._lock, faults_of(self._name, "failed"):
            model, rgb, tile = self._model, scene.screen.rgb, self._settings.tile
            found = detect_on_tiles(model, rgb, tile, min_confidence) if tile else model.detect(rgb, min_confidence)
            nodes = [
                Node(role, Box.from_xyxy(*corners).clipped(scene.screen.window), confidence=round(sure, 3), rule="yolo")
                for corners, sure, label in found
                if (role := self._roles[label])
            ]
        return [node for node in nodes if node.box.area]


class YoloDetector(_Stage):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options.model or ELEMENTS, options.device, "detect", element_roles)

    def detect(self, scene: Scene, params: Params) -> list[Node]:
        return self._boxes(scene, ELEMENT_CONFIDENCE)


class YoloGrouper(_Stage):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options.model or GROUPS, options.device, "detect", group_roles)

    def group(self, scene: Scene, elements: Sequence[Node], params: Params) -> list[Node]:
        return self._boxes(scene, GROUP_CONFIDENCE)


class YoloClassifier(_Stage):
    def __init__(self, options: StageOptions) -> None:
        if not options.model:
            raise SettingsError("no crop classifier is published, so name your own: --classifier yolo:MODEL")
        super().__init__(options.model, options.device, "classify", element_roles)

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> list[Node]:
        shown = [(node, crop) for node in proposals if (crop := scene.screen.rgb[node.box.slices]).size]
        with self._lock, faults_of(self._name, "failed"):
            odds = self._model.classify([crop for _, crop in shown])
        elements = [
            replace(node, role=role, confidence=round(float(row.max()), 3), rule="yolo")
            for (node, _), row in zip(shown, odds, strict=True)
            if (role := self._roles[row.argmax()])
        ]
        return with_text(scene, elements)


def _weights_in(path: Path, name: str, device: str) -> Path:
    """A training run's folder holds best.pt and last.pt; any other must hold one model."""
    files = visible_files(path) if path.is_dir() else [path]
    for suffix in SUFFIXES if device == "cpu" else (".pt",):
        found = [file for file in files if file.suffix.lower() == suffix]
        found = [file for file in found if file.stem == "best"] or found
        if len(found) > 1:
            raise UnavailableError(f"{name} holds {len(found)} models: name one, such as {found[0]}")
        if found:
            return found[0]
    wanted = (
        ".onnx or .pt file" if device == "cpu" else f".pt file, which --device {device} needs: ONNX runs on the CPU"
    )
    raise UnavailableError(f"{name} {'holds no' if path.is_dir() else 'is not an'} {wanted}")
