"""The group stage: rules claim that sets of elements are containers, and the best claims that nest are taken."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from classic.core.claims import TRUSTED, Claim, Cues, Weighed, Weights, explained, node_of, weighed
from classic.core.frames import WINDOWS
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.scene import Scene
from classic.stages.group import bars, forms, panes, prose, rhythm, runs, sequence
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.nest import Group, Nest
from classic.stages.group.traits import traits
from classic.stages.options import StageOptions, chosen_rules

Rule = Callable[[Arrangement], Iterator[Claim]]
RULES: dict[str, Rule] = {
    rule.__name__: rule for family in (bars, forms, panes, prose, rhythm, runs) for rule in family.RULES
}
# These have no weights: a screen reader needs what they find, whether or not an app's own tree has it.
CERTAIN = frozenset({"menus", "docks", "sheets", "prose_columns", "list_boxes", "scroll_areas"})
# A container with a role of its own leads a plain group of the same things, by this much in log odds.
LEADS = {"tables": 8.0, "icon_grids": 12.0, "tab_groups": 3.0, "toolbars": 3.0, "split_panes": 1.5}
LEADS["scroll_areas"] = 4 - TRUSTED  # a table's header may lie outside what scrolls, and the table matters more
FIRST = CERTAIN | {"tables", "icon_grids"}
ANY_GROUP = "any_group"  # the weights of the traits, which every rule shares


def for_each_rule(weights: Weights) -> Weights:
    return {rule: {**weights.get(ANY_GROUP, {}), **weights[rule]} for rule in RULES if rule in weights}


class RuleGrouper:
    def __init__(self, options: StageOptions) -> None:
        known = dict.fromkeys([*RULES, *sequence.PAPER_RULES, WINDOWS])
        listed = [name for name in chosen_rules(options, "group", known) if name != WINDOWS]
        self._explains, self.weights = options.explain, for_each_rule(options.rule_set.weights)
        self._is_ordered = "group" in options.rule_set.ordered
        self._at_once = [] if self._is_ordered else [name for name in listed if name in RULES]
        self._in_turn = [name for name in listed if name not in self._at_once]

    def group(self, scene: Scene, elements: Sequence[Node], params: Params) -> list[Node]:
        nest = Nest(Arrangement(scene, elements, params))
        # Tables come first whatever the evidence, and no time is then spent on what they shut out.
        for is_first in (True, False):
            nest.choose(self.claims(nest, [name for name in self._at_once if (name in FIRST) is is_first]), LEADS)
        for name in self._in_turn:
            if name in sequence.PAPER_RULES:
                sequence.apply(name, nest)
            else:
                nest.choose(self.claims(nest, [name]), LEADS)
        return [self._node(group) for group in nest.enclosed()]

    def claims(self, nest: Nest, rules: Iterable[str]) -> Iterator[Weighed]:
        layout, known = nest.layout, dict[Box, tuple[Cues, Cues] | None]()
        setting = {**layout.style.cues, "on macOS": bool(layout.style.lights)}
        for name in rules:
            for claim in RULES[name](layout):
                if nest.is_arranged(claim.node.box):
                    continue
                if name in CERTAIN:
                    yield weighed(name, claim, {})
                    continue
                if (box := claim.node.box) not in known:
                    members = [layout.elements[index] for index in nest.members(box)]
                    known[box] = traits(layout, members) if len(members) > 1 else None
                if shared := known[box]:
                    whole = Claim(claim.node, {**shared[0], **setting, **claim.because}, {**shared[1], **claim.despite})
                    yield weighed(name, whole, self.weights)

    def _node(self, group: Group) -> Node:
        if not group.won:
            return group.node
        node = node_of(group.won._replace(claim=replace(group.won.claim, node=group.node)), self.weights)
        return explained(node, group.won, group.lost, self.weights) if self._explains else node
