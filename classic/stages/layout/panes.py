"""Panes: cut the things on a screen apart, first along drawn edges and then along the widest white, again and again.

+---------------------------+
| toolbar                   |     1. a level edge parts the toolbar from the rest
+--------+------------------+
| side   |  a1    b1    c1  |     2. an upright one parts the sidebar from the content
| bar    |  a2    b2    c2  |     3. rows go on across the white between a, b and c, so rows are cut first
+--------+------------------+
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple

from classic.core.geometry import Box
from classic.core.scene import Scene
from classic.core.spatial import T, bands, hull_of, is_near
from classic.stages.layout import probes
from classic.stages.layout.edges import edges_of
from classic.stages.layout.pieces import MAX_CONTROL, SEAM
from classic.stages.layout.runs import LEVEL

SPANS = 0.85  # of a pane's side: an edge that long parts it, though round corners and selections break it
LIKE_GAP = 0.75  # of the widest gap; those this wide are cut together
SHARED_ROWS = 0.7  # of the rows on the side that has fewer; two panes have some level rows by chance
OTHER_GROUND = 8  # grey levels; a table shades its sorted column by less
MIN_WALL = 8  # text heights; a shorter upright edge is the side of a control or of a small table
MAX_DEPTH = 24  # real screens stay under 12


class Gap(NamedTuple):
    before: int
    """How many bands come before it."""
    start: int
    end: int
    edges: int
    """How many run along it. Two framed panes side by side have two."""

    @property
    def is_ruled(self) -> bool:
        return self.edges > 0

    @property
    def width(self) -> int:
        return max(self.end - self.start, 0)


class Pane(Generic[T]):
    def __init__(self, members: Sequence[T], parent: Pane[T] | None = None) -> None:
        self.members, self.parent, self.box = members, parent, hull_of(members)
        self.depth: int = parent.depth + 1 if parent else 0
        self.parts: list[Pane[T]] = []
        self.is_row = False
        """Whether its parts stand side by side, and not one above another."""
        self.is_ruled = False
        """Whether drawn edges part them."""

    def walk(self) -> Iterator[Pane[T]]:
        yield self
        for part in self.parts:
            yield from part.walk()


def find_panes(scene: Scene, things: Sequence[T]) -> Pane[T]:
    root = Pane(things)
    pending = [root]
    while pending:
        pane = pending.pop()
        if len(pane.members) > 1 and pane.depth < MAX_DEPTH:
            _cut(scene, pane)
            pending += pane.parts
    return root


def _cut(scene: Scene, pane: Pane[T]) -> None:
    rows, columns = bands(pane.members), bands(pane.members, side_by_side=True)
    level, upright = _gaps(scene, pane.box, rows, False), _gaps(scene, pane.box, columns, True)
    if not level and not upright:  # one thing lies across the others
        largest = max(pane.members, key=lambda thing: (thing.box.area, thing.box))
        pane.parts = [Pane([largest], pane), Pane([thing for thing in pane.members if thing is not largest], pane)]
        return
    if not level:
        cuts, pane.is_row = _best(upright, scene.text_height), True
    else:
        # White between columns only counts where it is wider than that between rows, and no edge parts those.
        least = float("inf") if any(gap.is_ruled for gap in level) else max(gap.width for gap in level)
        is_grid = len(level) > 1 and all(gap.is_ruled for gap in level)
        parting = [
            g for g in upright if (g.is_ruled or g.width > least) and _parts_panes(scene, pane.box, columns, g, is_grid)
        ]
        cuts, pane.is_row = _best(parting or _clear_of_walls(scene, pane.box, level), scene.text_height), bool(parting)
    pane.is_ruled, found = cuts[0].is_ruled, columns if pane.is_row else rows
    spans = pairwise([0, *(gap.before for gap in cuts), len(found)])
    pane.parts = [Pane([thing for band in found[start:end] for thing in band], pane) for start, end in spans]


def _clear_of_walls(scene: Scene, whole: Box, level: list[Gap]) -> list[Gap]:
    """A toolbar comes off before the panes under it are cut, though their rows may be level here and there."""
    em = scene.text_height
    if whole.height < MIN_WALL * em:
        return level
    upright = edges_of(scene).upright_between(whole.left + em, whole.right - em)
    walls = [line for line in upright if line.overlap_y(whole) > MIN_WALL * em]
    return [gap for gap in level if not any(w.top + em < gap.start and gap.end < w.bottom - em for w in walls)] or level


def _best(gaps: list[Gap], em: float) -> list[Gap]:
    least = LIKE_GAP * max(gap.width for gap in gaps) - LEVEL * em
    return [gap for gap in gaps if gap.is_ruled] or [gap for gap in gaps if gap.width >= least]


def _gaps(scene: Scene, whole: Box, found: list[list[T]], upright: bool) -> list[Gap]:
    if len(found) < 2:
        return []
    edges, slack, gaps = edges_of(scene), SEAM * scene.screen.scale, []
    hulls = [hull_of(band).transposed() if upright else hull_of(band) for band in found]
    whole = whole.transposed() if upright else whole
    needed = max(SPANS * whole.width, MAX_CONTROL * scene.text_height)  # the side of a control is no wall
    for index, (first, second) in enumerate(pairwise(hulls), 1):
        start, end = sorted((first.bottom, second.top))
        lines = (
            edges.upright_between(start - slack, end + slack)
            if upright
            else edges.level_between(start - slack, end + slack)
        )
        lengths: dict[int, int] = {}
        for line in map(Box.transposed, lines) if upright else lines:
            if (shared := line.overlap_x(whole)) > 0:
                lengths[line.top] = lengths.get(line.top, 0) + (line.width if shared > SPANS * whole.width else shared)
        places = [place for place, length in lengths.items() if length >= needed]
        count = 1 + (max(places) - min(places) > 2 * slack) if places else 0
        gaps.append(Gap(index, first.bottom, second.top, count))
    return gaps


def _parts_panes(scene: Scene, whole: Box, columns: list[list[T]], gap: Gap, is_grid: bool) -> bool:
    """Not so where the rows of a table or a form go on across it."""
    em = scene.text_height
    if gap.edges > 1 and gap.width > 0 and not is_grid:
        return True
    if gap.is_ruled and gap.width > 0 and not is_grid:
        spots = ([(x, whole.top + whole.height * step / 4) for step in (1, 2, 3)] for x in (gap.start, gap.end - 1))
        left, right = ([probes.colour_at(scene.screen, *spot) for spot in side] for side in spots)
        if min(map(probes.difference, left, right)) >= OTHER_GROUND:
            return True
    sides = columns[: gap.before], columns[gap.before :]
    middles = (sorted(thing.box.centre_y for band in side for thing in band) for side in sides)
    rows = ([b for a, b in pairwise([-em, *side]) if b - a > LEVEL * em] for side in middles)
    fewer, more = sorted(rows, key=len)
    shared = sum(is_near(more, y, LEVEL * em) for y in fewer)
    return shared < SHARED_ROWS * len(fewer)
