"""The glyphs that may be marks of check boxes or radio buttons: their shape, and what is drawn in them."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import cv2
import numpy as np

from classic.core.geometry import Box, Range
from classic.core.scene import Colour
from classic.core.screen import Pixels, Screen
from classic.core.spatial import Grid
from classic.stages.layout import probes
from classic.stages.layout.pieces import FLUSH, MAX_CONTROL, SEAM, Pieces
from classic.stages.layout.signs import Sign, sign_of

HEIGHTS = Range(0.6, 2.3)  # text heights
ASPECTS = Range(0.75, 1.35)  # a tick may stick out on the right
HEAD_HEIGHTS, HEAD_ASPECTS = Range(0.98, 2), Range(0.85, 1.2)  # of one that has run into its title
SQUARE_FILL, DISC_FILL, DIAMOND_FILL = 0.88, 0.68, 0.45  # of its box: soft corners, a circle's 0.79, a diamond's half
MIN_SYMMETRY = 0.8  # the share that is still covered when mirrored both ways
INNER = 0.2  # of the side: clear of the rim, also in a circle
BLANK, SHADING = 22, 55  # grey levels within an empty mark: from side to side, and from top to bottom
SIGN_LIKENESS = 0.6  # lower than for a loose glyph: the frame already suggests a tick or dot
FILLED = 75  # grey levels; an empty mark is white, or about the colour of its ground
PIP, PIP_RING = 0.06, 0.22  # of the side, from the middle towards each corner
CORNERS = (-1, -1), (1, -1), (-1, 1), (1, 1)
ONE_STROKE = 1.2  # runs of ink in a column, on average
DASH_ASPECT = 2
TICK_ARMS, TICK_FOOT = (0.1, 0.35), Range(0.15, 0.55)  # the least rise of each, in its height; across its width
HUE_STEP = 15  # of OpenCV's 180
SAME_RIM = 0.08  # of its variance, by which a twin differs at most
SAME_SIZE = 0.2  # of the side


class Shape(Enum):
    SQUARE = auto()
    ROUND = auto()
    DIAMOND = auto()


class Inside(Enum):
    NOTHING = auto()
    TICK = auto()
    CROSS = auto()
    DOT = auto()
    DASH = auto()
    FILL = auto()
    OTHER = auto()


class Mark(NamedTuple):
    box: Box
    shape: Shape
    inside: Inside
    outline: float
    """The share of its convex hull that its own outline encloses."""
    symmetry: float
    colour: Colour


def find_marks(pieces: Pieces) -> list[Mark]:
    em, screen = pieces.em, pieces.screen
    boxes = [glyph.box for glyph in pieces.glyphs]
    boxes += [bezel.box.grown(pieces.point) for bezel in pieces.bezels if not pieces.texts_in(bezel.box)]
    sized = (box for box in boxes if box.height / em in HEIGHTS and box.aspect in ASPECTS)
    marks = [mark for box in sized if (mark := _mark(screen, probes.without_halo(screen, box.clipped(pieces.window))))]
    marks += _at_heads(pieces, Grid(marks)) if probes.is_soft(screen) else ()
    return [*marks, *_in_line_with(pieces, marks), *(twin for mark in marks for twin in _in_title_of(pieces, mark))]


def _mark(screen: Screen, box: Box) -> Mark | None:
    under = probes.ground(screen, box, FLUSH)
    apart = probes.distance_from(screen, box, under)
    fill, outline, symmetry = _silhouette(apart)
    if fill < DIAMOND_FILL or symmetry < MIN_SYMMETRY:
        # Some themes draw a bright tick over a dim box, and past its top right corner.
        bursts = _has_left_rim(screen, box, under) and sign_of(apart * (apart > apart.max() // 2)) is Sign.TICK
        return Mark(box, Shape.SQUARE, Inside.TICK, outline, symmetry, under) if bursts else None
    shape = Shape.SQUARE if fill >= SQUARE_FILL else Shape.ROUND if fill >= DISC_FILL else Shape.DIAMOND
    inside, colour = _inside(screen, box, shape, under)
    return Mark(box, shape, inside, outline, symmetry, colour)


def _inside(screen: Screen, box: Box, shape: Shape, under: Colour) -> tuple[Inside, Colour]:
    inner = box.grown(-(probes.CORE + INNER / 2 if shape is Shape.DIAMOND else INNER) * box.height)
    face = probes.colour_at(screen, inner.left + (shape is Shape.ROUND), inner.top + (shape is Shape.ROUND))
    core = screen.grey[(inner.grown(-screen.scale) if shape is not Shape.DIAMOND else inner).slices]
    if not core.size or (int(np.ptp(core)) < SHADING and int(np.ptp(core, axis=1).max()) < BLANK):
        face = probes.colour_at(screen, *box.centre)
        is_paper = probes.chroma(face) < probes.TINTED and sum(face) > sum(under) > 3 * FILLED * 2
        is_filled = probes.difference(face, under) >= FILLED or probes.chroma(face) - probes.chroma(under) > FILLED
        if is_filled and shape is Shape.ROUND and _has_pip(screen, box):  # a small mark's dot is all of its core
            return Inside.DOT, face
        return Inside.FILL if is_filled and not is_paper else Inside.NOTHING, face
    ink = probes.distance_from(screen, inner, face)
    sign = sign_of(ink, SIGN_LIKENESS)
    sign = _stroke_in(ink) or (None if sign is Sign.TICK and _has_many_hues(screen, inner) else sign)
    if sign is not Sign.TICK and shape is not Shape.SQUARE and (_is_concentric(screen, inner) or _has_pip(screen, box)):
        sign = Sign.DOT
    if sign is Sign.CROSS and shape is Shape.SQUARE:
        return Inside.CROSS, face
    kinds = {Sign.TICK: Inside.TICK, Sign.DOT: Inside.DOT, Sign.MINUS: Inside.DASH}
    return kinds.get(sign, Inside.OTHER) if sign else Inside.OTHER, face


def _stroke_in(ink: Pixels) -> Sign | None:
    """A tick or a dash of any weight and slant, which may be cut off by the rim: one stroke from left to right."""
    solid = ink > ink.max() // 2
    x, y, width, height = cv2.boundingRect(solid.view(np.uint8))
    solid = solid[y : y + height, x : x + width]
    starts = (np.diff(solid.view(np.int8), axis=0, prepend=0) > 0).sum(0)
    if width < len(ink) / 2 or starts.min() < 1 or starts.mean() > ONE_STROKE:
        return None
    middles = np.arange(height) @ solid / solid.sum(0)
    foot = int(middles.argmax())
    dips = middles[foot] - middles[0] >= TICK_ARMS[0] * height and middles[foot] - middles[-1] >= TICK_ARMS[1] * height
    leans = middles[0] - middles[-1] >= TICK_ARMS[0] * height  # as no arrow does
    if dips and leans and (foot + 1 / 2) / width in TICK_FOOT:
        return Sign.TICK
    return Sign.MINUS if width >= DASH_ASPECT * height and np.ptp(middles) < 1 else None


def _has_many_hues(screen: Screen, box: Box) -> bool:
    hues, saturations, _ = cv2.split(cv2.cvtColor(screen.rgb[box.slices], cv2.COLOR_RGB2HSV))
    counts = np.bincount(hues[saturations > 2 * probes.VIVID] // HUE_STEP)
    return int(np.count_nonzero(counts > box.area / 10)) > 2


def _has_pip(screen: Screen, box: Box) -> bool:
    """A solid middle, unlike what is all around it. A bevel or a gloss keeps such a mark from being concentric."""
    (x, y), far, near = box.centre, PIP_RING * box.height, PIP * box.height
    ring, pip = (
        [probes.brightness(probes.colour_at(screen, x + dx * reach, y + dy * reach)) for dx, dy in CORNERS]
        for reach in (far, near)
    )
    return max(min(pip) - max(ring), min(ring) - max(pip)) > FILLED / 2


def _is_concentric(screen: Screen, inner: Box) -> bool:
    grey = screen.grey[inner.at_least(inner.longer, inner.longer).slices].astype(np.int16)
    side = min(grey.shape)
    square = grey[:side, :side]
    turned = np.abs(square - np.rot90(square)).mean()
    return bool(turned < np.ptp(square) / 6 and probes.core_contrast(screen, inner) < np.ptp(square) / 2)


def _silhouette(apart: Pixels) -> tuple[float, float, float]:
    """How much of its box the hull fills, how much of the hull the outline does, and how symmetric the hull is."""
    middle = apart[len(apart) // 2].tolist()
    rim = min(max(middle[: FLUSH + 1]), max(middle[-FLUSH - 1 :]))
    mask = (apart > max(probes.FAINT_EDGE - 2, rim // 3)).view(np.uint8)
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return 0, 0, 0
    hull = cv2.convexHull(np.concatenate(contours))
    box = Box.from_xywh(*cv2.boundingRect(hull))
    solid = np.asarray(cv2.fillPoly(np.zeros_like(mask), [hull], 1), np.uint8)[box.slices]
    area = np.count_nonzero(solid)
    symmetry = np.count_nonzero(solid & solid[::-1] & solid[:, ::-1]) / area
    outline = max(map(cv2.contourArea, contours)) / max(cv2.contourArea(hull), 1)
    return (area / box.area if 2 * box.area > mask.size else 0), outline, symmetry


def _has_left_rim(screen: Screen, box: Box, under: Colour) -> bool:
    """Whether the left side is drawn along its length, as a mark's is and few icons' are."""
    side = box._replace(right=box.left).grown(FLUSH * screen.scale, -box.height / 4).clipped(screen.window)
    return side.area > 0 and bool(probes.distance_from(screen, side, under).max(1).min() >= probes.FAINT_EDGE)


def _at_heads(pieces: Pieces, known: Grid[Mark]) -> Iterator[Mark]:
    """Square marks that were read as the start of their titles: higher than a capital, and with a gap after them."""
    screen, em = pieces.screen, pieces.em
    for text in (t for t in pieces.texts if t.box.height / em in HEAD_HEIGHTS and t.box.aspect > 2 and t.words[0].text):
        head = text.box._replace(right=text.box.left + round(ASPECTS.high * text.box.height) + 1)
        columns = probes.ink(screen, head).mean(0)
        side, least = int(ASPECTS.low * em), max(columns[: SEAM + 1].max() / 3, probes.FAINT_EDGE / 2)
        if not (gaps := np.flatnonzero(columns[side:] < least).tolist()):
            continue
        box = probes.without_halo(screen, head._replace(right=head.left + side + gaps[0]))
        if box.height / em in HEAD_HEIGHTS and box.aspect in HEAD_ASPECTS and not known.touching(box):
            mark = _mark(screen, box)
            if mark and mark.shape is Shape.SQUARE and mark.inside in (Inside.NOTHING, Inside.TICK):
                yield mark


def _in_line_with(pieces: Pieces, marks: list[Mark]) -> Iterator[Mark]:
    """Marks that blur has joined to their titles, or that are oddly set: rimmed, and in line with an empty one."""
    known, screen = Grid(marks), pieces.screen
    for mark in (mark for mark in marks if mark.inside is Inside.NOTHING):
        column = mark.box.grown(0, MAX_CONTROL * pieces.em)
        for box in [piece.box for grid in (pieces.glyph_grid, pieces.text_grid) for piece in grid.touching(column)]:
            lined_up = abs(box.left - mark.box.left) < FLUSH * pieces.point
            if lined_up and abs(box.height - mark.box.height) <= SAME_SIZE * mark.box.height + 1:
                own = mark.box.moved(0, round(box.centre_y - mark.box.centre_y))
                if screen.window.contains(own) and not known.centred_in(own) and _is_framed(screen, own):
                    is_set = probes.core_contrast(screen, own) > BLANK
                    inside = _inside(screen, own, mark.shape, mark.colour)[0] if is_set else Inside.NOTHING
                    twin = mark._replace(box=own, inside=inside)
                    known.add(twin)
                    yield twin


def _in_title_of(pieces: Pieces, mark: Mark) -> Iterator[Mark]:
    """The next marks of a row, where each touches the title before it, and all were read as one line."""
    box, screen, title = mark.box, pieces.screen, pieces.text_beside(mark.box, 1)
    if not title or len(title.words) < 2 or mark.inside is Inside.OTHER or title.box.width <= 2 * box.width:
        return
    own = screen.grey[box.slices]
    rim = np.ones_like(own)
    rim[FLUSH:-FLUSH, FLUSH:-FLUSH] = 0
    strip = screen.grey[box._replace(left=title.box.left, right=title.box.right).slices]
    errors = cv2.matchTemplate(strip, own, cv2.TM_SQDIFF, mask=rim).ravel() / rim.sum()
    spread = float(own[rim > 0].var())
    for x in np.flatnonzero(errors < SAME_RIM * spread).tolist() if spread > BLANK**2 else ():
        twin = box.moved(title.box.left + x - box.left, 0)
        inside, colour = _inside(screen, twin, mark.shape, probes.ground(screen, box, FLUSH))
        yield mark._replace(box=twin, inside=inside, colour=colour)


def _is_framed(screen: Screen, box: Box) -> bool:
    """Whether a line runs down its left side and along its top, as along no word."""
    under, top = probes.ground(screen, box, FLUSH + 1), box.above(0).grown(-box.width / 4, FLUSH * screen.scale)
    if not _has_left_rim(screen, box, under) or not screen.window.contains(top):
        return False
    line = probes.distance_from(screen, top, under).min(1) >= probes.FAINT_EDGE
    beyond = top.moved(box.width, 0).clipped(screen.window)  # the top of a field goes on
    return bool(line.any()) and not (
        beyond.area and (probes.distance_from(screen, beyond, under).min(1) >= probes.FAINT_EDGE)[line].all()
    )
