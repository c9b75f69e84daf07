"""What a title's words say of it. Many interfaces share them, so they are counted, in apps, over labelled screens."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

import numpy as np

from classic.stages.measure import Table
from classic.stages.measure.arrays import Column, mean_by, of

PARTS = "whole title", "first word", "last word"
_WORD = re.compile(r"[a-z]+")


def keys_of(title: str) -> tuple[str, ...]:
    words = _WORD.findall(title.lower())
    return (" ".join(words), f"{words[0]}-", f"-{words[-1]}") if words else ("",) * len(PARTS)


def word_columns(table: Table, odds: Mapping[str, float]) -> Iterator[tuple[str, Column]]:
    known = {title: [odds.get(key, 0) for key in keys_of(title)] for title in set(table.titles)}
    own = np.array([known[title] for title in table.titles], np.float32)
    for part, column in zip(PARTS, own.T, strict=True):
        yield f"how often its {part} is a control's", column
    is_text = table.columns.get("is one text", np.zeros(len(own))) > 0
    for name, run in table.runs.items():
        counted = is_text & (run >= 0)
        means = mean_by(run.max() + 1, run[counted], own[counted].mean(1))
        yield f"how often its {name}'s words are controls'", of(means, run)
