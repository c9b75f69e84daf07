"""The table of neighbours on a line, from which the judge tells the pairs that are cells of one row."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from classic.core.classes import Kind, kind_of
from classic.core.geometry import corner_array
from classic.core.roles import Role
from classic.core.spatial import HIT_AREA_SLACK
from classic.stages.group.arrangement import Arrangement
from classic.stages.measure.arrays import (
    Column,
    Columns,
    Corners,
    Indices,
    as_columns,
    beside,
    greatest,
    mean_by,
    of,
    touching,
)

# Lengths are in text heights.
REACH = 60, 6  # across a wide column, and down to the next row
ALIGNED, LEVEL = 0.35, 0.5
STEPS = 6  # rows that are followed up and down; a longer table tells no more


class Pairs(NamedTuple):
    left: Indices
    right: Indices
    columns: Mapping[str, Column]


def measure_neighbours(layout: Arrangement) -> Pairs:
    boxes = corner_array([node.box for node in layout.elements])
    slack = HIT_AREA_SLACK * (boxes[:, 2:] - boxes[:, :2]).min(1, initial=2 * layout.em)
    cores, own = boxes + slack[:, None] * [1, 1, -1, -1], np.arange(len(boxes))
    before, above, after, below = (beside(cores, cores, side, REACH[side % 2] * layout.em)[0] for side in range(4))
    both_ways = np.concatenate([np.stack([before, own], 1), np.stack([own, after], 1)])
    left, right = np.unique(both_ways[(both_ways >= 0).all(1) & (both_ways[:, 0] != both_ways[:, 1])], axis=0).T
    if not len(left):
        return Pairs(left, right, {})
    each = dict(_each(layout, boxes, above, below, before, after))
    measured = {
        f"{name}, {side}": np.asarray(column)[at]
        for name, column in each.items()
        for side, at in (("left", left), ("right", right))
    }
    measured |= _both(layout, boxes, left, right, (above, below))
    measured |= _between(layout, cores, left, right)
    return Pairs(left, right, as_columns(len(left), measured.items()))


def _each(
    layout: Arrangement, boxes: Corners, above: Indices, below: Indices, before: Indices, after: Indices
) -> Columns:
    nodes, em = layout.elements, layout.em
    kinds = np.array([kind_of(node.role) for node in nodes])
    yield from ((kind.name.lower(), kinds == kind) for kind in Kind if kind)
    yield "link", np.array([node.role == Role.LINK for node in nodes])
    yield "menu item or tab", np.array([n.role == Role.MENU_ITEM or n.subrole == "AXTabButton" for n in nodes])
    texts = [node.text or "" for node in nodes]
    traits = {
        "header": np.array([node.subrole == "AXSortButton" for node in nodes]),
        "words": np.array([len(text.split()) for text in texts]),
        "digits": np.array([sum(map(str.isdigit, text)) / (len(text) + 1) for text in texts]),
        "ends in a colon": np.array([text.endswith(":") for text in texts]),
    }
    yield from traits.items()
    yield "width", (boxes[:, 2] - boxes[:, 0]) / em
    yield "height", (boxes[:, 3] - boxes[:, 1]) / em
    yield "distance from the top", (boxes[:, 1] - layout.window.top) / em
    yield "distance from the left", (boxes[:, 0] - layout.window.left) / em
    for way, step in (("above", above), ("below", below)):
        off = of(boxes, step) - boxes
        is_aligned = np.abs([off[:, 0], off[:, 2], (off[:, 0] + off[:, 2]) / 2]).min(0) < ALIGNED * em
        yield f"pitch {way}", np.where(step >= 0, np.abs(off[:, 1] + off[:, 3]) / (2 * em), 2 * REACH[1])
        yield f"like the one {way}", of(kinds, step) == kinds
        followed = _followed(np.where(is_aligned, step, -1))
        yield f"things in line {way}", (followed >= 0).sum(0)
        yield from ((f"{name} {way}", of(column, followed, 0).sum(0)) for name, column in traits.items())
    for way, step in (("before", before), ("after", after)):
        yield f"things on its line {way}", (_followed(step) >= 0).sum(0)


def _followed(step: Indices) -> Indices:
    """For each of `STEPS`, where each thing has led to."""
    found, further = [step], np.append(step, -1)
    while len(found) < STEPS:
        found.append(further[found[-1]])
    return np.stack(found)


def _both(layout: Arrangement, boxes: Corners, left: Indices, right: Indices, steps: tuple[Indices, ...]) -> Columns:
    em, middles, repeats = layout.em, (boxes[:, 1] + boxes[:, 3]) / 2, np.zeros(len(left))
    yield "how like a page the screen is", layout.style.page
    yield "on macOS", bool(layout.style.lights)
    yield "gap", (boxes[right, 0] - boxes[left, 2]) / em
    yield "offset of their middles", np.abs(middles[left] - middles[right]) / em
    yield "offset of their tops", np.abs(boxes[left, 1] - boxes[right, 1]) / em
    for way, step in zip(("above", "below"), steps, strict=True):
        firsts, seconds = (_followed(step)[:, side] for side in (left, right))
        is_level = (firsts >= 0) & (seconds >= 0) & (firsts != seconds)
        is_level &= np.abs(middles[firsts] - middles[seconds]) < LEVEL * em
        yield f"level pairs {way}", np.logical_and.accumulate(is_level).sum(0)
        yield f"the nearest two {way} are one", (firsts[0] == seconds[0]) & (firsts[0] >= 0)
        repeats += np.logical_and.accumulate(is_level).sum(0)
    yield "level pairs", repeats
    yield "level pairs of the pair before", greatest(len(boxes), right, repeats, -1)[left]
    yield "level pairs of the pair after", greatest(len(boxes), left, repeats, -1)[right]
    for way, step in zip(("above", "below"), steps, strict=True):
        yield f"level pairs of the pair {way}", of(greatest(len(boxes), left, repeats, -1), step[left])
    line = np.unique(np.rint(middles[left] / em), return_inverse=True)[1]
    yield "level pairs along their line", mean_by(line.max() + 1, line, repeats)[line]


def _between(layout: Arrangement, cores: Corners, left: Indices, right: Indices) -> Columns:
    """The lines that part them or run along both, and their grounds."""
    em, count, screen = layout.em, len(left), layout.scene.screen
    y = (np.maximum(cores[left, 1], cores[right, 1]) + np.minimum(cores[left, 3], cores[right, 3])) / 2
    gaps = np.stack([cores[left, 2], y - 1, cores[right, 0], y + 1], 1)
    upright, level = corner_array(layout.edges.upright), corner_array(layout.edges.level)
    pair, wall = touching(gaps, upright)
    yield "lines between them", np.bincount(pair, minlength=count)
    yield "how far a line between them rises", greatest(count, pair, (y[pair] - upright[wall, 1]) / em, 0)
    yield "how far a line between them falls", greatest(count, pair, (upright[wall, 3] - y[pair]) / em, 0)
    yield (
        "share of the window that it parts",
        greatest(count, pair, np.ptp(upright[wall, 1::2], axis=1), 0) / layout.window.height,
    )
    for way, sign in (("above", -1), ("below", 1)):
        for name, reach in (("nearest", REACH[1]), ("near", 3 * REACH[1])):
            span = np.sort([y, y + sign * reach * em], axis=0)
            pair, line = touching(np.stack([gaps[:, 0], span[0], gaps[:, 2] + 1, span[1]], 1), level)
            spans = (level[line, 0] < cores[left, 2][pair]) & (level[line, 2] > cores[right, 0][pair])
            pair, distance = pair[spans], np.abs(level[line, 1] - y[pair])[spans] / em
            if name == "nearest":
                yield f"gap to a line {way} both", -greatest(count, pair, -distance, -reach)
            else:
                yield f"lines {way} both", np.bincount(pair, minlength=count)
    height, width = screen.grey.shape
    rows = (np.minimum(cores[left, 1], cores[right, 1]) - em / 4).clip(0, height - 1).astype(np.intp)
    grounds = [
        screen.grey[rows, x.clip(0, width - 1).astype(np.intp)].astype(int) for x in (cores[left, 0], cores[right, 2])
    ]
    yield "difference of their grounds", np.abs(grounds[0] - grounds[1])
