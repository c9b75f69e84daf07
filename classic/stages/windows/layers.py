"""Read each layer as if it had been cropped, and put the trees together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from mmap import mmap
from typing import Any, TypeVar

import numpy as np

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.core.screen import Screen
from classic.core.spatial import Boxed

SAMPLE = 8  # px
SHOWN = 0.4  # of a leaf, at least; less is a scrap of its edge
AROUND = 64  # points beside a layer, at which a stage may look
RIM = 2  # points around a layer that are its border
SHAPES = "surfaces", "separators", "pictures", "capsules"

Part = TypeVar("Part", bound=Boxed)


def showing(screen: Screen, box: Box, covers: Sequence[Box]) -> Screen | None:
    """The screen as far as `box` shows on it. What others cover gets its commonest colour; None if that is all."""
    covers = [cover.clipped(box) for cover in covers if cover.overlap(box)]
    if not covers:
        return replace(screen, window=box)
    shown = np.ones((box.height, box.width), bool)
    for cover in covers:
        shown[cover.moved(-box.left, -box.top).slices] = False
    greys, colours = (plane[box.slices][::SAMPLE, ::SAMPLE] for plane in (screen.grey, screen.rgb))
    seen = shown[::SAMPLE, ::SAMPLE]
    if not seen.any():
        return None
    usual = int(np.argmax(greys[seen] == np.bincount(greys[seen]).argmax()))
    # Memory that is never written costs nothing, so each of many windows takes only its own share.
    rgb, grey = (
        np.frombuffer(mmap(-1, plane.size), np.uint8).reshape(plane.shape) for plane in (screen.rgb, screen.grey)
    )
    own = box.grown(AROUND * screen.scale).slices
    rgb[own], grey[own] = screen.rgb[own], screen.grey[own]
    for cover in covers:
        rgb[cover.slices], grey[cover.slices] = np.tile(colours[seen][usual], (cover.width, 1)), greys[seen][usual]
    return replace(screen, rgb=rgb, grey=grey, window=box, painted=None)


def uncovered(node: Node, covers: Sequence[Box]) -> Node | None:
    """Each leaf cut back to the largest part of it that shows, so that a click on its middle reaches it."""
    if not any(cover.overlap(node.box) for cover in covers):
        return node
    if node.children:
        children = tuple(filter(None, (uncovered(child, covers) for child in node.children)))
        return replace(node, children=children) if children else None
    parts = [node.box]
    for cover in covers:
        parts = [rest for part in parts for rest in _beside(part, cover)]
    largest = max(parts, key=lambda box: box.area, default=None)
    is_enough = largest and (largest.area >= SHOWN * node.box.area or node.role == Role.TEXT_AREA)
    return replace(node, box=largest) if largest and is_enough else None


def _beside(box: Box, cover: Box) -> list[Box]:
    if not box.overlap(cover):
        return [box]
    parts = (
        *(box._replace(right=cover.left), box._replace(left=cover.right)),
        *(box._replace(bottom=cover.top), box._replace(top=cover.bottom)),
    )
    return [part for part in parts if part.shorter > 0]


def without(scene: Scene, covers: Sequence[Box]) -> Scene:
    """Less what was found in the `covers`."""
    if not covers:
        return scene
    rims = [cover.grown(RIM * scene.screen.scale) for cover in covers]

    def ink(parts: Sequence[Part]) -> tuple[Part, ...]:
        return tuple(part for part in parts if not any(cover.holds_centre(part.box) for cover in covers))

    def shapes(parts: Sequence[Part]) -> tuple[Part, ...]:
        """A pane may have its middle under a menu."""
        return tuple(part for part in parts if not any(rim.contains(part.box) for rim in rims))

    kept: dict[str, Any] = {kind: shapes(getattr(scene.regions, kind)) for kind in SHAPES}
    regions = replace(scene.regions, ink=ink(scene.regions.ink), **kept)
    return Scene(scene.screen, regions, ink(scene.texts), ink(scene.glyphs))


def merged(screen: Screen, scenes: Sequence[Scene]) -> Scene:
    """For pictures of the stages, and for the boxes of words."""
    parts: dict[str, Any] = {
        kind: tuple(part for scene in scenes for part in getattr(scene.regions, kind)) for kind in (*SHAPES, "ink")
    }
    regions = replace(scenes[0].regions, complete=all(scene.regions.complete for scene in scenes), **parts)
    texts, glyphs = (tuple(part for scene in scenes for part in getattr(scene, kind)) for kind in ("texts", "glyphs"))
    return Scene(screen, regions, texts, glyphs)
