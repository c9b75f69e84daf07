"""The group stage: rules propose containers, the judge weighs them, and the best that nest are taken."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from classic.core.claims import BASE, JUDGE, TRUSTED, bias_of, chance, explained, log_odds
from classic.core.frames import WINDOWS
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.stages.group import bars, forms, panes, prose, rhythm, runs, sequence, tables
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.nest import Bid, Nest
from classic.stages.group.sets import Sets, measure_sets, sets_of
from classic.stages.judge import Judge, load_judge, weightiest
from classic.stages.measure.arrays import Column
from classic.stages.options import StageOptions, chosen_rules

Rule = Callable[[Arrangement], Iterator[Node]]
# Where several propose the same set, the earliest here names the group.
RULES: dict[str, Rule] = {
    **{rule.__name__: rule for family in (bars, prose, rhythm, tables, forms, panes, runs) for rule in family.RULES},
    JUDGE: runs.stretches,
}
# These are not judged: a screen reader needs what they find, whether or not an app's own tree has it.
CERTAIN = frozenset({"menus", "docks", "sheets", "prose_columns", "list_boxes", "keypads", "scroll_areas"})
# What brings its own rows is settled first. A table's header may lie outside what scrolls, and the table matters more.
FIRST = "menus", "docks", "sheets", "prose_columns", "list_boxes", "icon_grids", "tables", "keypads", "scroll_areas"
TABLES = "tables"
ENOUGH = log_odds(0.25)  # groups are harder to tell than elements, so F1 is best at a lower chance


def judged_sets(layout: Arrangement) -> Sets:
    """Every rule proposes, listed or not, so that switching one off changes nothing else that the judge sees."""
    return sets_of(
        layout, [(name, node) for name, rule in RULES.items() if name not in CERTAIN for node in rule(layout)]
    )


class RuleGrouper:
    def __init__(self, options: StageOptions) -> None:
        known = dict.fromkeys([*RULES, *sequence.PAPER_RULES, WINDOWS])
        listed = [name for name in chosen_rules(options, "group", known) if name != WINDOWS]
        self._explains, self.weights = options.explain, options.rule_set.weights
        self._at_once = [] if "group" in options.rule_set.ordered else [name for name in listed if name in RULES]
        self._in_turn = [name for name in listed if name not in self._at_once]
        self._proposers = {*self._at_once, *(name for name in self._in_turn if name not in sequence.PAPER_RULES)}
        self.judge: Judge | None = load_judge() if self._proposers - CERTAIN else None

    def group(self, scene: Scene, elements: Sequence[Node], params: Params) -> list[Node]:
        nest = Nest(Arrangement(scene, elements, params))
        bids, columns = self.bids(nest.layout)
        ranked = sorted((bid for bid in bids if bid.log_odds >= ENOUGH), key=_rank)
        nest.choose(bid for bid in ranked if bid.rule in self._at_once)
        for name in self._in_turn:
            if name in sequence.PAPER_RULES:
                sequence.apply(name, nest)
            else:
                nest.choose(bid for bid in ranked if bid.rule == name)
        groups = nest.enclosed()
        nodes = [_node(group.node, group.won) for group in groups]
        if not self._explains:
            return nodes
        why = self._reasons([bid for group in groups for bid in (group.won, group.lost) if bid], columns)

        def lost(bid: Bid) -> dict[str, object]:
            sure = round(chance(bid.log_odds), 2)
            return {"role": str(bid.node.role), "rule": bid.rule, "confidence": sure, "reasons": why[id(bid)]}

        return [
            explained(node, why[id(group.won)], group.lost and lost(group.lost)) if group.won else node
            for node, group in zip(nodes, groups, strict=True)
        ]

    def bids(self, layout: Arrangement) -> tuple[list[Bid], Mapping[str, Column]]:
        """With the table that they were judged on."""
        certain = [name for name in FIRST if name in CERTAIN & self._proposers]
        bids = [
            Bid(name, node, TRUSTED + bias_of(name, self.weights)) for name in certain for node in RULES[name](layout)
        ]
        if self.judge and TABLES in self._proposers:
            bias = bias_of(TABLES, self.weights)
            found = tables.sure_tables(layout, self.judge)
            bids += [Bid(TABLES, own, log_odds(own.confidence) + bias) for own in found]
        if not self.judge or not (sets := judged_sets(layout)).offers:
            return bids, {}
        columns = measure_sets(layout, sets)
        odds = self.judge.questions["group"](columns)[:, 0].tolist()
        for row, own in enumerate(sets.offers):
            # What a rule that is switched off proposed is not the judge's.
            named = [pair for pair in own if pair[0] != JUDGE] or own[:1]
            bids += [
                Bid(n, node, odds[row] + bias_of(n, self.weights), row) for n, node in named if n in self._proposers
            ]
        return bids, columns

    def _reasons(self, bids: list[Bid], columns: Mapping[str, Column]) -> dict[int, dict[str, float]]:
        found = {id(bid): {BASE: bid.log_odds} for bid in bids}
        if self.judge and (judged := [bid for bid in bids if bid.row is not None]):
            shares = self.judge.questions["group"].reasons(columns, [bid.row or 0 for bid in judged])
            for bid, own in zip(judged, shares, strict=True):
                found[id(bid)] = weightiest(own | {BASE: own[BASE] + bias_of(bid.rule, self.weights)}, bid.log_odds)
        return found


def _rank(bid: Bid) -> tuple[int, bool, bool, float]:
    """A container with a role of its own comes before a plain group, which may hold nearly the same."""
    place = FIRST.index(bid.rule) if bid.rule in FIRST else len(FIRST)
    return place, bid.row is not None, bid.node.role == Role.GROUP, -bid.log_odds


def _node(node: Node, won: Bid | None) -> Node:
    if not won:
        return node
    confidence = node.confidence if won.row is None else round(chance(won.log_odds), 2)
    return replace(node, rule=node.rule or won.rule, confidence=confidence)
