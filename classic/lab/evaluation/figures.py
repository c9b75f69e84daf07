"""The project's own figures for one screen. docs/evaluation.md defines each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from classic.core.classes import CLASS_OF
from classic.core.geometry import areas, overlap_table
from classic.core.node import Node
from classic.core.pairing import boxes_of
from classic.core.roles import Role
from classic.core.words import words
from classic.lab.datasets.sample import TEXT_UNKNOWN, Covers
from classic.lab.evaluation.layout import ROOT
from classic.lab.evaluation.matching import Comparison, clicks_between
from classic.lab.evaluation.wording import meaning, same_meaning

WORD_OVERLAP = 0.3  # of the smaller box


class Tally(NamedTuple):
    """A figure over many screens is the sum of their parts over the sum of their wholes."""

    part: float
    whole: float


NO_TRUTH = Tally(0, 0)


def pooled(outcomes: Iterable[bool]) -> Tally:
    listed = list(outcomes)
    return Tally(sum(listed), len(listed))


def _f1(hits: int, true: int, found: int) -> Tally:
    return Tally(2 * hits / (true + found), 1) if true else NO_TRUTH


def element(c: Comparison) -> Tally:
    return _f1(len(c.elements), len(c.true_elements), len(c.found_elements))


def role(c: Comparison) -> Tally:
    return _f1(len(c.roles), len(c.true_elements), len(c.found_elements)) if c.covers(Covers.ROLES) else NO_TRUTH


def control(c: Comparison) -> Tally:
    return _f1(len(clicks_between(*c.controls)), *map(len, c.controls)) if c.covers(Covers.ROLES) else NO_TRUTH


def kind(c: Comparison) -> Tally:
    return _f1(len(c.kinds), *map(len, c.controls)) if c.covers(Covers.ROLES) else NO_TRUTH


def click(c: Comparison) -> Tally:
    known = c.covers(Covers.ELEMENTS | Covers.TEXTS)
    return _f1(len(c.clicks), len(c.true.leaves), len(c.found.leaves)) if known else NO_TRUTH


def word(c: Comparison) -> Tally:
    unclaimed = [Counter(words(leaf.text or "")) for leaf in c.true.leaves]
    total, said, hits = sum(count.total() for count in unclaimed), 0, 0
    true, found = boxes_of(c.true.leaves), boxes_of(c.found.leaves)
    near = overlap_table(true, found) > WORD_OVERLAP * np.minimum(areas(true)[:, None], areas(found)[None])
    # Pictures and menu shortcuts show words that the truth does not list.
    unlisted = [leaf.role in (Role.IMAGE, Role.MENU_ITEM) or TEXT_UNKNOWN in leaf.extra for leaf in c.true.leaves]
    for column, leaf in enumerate(c.found.leaves):
        rows = np.flatnonzero(near[:, column]).tolist()
        for read in words(leaf.text or ""):
            owner = next((row for row in rows if unclaimed[row][read]), None)
            if owner is not None:
                unclaimed[owner][read] -= 1
                hits += 1
            said += owner is not None or not any(unlisted[row] for row in rows)
    return _f1(hits, total, said)


def group(c: Comparison) -> Tally:
    true, found = c.group_boxes
    known = c.covers(Covers.NESTING) or c.covers(Covers.GROUP_BOXES)
    return _f1(len(c.groups), len(true), len(found)) if known else NO_TRUTH


def edge(c: Comparison) -> Tally:
    if not c.covers(Covers.NESTING):
        return NO_TRUTH
    twin = c.groups | {ROOT: ROOT}
    kept = sum(twin.get(c.true.leaf_parents[t]) == c.found.leaf_parents[f] for t, f in c.clicks.items())
    kept += sum(twin.get(c.true.group_parents[t]) == c.found.group_parents[f] for t, f in c.groups.items())
    return _f1(kept, *(len(side.leaves) + len(side.groups) for side in (c.true, c.found)))


def label(c: Comparison) -> Tally:
    return pooled(
        bool(found and found.labelled_by and true.labelled_by.holds_centre(found.labelled_by))
        for true, found in c.clicked
        if true.labelled_by and true.role in CLASS_OF
    )


def _state(c: Comparison, value: int) -> Tally:
    return pooled(
        found is not None and found.role == true.role and found.value == value
        for true, found in c.clicked
        if true.role == Role.CHECK_BOX and true.value == value
    )


def is_english(c: Comparison) -> bool:
    return c.sample.tags.get("lang", "en").startswith("en")


def is_wordless(node: Node) -> bool:
    return node.text is None and TEXT_UNKNOWN not in node.extra


def icon(c: Comparison) -> Tally:
    return pooled(
        found is not None and same_meaning(true, found)
        for true, found in c.clicked
        if is_english(c) and true.role == Role.BUTTON and is_wordless(true) and meaning(true)
    )


# Each is 0 to 1 on one screen, and a mean over many.
PER_SCREEN: dict[str, Callable[[Comparison], Tally]] = {
    figure.__name__: figure for figure in (element, role, control, kind, click, word, group, edge)
}


def own_tallies(c: Comparison) -> dict[str, Tally]:
    tallies = {name: figure(c) for name, figure in PER_SCREEN.items()}
    return tallies | {"label": label(c), "off": _state(c, 0), "on": _state(c, 1), "icon": icon(c)}
