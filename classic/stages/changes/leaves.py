"""The leaves of the next frame. Those that no changed pixel concerns stay as they were."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.scene import Scene, measured_as
from classic.core.spatial import Boxed, Grid
from classic.stages.changes.scenes import SHAPES
from classic.stages.changes.spots import SHARED, concerned, exchanged
from classic.stages.layout.style import measure_style

CONTEXT = 16, 4  # text heights beside a changed leaf, and above and below it: its label, and a few of its peers
MAX_CONTEXT = 0.6  # of the ink; more is no cheaper than all of it
MAX_TOUCHED = 16  # leaves; of more, some will have come or gone
MAX_STALE = 0.3  # of the leaves; where a whole reading disputes more of those that stayed, it is believed
SAME_BOX = 0.7  # IoU

T = TypeVar("T", bound=Boxed)


class Layer(NamedTuple):
    proposals: Sequence[Node]
    elements: Sequence[Node]
    groups: Sequence[Node]


def retouched(
    before: Layer,
    scenes: tuple[Scene, Scene],
    spots: Sequence[Box],
    covers: Sequence[Box],
    classify: Callable[[Scene, Sequence[Box]], Sequence[Node]],
) -> Layer | None:
    """Judges only what lies around the spots. So little may mislead, so None unless it finds the same roles there.

    `scenes` are the last and the next. What goes under one of the `covers` may vanish or change its role.
    """
    earlier, scene = scenes
    across, down = (reach * earlier.text_height for reach in CONTEXT)
    touched, _ = concerned(before.elements, (), spots)
    if sum(not any(map(leaf.box.overlap, covers)) for leaf in touched) > MAX_TOUCHED:
        return None
    shown = [box for box in (*spots, *(leaf.box for leaf in touched)) if not any(c.contains(box) for c in covers)]
    areas = [box.grown(across, down) for box in shown]
    near = _around(scene, areas)
    if len(near.texts) + len(near.glyphs) > MAX_CONTEXT * (len(scene.texts) + len(scene.glyphs)):
        return None
    gone, come = concerned(before.elements, classify(measured_as(near, earlier, measure_style), areas), spots)
    twins = [(old, new) for old in gone for new in come if old.role == new.role and _share_a_place(old.box, new.box)]
    for side, leaves in enumerate((gone, come)):
        counts = [sum(pair[side] is leaf for pair in twins) for leaf in leaves]
        if any(
            count != 1 and not any(map(leaf.box.overlap, covers)) for leaf, count in zip(leaves, counts, strict=True)
        ):
            return None
    if not all(any(area.contains(leaf.box) for area in areas) for leaf in come):
        return None
    measured_as(scene, earlier, measure_style)
    return with_leaves(before, gone, come, twins)


def with_leaves(before: Layer, gone: Sequence[Node], come: Sequence[Node], twins: Sequence[tuple[Node, Node]]) -> Layer:
    """A group that held the first of two `twins` grows to hold the second."""

    def grown(group: Node) -> Node:
        box = Box.around((group.box, *(new.box for old, new in twins if group.box.contains(old.box))))
        return group if box == group.box else replace(group, box=box)

    return Layer(before.proposals, exchanged(before.elements, gone, come), list(map(grown, before.groups)))


def steadied(old: Sequence[Node], new: Sequence[Node], spots: Sequence[Box], covers: Sequence[Box]) -> Sequence[Node]:
    """`new` is a reading of the whole next frame, of which only the leaves at the spots are taken."""
    gone, come = concerned(old, new, spots)
    grid, stayed = Grid(new), exchanged(old, gone, ())
    shown = (leaf for leaf in stayed if not any(map(leaf.box.overlap, covers)))
    disputed = sum(not any(_agree(leaf, other) for other in grid.touching(leaf.box)) for leaf in shown)
    return new if disputed > MAX_STALE * len(new) else (*stayed, *come)


def _agree(first: Node, second: Node) -> bool:
    return first.role == second.role and first.text == second.text and first.box.iou(second.box) > SAME_BOX


def _share_a_place(first: Box, second: Box) -> bool:
    return first.overlap(second) > SHARED * min(first.area, second.area)


def _around(scene: Scene, areas: Sequence[Box]) -> Scene:
    """A pane that reaches out of them stays, with none of the ink that lies out there."""

    def near(parts: Sequence[T]) -> tuple[T, ...]:
        return tuple(part for part in parts if any(map(part.box.overlap, areas)))

    kept: dict[str, Any] = {kind: near(getattr(scene.regions, kind)) for kind in (*SHAPES, "ink")}
    return Scene(scene.screen, replace(scene.regions, **kept), near(scene.texts), near(scene.glyphs))
