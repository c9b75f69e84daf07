"""What every classifier of rules does: add the users' own claims, choose among the bids, and make the leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from classic.core.claims import BASE, JUDGE, TRUSTED, chance, evidence, explained, log_odds
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.spatial import Grid
from classic.stages.classify.choice import Bid, choose, share_out
from classic.stages.classify.columns import cut_under_headers
from classic.stages.classify.nodes import node_for
from classic.stages.classify.own import guarded
from classic.stages.classify.paragraphs import paragraphs
from classic.stages.layout.page import Page
from classic.stages.options import StageOptions, chosen_rules
from classic.stages.rules import PROPOSERS
from classic.stages.rules.candidate import Candidate
from classic.stages.text.painted import static_text

PARAGRAPHS, DETECTOR = "paragraphs", "detector"
RULES = (*PROPOSERS, JUDGE, PARAGRAPHS)
CLAIM_ENOUGH = log_odds(0.4)  # for a user's own rule with weights


class Hearing(Protocol):
    """What the judge can still be asked about the bids that it weighed."""

    def areas(self, wins: Sequence[Bid]) -> list[Box]: ...

    def disabled(self, wins: Sequence[Bid]) -> list[bool]: ...

    def reasons(self, bids: Mapping[Bid, Bid | None]) -> dict[Bid, dict[str, float]]: ...


class Chooser:
    def __init__(self, options: StageOptions) -> None:
        listed = chosen_rules(options, "classify", dict.fromkeys(RULES))
        self._own = {name: guarded(name, rule) for name, rule in listed.items() if name not in RULES}
        self.places = {name: place for place, name in enumerate(listed)}
        self.is_ordered, self.explains = "classify" in options.rule_set.ordered, options.explain
        self.weights = options.rule_set.weights

    def leaves(
        self, page: Page, proposals: Sequence[Node], bidding: Callable[[Page], tuple[Iterable[Bid], Hearing | None]]
    ) -> list[Node]:
        given = [
            Bid(DETECTOR, Candidate(n.box, n.role), TRUSTED, 1, True, reasons={BASE: TRUSTED}, node=n)
            for n in proposals
            if n.role != Role.UNKNOWN
        ]
        if given and len(given) == len(proposals):  # a detector that gives roles needs no rules
            return self._settle(page, given, [], None, joins_lines=False)
        bids, hearing = bidding(page)
        return self._settle(page, given, [*self._claims(page), *bids], hearing, PARAGRAPHS in self.places)

    def _claims(self, page: Page) -> Iterator[Bid]:
        for name, rule in self._own.items():
            for claim in rule(page):
                node, reasons = claim.node, evidence(name, claim, self.weights)
                odds = sum(reasons.values())
                confidence = round(chance(odds), 2) if name in self.weights else node.confidence
                node = replace(node, rule=node.rule or name, confidence=confidence)
                candidate = Candidate(claim.over or node.box, node.role)
                yield Bid(name, candidate, odds, chance(odds), odds >= CLAIM_ENOUGH, reasons=reasons, node=node)

    def _rank(self, bid: Bid) -> tuple[Any, ...]:
        """A stable sort keeps the bids of one row in their order, so the order of the rules changes nothing."""
        own = bid.rule if bid.node else ""
        return not bid.is_enough, self.places[bid.rule] * self.is_ordered, -bid.log_odds, bid.box, own

    def _settle(
        self, page: Page, given: list[Bid], bids: list[Bid], hearing: Hearing | None, joins_lines: bool
    ) -> list[Node]:
        wins, weak = choose([*given, *sorted(bids, key=self._rank)], len(given))
        if hearing and (judged := [win for win in wins if win.row is not None]):
            for win, area, is_off in zip(judged, hearing.areas(judged), hearing.disabled(judged), strict=True):
                state = {**win.candidate.state, "enabled": False if is_off else None}
                win.candidate = win.candidate._replace(area=area, state=state)
        owned, loose = share_out(page.texts, wins)
        made = ((win, node_for(page, win, owned[win])) for win in wins)
        least = page.params.min_element_size * page.point
        nodes = {win: node for win, node in made if node.text or node.box.longer >= least}
        elements = list(nodes.values())
        loose = cut_under_headers(loose, elements, page.em)
        texts = list(paragraphs(page, loose, elements)) if joins_lines else [static_text([t], page.em) for t in loose]
        if not self.explains:
            return elements + texts
        near = Grid(weak)
        doubts = [max(near.centred_in(t.box.grown(1)), key=lambda bid: bid.as_rival, default=None) for t in texts]
        shown: dict[Bid, Bid | None] = dict.fromkeys(bid for bid in (*nodes, *doubts) if bid)
        shown |= {win.runner_up: win for win in nodes if win.runner_up}
        why = {bid: {name: round(by, 2) for name, by in (bid.reasons or {}).items()} for bid in shown}
        why |= hearing.reasons({bid: to for bid, to in shown.items() if bid.row is not None}) if hearing else {}

        def lost(bid: Bid | None) -> dict[str, Any] | None:
            if not bid:
                return None
            role, sure = str(bid.candidate.role), round(bid.as_rival if shown[bid] else bid.confidence, 2)
            return {"role": role, "rule": bid.rule, "confidence": sure, "reasons": why[bid]}

        return [
            *(explained(node, why[win], lost(win.runner_up)) for win, node in nodes.items()),
            *(explained(text, {}, lost(doubt)) for text, doubt in zip(texts, doubts, strict=True)),
        ]
