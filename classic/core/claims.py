"""Claims, which a user's own rules make, and the arithmetic of log odds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import exp, log
from typing import Any

from classic.core.geometry import Box
from classic.core.node import Node

Weights = Mapping[str, Mapping[str, float]]
"""For each rule its `BASE`, a bias in log odds; and for a user's own rule, the weight of each of its reasons."""
BASE = "base"
JUDGE = "judge"  # the rule of what no other rule proposed
TRUSTED = 20.0  # the weight of a rule that has none: it outweighs the judge, and any doubt outweighs it
MAX_LOG_ODDS = 30


@dataclass(frozen=True, slots=True)
class Claim:
    """A rule's word that `node` is on the screen.

    `because` and `despite` name the reasons for and against, each with how far it holds, from 0 to 1.
    `over` is the ink that it takes, where that is less than the node's box.
    """

    node: Node
    because: Mapping[str, float] = field(default_factory=dict)
    despite: Mapping[str, float] = field(default_factory=dict)
    over: Box | None = None


def ramp(value: float, absent: float, full: float) -> float:
    """A reason with no cliff: 0 up to `absent`, 1 from `full` on, and in proportion between. Either may be larger."""
    share = (value - absent) / (full - absent)
    return 0.0 if share <= 0 else 1.0 if share >= 1 else share


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -MAX_LOG_ODDS)))


def log_odds(share: float) -> float:
    return log(share / (1 - share)) if 0 < share < 1 else TRUSTED / 2 * (1 if share > 0 else -1)


def bias_of(rule: str, weights: Weights) -> float:
    return weights[rule].get(BASE, 0.0) if rule in weights else 0.0


def evidence(rule: str, claim: Claim, weights: Weights) -> dict[str, float]:
    """What each reason that holds adds to the claim's log odds."""
    if rule not in weights:
        doubts = {name: -2 * TRUSTED * held for name, held in claim.despite.items() if held}
        return {BASE: TRUSTED, **{name: 0.0 for name, held in claim.because.items() if held}, **doubts}
    own = weights[rule]
    held = {BASE: 1, **claim.because, **claim.despite}
    return {name: own[name] * extent for name, extent in held.items() if extent and name in own}


def explained(node: Node, reasons: Mapping[str, float], lost: Mapping[str, Any] | None) -> Node:
    why = {"reasons": dict(reasons), **({"lost": dict(lost)} if lost else {})}
    return replace(node, extra={**node.extra, "explanation": why})
