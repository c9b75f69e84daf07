"""From many samples of each drawing to the index: the axes to compare along, and the rows worth keeping."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

from classic.stages.describe.shapes import UNIT, ShapeIndex, embedded, product, to_unit
from tools.icons.sources import UNKNOWN

DRAWN = "drawn"  # the source of the glyphs that the builder draws itself
AXES = 48
SHAPE_SPREAD = 0.5  # how much the differences among a shape's drawings count, beside those among one drawing's samples
SHRINKAGE = 0.3  # of the mean variance; keeps axes that only noise separates from being stretched
SAME_ROW = 0.96  # cosine; a row this near a kept one of its shape adds nothing
SAME_UNKNOWN = 0.8
UNLISTED_NAME = 0.86  # an "unknown" icon this near a known shape is that shape under a name that is not listed
OUTVOTED = 0.12  # by how much other sets must favour another shape for a drawing's file name to be distrusted
TWIN = 0.9  # but if it is this near the other shape, by any amount: a list with its bullets run into its lines
HARMLESS = 0.6  # an unknown icon this far from every shape is refused without a row of its own


class Drawing(NamedTuple):
    source: str
    shape: str
    framed: bool
    samples: NDArray[np.float32]
    """A row of features for each way in which it was shown."""


def fit(drawings: list[Drawing]) -> ShapeIndex:
    means = np.array([drawing.samples.mean(0) for drawing in drawings])
    shapes, sources = np.array([d.shape for d in drawings]), np.array([d.source for d in drawings])
    framed = np.array([drawing.framed for drawing in drawings])
    centre, axes = means.mean(0), _axes(drawings, means, shapes, framed)
    rows = to_unit(embedded(means, centre, axes))
    kept = _thinned(rows, shapes, framed, _trusted(rows, shapes, sources, framed))
    names, starts = np.unique(shapes[kept], return_index=True)
    return ShapeIndex(names, starts.astype(np.int32), rows[kept].astype(np.int8), framed[kept], centre, axes)


def _axes(drawings: list[Drawing], means: NDArray, shapes: NDArray, framed: NDArray) -> NDArray[np.int8]:
    """Fisher's discriminants: most spread among all glyphs for the least among those that mean the same."""
    noise = np.concatenate([d.samples - mean for d, mean in zip(drawings, means, strict=True) if d.shape != UNKNOWN])
    kinds = [means[(shapes == shape) & ~framed] for shape in np.unique(shapes) if shape != UNKNOWN]
    style = np.concatenate([kind - kind.mean(0) for kind in kinds if len(kind)])
    within = np.cov(noise.T, dtype=np.float32) + SHAPE_SPREAD * np.cov(style.T)
    within += SHRINKAGE * within.diagonal().mean() * np.eye(len(within))
    axes = scipy.linalg.eigh(np.cov(means.T), within)[1][:, -AXES:].T
    return np.rint(axes * UNIT / np.abs(axes).max()).astype(np.int8)


def _trusted(rows: NDArray, shapes: NDArray, sources: NDArray, framed: NDArray) -> NDArray[np.bool_]:
    """File names are not always right, so the sets check each other."""
    known = np.flatnonzero(shapes != UNKNOWN)
    codes, origins = (np.unique(names, return_inverse=True)[1] for names in (shapes, sources))
    trusted = np.ones(len(rows), bool)
    for block in np.array_split(np.arange(len(rows)), len(rows) // 1000 + 1):
        likeness = product(rows[block], rows[known]) / UNIT**2
        likeness[~framed[block, None] & framed[known]] = 0
        nearest = likeness.max(1)
        # The plus in a "new document" is a plus, and says nothing of documents.
        others = (codes[block, None] != codes[known]) & ~framed[known]
        borrowed = framed[block] & (np.where(others, likeness, 0).max(1) > UNLISTED_NAME)
        likeness[origins[block, None] == origins[known]] = 0
        own = np.where(codes[block, None] == codes[known], likeness, 0).max(1)
        bar = np.minimum(np.maximum(own + OUTVOTED, UNLISTED_NAME), np.maximum(own, TWIN))
        outvoted = (own > 0) & (likeness.max(1) > bar)
        useful = (nearest > HARMLESS) & (nearest < UNLISTED_NAME)
        trusted[block] = np.where(shapes[block] == UNKNOWN, useful, ~outvoted) & ~borrowed
    return trusted | ((sources == DRAWN) & ~framed)


def _thinned(rows: NDArray, shapes: NDArray, framed: NDArray, trusted: NDArray) -> list[int]:
    """In the order of their shapes."""
    kept: list[int] = []
    for shape in np.unique(shapes):
        members = np.flatnonzero((shapes == shape) & trusted)
        members = members[np.argsort(framed[members], kind="stable")]
        limit = (SAME_UNKNOWN if shape == UNKNOWN else SAME_ROW) * UNIT**2
        candidates, covered = rows[members], np.zeros(len(members), bool)
        for place, member in enumerate(members):
            if not covered[place]:
                kept.append(member)
                covered |= candidates @ rows[member] >= limit
    return kept
