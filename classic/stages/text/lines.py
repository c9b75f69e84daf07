"""Find the lines for the reader: pieces of ink on one baseline, with their accents and small marks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from statistics import median

import numpy as np

from classic.core.geometry import Box, Range
from classic.core.scene import Line, Patch, Regions
from classic.core.screen import Screen
from classic.core.spatial import Grid, clusters, connected
from classic.stages.text.baselines import ICON_ASPECTS, split_at_baselines
from classic.stages.text.dividers import Dividers

MIN_LINE_HEIGHT = 9  # points; gaps beside dots and dashes are measured against this
MAX_TEXT_HEIGHT = 64  # points; larger letters come from `regions.lettering`
TWO_LINES = 15  # points; nothing lower holds two lines
OVER_USUAL = 1.45  # times the usual height of a line
TOUCHING = 22  # points; two lines of body text
STACK_GAP = 3.1  # points between a letter and its accent, or the strokes of one icon
STACK_PART = 6.5  # points; the thinner of two stacked pieces is no line of text
STACK_SIDE = 27  # points
MIN_OVERLAP = 0.4  # of the shorter piece's height
LETTER_GAP, LETTER_SIZES = 0.22, 2.1  # of the taller: as close and as alike as "Ty" and "pe"
INSIDE, IN_LINE = 0.6, 0.5  # shares of the smaller piece
ICON_TOWERS = 1.75  # times its neighbour's height: more than a capital over small letters
MARK_SIZE = 0.62  # of its line's height, at most
MARK_LEVELS = Range(-0.3, 1.4)  # of a line, from its top: a quote stands over small letters, an underscore under all
MARK_STROKE = 0.25  # of its line's height: a mark is no thicker, unlike an arrow or a small icon
LOW_LETTER, MAX_MARKED = 4, 34  # points; a higher line is of icons, or has its marks from `regions.lettering`
SQUARE_PIECE = Range(0.85, 1.2)  # aspects; an icon has no marks
SMALL_LETTERS = 2.5  # times their height, a line with heads and tails is at most, also where a check box leads it
RINGS, RING_DEPTH, FLAT = Range(17, 40), 3, 8  # points high, and from its outside to its inside; grey levels
SPACE = 0.4  # of a line's height
TAIL = 0.3  # of a line's height
SAME_SIZE = 1.9  # the heights of one font's words differ by less: "Type" against "one"


def find_lines(screen: Screen, regions: Regions, dividers: Dividers, merge_gap: float) -> list[Line]:
    scale = screen.scale

    def chained(pieces: Iterable[Box]) -> list[Line]:
        return _chained(_stacked(list(map(Patch, pieces)), scale), dividers, scale, merge_gap)

    def reach(chain: Line) -> Box:
        """Two letters that touch from line to line make a high chain, which needs the words beside it to be seen."""
        is_high = chain.box.height >= TOUCHING * scale and chain.box.aspect < ICON_ASPECTS.high
        return chain.box.grown(is_high * MIN_LINE_HEIGHT * scale, STACK_GAP * scale)

    rings = {box for (box,) in regions.ink if _is_ring(screen, box)}
    chains = chained(box for (box,) in regions.ink if box not in rings)
    usual = median([chain.box.height for chain in chains] or [0])
    lines, two_lines = [], max(TWO_LINES * scale, min(OVER_USUAL * usual, TOUCHING * scale))
    for block in clusters(chains, reach, _run_together):
        hull = Box.around(chain.box for chain in block)
        if hull.height >= two_lines and hull.longer > STACK_SIDE * scale:
            whole = {frozenset(chain.pieces): chain for chain in block}
            parts = split_at_baselines(screen.grey, [piece for chain in block for piece in chain.pieces])
            block = [line for part in parts for line in _as_before(whole, part) or chained(part)] or block
        lines += block
    return _continued(lines, dividers, scale, merge_gap)


def _is_ring(screen: Screen, box: Box) -> bool:
    """A dashed focus ring: ink along its top and its foot, and none just within them. It is no part of its title."""
    scale = screen.scale
    if box.height / scale not in RINGS or box.width < max(STACK_SIDE * scale, ICON_ASPECTS.high * box.height):
        return False
    grey, depth = screen.grey[box.grown(-RING_DEPTH * scale, 0).slices], round(RING_DEPTH * scale)
    return not np.ptp(grey[[depth, -1 - depth]], axis=1).max() > FLAT and all(
        np.count_nonzero(np.diff(rows).any(0)) > box.width / scale / RING_DEPTH
        for rows in (grey[:depth], grey[-depth:])
    )


def _as_before(chains: Mapping[frozenset[Box], Line], pieces: Sequence[Box]) -> list[Line]:
    return [chains[key]] if (key := frozenset(pieces)) in chains else []


def _run_together(first: Line, second: Line) -> bool:
    """Words, and not a frame or a picture around them."""
    return first.box.aspect > 1 or second.box.aspect > 1


def line_of(pieces: Iterable[Box]) -> Line:
    merged: list[Box] = []
    for box in sorted(pieces):
        if merged and box.left < merged[-1].right:
            merged[-1] = Box.around((merged[-1], box))
        else:
            merged.append(box)
    return Line(Box.around(merged), tuple(merged))


def _chained(pieces: Sequence[Box], dividers: Dividers, scale: float, merge_gap: float) -> list[Line]:
    """Neighbours from left to right. Where close-set lines touch, a chain holds them all."""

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
        return not _icon_beside_text(tall, short, scale) and not dividers.between(a, b)

    return [line_of(piece.box for piece in chain) for chain in clusters(list(map(Patch, pieces)), reach, joins)]


def _continued(lines: list[Line], dividers: Dividers, scale: float, merge_gap: float) -> list[Line]:
    """A whole line knows its size better than one piece did, so it reaches its marks and its lower words."""
    grid, links, hosts = Grid(lines), [], dict[int, tuple[float, int]]()
    for index, line in enumerate(lines):
        box = line.box
        if box.aspect in SQUARE_PIECE or not LOW_LETTER * scale < box.height <= MAX_MARKED * scale:
            continue
        for other in grid.indices_touching(box.grown(merge_gap * box.height, box.height / 2.5)):
            near = lines[other].box
            if other == index or near.height > box.height:
                continue
            is_mark = _is_mark_of(near, line, scale)
            if (is_mark or _is_word_of(near, box)) and not dividers.between(*sorted((box, near))):
                if is_mark:  # between two lines, it more often hangs from the upper one
                    claim = abs((near.centre_y - box.top) / box.height - MARK_SIZE), index
                    hosts[other] = min(hosts.get(other, claim), claim)
                else:
                    links.append((index, other))
    rows = connected(lines, links + [(mark, host) for mark, (_, host) in hosts.items()])
    return [row[0] if len(row) == 1 else line_of(piece for line in row for piece in line.pieces) for row in rows]


def _is_mark_of(mark: Box, line: Line, scale: float) -> bool:
    box = line.box
    return (
        mark.height <= MARK_SIZE * box.height
        and mark.shorter <= MARK_STROKE * box.height + scale
        and (mark.overlap_y(box) > 0 or max(mark.height, -mark.overlap_x(box)) <= MARK_STROKE * box.height + scale)
        and (mark.top < box.bottom or mark.aspect >= 2)
        and mark.width < 2 * box.height
        and (mark.centre_y - box.top) / box.height in MARK_LEVELS
        and all(mark.overlap_x(piece) <= scale or piece.overlap_y(mark) <= 0 for piece in line.pieces)
    )


def _is_word_of(word: Box, line: Box) -> bool:
    is_small_letters = word.height <= MARK_SIZE * line.height and -word.overlap_x(line) <= SPACE * line.height
    return (
        (word.aspect > ICON_ASPECTS.high or (is_small_letters and word.aspect > SQUARE_PIECE.low))
        and line.aspect > ICON_ASPECTS.high
        and line.height < SMALL_LETTERS * word.height
        and abs(word.bottom - line.bottom) <= TAIL * line.height
    )


def _icon_beside_text(tall: Box, short: Box, scale: float) -> bool:
    """An icon read with its label would shrink the label, and with it the reading."""
    if short.height < STACK_PART * scale:  # punctuation
        return tall.height > STACK_SIDE * scale and short.width > short.height
    towers = tall.height > ICON_TOWERS * short.height
    straddles = tall.top < short.top - scale and tall.bottom > short.bottom + scale
    return (towers and tall.aspect > ICON_ASPECTS.low) or (straddles and tall.aspect in ICON_ASPECTS)


def _stacked(ink: Sequence[Patch], scale: float) -> list[Box]:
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
    return [Box.around(piece.box for piece in stack) for stack in stacks]
