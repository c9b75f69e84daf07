"""Text that runs from right to left, as Arabic and Hebrew do."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def runs_leftwards(text: str | None) -> bool:
    """Whether most of its letters do."""
    if not text or text.isascii():
        return False
    kinds = list(map(unicodedata.bidirectional, text))
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


def other_order(words: Sequence[T], text_of: Callable[[T], str | None]) -> list[T]:
    """A line's words from left to right in the order that they are read, or the other way round."""
    leftwards = [runs_leftwards(text_of(word)) for word in words]
    if not any(leftwards):
        return list(words)
    if 2 * sum(leftwards) < sum(any(map(str.isalpha, text_of(word) or "")) for word in words):  # a quotation
        runs = groupby(words, lambda word: runs_leftwards(text_of(word)))
        return [word for turned, run in runs for word in list(run)[:: -1 if turned else 1]]

    def is_latin(word: T) -> bool:
        return any(map(str.isalpha, text_of(word) or "")) and not runs_leftwards(text_of(word))

    return [word for kept, run in groupby(reversed(words), is_latin) for word in list(run)[:: -1 if kept else 1]]
