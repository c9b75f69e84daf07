"""Learn an app's habits: how far to believe each rule there, and what its nodes really are and how they are padded."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from classic.core.claims import BASE, Weighed, Weights
from classic.core.classes import CLASS_OF, KIND_OF
from classic.core.geometry import Box, iou_table
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.lab.datasets.sample import Covers
from classic.lab.evaluation.matching import SAME_BOX
from classic.lab.tuning.reading import SAME_THING, Reading, is_hit, our_role
from classic.stages.group import RULES, RuleGrouper
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.nest import Nest
from classic.stages.layout.page import Page
from classic.stages.rules import RuleClassifier
from classic.stages.rules.resolver import contest
from classic.stages.taught import habit_key
from classic.stages.taught.lessons import NOTHING, Habit, Margins
from classic.stages.taught.pieces import margins_from, with_margins

STIFFNESS = 3.0  # examples that a change of 1 to one weight must be worth
SCREEN_LIMIT = 12  # examples of one rule that a screen counts for at most; a long list is one design
MIN_MISLED = 2  # screens on which a rule errs; on one, it is that screen's accident and not the app's habit
MIN_CHANGE = 0.1  # log odds
HOPELESS = -5  # log odds of a claim that teaches nothing
MAX_PADDING = 40  # points; more is a widget stretched to the width of one window
USUAL, MIN_CASES = 0.75, 3  # the share of a rule's nodes that makes a habit, of at least so many

Example = tuple[Weighed, float]
"""A claim, and how right it is."""


def role_examples(reading: Reading, classifier: RuleClassifier, params: Params) -> Iterator[Example]:
    """A claim that loses to a right one teaches nothing."""
    winners = [n for n in reading.elements if id(n) in reading.twins and _is_like(reading.twins[id(n)], n)]
    for claim in classifier.claims(Page(reading.scene, reading.found.proposals, params)):
        node = claim.claim.node
        if claim.log_odds > HOPELESS and node.role in CLASS_OF and reading.is_scored(node):
            is_right = any(
                _is_like(t, node) and t.box.iou(node.box) > 2 * SAME_THING for t in reading.true_grid.touching(node.box)
            )
            if is_right or not any(w.role != Role.STATIC_TEXT and contest(w.box, claim.box) for w in winners):
                yield claim, float(is_right)


def _is_like(true: Node, found: Node) -> bool:
    return KIND_OF.get(true.role, true.role) == KIND_OF.get(found.role, found.role)


def group_examples(reading: Reading, grouper: RuleGrouper, params: Params) -> Iterator[Example]:
    if Covers.NESTING not in reading.truth.sample.covers:
        return
    nest = Nest(Arrangement(reading.scene, reading.found.elements, params))
    scored = [reading.is_scored(node) for node in nest.layout.elements]

    def hull(group: Node) -> Box | None:
        members = [nest.layout.elements[index] for index in nest.members(group.box) if scored[index]]
        return hull_of(members) if len(members) > 1 else None

    for claim in grouper.claims(nest, RULES):
        hulls = list(dict.fromkeys(filter(None, map(hull, claim.claim.node.walk()))))
        if hulls and claim.log_odds > HOPELESS and claim.rule in grouper.weights:
            yield claim, float((iou_table(hulls, reading.truth.layout.groups) > SAME_BOX).any(1).mean())


def weight_changes(screens: Iterable[Iterable[Example]], weights: Weights) -> Weights:
    """The smallest changes to each rule's weights that explain its claims on these screens."""
    by_rule: defaultdict[str, list[tuple[Weighed, float, float]]] = defaultdict(list)
    misled = Counter[str]()
    for examples in map(list, screens):
        counts = Counter(claim.rule for claim, _ in examples)
        misled.update({claim.rule for claim, right in examples if (claim.log_odds > 0) != (right >= 1 / 2)})
        for claim, right in (example for example in examples if example[0].rule in weights):
            by_rule[claim.rule].append((claim, right, min(SCREEN_LIMIT / counts[claim.rule], 1)))
    habitual = sorted(rule for rule in by_rule if misled[rule] >= MIN_MISLED)
    changes = {rule: _fitted(by_rule[rule], list(weights[rule])) for rule in habitual}
    return {rule: own for rule, own in changes.items() if own}


def _fitted(examples: Sequence[tuple[Weighed, float, float]], reasons: list[str]) -> dict[str, float]:
    cues = [{BASE: 1, **claim.claim.because, **claim.claim.despite} for claim, _, _ in examples]
    held = np.array([[float(own.get(reason) or 0) for reason in reasons] for own in cues])
    odds, right, counts = np.array([(claim.log_odds, right, count) for claim, right, count in examples]).T

    def loss_and_slope(change: np.ndarray) -> tuple[float, np.ndarray]:
        now = odds + (held * change).sum(1)
        loss = (counts * (np.logaddexp(0, now) - right * now)).sum() + STIFFNESS * (change**2).sum() / 2
        return loss, (held.T * (counts * (expit(now) - right))).sum(1) + STIFFNESS * change

    change = minimize(loss_and_slope, np.zeros(len(reasons)), jac=True, method="L-BFGS-B").x
    return {reason: round(float(by), 1) for reason, by in zip(reasons, change, strict=True) if abs(by) >= MIN_CHANGE}


def habits_in(readings: Sequence[Reading]) -> dict[str, Habit]:
    cases: defaultdict[str, list[tuple[Reading, Node, Node | None]]] = defaultdict(list)
    for reading in readings:
        for node in (node for node in reading.elements if node.role in CLASS_OF):
            cases[habit_key(node)].append((reading, node, reading.twins.get(id(node))))
    habits = {key: _habit(own) for key, own in sorted(cases.items()) if len(own) >= MIN_CASES}
    return {key: habit for key, habit in habits.items() if any(habit)}


def _habit(cases: list[tuple[Reading, Node, Node | None]]) -> Habit:
    first = cases[0][1]
    nothing = str(Role.STATIC_TEXT) if first.text else NOTHING
    roles = Counter(
        nothing if true is None else our_role(true) if r.knows_roles else node.role for r, node, true in cases
    )
    role, count = roles.most_common(1)[0]
    role = nothing if role == Role.STATIC_TEXT else role
    usual = role if count >= USUAL * len(cases) and role != first.role else None
    return Habit(
        usual, None if usual == nothing else _padding([(r, n, t) for r, n, t in cases if t and t.role in CLASS_OF])
    )


def _padding(cases: list[tuple[Reading, Node, Node]]) -> Margins | None:
    """The usual one, if with it clearly more boxes are right."""
    if len(cases) < MIN_CASES:
        return None
    sides = zip(*(margins_from(reading.scene, node.box, true.box) for reading, node, true in cases), strict=True)
    left, top, right, bottom = (float(round(median(side))) for side in sides)
    padding = left, top, right, bottom
    if max(map(abs, padding)) > MAX_PADDING:
        return None
    gained = sum(
        is_hit(true.box, with_margins(reading.scene, node.box, padding)) - is_hit(true.box, node.box)
        for reading, node, true in cases
    )
    return padding if gained >= max((1 - USUAL) / 2 * len(cases), MIN_CASES - 1) else None
