"""Measurements of where a candidate stands: its screen, its pane, its neighbours and its runs.

They may use what `content` has measured.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from classic.core.geometry import areas, corner_array
from classic.stages.measure.arrays import SIDES, Column, Columns, beside, least, mean_by, of, touching, where
from classic.stages.measure.content import INK
from classic.stages.measure.survey import Survey

Known = Mapping[str, Column]
WALLS = 10, 6  # text heights: an upright edge that long bounds a pane, and a level one a bar
FAR = 60  # text heights
OF_NEIGHBOURS = (
    *("height", "letters", "ends in a colon", "ends a sentence", "ink colourfulness", "its face's centred content"),
    "how closed its mark is",
    "share of digits",
    "ends with a plus or minus",
)
OF_RUNS = (
    *("letters", "share of digits", "ends in a colon", "a command", "starts with a capital", "ink colourfulness"),
    *("height", "strength of its ink", "stroke width", "ground lightness"),
)


def screen(s: Survey, known: Known) -> Columns:
    page, window = s.page, s.page.window
    yield "how like a page the screen is", page.style.page
    yield "on macOS", bool(page.style.lights)
    yield "a dark theme", s.canvas.is_dark
    yield "the window's width", window.width / s.em
    yield "the window's height", window.height / s.em
    yield "the text height in points", s.em / page.point
    yield "faces for each text on the screen", len(page.faces) / (len(page.texts) + 1)
    for side, name in enumerate(SIDES):
        yield f"room to the window's edge {name}", np.abs(s.boxes[:, side] - window[side]) / s.em
    yield "place across the window", ((s.boxes[:, 0] + s.boxes[:, 2]) / 2 - window.left) / window.width
    tops, bottoms = np.sort(s.boxes[s.pieces, 1]), np.sort(s.boxes[s.pieces, 3])
    yield "pieces above it", np.searchsorted(bottoms, s.boxes[:, 1])
    yield "pieces below it", len(tops) - np.searchsorted(tops, s.boxes[:, 3])


def pane(s: Survey, known: Known) -> Columns:
    """The surface that it lies on, and the lines and walls around it."""
    page, window = s.page, np.array(s.page.window, float)
    surfaces = corner_array([surface.box for surface in page.scene.regions.surfaces])
    row, under = touching(s.boxes, surfaces)
    holds = ((surfaces[under] - s.boxes[row]) * [1, 1, -1, -1] <= 1).all(1)
    holds &= areas(surfaces)[under] > 1.5 * s.areas[row]
    smallest = least(s.count, row[holds], under[holds], areas(surfaces)[under[holds]])
    ground = np.vstack([surfaces, window])[smallest]
    walls = np.tile(window, (s.count, 1))
    for side, name in enumerate(SIDES):
        axis, sign = side % 2, 1 if side > 1 else -1
        yield f"room on its surface {name}", np.abs(ground[:, side] - s.boxes[:, side]) / s.em
        lines = corner_array(page.edges.level if axis else page.edges.upright)
        lengths = lines[:, 3 - axis] - lines[:, 1 - axis]
        line, gaps = s.nearest(lines, side)
        yield f"gap to the line {name}", gaps
        yield f"how much longer the line {name} is", where(line, (of(lengths, line) - s.sizes[:, 1 - axis]) / s.em)
        wall, gaps = beside(s.boxes, lines[lengths >= WALLS[axis] * s.em], side, FAR * s.em, 1)
        walls[:, side] = np.where(wall >= 0, s.boxes[:, side] + sign * gaps, window[side])
        yield f"room in its pane {name}", np.abs(walls[:, side] - s.boxes[:, side]) / s.em
    for what, box in (("surface", ground), ("pane", walls)):
        yield f"its {what}'s width", (box[:, 2] - box[:, 0]) / s.em
        yield f"its {what}'s height", (box[:, 3] - box[:, 1]) / s.em
        yield f"how far down its {what} starts", (box[:, 1] - window[1]) / s.em
        yield f"how far across its {what} starts", (box[:, 0] - window[0]) / s.em
        off = (s.boxes[:, :2] + s.boxes[:, 2:] - box[:, :2] - box[:, 2:]) / (2 * s.em)
        yield f"offset from its {what}'s middle, sideways", np.abs(off[:, 0])
        yield f"offset from its {what}'s middle, downwards", np.abs(off[:, 1])


def neighbours(s: Survey, known: Known) -> Columns:
    ink, faces = np.stack([known[name] for name in INK], 1), s.boxes[s.faces]
    for side, (name, (other, gaps)) in enumerate(zip(SIDES, s.neighbours, strict=True)):
        axis, theirs = 1 - side % 2, of(s.boxes, other)
        yield f"gap to the piece {name}", gaps
        yield from ((f"{what} of the piece {name}", of(known[what], other)) for what in OF_NEIGHBOURS)
        yield f"unlike ink {name}", where(other, np.abs(of(ink, other) - ink).sum(1))
        yield f"indent of the piece {name}", where(other, (theirs - of(s.boxes, s.main_row))[:, axis] / s.em)
        off = (theirs - s.boxes)[:, axis::2].sum(1) / (2 * s.em)
        yield f"offset of the piece {name}", where(other, np.abs(off))
        face, gaps = s.nearest(faces, side)
        twin = of(s.faces, face, -1).astype(np.intp)
        yield f"gap to the face {name}", gaps
        for what in ("height", "inside lightness"):
            yield f"{what} over that of the face {name}", where(twin, known[what] - of(known[what], twin))
        yield f"centred content of the face {name}", of(known["its face's centred content"], twin)
    for axis, name in enumerate(("sideways", "up or down")):
        before, after = s.neighbours[axis][1], s.neighbours[axis + 2][1]
        yield f"least gap {name}", np.minimum(before, after)
        yield f"unevenness of its gaps {name}", np.abs(before - after)
    specks = corner_array([box for (box,) in s.page.scene.glyphs])
    yield (
        "scraps around it",
        np.bincount(touching(s.boxes + np.array([-1, -1, 1, 1]) * s.em / 2, specks)[0], None, s.count),
    )


def runs(s: Survey, known: Known) -> Columns:
    page, units = s.page, s.page.units
    boxes, cores = corner_array([unit.box for unit in units]), s.boxes[s.cores]
    own: dict[str, Column] = {
        "an icon": np.array([bool(unit.icon) for unit in units], float),
        "an arrow or cross after it": np.array([bool(unit.trailer) for unit in units], float),
        "a mark": np.array([unit.has_mark for unit in units], float),
        "a face": np.array([bool(unit.face) for unit in units], float),
    }
    yield from ((f"its unit has {name}", of(column, s.unit)) for name, column in own.items())
    yield "its width over its unit's", where(s.unit, s.sizes[:, 0] / of(boxes[:, 2] - boxes[:, 0], s.unit))
    line = s.runs(page.lines)
    on_line = np.bincount(line)[line]
    yield "units on its line", of(on_line, s.unit)
    own |= {"units on its line": on_line} | {name: known[name][s.cores].clip(0) for name in OF_RUNS}
    for what, found, axis in (("row", page.rows, 0), ("column", page.columns, 1)):
        run = s.runs(found)
        count, mine = len(found), of(run, s.unit, -1).astype(np.intp)
        order = np.lexsort((cores[:, axis], run))
        follows = run[order[1:]] == run[order[:-1]]
        before, after = order[:-1][follows], order[1:][follows]
        steps = (cores[after] - cores[before])[:, 1::2].mean(1) if axis else boxes[after, 0] - boxes[before, 2]
        usual = mean_by(count, run[after], steps / s.em)
        yield f"units in its {what}", of(np.bincount(run, minlength=count), mine)
        yield f"spacing of its {what}", of(usual, mine)
        yield (
            f"unevenness of its {what}",
            of(mean_by(count, run[after], np.abs(steps / s.em - usual[run[after]])), mine),
        )
        for which, at in (("before", after), ("after", before)):
            yield f"spacing {which} it in its {what}", of(mean_by(len(units), at, steps / s.em), s.unit)
        widest = mean_by(count, run, (boxes[:, 2] - boxes[:, 0]) / s.em)
        yield f"usual width in its {what}", of(widest, mine)
        for name, column in own.items():
            means = mean_by(count, run, column)
            yield f"its {what}'s mean of: {name}", of(means, mine)
            if name in OF_RUNS[-5:]:
                yield f"{name} over its {what}'s", of(column - means[run], s.unit)
        if axis:
            yield "indent in its column", of((cores[:, 0] - mean_by(count, run, cores[:, 0])[run]) / s.em, s.unit)


MEASUREMENTS = screen, pane, neighbours, runs
