"""Find the node that a command such as "delete the second invoice" means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from classic.core.errors import InputError
from classic.core.node import Node, click_spot

if TYPE_CHECKING:
    from classic.apps.find.misses import Miss

MAX_COMMAND_LENGTH = 1000  # characters
RIVAL = 0.95  # of the best score; less is a match behind the front window, a guessed name or a label
TRUNCATED = "the tree is truncated: what was sought may be in the part that was left out"


@dataclass(frozen=True, slots=True)
class Match:
    node: Node
    score: float
    """From 0 to 1."""

    @property
    def point(self) -> tuple[int, int]:
        """Where to click, in pixels of the input image."""
        x, y = click_spot(self.node)
        return int(x), int(y)

    def to_dict(self) -> dict[str, Any]:
        """The node's JSON, with `point` and `score`. The `text` of a row or group is that of all its leaves."""
        return self.node.to_dict() | {
            "text": text_in(self.node) or None,
            "point": list(self.point),
            "score": self.score,
        }


def text_in(node: Node) -> str:
    return node.text or " ".join(leaf.text for leaf in node.leaves() if leaf.text)


def find(
    root: Node, command: str, *, role: str | None = None, exact: bool = False, within: str | None = None
) -> list[Match]:
    """The nodes that fit `command`, best first; an empty list if none does.

    They must have this `role`, if one is given; be named by just the command's words, if `exact`;
    and lie in the window, group or row that the command `within` finds.
    """
    return Lookup(command, role, exact, within).matches(root)


@dataclass(frozen=True)
class Lookup:
    command: str
    role: str | None = None
    exact: bool = False
    within: str | None = None

    def __post_init__(self) -> None:
        if max(len(self.command), len(self.within or "")) > MAX_COMMAND_LENGTH:
            raise InputError(f"the command is longer than the limit of {MAX_COMMAND_LENGTH:,} characters")

    def matches(self, root: Node, among: Callable[[Node], bool] | None = None) -> list[Match]:
        # Imported here, so that `import classic` does not pay for the grammar.
        from classic.apps.find.searching import search

        return [Match(node, round(score, 3)) for node, score in search(root, self, among)]

    def misses(self, root: Node) -> list[Miss]:
        """What came nearest, and why each lost."""
        from classic.apps.find.searching import misses

        return misses(root, self)

    def unjudged(self, root: Node) -> str | None:
        """Why finding nothing in this tree does not show that the thing is not on the screen."""
        from classic.apps.find.searching import unjudged

        return unjudged(root, self)


def reads_no_text(root: Node) -> bool:
    engines = root.extra.get("engines")
    return isinstance(engines, dict) and engines.get("reader") == "none"


def rivals(matches: Sequence[Match]) -> list[Match]:
    """The best, and those that nothing but their order tells from it."""
    return [match for match in matches if match.score >= RIVAL * matches[0].score]


def listing(
    matches: Sequence[Match], limit: int, unique: bool, root: Node | None = None, lookup: Lookup | None = None
) -> dict[str, Any]:
    """The answer of a server."""
    shown = rivals(matches) if unique else matches[:limit]
    nearest = lookup.misses(root) if root and lookup and not matches else []
    return {
        "matches": [match.to_dict() for match in shown],
        **({"unique": len(shown) == 1} if unique else {}),
        **({"nearest": [miss.to_dict() for miss in nearest]} if nearest else {}),
        **({"truncated": True} if root and root.extra.get("truncated") else {}),
    }
