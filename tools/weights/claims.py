"""The claims of the classifying rules on labelled screens, each marked right or wrong."""

from collections import defaultdict
from collections.abc import Sequence

from classic.core.claims import Weighed, Weights, weighed
from classic.core.classes import KIND_OF, UNSCORED
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import Grid
from classic.lab.evaluation.matching import CLICK_SHARE, SAME_BOX, Truth
from classic.stages.layout.page import Page
from classic.stages.rules import LEADS, RuleClassifier
from classic.stages.rules.resolver import contest, resolve
from tools.weights.logistic import Example, fit

ROUNDS = 2
MOOT = 0.2  # the weight of a claim that loses to a right one in any case
NEAR = 0.5  # how right a claim is, and how much it weighs, where it has the control but no rule has its kind
UNSURE = 0.08  # that of a picture where the truth has nothing: apps leave out what is only decoration
OFTEN_LEFT_OUT = UNSCORED | {Role.IMAGE, Role.DISCLOSURE_TRIANGLE}


class Marked:
    """One screen's claims."""

    def __init__(self, app: str, page: Page, truth: Truth, classifier: RuleClassifier) -> None:
        self.app, self.page, self.truth = app, page, truth
        self.claims = classifier.claims(page)
        ignored = truth.sample.ignore
        self.scored = [c for c in self.claims if not any(area.holds_centre(c.box) for area in ignored)]
        true = [*truth.layout.leaves, *(n for n in truth.sample.truth.walk() if n.role in UNSCORED)]
        truths, hits, misnamed = Grid(true), defaultdict(list), []
        for claim in self.scored:
            node = claim.claim.node
            for answer in truths.touching(node.box):
                # Some toolkits count a row's title as part of its triangle.
                is_centred = node.box.holds_centre(answer.box) or node.role == answer.role == Role.DISCLOSURE_TRIANGLE
                if _is_like(answer, node) and is_centred:
                    if answer.box.overlap(node.box) >= CLICK_SHARE * node.box.area:
                        hits[id(answer)].append((answer.box.iou(node.box), id(claim.claim)))
                elif answer.role in KIND_OF and node.role in KIND_OF and answer.box.iou(node.box) > SAME_BOX:
                    misnamed.append((id(answer), id(claim.claim)))
        # A toolbar's toggle looks like any of its buttons: where no rule can tell, the kind is half a guess.
        self.near = {claim for answer, claim in misnamed if answer not in hits}
        # A claim that only has the click is right where no other comes closer.
        self.right = {claim for own in hits.values() for iou, claim in own if iou > SAME_BOX or iou == max(own)[0]}

    def reweighed(self, claims: Sequence[Weighed], weights: Weights) -> list[Weighed]:
        return [weighed(rule, claim, weights) for rule, claim, _ in claims]

    def examples(self, classifier: RuleClassifier, weights: Weights | None):
        wins = resolve(self.reweighed(self.scored, weights), classifier.strength)[0] if weights else []
        right = Grid(win for win in wins if id(win.best.claim) in self.right)
        for claim in self.scored:
            is_right, own = id(claim.claim) in self.right, claim.claim
            rivals = [
                w.best for w in right.touching(claim.box) if w.best.claim is not own and contest(w.box, claim.box)
            ]
            is_moot = any(LEADS.get(rival.rule, 0) >= LEADS.get(claim.rule, 0) for rival in rivals)
            weight = min(MOOT if is_moot else 1, UNSURE if own.node.role in OFTEN_LEFT_OUT and not is_right else 1)
            if id(own) in self.near and not is_right:
                yield claim.rule, Example(self.app, own, NEAR, weight * NEAR)
            else:
                yield claim.rule, Example(self.app, own, is_right, weight)


def _is_like(true: Node, claimed: Node) -> bool:
    if claimed.role == Role.MENU_ITEM:  # a link is pressed too, but teaches nothing about menus
        return true.role == claimed.role
    if claimed.subrole == "AXSortButton" and true.role == Role.LINK:  # nor about the heads of columns
        return False
    return KIND_OF.get(true.role, true.role) == KIND_OF.get(claimed.role, claimed.role)


def fit_rules(screens: Sequence[Marked], classifier: RuleClassifier) -> Weights:
    weights = None
    for _ in range(ROUNDS):
        examples = defaultdict(list)
        for screen in screens:
            for rule, example in screen.examples(classifier, weights):
                examples[rule].append(example)
        weights = {rule: fit(own) for rule, own in sorted(examples.items())}
    return weights
