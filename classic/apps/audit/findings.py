"""What an audit finds, and the grade that follows from it."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, NamedTuple

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.quoting import quoted


class Fault(StrEnum):
    MISSING = "missing"
    INVISIBLE = "invisible"
    SHIFTED = "shifted"
    MISCLASSIFIED = "misclassified"
    UNNAMED = "unnamed"
    UNGROUPED = "ungrouped"


class Grade(StrEnum):
    FULL = "full"
    PARTIAL = "partial"
    ABSENT = "absent"


class Finding(NamedTuple):
    fault: Fault
    claimed: Node | None = None
    """In the app's tree."""
    seen: Node | None = None
    """On the screen."""

    @property
    def boxes(self) -> list[Box]:
        return [node.box for node in (self.claimed, self.seen) if node]

    def __str__(self) -> str:
        sides = ("the tree has", self.claimed), ("the screen shows", self.seen)
        return f"{self.fault}: {'; '.join(f'{side} {_told(node)}' for side, node in sides if node)}"

    def to_dict(self) -> dict[str, Any]:
        sides = {"tree": self.claimed, "screen": self.seen}
        told = {
            side: node and {"role": node.role, "name": wording(node), "bbox": node.box.xywh}
            for side, node in sides.items()
        }
        return {"fault": self.fault, "bbox": self.boxes[0].xywh, **told}


def wording(node: Node) -> str | None:
    value = node.value if isinstance(node.value, str) else None
    return node.text or node.name or value or node.description


def _told(node: Node) -> str:
    words = wording(node)
    return f"{node.role}{f' {quoted(words)}' if words else ''} at {node.box.xywh}"
