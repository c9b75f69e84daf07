"""When nothing fits: what came nearest, and why it lost."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from classic.apps.find.titles import content_of, titles_of
from classic.core.names import Words, folded
from classic.core.node import Node, headline
from classic.core.quoting import quoted

SHOWN = 3
NEAR = 0.55  # difflib's ratio, under which two names have only stray letters in common
MAX_QUOTED = 8  # words


class Miss(NamedTuple):
    node: Node
    reason: str

    def to_dict(self) -> dict[str, Any]:
        node = self.node
        return {"id": node.id, "role": node.role, "name": node.name, "bbox": node.box.xywh, "reason": self.reason}

    def __str__(self) -> str:
        return f"{headline(self.node).partition('  screen_point')[0]}: {self.reason}"


def nearest(nodes: Iterable[Node], wanted: Words, objections: Mapping[int, str]) -> list[Miss]:
    """`objections` has, by `id()`, the reasons of those that lost by something else than their words."""
    asked, found = " ".join(map(folded, wanted)), list[tuple[float, Miss]]()
    for node in nodes:
        said = [words for words in (*titles_of(node), content_of(node)) if words and len(words) <= 4 * MAX_QUOTED]
        ratios = [(SequenceMatcher(None, asked, " ".join(map(folded, words))).ratio(), words) for words in said]
        ratio, words = max(ratios, default=(0, ()), key=lambda pair: pair[0])
        if id(node) in objections:
            found.append((max(ratio, NEAR), Miss(node, objections[id(node)])))
        elif ratio >= NEAR and not node.children:
            found.append((ratio, Miss(node, _difference(wanted, words))))
    return [miss for _, miss in sorted(found, key=lambda pair: -pair[0])[:SHOWN]]


def _difference(wanted: Words, said: Words) -> str:
    def without(words: Words, others: Words) -> str:
        known = set(map(folded, others))
        return " ".join([word for word in words if folded(word) not in known][:MAX_QUOTED])

    more, less = without(said, wanted), without(wanted, said)
    if more and less:
        return f"it says {quoted(more)}, not {quoted(less)}"
    if more or less:
        return f"it also says {quoted(more)}" if more else f"it does not say {quoted(less)}"
    return "it has those words, but not as they were asked for"
