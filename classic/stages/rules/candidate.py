"""What a rule proposes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from classic.core.geometry import Box

CERTAIN = 0.99
# A mistake and a miss cost the same, so F1 is best at about half its own value; less, as rivals share a thing's chance.
ENOUGH_CHANCE = 0.33
AT_LEAST = ENOUGH_CHANCE + 0.01  # for what stands only where the judge finds nothing better


class Candidate(NamedTuple):
    ink: Box
    """What it takes if it wins. Candidates with the same ink are one row of the table."""
    role: str
    state: Mapping[str, Any] = {}
    """Fields of its node."""
    seen: Mapping[str, float] = {}
    """What the rule noticed on its way. Each becomes a column."""
    area: Box | None = None
    """Its hit area, where the screen draws it; the judge gives the others."""
    chance: float | None = None
    """In place of the judge's, for what labelled screens seldom show or toolkits leave out of their trees."""
