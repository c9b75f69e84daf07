"""From the judge's verdict on a row to the bid that it makes: which role, and in which rule's name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from classic.core.claims import JUDGE, Weights, bias_of, chance, log_odds
from classic.core.classes import KIND_OF
from classic.core.geometry import Box
from classic.core.roles import TOGGLES, Role
from classic.stages.classify.choice import Bid
from classic.stages.judge.roles import CONTROLS, WAYS, Verdict
from classic.stages.measure import Offers, Table
from classic.stages.rules.candidate import ENOUGH_CHANCE, Candidate

ENOUGH = log_odds(ENOUGH_CHANCE)
IMAGE_ENOUGH = log_odds(0.14)  # many trees leave icons out, so images are there more often than they are judged to be
WORTH_SHOWING = log_odds(0.02)
LIKELY = 0.45  # the chance for a field or a toggle that no rule proposed
POSSIBLE = 0.01  # of the best way's chance
# What the judge may make of a rule's role: only markup, or the theme, tells these apart.
ALSO: dict[str, tuple[Role, ...]] = {
    Role.BUTTON: (Role.LINK,),
    Role.LINK: (Role.BUTTON,),
    Role.CHECK_BOX: (Role.RADIO_BUTTON,),
    Role.RADIO_BUTTON: (Role.CHECK_BOX,),
}
NEEDS_A_RULE = frozenset({Role.MENU_ITEM, Role.DISCLOSURE_TRIANGLE})  # which knows its menu, or its state
Proposed = Sequence[tuple[str, Candidate]]
HAVE_VALUES = frozenset(role for role in CONTROLS if KIND_OF[role] != KIND_OF[Role.BUTTON])
_WAY = {role: WAYS.index(KIND_OF[role]) for role in CONTROLS}


@dataclass(frozen=True)
class Bidding:
    listed: Container[str]
    weights: Weights
    is_ordered: bool
    explains: bool

    def __call__(self, offers: Offers, table: Table, verdict: Verdict) -> Iterator[Bid]:
        favour = max([0, *(bias_of(rule, self.weights) for rule in self.weights)])
        least = chance((WORTH_SHOWING if self.explains else IMAGE_ENOUGH) - favour)
        kin, listed = defaultdict[int, list[tuple[str, Candidate]]](list), list(offers.values())
        for one, other in zip(*(side.tolist() for side in table.kin), strict=True):
            kin[one] += listed[other]
        rows = zip(offers.items(), verdict.chances.tolist(), verdict.roles.tolist(), verdict.ways.tolist(), strict=True)
        for row, ((ink, own), (control, image), roles, ways) in enumerate(rows):
            if image >= least:
                for rule, candidate in self._standing_for(Role.IMAGE, ink, own, kin[row]):
                    yield self._bid(rule, candidate, row, image, 1)
            if control >= least:
                best = max(ways)
                # Of the roles of one way, the likeliest comes first.
                for share, role in sorted(zip(roles, CONTROLS, strict=True), reverse=True):
                    way = ways[_WAY[role]]
                    fit = _in_turn(role, ways) if self.is_ordered else way / best
                    if control * fit >= least and share > 0:
                        for rule, candidate in self._standing_for(role, ink, own, kin[row]):
                            yield self._bid(rule, candidate, row, control * fit, min(way / fit, 1), share / way)

    def _bid(self, rule: str, candidate: Candidate, row: int, present: float, right: float, exactly: float = 1) -> Bid:
        odds = log_odds(present) + bias_of(rule, self.weights)
        is_enough = odds >= (IMAGE_ENOUGH if candidate.role == Role.IMAGE else ENOUGH)
        # Any control can be pressed, but a wrong field or toggle would report a value that is not there.
        if candidate.role in HAVE_VALUES and candidate.state.get("subrole") != "AXTabButton" and not self.is_ordered:
            is_enough &= chance(odds) * right >= (LIKELY if rule == JUDGE else ENOUGH_CHANCE)
        return Bid(rule, candidate, odds, chance(odds) * right, is_enough, row, exactly=exactly)

    def _standing_for(self, role: Role, ink: Box, own: Proposed, kin: Proposed) -> Proposed:
        """The listed rules that proposed this role. What a rule that is switched off proposed is not the judge's."""
        drawn = next((candidate.area for _, candidate in own if candidate.area and candidate.chance is None), None)
        if role in TOGGLES and any(c.area and c.role in (Role.MENU_ITEM, Role.LINK) for _, c in own):
            return []  # a strip across its panel, in whose middle a click does not reach a toggle
        # A rule that says which kind it is knows more than one that does not; but a title by a mark is seldom a tab.
        special = [(rule, c) for rule, c in (*own, *kin) if c.role == role and "subrole" in c.state]
        special *= role == Role.BUTTON or all(c.state["subrole"] == "AXSwitch" for _, c in special)
        for proposed in (special, own, kin):
            judged = [(rule, candidate) for rule, candidate in proposed if candidate.chance is None]
            found = [pair for pair in judged if pair[1].role == role] or [
                (rule, c) for rule, c in judged if role in ALSO.get(c.role, ()) and "subrole" not in c.state
            ]
            if found:
                return [(rule, Candidate(ink, role, c.state, area=drawn)) for rule, c in found if rule in self.listed]
        return [(JUDGE, Candidate(ink, role, area=drawn))] if JUDGE in self.listed and role not in NEEDS_A_RULE else []


def _in_turn(role: Role, ways: Sequence[float]) -> float:
    """Where rules are ordered, an earlier one need only be possible; and a pop-up is a field with an arrow."""
    way = ways[_WAY[role]] + ways[_WAY[Role.POP_UP_BUTTON]] * (role == Role.TEXT_FIELD)
    return min(way / max(ways) / POSSIBLE, 1)
