"""Whether a stored tree was made from this screenshot."""

from __future__ import annotations

from difflib import SequenceMatcher

from classic.core.geometry import Box
from classic.core.node import Node, image_box
from classic.core.spatial import Grid

SLACK = 4  # px; recorded frames are rounded
MIN_TEXTS, FOUND = 4, 0.5  # fewer say too little; the share that must be where the tree says
SAME_TEXT = 0.6  # of a text's letters


def mismatch(stored: Node, read: Node) -> str | None:
    """Why `stored` is of another screenshot than the one that was `read`."""
    picture, own = image_box(read), image_box(stored)
    if own != picture if "image_size" in stored.extra else not picture.grown(SLACK).contains(own):
        return f"it is {own.width} by {own.height} pixels, and the image {picture.width} by {picture.height}"
    seen = Grid(leaf for leaf in read.leaves() if leaf.text)
    # The reader may not know another script.
    texts = [(leaf.text, leaf.box) for leaf in stored.leaves() if leaf.text and leaf.text.isascii()]
    if len(texts) < MIN_TEXTS or not seen.touching(picture):
        return None
    found = sum(_shows(text, box, seen) for text, box in texts)
    return None if found >= FOUND * len(texts) else f"only {found} of its {len(texts)} texts are where it says"


def _shows(text: str, box: Box, seen: Grid[Node]) -> bool:
    there = " ".join(leaf.text or "" for leaf in seen.touching(box))
    blocks = SequenceMatcher(None, text, there).get_matching_blocks()
    return sum(block.size for block in blocks if block.size >= min(len(text), 3)) >= SAME_TEXT * len(text)
