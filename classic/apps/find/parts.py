"""The words and links inside a text, where the tree was made with `--words`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from classic.core.geometry import Box
from classic.core.names import Words, runs, split
from classic.core.node import Node
from classic.core.roles import Role


def parts_of(node: Node, names: Sequence[Words]) -> list[Node]:
    """The links in a leaf, and each run of its words that is one of the `names`; they share the leaf's id."""
    if "lines" not in node.extra:
        return []
    links = [_part(node, Role.LINK, [link]) for link in _entries(node.extra.get("links"))]
    parts = []
    for line in _entries(node.extra.get("lines")):
        words = [(word, entry) for entry in _entries(line.get("words")) for word in split(entry["text"])]
        for start, end, _ in (run for name in names for run in runs(name, [word for word, _ in words])):
            part = _part(node, Role.STATIC_TEXT, list({id(entry): entry for _, entry in words[start:end]}.values()))
            if part.text != node.text and not any(link.box.holds_centre(part.box) for link in links):
                parts.append(part)
    return links + list(dict.fromkeys(parts))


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
