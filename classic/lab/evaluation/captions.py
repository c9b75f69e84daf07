"""Captions of icons and pictures, scored by CIDEr (Vedantam et al., 2015) in the form COCO uses, CIDEr-D."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from classic.core.node import Node
from classic.core.roles import Role
from classic.core.words import words
from classic.lab.evaluation.figures import is_english, is_wordless
from classic.lab.evaluation.matching import Comparison

LONGEST_GRAM = 4  # as CIDEr-D defines it
LENGTH_SIGMA = 6  # words
SCALE = 10  # as CIDEr-D defines it

Gram = tuple[str, ...]


class Caption(NamedTuple):
    said: str
    references: tuple[str, ...]


def caption_of(node: Node | None) -> str:
    return (node.description or node.name or "") if node else ""


def tree_captions(c: Comparison) -> list[Caption]:
    """For each button or image that the truth describes and that shows no text. One not found says nothing."""
    captions = []
    for true, found in c.clicked if is_english(c) else ():
        references = tuple(dict.fromkeys(text for text in (true.name, true.description) if text and words(text)))
        # A tree from macOS cannot say what is painted; there, a title is painted and a description is not.
        wordless = is_wordless(true) or not (true.text or true.name)
        if references and wordless and true.role in (Role.BUTTON, Role.IMAGE):
            captions.append(Caption(caption_of(found), references))
    return captions


def cider(captions: Sequence[Caption]) -> list[float]:
    """Each caption's score, from 0 to 10. Words are weighted by their rarity among all of these references."""
    spread = Counter(gram for caption in captions for gram in {g for text in caption.references for g in _grams(text)})

    def weights(text: str, length: int) -> dict[Gram, float]:
        counts = Counter(gram for gram in _grams(text) if len(gram) == length)
        return {gram: count * math.log(len(captions) / max(spread[gram], 1)) for gram, count in counts.items()}

    def likeness(said: str, reference: str, length: int) -> float:
        ours, theirs = weights(said, length), weights(reference, length)
        norm = math.hypot(*ours.values()) * math.hypot(*theirs.values())
        clipped = sum(min(weight, theirs[gram]) * theirs[gram] for gram, weight in ours.items() if gram in theirs)
        surplus = len(words(said)) - len(words(reference))
        return clipped / norm * math.exp(-(surplus**2) / (2 * LENGTH_SIGMA**2)) if norm else 0

    lengths = range(1, LONGEST_GRAM + 1)
    return [
        SCALE * fmean(likeness(said, reference, length) for reference in references for length in lengths)
        for said, references in captions
    ]


def _grams(text: str) -> list[Gram]:
    tokens = words(text.lower())
    return [tuple(tokens[at : at + n]) for n in range(1, LONGEST_GRAM + 1) for at in range(len(tokens) - n + 1)]
