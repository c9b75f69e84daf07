"""The scene of the next frame, from the last one and the bands in which pixels changed.

| . . . . . . . . . . . . |
|          [spot]         |     a band runs across the window, so that it cuts no line of text
| . . . . . . . . . . . . |
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from classic.core.geometry import Box
from classic.core.scene import Patch, Regions, Scene, Text
from classic.core.screen import Screen
from classic.core.spatial import Boxed, clusters
from classic.stages.changes.spots import concerned, exchanged

MARGIN = 3  # text heights above and below a spot: the rest of its control
LITTLE, MOST = 0.25, 0.85  # of the window: bands whose regions are cheaper found twice than all once; and too many
WORD_GAP = 1.5  # text heights, across which new ink may join a line
RIM = 2  # points; what ends this near a band's side was cut by it
SHAPES = "surfaces", "separators", "pictures", "capsules"


def bands_around(spots: Iterable[Box], window: Box, margin: float) -> list[Box]:
    bands = [
        Patch(window._replace(top=spot.top, bottom=spot.bottom).grown(0, margin).clipped(window)) for spot in spots
    ]
    return [Box.around(box for (box,) in same) for same in clusters(bands, lambda band: band.box, lambda *_: True)]


def patched(
    before: Scene,
    screen: Screen,
    spots: Sequence[Box],
    regions_of: Callable[[Screen], Regions],
    scene_of: Callable[[Screen, Regions], Scene],
) -> Scene:
    """Text is read in the bands alone. So are the regions, where little has changed and no shape that a band cuts."""
    window, em = screen.window, before.text_height
    whole, bands = cache(lambda: regions_of(screen)), bands_around(spots, window, MARGIN * em)
    share = sum(band.height for band in bands) / window.height
    if share > MOST or not before.regions.complete:
        return scene_of(screen, whole())
    regions, ink = before.regions, _ink(before)
    for band in bands:
        own, part = [spot.grown(screen.scale) for spot in spots if spot.overlap(band)], replace(screen, window=band)
        inner = _uncut(band, screen)
        found = regions_of(part) if share <= LITTLE and not concerned(regions.pictures, (), own)[0] else None
        if not found or _cut(found, inner) != _cut(regions_of(replace(before.screen, window=band)), inner):
            found = _with_ink_in(band, whole())
            scope = window
        else:
            scope = inner
        scene = scene_of(part, found)
        gone, come = concerned(ink, _ink(scene), [spot.grown(WORD_GAP * em, 0) for spot in own])
        if not (found.complete and all(inner.contains(thing.box) for thing in (*gone, *come))):
            return scene_of(screen, whole())
        ink, regions = list(exchanged(ink, gone, come)), _with_those_at(own, regions, scene.regions, scope)
    ink.sort(key=lambda thing: thing.box.transposed())
    texts, glyphs = tuple(t for t in ink if isinstance(t, Text)), tuple(g for g in ink if isinstance(g, Patch))
    return Scene(screen, regions, texts, glyphs)


def _with_ink_in(band: Box, regions: Regions) -> Regions:
    ink, overprint = (tuple(p for p in parts if p.box.overlap(band)) for parts in (regions.ink, regions.overprint))
    lettering = tuple(row for row in regions.lettering if any(map(band.overlap, row)))
    return replace(regions, ink=ink, overprint=overprint, lettering=lettering)


def _ink(scene: Scene) -> list[Text | Patch]:
    return [*scene.texts, *scene.glyphs]


def _uncut(band: Box, screen: Screen) -> Box:
    """Where things lie that the band holds whole. The window's own top and foot cut nothing."""
    inner, window = band.grown(0, -RIM * screen.scale), screen.window
    return band._replace(
        top=band.top if band.top == window.top else inner.top,
        bottom=band.bottom if band.bottom == window.bottom else inner.bottom,
    )


def _cut(regions: Regions, inner: Box) -> set[Box]:
    return {shape.box for kind in SHAPES for shape in getattr(regions, kind) if not inner.contains(shape.box)}


def _with_those_at(spots: Sequence[Box], old: Regions, new: Regions, scope: Box) -> Regions:
    def parts(kind: str) -> tuple[Boxed, ...]:
        gone, come = (
            [part for part in getattr(regions, kind) if scope.contains(part.box) and any(map(part.box.overlap, spots))]
            for regions in (old, new)
        )
        return exchanged(getattr(old, kind), gone, come)

    changes: dict[str, Any] = {kind: parts(kind) for kind in (*SHAPES, "ink")}
    return replace(old, **changes)
