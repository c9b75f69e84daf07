"""The classify stage: rules propose, one table measures, the judge weighs, and the best that share no ink win."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from classic.core.claims import BASE, Weights, bias_of, chance, log_odds
from classic.core.geometry import SQUARISH, Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import TOGGLES, Role
from classic.core.scene import Scene
from classic.stages.classify.bids import ENOUGH, Bidding
from classic.stages.classify.choice import Bid
from classic.stages.classify.chooser import Chooser
from classic.stages.judge import Judge, load_judge, weightiest
from classic.stages.judge.roles import CONTROLS, Verdict, disabled, first_look, hit_areas, second_look
from classic.stages.layout.page import Page
from classic.stages.measure import Offers, Table, measure
from classic.stages.measure.arrays import Corners, Indices
from classic.stages.options import StageOptions
from classic.stages.rules import PROPOSERS
from classic.stages.rules.candidate import Candidate
from classic.stages.rules.things import things

DISABLED = 0.4  # the chance from which a control is said to be so
OFTEN_FAINT = "AXColorWell", "AXSortButton"  # and enabled all the same
BARE_MARK = 0.3  # of its side: how far past a mark with no title a click still reaches it
NEAR = 0.6  # of the larger box
USUAL_PADDING = 7  # points: the value of `control_padding` at which the judge's hit areas stand as they are


@dataclass(frozen=True)
class Judged:
    page: Page
    table: Table
    verdict: Verdict
    judge: Judge
    weights: Weights

    def areas(self, wins: Sequence[Bid]) -> list[Box]:
        rows, roles = np.array([win.row for win in wins], np.intp), [win.candidate.role for win in wins]
        more = (self.page.params.control_padding - USUAL_PADDING) * self.page.point
        found = self.corners(rows, roles).tolist()
        padded = (
            Box.from_xyxy(*box).grown(more * (role != Role.IMAGE)) for box, role in zip(found, roles, strict=True)
        )
        return [_snapped(box, win) for box, win in zip(padded, wins, strict=True)]

    def disabled(self, wins: Sequence[Bid]) -> list[bool]:
        rows, roles = np.array([win.row for win in wins], np.intp), [win.candidate.role for win in wins]
        chances = disabled(self.judge, self.verdict, rows, roles).tolist()
        says = [w.candidate.role != Role.IMAGE and w.candidate.state.get("subrole") not in OFTEN_FAINT for w in wins]
        return [own > DISABLED and may_be for own, may_be in zip(chances, says, strict=True)]

    def corners(self, rows: Indices, roles: Sequence[str]) -> Corners:
        return hit_areas(self.judge, self.table, self.verdict, rows, roles)

    def reasons(self, bids: Mapping[Bid, Bid | None]) -> dict[Bid, dict[str, float]]:
        """Each is given with the winner that it lost to, if any. A role is weighed against that winner's."""
        asked = defaultdict[tuple[str, int, int | None], list[Bid]](list)
        for bid, winner in bids.items():
            roles = [own.candidate.role for own in (bid, winner) if own and own.candidate.role in CONTROLS]
            if len(roles) == 2 and bid.exactly < 1 and bid.log_odds >= ENOUGH:
                asked["role", CONTROLS.index(roles[0]), CONTROLS.index(roles[1])].append(bid)
            else:
                asked["sort", int(bid.candidate.role == Role.IMAGE), None].append(bid)
        found = {}
        for (question, output, against), own in asked.items():
            totals = [defaultdict[str, float](float, {BASE: bias_of(bid.rule, self.weights)}) for bid in own]
            for name, (at, sign) in product((question, f"{question} again"), ((output, 1), (against, -1))):
                rows = [bid.row or 0 for bid in own]
                shares = [] if at is None else self.judge.questions[name].reasons(self.verdict.columns, rows, at)
                for total, share in zip(totals, shares, strict=False):
                    for reason, weight in share.items():
                        total[reason] += sign * weight
            for bid, total in zip(own, totals, strict=True):
                found[bid] = weightiest(total, log_odds(bid.as_rival if bids[bid] else bid.confidence))
        return found


def _snapped(box: Box, win: Bid) -> Box:
    """To what the screen draws, unless the judge is sure of something quite else. Ink is never cut."""
    drawn = win.candidate.area
    if not drawn and win.candidate.role in TOGGLES and win.box.aspect in SQUARISH:
        box = box.clipped(win.box.grown(BARE_MARK * win.box.height))
    if not drawn:
        return Box.around((box, win.box))
    return drawn if box.shorter <= 0 or box.overlap(drawn) > NEAR * max(box.area, drawn.area) else box


def measured(page: Page) -> tuple[Offers, Table] | None:
    """Every rule proposes, listed or not, so that switching one off changes nothing else that the judge sees."""
    own = list(things(page))
    offers: dict[Box, list[tuple[str, Candidate]]] = {ink: [] for _, ink in own}
    for name, rule in PROPOSERS.items():
        for candidate in rule(page):
            offers.setdefault(candidate.ink, []).append((name, candidate))
    return (offers, measure(page, offers, own)) if offers else None


class RuleClassifier(Chooser):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options)
        self.judge = load_judge()

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> list[Node]:
        return self.leaves(Page(scene, proposals, params), proposals, lambda page: self.bids(page, measured(page)))

    def hear(self, page: Page, table: Table) -> Judged:
        return Judged(
            page, table, second_look(self.judge, table, first_look(self.judge, table)), self.judge, self.weights
        )

    def bids(self, page: Page, found: tuple[Offers, Table] | None) -> tuple[list[Bid], Judged | None]:
        if not found:
            return [], None
        offers, judged = found[0], self.hear(page, found[1])
        bids = list(
            Bidding(self.places, self.weights, self.is_ordered, self.explains)(offers, judged.table, judged.verdict)
        )
        for rule, candidate in (pair for own in offers.values() for pair in own):
            if candidate.chance is not None and rule in self.places:
                odds = log_odds(candidate.chance) + bias_of(rule, self.weights)
                bids.append(Bid(rule, candidate, odds, chance(odds), odds >= ENOUGH, reasons={BASE: odds}))
        return bids, judged
