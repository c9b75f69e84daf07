"""The claims of the grouping rules on labelled screens, each marked right or wrong."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from classic.core.claims import BASE, Claim, Weights, weighed
from classic.core.classes import UNSCORED
from classic.core.geometry import Box, iou_table
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.lab.evaluation.matching import SAME_BOX, Truth
from classic.stages.group import ANY_GROUP, CERTAIN, LEADS, RULES, RuleGrouper, for_each_rule
from classic.stages.group.nest import LIKELY, Nest, best_first
from tools.weights.logistic import Example, fit

SETTING = {"on a page", "in a window", "on a phone", "on macOS"}  # what they say depends on the rule
LESS = "less"  # no weight changes its sign, so a rule's base is fitted as one for and one against
ROUNDS = 2
MOOT = 0.04  # the weight of a claim that a better one shuts out in any case
USUAL_COUNT, MAX_WEIGHT = 10, 2  # groups on a screen; each screen counts alike, however many it has
PRIOR, STIFFNESS = 0.5, 4.0  # most reasons are shared by every rule, so each says less than a rule's own


class MarkedGroups:
    def __init__(self, app: str, nest: Nest, truth: Truth, grouper: RuleGrouper) -> None:
        self.app, self.nest, self.truth = app, nest, truth
        self.claims = list(grouper.claims(nest, RULES))
        self._scored = [self._is_scored(node) for node in nest.layout.elements]
        self.hulls = {
            id(claim): list(dict.fromkeys(filter(None, map(self._hull, claim.node.walk()))))
            for _, claim, _ in self.claims
        }
        self._ious = {key: iou_table(hulls, truth.layout.groups) for key, hulls in self.hulls.items()}

    def examples(self, weights: Weights | None) -> Iterator[tuple[str, Example]]:
        """With `weights`, a true group is there to be found only until a better claim has taken it."""
        nest, free = Nest(self.nest.layout), np.ones(len(self.truth.layout.groups))
        claims = [weighed(rule, claim, weights) for rule, claim, _ in self.claims] if weights else self.claims
        for claim in best_first(claims, LEADS):
            node, ious = claim.claim.node, self._ious[id(claim.claim)]
            is_blocked = bool(weights and nest.rival(node))
            if ious.size and claim.rule not in CERTAIN:
                right = float(((ious if is_blocked else ious * free).max(1) > SAME_BOX).mean())
                weight = (MOOT if is_blocked else 1) * min(USUAL_COUNT / len(free), MAX_WEIGHT)
                yield claim.rule, Example(self.app, claim.claim, right, weight)
            if weights and not is_blocked and claim.confidence >= LIKELY:
                nest.add(node)
                if ious.size:
                    free[ious.argmax(1)[(ious > SAME_BOX).any(1)]] = 0

    def _is_scored(self, node: Node) -> bool:
        unknown = (*self.truth.sample.ignore, *(self.truth.texts if node.role == Role.IMAGE else ()))
        return node.role not in UNSCORED and not any(area.holds_centre(node.box) for area in unknown)

    def _hull(self, group: Node) -> Box | None:
        members = [self.nest.layout.elements[index] for index in self.nest.members(group.box) if self._scored[index]]
        return hull_of(members) if len(members) > 1 else None


def fit_groups(screens: Sequence[MarkedGroups]) -> Weights:
    weights, examples = fit_together([pair for screen in screens for pair in screen.examples(None)]), []
    for _ in range(ROUNDS):  # each round's examples are kept, or the weights would swing to and fro
        examples += [pair for screen in screens for pair in screen.examples(for_each_rule(weights))]
        weights = fit_together(examples)
    return weights


def fit_together(examples: Sequence[tuple[str, Example]]) -> Weights:
    """One fit for all rules, in which a trait has one weight whichever rule gives it."""

    reasons = ({*example.claim.because, *example.claim.despite} for _, example in examples)
    traits = set.intersection(*reasons) - SETTING

    def named(rule: str, reasons: Mapping[str, float]) -> dict[str, float]:
        return {f"{ANY_GROUP if name in traits else rule}:{name}": extent for name, extent in reasons.items()}

    pooled = []
    for rule, example in examples:
        claim = example.claim
        because, despite = named(rule, {**claim.because, BASE: 1}), named(rule, {**claim.despite, LESS: 1})
        pooled.append(example._replace(app=f"{example.app}:{rule}", claim=Claim(claim.node, because, despite)))
    fitted, weights = fit(pooled, PRIOR, STIFFNESS), defaultdict(dict)
    base = fitted.pop(BASE)
    for key, weight in fitted.items():
        rule, name = key.split(":")
        weights[rule][name] = weight
    for own in weights.values():
        if BASE in own:
            own[BASE] = round(base + own[BASE] + own.pop(LESS), 2)
    return dict(sorted(weights.items()))
