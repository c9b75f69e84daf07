"""Which visible element each element of the app's tree stands for."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from classic.apps.audit.findings import wording
from classic.core.geometry import areas, corner_array, iou_table, overlap_table
from classic.core.node import Node
from classic.core.pairing import Allowed, Pairs, boxes_of, centres_within, pair
from classic.core.words import words

INSIDE = 0.65  # of the smaller box: toolkits stretch and pad their boxes, so IoU would be too strict
COVERED = 0.25  # of a visible element, by the tree's elements together
SAME_SIZE = 0.6  # the smaller side over the larger
REACH = 3  # heights, that an element with no words may have moved
WORDED_REACH = 8  # further away, the same words are more likely another element


def in_place(claimed: Sequence[Node], seen: Sequence[Node]) -> Pairs:
    ours, theirs = boxes_of(claimed), boxes_of(seen)
    smaller = np.minimum(areas(ours)[:, None], areas(theirs)[None])
    shared = overlap_table(ours, theirs)
    fits = (shared > 0) & (shared >= INSIDE * smaller)
    alike = _same_words(claimed, seen)
    # An element that has slid onto its neighbour is not in place: the neighbour's own entry says its words.
    spoken_for = (fits & alike).any(0, keepdims=True) & ~alike
    return pair(fits & ~spoken_for, iou_table(ours, theirs) + alike)


def moved(homeless: Sequence[Node], spare: Sequence[Node], settled: Sequence[Node]) -> Pairs:
    """Nearby elements that nothing stands for, with the same words or, having none, the same size."""
    ours, theirs = corner_array(boxes_of(homeless))[:, None], corner_array(boxes_of(spare))[None]
    our_sides, their_sides = (np.maximum(boxes[..., 2:] - boxes[..., :2], 1) for boxes in (ours, theirs))
    gaps = np.maximum(ours[..., :2] - theirs[..., 2:], theirs[..., :2] - ours[..., 2:]).clip(0).max(2)
    distance = gaps / our_sides[..., 1]
    same_size = (np.minimum(our_sides, their_sides) >= SAME_SIZE * np.maximum(our_sides, their_sides)).all(2)
    wordless = np.array([not node.text for node in spare], bool)[None]
    alike = _same_words(homeless, spare)
    plausible = (alike & (distance <= WORDED_REACH)) | (same_size & wordless & (distance <= REACH))
    free = ~covered(spare, settled)[None] & ~centres_within(boxes_of(homeless), boxes_of(spare))
    return pair(plausible & free, alike + 1 / (1 + distance))


def covered(seen: Sequence[Node], claimed: Sequence[Node]) -> NDArray[np.bool_]:
    """A tree may fold several visible things into one element, or part one into several."""
    ours, theirs = boxes_of(seen), boxes_of(claimed)
    shared = overlap_table(ours, theirs)
    holds_one = (shared > INSIDE * areas(theirs)[None]).any(1)
    return np.asarray((shared.sum(1) >= COVERED * areas(ours)) | holds_one)


def _same_words(claimed: Sequence[Node], seen: Sequence[Node]) -> Allowed:
    codes = {"": 0}

    def coded(texts: list[str | None]) -> NDArray[np.int_]:
        return np.array([codes.setdefault("".join(words((t or "").casefold())), len(codes)) for t in texts], int)

    ours, theirs = coded([wording(node) for node in claimed])[:, None], coded([node.text for node in seen])[None]
    return np.asarray((ours == theirs) & (ours > 0))
