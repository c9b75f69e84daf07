"""Claims: what a rule says, and why. The weights of its reasons add up to its confidence."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import exp
from typing import Any, NamedTuple

from classic.core.geometry import Box
from classic.core.node import Node

Cues = dict[str, float]
Weights = Mapping[str, Mapping[str, float]]
"""For each rule, the weight of each of its reasons, and of `BASE`."""
BASE = "base"
LIKELY = 0.4  # a mistake and a miss cost the same, so F1 is best at about half its own value
HOPELESS = 0.1  # where what a rule is for is less likely than this, it need not look
TRUSTED = 20.0  # the weight of a rule that has none: it outweighs every fitted one, and any doubt outweighs it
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


class Weighed(NamedTuple):
    rule: str
    claim: Claim
    log_odds: float

    @property
    def box(self) -> Box:
        return self.claim.over or self.claim.node.box

    @property
    def confidence(self) -> float:
        return chance(self.log_odds)


def ramp(value: float, absent: float, full: float) -> float:
    """A reason with no cliff: 0 up to `absent`, 1 from `full` on, and in proportion between. Either may be larger."""
    share = (value - absent) / (full - absent)
    return 0.0 if share <= 0 else 1.0 if share >= 1 else share


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -MAX_LOG_ODDS)))


def evidence(rule: str, claim: Claim, weights: Weights) -> dict[str, float]:
    """What each reason that holds adds to the claim's log odds."""
    if rule not in weights:
        doubts = {name: -2 * TRUSTED * held for name, held in claim.despite.items() if held}
        return {BASE: TRUSTED, **{name: 0.0 for name, held in claim.because.items() if held}, **doubts}
    own = weights[rule]
    held = {BASE: 1, **claim.because, **claim.despite}
    return {name: own[name] * extent for name, extent in held.items() if extent and name in own}


def weighed(rule: str, claim: Claim, weights: Weights) -> Weighed:
    if (own := weights.get(rule)) is None:
        return Weighed(rule, claim, sum(evidence(rule, claim, weights).values()))
    total = own.get(BASE, 0.0)
    for reasons in (claim.because, claim.despite):
        for name, extent in reasons.items():
            if extent:
                total += own.get(name, 0.0) * extent
    return Weighed(rule, claim, total)


def node_of(winner: Weighed, weights: Weights) -> Node:
    """A rule with no weights gives its own confidence."""
    node = winner.claim.node
    confidence = round(winner.confidence, 2) if winner.rule in weights else node.confidence
    return replace(node, rule=node.rule or winner.rule, confidence=confidence)


def explained(node: Node, winner: Weighed | None, loser: Weighed | None, weights: Weights) -> Node:
    def reasons(of: Weighed) -> dict[str, float]:
        found = sorted(evidence(of.rule, of.claim, weights).items(), key=lambda pair: -abs(pair[1]))
        return {name: round(weight, 2) for name, weight in found if round(weight, 2) or of.rule not in weights}

    why: dict[str, Any] = {"reasons": reasons(winner) if winner else {}}
    if loser:
        role, confidence = str(loser.claim.node.role), round(loser.confidence, 2)
        why["lost"] = {"role": role, "rule": loser.rule, "confidence": confidence, "reasons": reasons(loser)}
    return replace(node, extra={**node.extra, "explanation": why})
