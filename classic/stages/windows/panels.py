"""The narrow panels on which a column of lines stands: what a menu would be, if there is one.

|  New       Ctrl+N |     Lines that start at one place find the nearest straight edge on each side.
|  Open...   Ctrl+O |     Where a menu has the colour of what it covers, only some of them do.
|  Recent         > |
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from classic.core.geometry import Box, Range
from classic.core.scene import Scene, Text
from classic.core.spatial import chains, hull_of

# Lengths are in text heights.
PITCHES, MAX_STEP = Range(1.15, 3.8), 7  # from line to line; and across a separator and an item too faint to see
MAX_INDENT = 5.5  # room for a tick and an icon
WIDTHS = Range(4.5, 42)
MIN_SIDE = 1.95  # a shorter edge is the end of a highlight
ROUNDING = 1.1  # from the end of a side to the top or the foot
BAR_DEPTH = 7  # from the top of the window to a menu bar: under a title bar at most
SAME_SIDES = 0.95  # IoU
ALIGNED, BORDER = 2, 3  # points


class Panel(NamedTuple):
    box: Box
    titles: Sequence[Text]
    pitch: float
    is_closed: bool
    """Whether both sides are drawn, and end together."""
    is_under_a_line: bool = False
    """Whether its sides go on up past a line that is left out."""


def find_panels(scene: Scene) -> Iterator[Panel]:
    em, slack = scene.text_height, round(ALIGNED * scene.screen.scale)

    def next_line(text: Text) -> Text | None:
        box = text.box
        under = scene.text_grid.touching(
            Box(box.left, box.bottom, box.left + slack + 1, box.bottom + round(MAX_STEP * em))
        )
        aligned = (other for other in under if abs(other.box.left - box.left) <= slack and other.box.top > box.top)
        return min(aligned, key=lambda other: other.box.top, default=None)

    for column in chains(sorted(scene.texts, key=lambda text: text.box.top), next_line):
        parts = [titles for titles in _beside_one_edge(scene, column) if len(titles) > 1] if len(column) > 1 else []
        panels = list(filter(None, (_panel_around(scene, titles) for titles in parts)))
        yield from panels
        for upper, lower in pairwise(panels):  # a separator may seem to end its sides
            if (
                upper.box._replace(top=lower.box.top, bottom=lower.box.bottom).iou(lower.box) > SAME_SIDES
                and abs(upper.box.bottom - lower.box.top) < em
            ):
                yield upper._replace(box=Box.around((upper.box, lower.box)), titles=[*upper.titles, *lower.titles])
        for panel in panels[:1]:  # the first line may be its title in the menu bar
            first, *rest = panel.titles
            if len(rest) > 1 and first.box.top - scene.screen.window.top < BAR_DEPTH * em:
                top = (first.box.bottom + rest[0].box.top) // 2
                yield panel._replace(box=panel.box._replace(top=top), titles=rest, is_under_a_line=True)


def _edges_across(scene: Scene, left: float, right: float, y: float) -> list[Box]:
    lines = scene.regions.separator_grid.touching(Box(int(left), int(y), int(right), int(y) + 1))
    return [line for (line,) in lines if line.height > max(line.width, MIN_SIDE * scene.text_height)]


def _beside_one_edge(scene: Scene, column: Sequence[Text]) -> Iterator[list[Text]]:
    """A line of the page may start where a menu's do. Its edge is another, or stops before it."""
    em, slack = scene.text_height, BORDER * scene.screen.scale
    part, left, right = list[Text](), None, None
    for text in column:
        box = text.box
        own_left = max(_edges_across(scene, box.left - MAX_INDENT * em, box.left, box.centre_y), default=None)
        own_right = min(_edges_across(scene, box.right, box.left + WIDTHS.high * em, box.centre_y), default=None)
        has_moved = own_left and left and abs(own_left.right - left.right) > slack
        have_ended = (
            left and right and abs(left.bottom - right.bottom) < em and max(left.bottom, right.bottom) < box.top
        )
        if has_moved or (have_ended and not own_left):
            yield part
            part, left, right = [], None, None
        part.append(text)
        left, right = own_left or left, own_right or right
    yield part


def _panel_around(scene: Scene, titles: Sequence[Text]) -> Panel | None:
    em, window, hull = scene.text_height, scene.screen.window, hull_of(titles)
    steps = sorted(lower.box.centre_y - upper.box.centre_y for upper, lower in pairwise(titles))
    pitch = steps[len(steps) // 3]  # separators make some steps longer
    if pitch / em not in PITCHES or hull.width > WIDTHS.high * em:
        return None
    rows = [title.box.centre_y for title in titles]
    rights = {line for y in rows for line in _edges_across(scene, hull.right, hull.left + WIDTHS.high * em, y)}
    lefts = {line for y in rows for line in _edges_across(scene, hull.left - MAX_INDENT * em, hull.left, y)}
    right = _whole_side(scene, min(rights)) if rights else None
    sides = [_whole_side(scene, line) for line in sorted(lefts)]
    # The nearest may be that of a gutter, which is as high as the menu's own.
    twins = [side for side in sides if right and max(abs(side.top - right.top), abs(side.bottom - right.bottom)) < em]
    left = twins[0] if twins else sides[-1] if sides else None
    box = hull.grown(0, pitch / 2 - em / 4)._replace(
        left=left.left if left else max(hull.left - round(MAX_INDENT * em), window.left),
        right=right.right if right else window.right,
    )
    drawn = [side for side in (left, right) if side]
    # The left side may go on up that of the menu's title, and the right one down a pane's.
    top = max((side.top for side in drawn if box.top - 2 * pitch < side.top < box.top + pitch / 2), default=box.top)
    feet = sorted(side.bottom for side in drawn if side.bottom < box.bottom + 2 * pitch)
    bottom = next(
        (foot for foot in feet if foot > hull.bottom and _is_crossed(scene, box, foot)), max([box.bottom, *feet])
    )
    if left and top == left.top and not twins and scene.text_grid.touching(box._replace(top=top, bottom=box.top)):
        top = box.top
    box = box._replace(top=min(top, hull.top), bottom=max(bottom, box.bottom))
    if twins and right:
        box = box._replace(top=min(twins[0].top, right.top), bottom=max(twins[0].bottom, right.bottom))
    box = _with_its_highlight(scene, _to_its_ends(scene, box), pitch).clipped(window)
    inside = [title for title in titles if box.holds_centre(title.box)]
    return Panel(box, inside, pitch, bool(twins)) if box.width / em in WIDTHS and len(inside) > 1 else None


def _with_its_highlight(scene: Scene, box: Box, pitch: float) -> Box:
    """Its first or last item, when it is lit, hides the sides."""
    slack = BORDER * scene.screen.scale
    for lit in (surface.box for surface in scene.regions.surface_grid.touching(box.grown(0, 2 * slack))):
        is_as_wide = max(abs(lit.left - box.left), abs(lit.right - box.right)) <= slack
        if is_as_wide and abs(lit.height - pitch) <= slack and scene.text_grid.centred_in(lit):
            box = box._replace(top=min(box.top, lit.top), bottom=max(box.bottom, lit.bottom))
    return box


def _is_crossed(scene: Scene, box: Box, y: int) -> bool:
    band = Box(box.left, y, box.right, y).grown(0, BORDER * scene.screen.scale)
    return any(line.overlap_x(box) > box.width / 2 for (line,) in scene.regions.separator_grid.touching(band))


def _whole_side(scene: Scene, piece: Box) -> Box:
    """An edge is broken where a line meets it."""
    reach = BORDER * scene.screen.scale
    while True:
        near = scene.regions.separator_grid.touching(piece._replace(right=piece.left + 1).grown(reach, 2 * reach))
        pieces = [line for (line,) in near if line.height > line.width]
        whole = Box.around((piece, *pieces))
        if whole.height == piece.height:
            return piece._replace(
                left=max(whole.left, piece.left - round(reach)), right=min(whole.right, piece.right + round(reach))
            )
        piece = piece._replace(top=whole.top, bottom=whole.bottom)


def _to_its_ends(scene: Scene, box: Box) -> Box:
    em = scene.text_height

    def level(y: int, outwards: int) -> int:
        band = Box(box.left, y, box.right, y).grown(-em, ROUNDING * em / 2 + em / 4).moved(0, round(outwards * em / 4))
        lines = [line for (line,) in scene.regions.separator_grid.touching(band) if line.width > line.height]
        own = [line for line in lines if box.grown(em / 2).overlap_x(line) >= line.width > box.width / 2]
        ends = [line.top if outwards < 0 else line.bottom for line in own or lines]
        return (min(ends) if outwards < 0 else max(ends)) if own else min(ends, key=lambda end: abs(end - y), default=y)

    return box._replace(top=level(box.top, -1), bottom=level(box.bottom, 1))
