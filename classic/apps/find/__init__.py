"""Find the node that a command such as "delete the second invoice" means."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from classic.core.errors import InputError
from classic.core.node import Node

MIN_SCORE = 0.2  # under this, a node shares only a stray word with the command
MAX_COMMAND_LENGTH = 1000  # characters
# "The Budget row" is the row itself; "Delete in the Budget row" is something in it.
THE_ROW = re.compile(r"(?!.*\b(in|on|of|at|from)\b).*\brow\W*", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class Match:
    node: Node
    score: float
    """From 0 to 1."""

    @property
    def point(self) -> tuple[int, int]:
        """Where to click, in pixels of the input image."""
        x, y = self.node.box.centre
        return int(x), int(y)

    def to_dict(self) -> dict[str, Any]:
        """The node's JSON without its children, and `point` and `score`."""
        return replace(self.node, children=()).to_dict() | {"point": list(self.point), "score": self.score}


def find(root: Node, command: str) -> list[Match]:
    """The nodes that fit `command`, best first; an empty list if none does."""
    # Imported here, so that `import classic` does not pay for the word tables.
    from classic.apps.find.parts import parts_of
    from classic.apps.find.query import readings
    from classic.apps.find.ranking import Ranker

    if len(command) > MAX_COMMAND_LENGTH:
        raise InputError(f"the command is longer than the limit of {MAX_COMMAND_LENGTH:,} characters")
    queries = readings(command)
    ranker = Ranker(root, lambda leaf: parts_of(leaf, queries))
    best = ranker.scores(queries)
    if THE_ROW.fullmatch(command):
        best = ranker.rows_of(best) or best
    ranked = sorted(best, key=lambda index: (-best[index], index))
    return [Match(ranker.nodes[index], round(best[index], 3)) for index in ranked if best[index] >= MIN_SCORE]
