"""What a profile knows of its app, beyond the parameters. Lengths are in points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from classic.core.claims import Weights

Margins = tuple[float, float, float, float]
"""Left, top, right and bottom: what is added to each side's coordinate."""
NOTHING = "none"  # the role of what only looks like a control or a group
PROFILE = "profile"  # the rule of every node that a lesson made or changed
CHANGE, REMOVE, ADD, MOVE = ACTIONS = "change", "remove", "add", "move"
STATES = {"selected": False, "enabled": True, "expanded": False, "focused": False, "mixed": False, "modal": False}
"""What each is where a node does not say."""


class Habit(NamedTuple):
    """Of the nodes that one rule makes."""

    role: str | None = None
    padding: Margins | None = None


class Nudge(NamedTuple):
    """For each row of the judge's table whose measurements are within all these bounds."""

    add: Mapping[str, float]
    over: Mapping[str, float] = {}
    at_most: Mapping[str, float] = {}


class Control(NamedTuple):
    """Known by one piece of ink: its `text`, that text's `digest`, or its `look`."""

    role: str
    text: str | None = None
    digest: str | None = None
    look: str | None = None
    size: tuple[float, float] | None = None
    """Of the look."""
    beside: bool = False
    """Whether the piece only stands near it, as a label does near a field, whose own text is the user's."""
    seen_as: str | None = None
    after: str | None = None
    at: tuple[float, float] | None = None
    """Its context: the engine's own role for the piece, the digest of the text before it, and its place."""
    subrole: str | None = None
    name: str | None = None
    area: Margins | None = None
    """From the piece; None where the engine's own box is right."""
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    """The looks of its mark."""


class Group(NamedTuple):
    role: str
    edges: Margins
    """From the window's left and top; where negative, from its right and bottom."""
    holds: tuple[str, ...]
    """Digests of some of its members."""
    name: str | None = None


class Mark(NamedTuple):
    """How to know one node of the engine's tree again. It holds no words."""

    role: str
    edges: Margins
    digest: str | None = None
    """Of the letters of its title or its label."""
    look: str | None = None
    after: str | None = None
    """The digest of the text before it."""
    holds: tuple[str, ...] = ()
    """In a container, the digests of some of its members."""
    nth: int = 0
    """Among those that fit as well."""


class Correction(NamedTuple):
    """One thing that a person did to a tree. An empty text takes that field away."""

    do: str
    """One of `ACTIONS`."""
    of: Mark
    """The node; for an addition, its nearest neighbour."""
    near: tuple[Mark, ...] = ()
    covers: int = 0
    """For an addition: more neighbours that must be there, and how many leaves it may lie on."""
    into: Mark | None = None
    role: str | None = None
    subrole: str | None = None
    area: Margins | None = None
    """From the box that the engine gave."""
    name: str | None = None
    text: str | None = None
    value: str | None = None
    read: str | None = None
    """If given, the last three hold only while the node's text has this digest."""
    number: float | None = None
    look: str | None = None
    """Its value, while it has this look."""
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    shade: str | None = None
    """Its states, while it has this shade."""


@dataclass(frozen=True)
class Lessons:
    weights: Weights = field(default_factory=dict)
    """Added to the rule set's."""
    habits: Mapping[str, Habit] = field(default_factory=dict)
    controls: tuple[Control, ...] = ()
    groups: tuple[Group, ...] = ()
    corrections: tuple[Correction, ...] = ()
    """Made in this order, on the finished tree."""
    samples: tuple[str, ...] = ()
    """Digests of the corrected samples, each of which is learned once."""
    nudges: tuple[Nudge, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.weights or self.habits or self.controls or self.groups or self.corrections or self.nudges)
