"""Icon sets: is each labelled icon found, with its shape and its meaning? The labels are sparse, so recall only."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from classic.core.classes import CLASS_OF
from classic.core.geometry import iou_table
from classic.core.node import Node
from classic.core.pairing import boxes_of, centres_within, pair
from classic.lab.datasets.sample import Icon
from classic.lab.evaluation.figures import Tally, pooled

LOOSE_BOX = 0.1  # IoU: a hit area may be far larger than its glyph, but a photo behind the glyph is larger still
NO_MEANING = "OTHER"
SAME_SHAPE = {"ICON_PHONE": "ICON_CALL"}  # RICO's two tasks name one shape differently


class IconCase(NamedTuple):
    label: str
    found: bool
    said: str

    @property
    def right_shape(self) -> bool:
        return _parts(self.label)[0] == _parts(self.said)[0]


def icon_cases(icons: Sequence[Icon], root: Node) -> list[IconCase]:
    nodes = [node for node in root.walk() if node.icon or node.role in CLASS_OF]
    true = [icon.box for icon in icons]
    ious, named = iou_table(true, boxes_of(nodes)), np.array([bool(node.icon) for node in nodes], bool)
    pairs = pair(centres_within(boxes_of(nodes), true).T & ((ious >= LOOSE_BOX) | named), ious)
    said = {row: nodes[column].icon or "" for row, column in pairs.items()}
    return [IconCase(icon.label, row in said, said.get(row, "")) for row, icon in enumerate(icons)]


def _parts(label: str) -> tuple[str, str]:
    shape, _, meaning = label.partition(":")
    return SAME_SHAPE.get(shape, shape), meaning or NO_MEANING


def commonest_meanings(cases: Iterable[IconCase]) -> dict[str, str]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for shape, meaning in (_parts(case.label) for case in cases if ":" in case.label):
        counts[shape][meaning] += 1
    return {shape: count.most_common(1)[0][0] for shape, count in counts.items()}


def icon_tallies(cases: Sequence[IconCase], commonest: Mapping[str, str]) -> dict[str, Tally]:
    meant = [(_parts(case.label), _parts(case.said)) for case in cases if ":" in case.label]
    return {
        "icon_found": pooled(case.found for case in cases),
        "icon_shape": pooled(case.right_shape for case in cases),
        "icon_meaning": pooled(true == said for true, said in meant),
        "icon_commonest": pooled(true == (shape, commonest.get(shape)) for true, (shape, _) in meant),
    }
