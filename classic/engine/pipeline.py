"""The order of the stages. Nothing else knows it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any, TypeVar, cast

from classic.core.cache import Cache
from classic.core.frames import WINDOWS, Frame
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import SPECS, Params
from classic.core.roles import Role
from classic.core.scene import Regions, Scene
from classic.core.screen import Screen
from classic.engine.protocols import Captioner, Classifier, Detector, Grouper
from classic.stages.changes.leaves import Layer, retouched, steadied, with_leaves
from classic.stages.changes.retyping import retyped, with_retyped
from classic.stages.changes.scenes import patched
from classic.stages.changes.spots import changed_beside, changed_spots
from classic.stages.regions import find_regions
from classic.stages.text.doubts import with_doubts
from classic.stages.text.reader import Reader
from classic.stages.text.scene import read_scene
from classic.stages.tree import build_tree, numbered
from classic.stages.windows import find_frames, find_overlays, layers, may_be_covered, may_have_moved
from classic.stages.windows.items import read_menu
from classic.stages.windows.titles import TitleBar, is_in_title_bar, prominence, read_title_bar

T = TypeVar("T")
ORDER = "windows", "regions", "text", "overlays", "title", "detect", "classify", "group", "tree", "describe"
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
    kept: Mapping[Hashable, Any] = field(default_factory=dict, repr=False)
    """What the next frame need not work out again."""


class Stages:
    """Runs each stage and times it. A `memo` spares those that other parameter values cannot change.

    `earlier` is what the last frame `kept` of each window and layer, by its kind and its box.
    """

    def __init__(self, params: Params, memo: Cache | None, last: Trace | None = None) -> None:
        self.params, self._memo, self.seconds = params, memo, dict[str, float]()
        self.earlier, self.kept = last.kept if last else {}, dict[Hashable, Any]()
        self._spots: dict[tuple[Screen, Screen], list[Box]] = {}

    def spots(self, before: Screen, after: Screen) -> list[Box]:
        if (before, after) not in self._spots:
            self._spots[before, after] = changed_spots(before, after)
        return self._spots[before, after]

    def __call__(self, name: str, window: Box, compute: Callable[[], T]) -> T:
        slot, started = self._memo((name, window, *self._values(name))) if self._memo else [], perf_counter()
        if not slot:
            slot.append(compute())
        self.seconds[name] = self.seconds.get(name, 0) + perf_counter() - started
        result: T = slot[0]
        return result

    def _values(self, name: str) -> list[float]:
        so_far = ORDER[: ORDER.index(name) + 1]
        return [getattr(self.params, param) for param, spec in SPECS.items() if spec.stage in so_far]


@dataclass(frozen=True)
class Pipeline:
    reader: Reader
    detector: Detector
    classifier: Classifier
    grouper: Grouper
    captioner: Captioner
    finds_windows: bool = False

    def run(
        self,
        screen: Screen,
        params: Params,
        memo: Cache | None = None,
        frames: Sequence[Frame] | None = None,
        last: Trace | None = None,
    ) -> Trace:
        """A `memo` serves this one screen. `frames` are the desktop's windows, where the system has told them.

        With the trace of the `last` frame, only what has changed is read again.
        """
        before: Screen | None = last.kept["screen"] if last else None
        is_next = before and (before.window, before.scale, before.lossy) == (screen.window, screen.scale, screen.lossy)
        stage = Stages(params, memo, last if is_next else None)
        stage.kept["screen"] = screen
        if frames is None or not self.finds_windows:
            frames = stage.earlier.get(WINDOWS)
            if frames is None or not before or may_have_moved(frames, before, screen, stage.spots(before, screen)):
                frames = stage("windows", screen.window, lambda: find_frames(screen) if self.finds_windows else [])
            stage.kept[WINDOWS] = frames
        found = self._desktop(screen, frames, stage) if frames else self._window(screen, stage, is_framed=False)[0]
        return replace(found, root=numbered(found.root), kept=stage.kept)

    def read(self, screen: Screen, params: Params, memo: Cache | None = None) -> Trace:
        """One window, with its menus and its sheet. Its nodes have no ids yet."""
        return self._window(screen, Stages(params, memo), is_framed=False)[0]

    def _scene(self, screen: Screen, stage: Stages) -> Scene:
        def regions_of(part: Screen) -> Regions:
            return stage("regions", part.window, lambda: find_regions(part, stage.params))

        def scene_of(part: Screen, regions: Regions) -> Scene:
            return stage("text", part.window, lambda: read_scene(part, regions, self.reader, stage.params))

        scene: Scene | None = stage.earlier.get(key := ("scene", screen.window))
        if scene and (spots := stage.spots(scene.screen, screen)):
            scene = patched(scene, screen, spots, regions_of, scene_of)
        stage.kept[key] = scene = scene or scene_of(screen, regions_of(screen))
        return scene

    def _window(
        self, screen: Screen, stage: Stages, is_framed: bool, hidden: Sequence[Box] = ()
    ) -> tuple[Trace, TitleBar]:
        """What lies on it comes first, then its title bar, and then the rest. Other windows lie on what is `hidden`."""
        scene, window = self._scene(screen, stage), screen.window
        if not self.finds_windows:
            return self._layer(scene, stage), TitleBar(None)
        before, overlays, bar = stage.earlier.get(key := ("window", window, is_framed), (None, [], None))
        spots = stage.spots(before.screen, screen) if before and before is not scene else []
        if not before or may_be_covered(before, overlays, spots):
            overlays = stage("overlays", window, lambda: find_overlays(scene))
        if not bar or any(is_in_title_bar(screen, spot) for spot in spots):
            bar = stage("title", window, lambda: read_title_bar(screen, self.reader, is_framed))
        stage.kept[key] = scene, overlays, bar
        covers, parts = list[Box](), list[Trace]()
        for frame in overlays:
            if shown := layers.showing(screen, frame.box, covers):
                part = self._overlay(shown, frame, overlays, stage)
                parts.append(replace(part, root=layers.uncovered(part.root, covers) or part.root))
                covers.append(frame.box)
        rest = self._layer(scene, stage, [*covers, *filter(None, [bar.box])], hidden)
        if not (parts or bar.box):
            return rest, bar
        below = filter(None, (layers.uncovered(node, covers) for node in (*bar.nodes, *rest.root.children)))
        root = replace(rest.root, name=bar.name or rest.root.name, children=(*(part.root for part in parts), *below))
        scenes = [*(part.scene for part in parts), layers.without(scene, covers)]
        return _joined(layers.merged(screen, scenes), [*parts, rest], root), bar

    def _overlay(self, screen: Screen, frame: Frame, stack: Sequence[Frame], stage: Stages) -> Trace:
        """A menu, a tooltip or a sheet. Its pixels are looked at anew, since what it covers runs into its lines."""
        scene = self._scene(screen, stage)
        menu = frame.is_popup and read_menu(scene, [other.box for other in stack if other.is_popup and other != frame])
        if menu:
            return Trace(scene, [], menu.children, [replace(menu, children=())], menu, stage.seconds)
        found = self._layer(scene, stage)
        role, extra = (Role.GROUP, {}) if frame.is_popup else (Role.SHEET, {"modal": True})
        return replace(found, root=replace(found.root, role=role, rule=WINDOWS, extra=extra))

    def _layer(self, whole: Scene, stage: Stages, covers: Sequence[Box] = (), hidden: Sequence[Box] = ()) -> Trace:
        """All of a scene but what lies in the `covers`."""
        scene, key = layers.without(whole, covers), ("layer", whole.screen.window)
        last, were = cast(tuple[Trace | None, Sequence[Box]], stage.earlier.get(key, (None, ())))
        if not last:
            proposals = self._detected(scene, stage)
            leaves = self._classified(scene, stage, proposals)
            found = self._described(scene, stage, self._grouped(scene, stage, proposals, leaves))
        elif spots := changed_beside(*(seen := (last.scene.screen, scene.screen)), stage.spots(*seen), were, covers):
            found = self._changed(last, scene, stage, spots, [*covers, *hidden])
        else:
            found, covers = last, were
        stage.kept[key] = found, covers
        return replace(found, seconds=stage.seconds)

    def _changed(self, last: Trace, scene: Scene, stage: Stages, spots: Sequence[Box], covers: Sequence[Box]) -> Trace:
        """By the cheapest way that will do: new words for one leaf, the judge near the spots, or the judge on all."""
        before = Layer(last.proposals, last.elements, last.groups)
        if change := retyped(last.elements, last.scene, scene, spots):
            layer = with_leaves(before, [change.leaf], [leaf := change.applied(change.leaf)], [(change.leaf, leaf)])
            root = with_retyped(last.root, change)
            return Trace(scene, *layer, root, stage.seconds) if root else self._described(scene, stage, layer)
        proposals = self._detected(scene, stage)

        def classify(part: Scene, areas: Sequence[Box]) -> Sequence[Node]:
            return self._classified(part, stage, [node for node in proposals if any(map(node.box.overlap, areas))])

        near = retouched(before._replace(proposals=proposals), (last.scene, scene), spots, covers, classify)
        if not near:
            leaves = steadied(last.elements, self._classified(scene, stage, proposals), spots, covers)
            near = self._grouped(scene, stage, proposals, leaves)
        return self._described(scene, stage, near)

    def _detected(self, scene: Scene, stage: Stages) -> Sequence[Node]:
        return stage("detect", scene.screen.window, lambda: self.detector.detect(scene, stage.params))

    def _classified(self, scene: Scene, stage: Stages, proposals: Sequence[Node]) -> Sequence[Node]:
        return stage("classify", scene.screen.window, lambda: self.classifier.classify(scene, proposals, stage.params))

    def _grouped(self, scene: Scene, stage: Stages, proposals: Sequence[Node], leaves: Sequence[Node]) -> Layer:
        groups = stage("group", scene.screen.window, lambda: self.grouper.group(scene, leaves, stage.params))
        return Layer(proposals, leaves, groups)

    def _described(self, scene: Scene, stage: Stages, layer: Layer) -> Trace:
        window = scene.screen.window
        tree = stage("tree", window, lambda: build_tree(window, layer.elements, layer.groups))
        root = stage("describe", window, lambda: with_doubts(scene, self.captioner.describe(scene, tree)))
        return Trace(scene, *layer, root, stage.seconds)

    def _desktop(self, screen: Screen, frames: Sequence[Frame], stage: Stages) -> Trace:
        """The windows from the front to the back, and then what lies on the desktop itself."""
        traces, children = list[Trace](), list[Node]()
        uncovered: dict[int, int] = {}  # the prominence of each window that no other lies on, by its place
        for index, frame in enumerate((*frames, Frame(screen.window))):
            over = [other for other in frames[:index] if other.box.overlap(frame.box)]
            covers = [other.box for other in over]
            if not (shown := layers.showing(screen, frame.box, covers)):
                continue
            if frame.is_popup:
                traces.append(self._overlay(shown, frame, frames, stage))
                children += filter(None, [layers.uncovered(traces[-1].root, covers)])
                continue
            found, bar = self._window(shown, stage, index < len(frames) and not frame.title, covers)
            traces.append(found)
            inside = root.children if (root := layers.uncovered(found.root, covers)) else ()
            if index == len(frames):
                children += inside
                continue
            if frame.is_active or all(other.is_popup for other in over):
                uncovered[len(children)] = ACTIVE if frame.is_active else prominence(shown, bar.title)
            name, extra = frame.title or bar.name, {"modal": True} if frame.is_modal else {}
            children.append(Node(Role.WINDOW, frame.box, name, children=inside, rule=WINDOWS, extra=extra))
        for front in sorted(uncovered, key=uncovered.__getitem__, reverse=True)[:1]:
            children[front] = replace(children[front], extra={**children[front].extra, "focused": True})
        root = Node(Role.WINDOW, screen.window, children=tuple(children), rule="window")
        return _joined(layers.merged(screen, [found.scene for found in traces]), traces, root)


def _joined(scene: Scene, parts: Sequence[Trace], root: Node) -> Trace:
    proposals, elements, groups = (
        [node for part in parts for node in getattr(part, kind)] for kind in ("proposals", "elements", "groups")
    )
    return Trace(scene, proposals, elements, groups, root, parts[0].seconds)
