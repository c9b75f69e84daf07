"""The claims of the classifying rules on labelled screens, each marked right or wrong."""

from collections import defaultdict
from collections.abc import Sequence

from classic.core.claims import Weighed, Weights, weighed
from classic.core.classes import KIND_OF
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import Grid
from classic.lab.evaluation.matching import Truth, clicks_between
from classic.stages.layout.page import Page
from classic.stages.rules import RuleClassifier
from classic.stages.rules.resolver import contest, resolve
from tools.weights.logistic import Example, fit

ROUNDS = 2
MOOT = 0.2  # the weight of a claim that loses to a right one in any case
UNSURE = 0.3  # that of a picture where the truth has nothing: apps leave out what is only decoration


class Marked:
    """One screen's claims."""

    def __init__(self, app: str, page: Page, truth: Truth, classifier: RuleClassifier) -> None:
        self.app, self.page, self.truth = app, page, truth
        self.claims = classifier.claims(page)
        ignored = truth.sample.ignore
        self.scored = [c for c in self.claims if not any(area.holds_centre(c.box) for area in ignored)]
        true = [*truth.layout.leaves, *(n for n in truth.sample.truth.walk() if n.role in UNSCORED)]
        by_kind = defaultdict(list)
        for claim in self.scored:
            by_kind[claim.rule, _kind(claim.claim.node)].append(claim.claim)
        self.right = set()
        for (_, kind), claims in by_kind.items():
            pairs = clicks_between([node for node in true if _kind(node) == kind], [claim.node for claim in claims])
            self.right |= {id(claims[index]) for index in pairs.values()}

    def reweighed(self, claims: Sequence[Weighed], weights: Weights) -> list[Weighed]:
        return [weighed(rule, claim, weights) for rule, claim, _ in claims]

    def examples(self, classifier: RuleClassifier, weights: Weights | None):
        wins = resolve(self.reweighed(self.scored, weights), classifier.rank)[0] if weights else []
        right = Grid(win for win in wins if id(win.best.claim) in self.right)
        for claim in self.scored:
            is_right, own = id(claim.claim) in self.right, claim.claim
            rivals = [
                w.best for w in right.touching(claim.box) if w.best.claim is not own and contest(w.box, claim.box)
            ]
            is_moot = any(classifier.rank(rival) <= classifier.rank(claim) for rival in rivals)
            weight = MOOT if is_moot else UNSURE if own.node.role == Role.IMAGE and not is_right else 1
            yield claim.rule, Example(self.app, own, is_right, weight)


UNSCORED = Role.SCROLL_BAR, Role.PROGRESS_INDICATOR


def _kind(node: Node) -> str:
    return KIND_OF.get(node.role, node.role)


def fit_rules(screens: Sequence[Marked], classifier: RuleClassifier) -> Weights:
    weights = None
    for _ in range(ROUNDS):
        examples = defaultdict(list)
        for screen in screens:
            for rule, example in screen.examples(classifier, weights):
                examples[rule].append(example)
        weights = {rule: fit(own) for rule, own in sorted(examples.items())}
    return weights
