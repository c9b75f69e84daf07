"""The classify stage: rules make claims about the layout, and the resolver chooses among them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from classic.core.claims import TRUSTED, Claim, Weighed, explained, node_of, weighed
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.core.spatial import Grid
from classic.stages.layout.page import Page
from classic.stages.options import StageOptions, chosen_rules
from classic.stages.rules import (
    areas,
    buttons,
    choosers,
    chrome,
    dots,
    fields,
    flat,
    headers,
    links,
    lists,
    menus,
    navigation,
    pictures,
    sidebars,
    tabs,
    toggles,
    tracks,
)
from classic.stages.rules.cues import RIVALRIES
from classic.stages.rules.own import guarded
from classic.stages.rules.paragraphs import paragraphs
from classic.stages.rules.resolver import contest, resolve, share_out
from classic.stages.text.painted import painted_with, static_text

_FAMILIES = (
    areas,
    buttons,
    choosers,
    chrome,
    dots,
    fields,
    flat,
    headers,
    links,
    lists,
    menus,
    navigation,
    pictures,
    sidebars,
    tabs,
    toggles,
    tracks,
)
RULES: dict[str, Callable[..., Iterable[Any]]] = {
    rule.__name__: rule for rule in (*(rule for family in _FAMILIES for rule in family.RULES), paragraphs)
}
# A claim that accounts for more of the ink leads one that takes a part of it, by this much in log odds.
_LEADS = {
    8: ("window_buttons", "dock", "open_menus", "editors"),
    3: ("text_areas", "drawings", "steppers", "switches", "sliders", "captioned_buttons", "scroll_bars"),
    2.7: ("tabs", "side_tabs"),
    2: ("pop_ups", "toggles", "link_rows", "column_headers"),
    1.5: ("menu_bars", "fields", "buttons", "swatches", "sidebar_links"),
    1.2: ("pictures",),
    -8: ("images",),
    7 - TRUSTED: ("list_rows",),  # it has no weights, and yields only to the first of these
}
LEADS = {rule: lead for lead, rules in _LEADS.items() for rule in rules}
BEYOND_DOUBT = 1000  # the lead of each rule over the next, where the rule set orders them
DETECTOR = "detector"


class RuleClassifier:
    def __init__(self, options: StageOptions) -> None:
        listed = chosen_rules(options, "classify", RULES)
        self._rules = {name: rule if name in RULES else guarded(name, rule) for name, rule in listed.items()}
        self._joins_lines = self._rules.pop("paragraphs", None) is not None
        self._explains, self.weights = options.explain, options.rule_set.weights
        self._leads = LEADS
        if "classify" in options.rule_set.ordered:
            self._leads = {name: -BEYOND_DOUBT * place for place, name in enumerate(self._rules)}
            self.weights = {
                rule: {reason: weight for reason, weight in own.items() if reason not in RIVALRIES}
                for rule, own in self.weights.items()
            }

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> list[Node]:
        page = Page(scene, proposals, params)
        given = [Weighed(DETECTOR, Claim(node), TRUSTED) for node in proposals if node.role != Role.UNKNOWN]
        if given and len(given) == len(proposals):  # a detector that gives roles needs no rules
            return self.settle(page, given, [], False)
        return self.settle(page, given, self.claims(page), self._joins_lines)

    def claims(self, page: Page) -> list[Weighed]:
        return [weighed(name, claim, self.weights) for name, rule in self._rules.items() for claim in rule(page)]

    def strength(self, claim: Weighed) -> float:
        return claim.log_odds + self._leads.get(claim.rule, 0)

    def settle(self, page: Page, given: list[Weighed], claims: list[Weighed], joins_lines: bool) -> list[Node]:
        wins, weak = resolve(claims, self.strength, given)
        owned, loose = share_out(page.texts, wins)
        least, elements = page.params.min_element_size * page.point, []
        for win in wins:
            node = node_of(win.best, self.weights)
            if not node.text and node.role not in (Role.STATIC_TEXT, Role.SCROLL_BAR):  # arrows read as letters
                node = painted_with(node, owned[win])
            if node.text or node.box.longer >= least:
                elements.append(explained(node, win.best, win.runner_up, self.weights) if self._explains else node)
        texts = list(paragraphs(page, loose, elements)) if joins_lines else [static_text([t], page.em) for t in loose]
        return elements + (self._with_doubts(texts, weak) if self._explains else texts)

    def _with_doubts(self, texts: list[Node], weak: list[Weighed]) -> list[Node]:
        """Each text with the best claim that it is a control."""
        grid = Grid(weak)
        rivals = ([claim for claim in grid.touching(text.box) if contest(claim.box, text.box)] for text in texts)
        best = (max(near, key=lambda claim: claim.log_odds, default=None) for near in rivals)
        return [explained(text, None, claim, self.weights) for text, claim in zip(texts, best, strict=True)]
