"""Find the node that a command such as "delete the second invoice" means."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from classic.apps.find.roles import has_role, role_named
from classic.core.errors import InputError
from classic.core.node import Node, click_spot
from classic.core.roles import Role

if TYPE_CHECKING:
    from classic.apps.find.ranking import Ranker

MIN_SCORE = 0.2  # under this, a node shares only a stray word with the command
MAX_COMMAND_LENGTH = 1000  # characters
NAMED = 0.7  # of the best score, which a container has at least if it says the same
RIVAL = 0.95  # of the best score; less is a match behind the front window, a guessed name or a label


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
        """The node's JSON without its children, and `point` and `score`."""
        return replace(self.node, children=()).to_dict() | {"point": list(self.point), "score": self.score}


def find(
    root: Node, command: str, *, role: str | None = None, exact: bool = False, within: str | None = None
) -> list[Match]:
    """The nodes that fit `command`, best first; an empty list if none does.

    They must have this `role`, if one is given; be named by just the command's words, if `exact`;
    and lie in the window, group or row that the command `within` finds.
    """
    wanted = None if role is None else role_named(role)
    if not (scope := scope_of(root, within)):
        return []
    ranker, scores = _scored(scope, command, exact, wanted)
    return [Match(ranker.nodes[index], round(score, 3)) for index, score in scores.items()]


def scope_of(root: Node, within: str | None) -> Node | None:
    if within is None:
        return root
    ranker, scores = _scored(root, within, exact=False)
    # A window's title or a group's name says more here than a button that has the same words.
    named = (i for i, score in scores.items() if ranker.nodes[i].children and score >= NAMED * max(scores.values()))
    return next(map(ranker.surroundings, (*named, *scores)), None)


def _scored(root: Node, command: str, exact: bool, role: str | None = None) -> tuple[Ranker, dict[int, float]]:
    # Imported here, so that `import classic` does not pay for the word tables.
    from classic.apps.find.parts import parts_of
    from classic.apps.find.query import readings
    from classic.apps.find.ranking import Ranker
    from classic.apps.find.words import split

    if len(command) > MAX_COMMAND_LENGTH:
        raise InputError(f"the command is longer than the limit of {MAX_COMMAND_LENGTH:,} characters")
    queries = readings(command)
    ranker = Ranker(root, lambda leaf: parts_of(leaf, queries))
    scores = ranker.ranked(queries, split(command), exact)
    if role == Role.ROW:
        scores = ranker.rows_of(scores) or scores
    kept = (i for i, score in scores.items() if score >= MIN_SCORE and has_role(ranker.nodes[i], role))
    return ranker, {index: scores[index] for index in sorted(kept, key=lambda index: (-scores[index], index))}


def rivals(matches: Sequence[Match]) -> list[Match]:
    """The best, and those that nothing but their order tells from it."""
    return [match for match in matches if match.score >= RIVAL * matches[0].score]


def listing(matches: Sequence[Match], limit: int, unique: bool) -> dict[str, Any]:
    """The answer of a server."""
    shown = rivals(matches) if unique else matches[:limit]
    return {"matches": [match.to_dict() for match in shown], **({"unique": len(shown) == 1} if unique else {})}
