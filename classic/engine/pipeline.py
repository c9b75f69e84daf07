"""The order of the stages. Nothing else knows it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import TypeVar

from classic.core.cache import Cache
from classic.core.node import Node
from classic.core.params import SPECS, Params
from classic.core.scene import Scene
from classic.core.screen import Screen
from classic.engine.protocols import Captioner, Classifier, Detector, Grouper
from classic.stages.regions import find_regions
from classic.stages.text.reader import Reader
from classic.stages.text.scene import read_scene
from classic.stages.tree import build_tree, numbered

T = TypeVar("T")


@dataclass(frozen=True)
class Trace:
    """What each stage made of one screen."""

    scene: Scene
    proposals: Sequence[Node]
    elements: Sequence[Node]
    groups: Sequence[Node]
    root: Node
    seconds: dict[str, float]


@dataclass(frozen=True)
class Pipeline:
    reader: Reader
    detector: Detector
    classifier: Classifier
    grouper: Grouper
    captioner: Captioner

    def run(self, screen: Screen, params: Params, memo: Cache | None = None) -> Trace:
        """A `memo`, kept for this one screen, spares the stages that other parameter values cannot change."""
        seconds: dict[str, float] = {}
        values_so_far: list[float] = []

        def stage(name: str, compute: Callable[[], T]) -> T:
            values_so_far.extend(getattr(params, param) for param, spec in SPECS.items() if spec.stage == name)
            slot, started = memo((name, *values_so_far)) if memo else [], perf_counter()
            if not slot:
                slot.append(compute())
            seconds[name] = perf_counter() - started
            result: T = slot[0]
            return result

        regions = stage("regions", lambda: find_regions(screen, params))
        scene = stage("text", lambda: read_scene(screen, regions, self.reader, params))
        proposals = stage("detect", lambda: self.detector.detect(scene, params))
        elements = stage("classify", lambda: self.classifier.classify(scene, proposals, params))
        groups = stage("group", lambda: self.grouper.group(scene, elements, params))
        tree = stage("tree", lambda: build_tree(screen.window, elements, groups))
        root = stage("describe", lambda: numbered(self.captioner.describe(scene, tree)))
        return Trace(scene, proposals, elements, groups, root, seconds)
