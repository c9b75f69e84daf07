"""Rows of islands that may be large letters. Their strokes are long enough to pass for lines and surfaces."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from classic.core.geometry import Box, Range
from classic.core.scene import Patch
from classic.core.spatial import Grid, clusters
from classic.stages.regions.canvas import Canvas
from classic.stages.regions.outlines import Outline, shape_of

LARGE = Range(24, 150)  # points: the highest letter of a row; lower ones have no stroke as long as a line
MIN_LETTER = 0.5  # of a neighbour's height: a small letter beside a J or a bracket
LETTER_GAP = 0.75  # of a letter's height: a wide space
SAME_LINE = 0.6  # of the lower neighbour's height
MARK_GAP, MARK_REACH, MARK_WIDTH = 0.55, 0.3, 0.7  # row heights: beside it, above or below it, and at most
DASH = 0.2  # row heights; a wider mark is no thicker
MAX_ROUND_LETTER = 1.2  # aspect; a wider plain shape is a frame
PLAIN = 0.95  # solidity


def lettering(canvas: Canvas, islands: Sequence[Outline], ink: Sequence[Box], contrast: float) -> list[list[Box]]:
    """The letters and marks of each row. The reader decides which rows are text."""
    low, high = LARGE.low * canvas.point, LARGE.high * canvas.point
    sized = [island for island in islands if MIN_LETTER * low <= island.box.height <= high]
    if not any(island.box.height >= low for island in sized):
        return []
    around = Grid(map(Patch, [*ink, *(island.box for island in islands)]))

    def is_letter(island: Outline) -> bool:
        box = island.box
        if canvas.peak(box) < contrast:
            return False
        shape = shape_of(island, canvas.point)
        if not (shape.rectangular and shape.solidity > PLAIN):
            return True
        inside = box.grown(-box.shorter / 4)
        return box.aspect < MAX_ROUND_LETTER and not any(inside.contains(other) for (other,) in around.touching(inside))

    def in_line(first: Outline, second: Outline) -> bool:
        lower, higher = sorted((first.box.height, second.box.height))
        return lower >= MIN_LETTER * higher and first.box.overlap_y(second.box) > SAME_LINE * lower

    letters, free = Grid(sized), set(range(len(sized)))
    is_letter_at = cache(lambda index: is_letter(sized[index]))
    found = []
    for seed in (index for index, island in enumerate(sized) if island.box.height >= low):
        if seed in free and is_letter_at(seed):
            free.remove(seed)
            row = [sized[seed]]
            for one in row:  # which grows
                near = letters.indices_touching(one.box.grown(LETTER_GAP * sized[seed].box.height, 0))
                more = [i for i in near if i in free and in_line(sized[seed], sized[i]) and is_letter_at(i)]
                free.difference_update(more)
                row += [sized[index] for index in more]
            found.append(_with_marks([one.box for one in row], around))
    return _joined(found)


def _with_marks(letters: list[Box], around: Grid[Patch]) -> list[Box]:
    row, pieces = Box.around(letters), set(letters)
    height, reach = row.height, row
    while True:
        area = reach.grown(MARK_GAP * height, 0)
        marks = {
            box
            for (box,) in around.touching(area.grown(0, MARK_REACH * height))
            if box not in pieces and _is_part(box, row, letters)
        }
        if not marks:
            return sorted(pieces)
        pieces |= marks
        reach = row._replace(left=min(box.left for box in pieces), right=max(box.right for box in pieces))


def _is_part(box: Box, row: Box, letters: Sequence[Box]) -> bool:
    height = row.height
    if not row.top - MARK_REACH * height <= box.top or box.bottom > row.bottom + MARK_REACH * height:
        return False
    if box.overlap_y(row) <= 0:  # a dot or an accent, but not a word of the line above
        return (
            box.bottom <= row.top
            and box.aspect < 2
            and any(
                letter.left <= box.centre_x <= letter.right
                and box.width <= 2 * letter.width
                and letter.top - box.bottom < DASH * height
                for letter in letters
            )
        )
    is_letter = box.height >= MIN_LETTER * height and box.overlap_y(row) > SAME_LINE * box.height
    return box.height <= height and (
        (is_letter and box.aspect > MAX_ROUND_LETTER and abs(box.bottom - row.bottom) < MARK_REACH * height)
        or box.width <= MARK_WIDTH * height
        or (box.height <= DASH * height and box.width <= 2 * height)
    )


def _joined(rows: list[list[Box]]) -> list[list[Box]]:
    """Two rows that took the same mark, such as the dash between them, are one."""
    hulls = [Patch(Box.around(row)) for row in rows]
    own = {id(hull): row for hull, row in zip(hulls, rows, strict=True)}
    sets = clusters(
        hulls, lambda hull: hull.box, lambda a, b: a.box.overlap_y(b.box) > SAME_LINE * max(a.box.height, b.box.height)
    )
    return [sorted({box for hull in same for box in own[id(hull)]}) for same in sets]
