"""Learn an app's habits: how far to believe each rule there, and what its nodes really are and how they are padded."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

from classic.core.claims import BASE, Weights
from classic.core.classes import CLASS_OF, KIND_OF
from classic.core.geometry import Box, iou_table
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.spatial import hull_of
from classic.lab.datasets.sample import Covers
from classic.lab.evaluation.matching import SAME_BOX
from classic.lab.tuning.reading import Reading, is_hit, our_role
from classic.stages.classify import RuleClassifier, measured
from classic.stages.group import RuleGrouper
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.nest import Nest
from classic.stages.layout.page import Page
from classic.stages.taught import habit_key
from classic.stages.taught.lessons import NOTHING, Habit, Margins
from classic.stages.taught.pieces import margins_from, with_margins

STIFFNESS = 3.0  # examples that a change of 1 to one weight must be worth
SCREEN_LIMIT = 12  # examples of one rule that a screen counts for at most; a long list is one design
MIN_MISLED = 2  # screens on which a rule errs; on one, it is that screen's accident and not the app's habit
MIN_CHANGE = 0.1  # log odds
HOPELESS = -5  # log odds of a bid that teaches nothing
MAX_PADDING = 40  # points; more is a widget stretched to the width of one window
USUAL, MIN_CASES = 0.75, 3  # the share of a rule's nodes that makes a habit, of at least so many


class Example(NamedTuple):
    rule: str
    log_odds: float
    right: float


def role_examples(reading: Reading, classifier: RuleClassifier, params: Params) -> Iterator[Example]:
    """A bid that loses to a right one teaches nothing."""
    winners = [n for n in reading.elements if id(n) in reading.twins and _is_like(reading.twins[id(n)], n)]
    page, listening = Page(reading.scene, reading.found.proposals, params), copy(classifier)
    listening.explains = True  # so that weak bids are made too
    for bid in listening.bids(page, measured(page))[0]:
        node = Node(bid.candidate.role, bid.box)
        if node.role in CLASS_OF and reading.is_scored(node):
            near = reading.true_grid.touching(node.box)
            is_right = any(_is_like(true, node) and true.box.holds_centre(node.box) for true in near)
            is_taken = any(w.role != Role.STATIC_TEXT and w.box.holds_centre(node.box) for w in winners)
            is_its_own = any(w.rule == bid.rule and w.box.holds_centre(node.box) for w in winners)
            if not is_taken or (is_right and is_its_own):
                yield Example(bid.rule, bid.log_odds, float(is_right))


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

    for bid in grouper.bids(nest.layout)[0]:
        if (
            bid.row is not None
            and bid.log_odds > HOPELESS
            and (hulls := list(filter(None, map(hull, bid.node.walk()))))
        ):
            right = (iou_table(hulls, reading.truth.layout.groups) > SAME_BOX).any(1).mean()
            yield Example(bid.rule, bid.log_odds, float(right))


def weight_changes(screens: Iterable[Iterable[Example]]) -> Weights:
    """For each rule, the smallest bias that explains its bids on these screens."""
    by_rule: defaultdict[str, list[tuple[float, float, float]]] = defaultdict(list)
    misled = Counter[str]()
    for examples in map(list, screens):
        counts = Counter(example.rule for example in examples)
        misled.update({rule for rule, odds, right in examples if (odds > 0) != (right >= 1 / 2)})
        for rule, odds, right in examples:
            by_rule[rule].append((odds, right, min(SCREEN_LIMIT / counts[rule], 1)))
    biases = {rule: _bias(by_rule[rule]) for rule in sorted(by_rule) if misled[rule] >= MIN_MISLED}
    return {rule: {BASE: bias} for rule, bias in biases.items() if abs(bias) >= MIN_CHANGE}


def _bias(examples: Sequence[tuple[float, float, float]]) -> float:
    odds, right, counts = np.array(examples).T

    def loss(bias: float) -> float:
        return float((counts * (np.logaddexp(0, odds + bias) - right * (odds + bias))).sum() + STIFFNESS * bias**2 / 2)

    return round(float(minimize_scalar(loss).x), 1)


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
