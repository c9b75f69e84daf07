"""What a report draws on a screenshot: each hit, and each error with its kind."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from classic.core.classes import CLASS_OF, KIND_OF
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import TOGGLES
from classic.lab.datasets.sample import Covers
from classic.lab.evaluation.figures import group
from classic.lab.evaluation.matching import Comparison, clicks_between

NEAR_MISS = 0.15  # IoU: the same thing, in a wrong box


class Verdict(StrEnum):
    HIT = "hits"
    MISS = "misses"
    FALSE_ALARM = "false alarms"
    WRONG_BOX = "wrong boxes"
    WRONG_ROLE = "wrong roles"
    WRONG_STATE = "wrong states"
    MISSED_GROUP = "missed groups"
    FALSE_GROUP = "false groups"


class Mark(NamedTuple):
    verdict: Verdict
    box: Box
    label: str = ""
    true: Box | None = None
    """Of a wrong box."""


def marks_of(c: Comparison) -> list[Mark]:
    return [*(_elements(c) if c.covers(Covers.ELEMENTS) else ()), *(_groups(c) if group(c).whole else ())]


def _elements(c: Comparison) -> Iterator[Mark]:
    """One that is wrong in its box and in its role gets a mark for each."""
    misread = _misread(c)
    yield from misread.values()
    unused = [column for column in range(len(c.found_elements)) if column not in c.elements.values()]
    for row, true in enumerate(c.true_elements):
        if row in c.elements:
            found = c.found_elements[c.elements[row]]
            yield from [] if id(found) in misread else [Mark(Verdict.HIT, found.box)]
        elif near := [column for column in unused if c.element_ious[row, column] > NEAR_MISS]:
            unused.remove(best := max(near, key=c.element_ious[row].__getitem__))
            yield Mark(Verdict.WRONG_BOX, c.found_elements[best].box, f"IoU {c.element_ious[row, best]:.2f}", true.box)
        else:
            yield Mark(Verdict.MISS, true.box, f"missed {_short(true)}")
    for found in (c.found_elements[column] for column in unused):
        yield Mark(Verdict.FALSE_ALARM, found.box, f"false {_short(found)}")


def _misread(c: Comparison) -> dict[int, Mark]:
    """By the found node's `id()`. A role is wrong where it costs `role`, which pairs by box, or `kind`, by click."""
    true, found = c.controls
    pairs = [(true[row], found[column]) for row, column in clicks_between(true, found).items()]
    pairs += [(c.true_elements[row], c.found_elements[column]) for row, column in c.elements.items()]
    return {id(ours): mark for theirs, ours in pairs if (mark := _fault(c, theirs, ours))}


def _fault(c: Comparison, true: Node, found: Node) -> Mark | None:
    if c.covers(Covers.ROLES) and any(of.get(true.role) != of.get(found.role) for of in (CLASS_OF, KIND_OF)):
        return Mark(Verdict.WRONG_ROLE, found.box, f"{_short(found)}, not {_short(true)}")
    if true.role in TOGGLES and true.value in (0, 1) and found.value != true.value:
        return Mark(Verdict.WRONG_STATE, found.box, f"should be {'on' if true.value else 'off'}")
    return None


def _groups(c: Comparison) -> Iterator[Mark]:
    (true, found), used = c.group_boxes, set(c.groups.values())
    yield from (Mark(Verdict.MISSED_GROUP, box, "missed group") for row, box in enumerate(true) if row not in c.groups)
    yield from (Mark(Verdict.FALSE_GROUP, box, "false group") for column, box in enumerate(found) if column not in used)


def _short(node: Node) -> str:
    return node.role.removeprefix("AX")
