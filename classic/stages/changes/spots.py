"""Where two frames differ, and which things that concerns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from classic.core.geometry import Box
from classic.core.screen import Pixels, Screen
from classic.core.spatial import Boxed, Grid, runs

GAP = 16  # points; changes that are nearer are one spot
BLOCK = 64  # rows that are compared at once, in the processor's cache
SHADOW, SHADOW_ABOVE = 12, 2  # points around a menu
SHARED = 0.3  # of the smaller box; the hit areas of neighbours overlap by less

T = TypeVar("T", bound=Boxed)


def changed_rows(before: Pixels, after: Pixels) -> NDArray[np.bool_]:
    parts = (slice(top, top + BLOCK) for top in range(0, len(after), BLOCK))
    return np.concatenate([(before[rows] != after[rows]).any((1, 2)) for rows in parts])


def changed_spots(before: Screen, after: Screen, ignored: Sequence[Box] = ()) -> list[Box]:
    """In the window, which they share."""
    window, gap = after.window, GAP * after.scale
    old, new = before.rgb[window.slices], after.rgb[window.slices]
    spots = []
    for top, bottom in runs(changed_rows(old, new), gap):
        differs = old[top:bottom] != new[top:bottom]
        for box in filter(window._replace(top=window.top + top, bottom=window.top + bottom).overlap, ignored):
            differs[box.moved(-window.left, -window.top - top).slices] = False
        for left, right in runs(differs.any(0).any(1), gap):
            rows = runs(differs[:, left:right].any((1, 2)), gap)
            spots += [Box(left, top + start, right, top + end) for start, end in rows]
    return [spot.moved(window.left, window.top) for spot in spots]


def concerned(old: Sequence[T], new: Sequence[T], spots: Iterable[Box]) -> tuple[list[T], list[T]]:
    """Those of each that touch a spot, or share their place with one of the other that is concerned."""
    sides, spots = (old, new), list(spots)
    grids = Grid(old), Grid(new)
    found = [{index for spot in spots for index in grid.indices_touching(spot)} for grid in grids]
    pending = [(side, index) for side in (0, 1) for index in found[side]]
    for side, index in pending:  # which grows
        box, other = sides[side][index].box, 1 - side
        for near in set(grids[other].indices_touching(box)) - found[other]:
            if box.overlap(own := sides[other][near].box) > SHARED * min(box.area, own.area):
                found[other].add(near)
                pending.append((other, near))
    return [old[index] for index in sorted(found[0])], [new[index] for index in sorted(found[1])]


def exchanged(things: Iterable[T], gone: Iterable[T], come: Iterable[T]) -> tuple[T, ...]:
    leaving = set(map(id, gone))
    return (*(thing for thing in things if id(thing) not in leaving), *come)


def changed_sides(before: Screen, after: Screen, spot: Box, length: float) -> list[int]:
    """The columns in which so long a stretch has changed without a break, as under the side of a window that came."""
    differs = (before.grey[spot.slices] != after.grey[spot.slices]).view(np.uint8)
    whole = cv2.erode(differs, np.ones((round(length), 1), np.uint8), borderValue=0)
    return [spot.left + x for x in np.flatnonzero(whole.any(0)).tolist()]


def changed_beside(
    before: Screen, after: Screen, spots: Sequence[Box], were: Sequence[Box], covers: Sequence[Box]
) -> list[Box]:
    """Those of the `spots` that concern a layer which others cover. What a new one hides or shades stays as it was."""

    def shaded(cover: Box) -> Box:
        return cover.grown(SHADOW * after.scale)._replace(top=cover.top - round(SHADOW_ABOVE * after.scale))

    if come := [shaded(cover) for cover in covers if cover not in were]:
        spots = changed_spots(before, after, come)
    bared = [shaded(cover) for cover in were if cover not in covers]
    return [spot for spot in (*spots, *bared) if not any(cover.contains(spot) for cover in covers)]
