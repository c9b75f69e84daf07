"""The shape index: the nearest known glyph gives its shape, unless it is far or has a close rival."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classic.stages.describe.glyph import Glyph, features

INDEX = Path(__file__).with_name("shapes.npz")
# All products are of whole numbers, so they are exact in any order, on any thread count.
FEATURE_STEPS, UNIT = 1024, 127
BLOCK_ROWS, BLOCK_PRODUCTS = 16, 2**18  # OpenBLAS shares out a product of more multiplications than this
MIN_LIKENESS = 0.68  # cosine
MIN_LEAD = 0.2  # the share by which it is nearer than any other shape, and than any glyph that has none
FRAME_DOUBT = 0.06  # what a match loses for heeding a frame, which any sign may stand in, and not the sign alone
BOX_DOUBT = 0.16  # but a box is more often part of the drawing: an envelope holds a V, and is no arrow
RING = "NAV_BAR_CIRCLE"  # inside a frame, it is a camera's lens or a gear's hub


class Verdict(NamedTuple):
    shape: str
    """Empty for a glyph that is not known."""
    likeness: float
    lead: float


@dataclass(frozen=True)
class ShapeIndex:
    shapes: NDArray[np.str_]
    starts: NDArray[np.int32]
    """Where each shape's rows begin."""
    rows: NDArray[np.int8] | NDArray[np.float32]
    framed: NDArray[np.bool_]
    """Rows that show the inside of a frame: a clock's hands are a clock only there."""
    centre: NDArray[np.float32]
    axes: NDArray[np.int8] | NDArray[np.float32]
    """The directions in which glyphs of different shapes differ, and those of one shape do not."""

    def match(self, glyphs: Sequence[Glyph]) -> list[Verdict]:
        if not glyphs:
            return []
        framed = [index for index, glyph in enumerate(glyphs) if glyph.inner is not None]
        inks = [glyph.whole for glyph in glyphs] + [glyph.inner for glyph in glyphs if glyph.inner is not None]
        queries = embedded(features(inks), self.centre, self.axes)
        products = product(queries, self.rows)
        products[: len(glyphs)] *= ~self.framed
        likeness = np.maximum.reduceat(products, self.starts, axis=1) / UNIT**2
        whole, inner = likeness[: len(glyphs)], likeness[len(glyphs) :]
        inner[:, self.shapes == RING] = 0
        boxy = np.array([glyphs[index].is_boxy for index in framed], np.float32)[:, None]
        whole[framed] = np.maximum(inner - BOX_DOUBT * boxy, whole[framed] - FRAME_DOUBT)
        rival, best = np.sort(whole, axis=1)[:, -2:].T
        lead = (best - rival) / np.maximum(1 - rival, 1 / UNIT)
        shapes = np.where((best >= MIN_LIKENESS) & (lead >= MIN_LEAD), self.shapes[whole.argmax(1)], "")
        return list(map(Verdict, shapes.tolist(), best.tolist(), lead.tolist()))


def product(first: NDArray[np.generic], second: NDArray[np.generic]) -> NDArray[np.float32]:
    """Each row of one times each row of the other, in blocks so small that BLAS starts no threads past our limit."""
    a, b = np.asarray(first, np.float32), np.asarray(second, np.float32)
    found, step = np.empty((len(b), len(a)), np.float32), max(BLOCK_PRODUCTS // (BLOCK_ROWS * a.shape[1]), 1)
    for first_row in range(0, len(a), BLOCK_ROWS):
        rows = slice(first_row, first_row + BLOCK_ROWS)
        columns = a[rows].T.copy()
        for start in range(0, len(b), step):
            found[start : start + step, rows] = b[start : start + step] @ columns
    return found.T


def embedded(rows: NDArray[np.float32], centre: NDArray[np.float32], axes: NDArray[np.generic]) -> NDArray[np.float32]:
    return to_unit(product(np.rint((rows - centre) * FEATURE_STEPS), axes))


def to_unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.rint(rows * UNIT / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6)), np.float32)


@cache
def bundled_index() -> ShapeIndex:
    with np.load(INDEX) as stored:
        arrays = dict(stored)
    return ShapeIndex(**arrays | {key: arrays[key].astype(np.float32) for key in ("rows", "axes")})
