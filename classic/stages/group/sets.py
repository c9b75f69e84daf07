"""The table of possible groups: a row for each set of elements, and a named column for each measurement."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from classic.core.classes import Kind, kind_of
from classic.core.geometry import Box, areas, corner_array
from classic.core.node import Node
from classic.core.roles import Role, spoken
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.runs import make_up
from classic.stages.measure.arrays import (
    SIDES,
    Column,
    Columns,
    Corners,
    Indices,
    as_columns,
    beside,
    greatest,
    least,
    mean_by,
    of,
    shared_area,
    touching,
    where,
)

REACH = 12  # text heights; no neighbour further off matters
ALIKE = 0.5  # IoU


class Sets(NamedTuple):
    hulls: Corners
    rows: Indices
    members: Indices
    """Each row with each element in it."""
    offers: Sequence[Sequence[tuple[str, Node]]]
    """For each row, the containers that rules proposed for it."""


def sets_of(layout: Arrangement, proposed: Sequence[tuple[str, Node]]) -> Sets:
    """Containers that hold the same two or more elements are one row."""
    elements, boxes = (corner_array([node.box for node in own]) for own in (layout.elements, [n for _, n in proposed]))
    owner, inside = _within(boxes, elements)
    signs = np.array([-1, -1, 1, 1])
    hulls = np.stack([greatest(len(boxes), owner, side[inside], -np.inf) for side in (elements * signs).T], 1) * signs
    offers: dict[tuple[float, ...], list[tuple[str, Node]]] = {}
    for pair, hull, count in zip(proposed, hulls.tolist(), np.bincount(owner, None, len(boxes)).tolist(), strict=True):
        if count > 1:
            offers.setdefault(tuple(hull), []).append(pair)
    distinct = corner_array(list(offers))
    return Sets(distinct, *_within(distinct, elements), list(offers.values()))


def _within(outer: Corners, inner: Corners) -> tuple[Indices, Indices]:
    first, second = touching(outer, inner)
    holds = ((inner[second] - outer[first]) * [1, 1, -1, -1] >= 0).all(1)
    return first[holds], second[holds]


def _place(layout: Arrangement, sets: Sets) -> Columns:
    hulls, em, window = sets.hulls, layout.em, layout.window
    sizes, elements = hulls[:, 2:] - hulls[:, :2], corner_array([node.box for node in layout.elements])
    yield "how like a page the screen is", layout.style.page
    yield "on macOS", bool(layout.style.lights)
    yield "elements on the screen", len(elements)
    yield "the text height in points", em / layout.point
    for axis, (name, whole) in enumerate((("width", window.width), ("height", window.height))):
        yield name, sizes[:, axis] / em
        yield f"share of the window's {name}", sizes[:, axis] / whole
    gaps = []
    for side, name in enumerate(SIDES):
        axis, lines = side % 2, corner_array(layout.edges.level if side % 2 else layout.edges.upright)
        yield f"room to the window's edge {name}", np.abs(hulls[:, side] - window[side]) / em
        other, gap = beside(hulls, elements, side, REACH * em)
        gaps.append(gap / em)
        yield f"gap to the element {name}", gaps[-1]
        yield f"text {name}", of(np.array([node.role == Role.STATIC_TEXT for node in layout.elements]), other)
        yield f"indent of the element {name}", where(other, (of(elements, other) - hulls)[:, 1 - axis] / em)
        line, to_line = beside(hulls, lines, side, REACH * em)
        yield f"gap to the line {name}", to_line / em
        length = of(lines[:, 3 - axis] - lines[:, 1 - axis], line)
        yield (
            f"length of a line before the element {name}",
            np.where(to_line <= gap + 2, length / sizes[:, 1 - axis], 0).clip(0),
        )
    yield "least gap sideways", np.minimum(gaps[0], gaps[2])
    yield "least gap up or down", np.minimum(gaps[1], gaps[3])
    surfaces = corner_array([surface.box for surface in layout.scene.regions.surfaces])
    row, under = touching(hulls, surfaces)
    holds = shared_area(hulls[row], surfaces[under]) > 0.8 * areas(hulls)[row]
    ground = least(len(hulls), row[holds], under[holds], areas(surfaces)[under[holds]])
    on_it = np.bincount(_within(surfaces + np.array([-1, -1, 1, 1]) * em / 2, elements)[0], None, len(surfaces))
    yield "share of its surface", where(ground, areas(hulls) / of(areas(surfaces), ground))
    yield "share of the elements on its surface", where(ground, np.bincount(sets.rows) / of(on_it.clip(1), ground))
    yield "roundness of its surface", of(np.array([s.roundness for s in layout.scene.regions.surfaces]), ground)


def _members(layout: Arrangement, sets: Sets) -> Columns:
    (hulls, rows, members, _), nodes, em = sets, layout.elements, layout.em
    count, boxes = len(hulls), corner_array([node.box for node in nodes])[members]
    kinds, sizes = np.array([kind_of(node.role) for node in nodes]), np.bincount(rows)
    yield "members", sizes
    yield "share of the screen's elements", sizes / len(nodes)
    yield "how full it is", np.bincount(rows, areas(boxes)) / areas(hulls)
    own: dict[str, Column] = {kind.name.lower(): kinds == kind for kind in Kind if kind}
    own["tab"] = np.array([node.subrole == "AXTabButton" for node in nodes])
    own["window button"] = np.array([node.subrole == "AXCloseButton" for node in nodes])
    own["header"] = np.array([node.subrole == "AXSortButton" for node in nodes])
    own["menu item"] = np.array([node.role == Role.MENU_ITEM for node in nodes])
    own["label with a colon"] = np.array([(node.text or "").endswith(":") for node in nodes])
    own["words"] = np.array([len((node.text or "").split()) for node in nodes])
    own["digits"] = np.array([(node.text or " ")[0].isdigit() for node in nodes])
    own["height"] = np.array([node.box.height / em for node in nodes])
    own["confidence"] = np.array([node.confidence for node in nodes])
    yield from (
        (f"its members' mean of: {name}", mean_by(count, rows, column[members])) for name, column in own.items()
    )
    for end, cost in (("first", 4 * boxes[:, 1] + boxes[:, 0]), ("last", -4 * boxes[:, 3] - boxes[:, 2])):
        member = least(count, rows, members, cost)
        yield from ((f"its {end} member: {name}", own[name][member]) for name in ("text", "image", "press", "height"))
    for axis, name in enumerate(("columns", "lines")):
        # Each member starts a new band if it begins after all before it have ended.
        slack = (boxes[:, axis + 2] - boxes[:, axis]).clip(0, 2 * em) / 5
        shift = rows * 4.0 * layout.window.longer
        order = np.lexsort((boxes[:, axis] + slack, rows))
        starts, ends = (boxes[:, axis] + slack + shift)[order], (boxes[:, axis + 2] - slack + shift)[order]
        gaps = starts[1:] - np.maximum.accumulate(ends)[:-1]
        parts = (rows[order][1:] == rows[order][:-1]) & (gaps >= 0)
        yield name, np.bincount(rows[order][1:], parts, count) + 1
        yield f"widest gap between its {name}", greatest(count, rows[order][1:][parts], gaps[parts] / em, 0)
        yield f"usual gap between its {name}", mean_by(count, rows[order][1:][parts], gaps[parts] / em)
    yield "members at its left edge", mean_by(count, rows, boxes[:, 0] - hulls[rows, 0] < em / 2)


def _pane(layout: Arrangement, sets: Sets) -> Columns:
    """Where it is one, how it stands among the other parts of its parent."""
    panes = {pane.box: pane for pane in reversed(layout.panes) if pane.parts}
    names = (
        *(
            "is a pane",
            "depth of its pane",
            "parts of its pane",
            "its parts stand side by side",
            "edges part its parts",
        ),
        *("parts of its parent", "beside its siblings", "edges part it from its siblings", "its place among them"),
        *("siblings made like it", "siblings as high", "share of its parent's elements"),
    )
    values = np.zeros((len(sets.hulls), len(names)))
    made = {id(part): make_up(part) for pane in panes.values() for part in (pane, *pane.parts)}
    for row, hull in enumerate(sets.hulls.tolist()):
        if pane := panes.get(Box.from_xyxy(*hull)):
            values[row, :5] = 1, pane.depth, len(pane.parts), pane.is_row, pane.is_ruled
            if parent := pane.parent:
                at = parent.parts.index(pane)
                near = [part for part in parent.parts[max(at - 2, 0) : at + 3] if part is not pane and part.parts]
                values[row, 5:] = (
                    *(len(parent.parts), parent.is_row, parent.is_ruled, at / (len(parent.parts) - 1)),
                    sum(made.get(id(part)) == made[id(pane)] for part in near),
                    sum(abs(part.box.height - pane.box.height) < layout.em / 3 for part in near),
                    len(pane.members) / len(parent.members),
                )
    yield from zip(names, values.T, strict=True)


def _rivals(layout: Arrangement, sets: Sets) -> Columns:
    hulls, count = sets.hulls, len(sets.hulls)
    proposals: dict[str, Column] = {}
    for row, own in enumerate(sets.offers):
        for rule, node in own:
            for name in (f"proposed by {rule}", f"proposed as {spoken(node.role)}"):
                proposals.setdefault(name, np.zeros(count))[row] = 1
    yield from proposals.items()
    backing = np.array([len({rule for rule, _ in own}) for own in sets.offers])
    yield "rules that propose it", backing
    first, second = touching(hulls, hulls)
    first, second = first[first != second], second[first != second]
    mine, theirs, shared = areas(hulls)[first], areas(hulls)[second], shared_area(hulls[first], hulls[second])
    is_alike, around, within = shared > ALIKE * (mine + theirs - shared), shared == mine, shared == theirs
    for name, holds in {
        "larger sets much like it": is_alike & (theirs > mine),
        "smaller sets much like it": is_alike & (theirs <= mine),
        "sets around it": around,
        "sets within it": within,
        "sets across it": ~around & ~within & (shared > np.minimum(mine, theirs) / 5),
    }.items():
        yield name, np.bincount(first, holds, count)
        yield f"the most rules for one of the {name}", greatest(count, first[holds], backing[second[holds]], 0)
    for name in ("table", "list", "tab group", "toolbar", "menu"):
        if (own_role := proposals.get(f"proposed as {name}")) is not None:
            yield f"within a proposed {name}", np.bincount(first, around * own_role[second], count)
    yield "share of the smallest set around it", greatest(count, first[around], (mine / theirs)[around], 0)


def measure_sets(layout: Arrangement, sets: Sets) -> Mapping[str, Column]:
    measured = (pair for own in (_place, _members, _pane, _rivals) for pair in own(layout, sets))
    return as_columns(len(sets.hulls), measured)
