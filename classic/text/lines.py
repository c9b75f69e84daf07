"""Chain pieces of ink into lines for the reader."""

from __future__ import annotations

from collections.abc import Sequence

from classic.geometry import Box
from classic.scene import Line, Patch, Regions
from classic.spatial import clusters

MIN_LINE_HEIGHT = 9  # points; gaps beside dots and dashes are measured against this
MAX_TEXT_HEIGHT = 64  # points
STACK_GAP = 3.1  # points between a letter and its accent, or the strokes of one icon
STACK_PART = 6.5  # points; the thinner of two stacked pieces is no line of text
STACK_SIDE = 27  # points
MIN_OVERLAP = 0.4  # of the shorter piece's height
MIN_DIVIDED_GAP = 3  # px
LETTER_GAP, LETTER_SIZES = 0.22, 2.1  # of the taller: as close and as alike as "Ty" and "pe"
INSIDE, IN_LINE = 0.6, 0.5  # shares of the smaller piece
ICON_ASPECTS = (0.55, 1.7)  # about square
ICON_TOWERS = 1.75  # times its neighbour's height: more than a capital over small letters


def find_lines(regions: Regions, scale: float, merge_gap: float) -> list[Line]:
    pieces = _stacked(regions.ink, scale)

    def reach(piece: Patch) -> Box:
        left, top, right, bottom = piece.box
        return Box(left, top, right + 1 + int(merge_gap * max(bottom - top, MIN_LINE_HEIGHT * scale)), bottom)

    def joins(first: Patch, second: Patch) -> bool:
        a, b = first.box, second.box
        short, tall = (a, b) if a.height < b.height else (b, a)
        if a.overlap_y(b) < MIN_OVERLAP * short.height or tall.height > MAX_TEXT_HEIGHT * scale:
            return False
        if -a.overlap_x(b) <= LETTER_GAP * tall.height and tall.height <= LETTER_SIZES * short.height:
            return True
        return not _icon_beside_text(tall, short, scale) and not divided(regions, a, b)

    rows = (sorted(piece.box for piece in row) for row in clusters(pieces, reach, joins))
    return [Line(Box.around(row), _without_overlaps(row)) for row in rows]


def divided(regions: Regions, left: Box, right: Box) -> bool:
    """Whether a separator or the side of a surface stands between two neighbours."""
    if right.left - left.right < MIN_DIVIDED_GAP:
        return False
    y = (max(left.top, right.top) + min(left.bottom, right.bottom)) // 2
    gap, height = Box(left.right, y, right.left, y + 1), max(left.height, right.height)
    # The stems and counters of large letters look the same, but are no taller than the letters.
    if any(line.box.height > height for line in regions.separator_grid.touching(gap)):
        return True
    sides = (surface.box for surface in regions.surface_grid.touching(gap) if surface.rectangular)
    return any(box.height > height and (gap.left <= box.left or box.right <= gap.right) for box in sides)


def _icon_beside_text(tall: Box, short: Box, scale: float) -> bool:
    """An icon read with its label would shrink the label, and with it the reading."""
    if short.height < STACK_PART * scale:  # punctuation
        return tall.height > STACK_SIDE * scale and short.width > short.height
    towers = tall.height > ICON_TOWERS * short.height
    straddles = tall.top < short.top - scale and tall.bottom > short.bottom + scale
    return (towers and tall.aspect > ICON_ASPECTS[0]) or (straddles and ICON_ASPECTS[0] < tall.aspect < ICON_ASPECTS[1])


def _stacked(ink: Sequence[Patch], scale: float) -> list[Patch]:
    """Put accents on their letters, and the strokes of an icon together."""

    def joins(first: Patch, second: Patch) -> bool:
        a, b = first.box, second.box
        if a.overlap(b) > INSIDE * min(a.area, b.area) and max(a.height, b.height) <= STACK_SIDE * scale:
            return True
        part, other = (a, b) if a.height < b.height else (b, a)
        if part.height > STACK_PART * scale or a.overlap_x(b) < IN_LINE * min(a.width, b.width):
            return False
        is_accent = part.width < STACK_PART * scale and part.top < other.top
        return max(a.bottom, b.bottom) - min(a.top, b.top) <= STACK_SIDE * scale and (
            is_accent or max(a.width, b.width) <= STACK_SIDE * scale
        )

    stacks = clusters(ink, lambda piece: piece.box.grown(0, STACK_GAP * scale + 1), joins)
    return [stack[0] if len(stack) == 1 else Patch(Box.around(piece.box for piece in stack)) for stack in stacks]


def _without_overlaps(row: list[Box]) -> tuple[Box, ...]:
    merged = row[:1]
    for box in row[1:]:
        if box.left < merged[-1].right:
            merged[-1] = Box.around((merged[-1], box))
        else:
            merged.append(box)
    return tuple(merged)
