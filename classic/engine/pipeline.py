"""The order of the stages. Nothing else knows it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import TypeVar

from classic.core.cache import Cache
from classic.core.frames import WINDOWS, Frame
from classic.core.node import Node
from classic.core.params import SPECS, Params
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.core.screen import Screen
from classic.engine.protocols import Captioner, Classifier, Detector, Grouper
from classic.stages.regions import find_regions
from classic.stages.text.doubts import with_doubts
from classic.stages.text.reader import Reader
from classic.stages.text.scene import read_scene
from classic.stages.tree import build_tree, numbered
from classic.stages.windows import find_frames, layers
from classic.stages.windows.titles import prominence, read_title

T = TypeVar("T")
ACTIVE = 1000  # the prominence of the window that the system calls active; pixels give at most half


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
    finds_windows: bool = False

    def run(
        self, screen: Screen, params: Params, memo: Cache | None = None, frames: Sequence[Frame] | None = None
    ) -> Trace:
        """A `memo`, kept for this one screen, spares the stages that other parameter values cannot change.

        `frames` are the desktop's windows, where the system has told them.
        """
        started = perf_counter()
        if frames is None or not self.finds_windows:
            slot = memo("windows") if memo else []
            slot += [] if slot else [find_frames(screen) if self.finds_windows else []]
            frames = slot[0]
        seconds = Counter({"windows": perf_counter() - started})
        found = self._desktop(screen, frames, params, memo) if frames else self.read(screen, params, memo)
        seconds.update(found.seconds)
        return replace(found, root=numbered(found.root), seconds=dict(seconds))

    def read(self, screen: Screen, params: Params, memo: Cache | None = None) -> Trace:
        """One window. Its nodes have no ids yet."""
        seconds: dict[str, float] = {}
        values_so_far: list[float] = []

        def stage(name: str, compute: Callable[[], T]) -> T:
            values_so_far.extend(getattr(params, param) for param, spec in SPECS.items() if spec.stage == name)
            slot, started = memo((name, screen.window, *values_so_far)) if memo else [], perf_counter()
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
        root = stage("describe", lambda: with_doubts(scene, self.captioner.describe(scene, tree)))
        return Trace(scene, proposals, elements, groups, root, seconds)

    def _desktop(self, screen: Screen, frames: Sequence[Frame], params: Params, memo: Cache | None) -> Trace:
        """The windows from the front to the back, and then what lies on the desktop itself."""
        traces, children = list[Trace](), list[Node]()
        uncovered: dict[int, int] = {}  # the prominence of each window that no other lies on, by its place
        for index, frame in enumerate((*frames, Frame(screen.window))):
            over = [other for other in frames[:index] if other.box.overlap(frame.box)]
            covers = [other.box for other in over]
            if not (shown := layers.showing(screen, frame.box, covers)):
                continue
            traces.append(found := self.read(shown, params, memo))
            root = layers.uncovered(layers.as_menu(found.scene, found.root) if frame.is_popup else found.root, covers)
            if index == len(frames):
                children += root.children if root else ()
            elif frame.is_popup:
                children += [root] if root else []
            else:
                title = None if frame.title else read_title(shown, self.reader)
                if frame.is_active or all(other.is_popup for other in over):
                    uncovered[len(children)] = ACTIVE if frame.is_active else prominence(shown, title)
                name, inside = frame.title or (title.content if title else None), root.children if root else ()
                children.append(Node(Role.WINDOW, frame.box, name, children=inside, rule=WINDOWS))
        for front in sorted(uncovered, key=uncovered.__getitem__, reverse=True)[:1]:
            children[front] = replace(children[front], extra={"focused": True})
        seconds = Counter[str]()
        for found in traces:
            seconds.update(found.seconds)
        return Trace(
            layers.merged(screen, [found.scene for found in traces]),
            [node for found in traces for node in found.proposals],
            [node for found in traces for node in found.elements],
            [node for found in traces for node in found.groups],
            Node(Role.WINDOW, screen.window, children=tuple(children), rule="window"),
            dict(seconds),
        )
