"""The words and links inside a text, where the tree was made with `--words`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from classic.apps.find.query import WEAK, Query
from classic.apps.find.words import split
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role


def parts_of(node: Node, readings: Sequence[Query]) -> list[Node]:
    """The links in a leaf, and each run of its words that the command names; they share the leaf's id."""
    if "lines" not in node.extra:
        return []
    wanted = {term for query in _with_anchors(readings) for term in query.terms}
    telling = {term for query in _with_anchors(readings) for term, weight in query.terms.items() if weight > WEAK}
    links = [_part(node, Role.LINK, [link]) for link in _entries(node.extra.get("links"))]
    parts = []
    for line in _entries(node.extra.get("lines")):
        for named, group in groupby(_entries(line.get("words")), lambda word: bool(wanted & set(split(word["text"])))):
            part = _part(node, Role.STATIC_TEXT, list(group))
            is_new = part.text != node.text and not any(link.box.holds_centre(part.box) for link in links)
            if named and is_new and (telling or wanted) & set(split(part.text or "")):
                parts.append(part)
    return links + parts


def _with_anchors(readings: Sequence[Query]) -> Iterator[Query]:
    for query in readings:
        yield query
        yield from _with_anchors(query.anchor)


def _entries(listed: object) -> list[dict[str, Any]]:
    """A stored tree may use these keys for something else."""

    def is_entry(entry: object) -> bool:
        match entry:
            case {"text": str(), "bbox": [int(), int(), int(), int()]}:
                return True
        return False

    return list(filter(is_entry, listed)) if isinstance(listed, list) else []


def _part(whole: Node, role: str, entries: Sequence[dict[str, Any]]) -> Node:
    text, box = " ".join(entry["text"] for entry in entries), Box.around(Box.from_xywh(*e["bbox"]) for e in entries)
    return replace(Node(role, box, text, text, text=text), id=whole.id, confidence=whole.confidence, rule="words")
