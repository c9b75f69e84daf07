"""The group stage: a flat list of containers. Each rule sees what the earlier ones grouped as single things."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.stages.group import bars, forms, joins, panes, prose, rhythm
from classic.stages.group.colour import colour_regions
from classic.stages.group.layout import Layout, container
from classic.stages.options import StageOptions, chosen_rules

Rule = Callable[[Layout], Iterator[Node]]
Join = Callable[[Sequence[Node], Params, Box, float], list[list[Node]]]


def _among_siblings(join: Join, fewest: int = 2) -> Rule:
    def rule(layout: Layout) -> Iterator[Node]:
        for family in layout.families():
            for members in join(_groupable(family), layout.params, layout.window, layout.point):
                if fewest <= len(members) < len(family):
                    yield container(Role.GROUP, members, 0.45)

    return rule


def _groupable(family: list[Node]) -> list[Node]:
    """Tabs stay direct children of their tab group, and a window's buttons of their window."""
    return [node for node in family if node.subrole not in UNGROUPED]


def _colour(layout: Layout) -> Iterator[Node]:
    families = layout.families()
    for box in colour_regions(layout.scene.screen, layout.params):
        if not (layout.is_backdrop(box) or layout.is_chrome(box) or layout.resembles(box, SAME_REGION)):
            inside = (
                [node for node in _groupable(family) if box.holds_centre(node.box) and node.box.area < box.area]
                for family in families
            )
            members = max(inside, key=lambda nodes: sum(node.box.area for node in nodes), default=[])
            if len(members) > 1:
                yield container(Role.GROUP, members, 0.5)


UNGROUPED = ("AXTabButton", "AXCloseButton", "AXMinimizeButton", "AXZoomButton")
SAME_REGION = 0.5  # IoU
LONG_RUN = 5  # things; in a form, shorter runs line up by chance
JOINS: dict[str, Join] = {
    "text": joins.join_texts,
    "caption": joins.join_captions,
    "column": joins.join_columns,
    "row": joins.join_rows,
}
SETTLING = frozenset({*JOINS, "prose_columns"})  # no later rule looks inside their groups
_STRUCTURE: tuple[Rule, ...] = (
    *(bars.menus, bars.docks, bars.toolbars, bars.tab_groups, bars.tab_strips, bars.tab_pages),
    *(panes.windows, panes.sheets, panes.split_panes, panes.cards, panes.scroll_areas),
    *(prose.prose_columns, rhythm.icon_grids, rhythm.keypads, rhythm.tables),
    *(forms.sections, forms.ruled_rows),
)
RULES: dict[str, Rule] = {
    **{name: _among_siblings(join) for name, join in JOINS.items()},
    **{f"long_{name}": _among_siblings(JOINS[name], LONG_RUN) for name in ("text", "column", "row")},
    "colour": _colour,
    **{rule.__name__: rule for rule in _STRUCTURE},
}


class RuleGrouper:
    def __init__(self, options: StageOptions) -> None:
        self._rules = chosen_rules(options, "group", RULES)

    def group(self, scene: Scene, elements: Sequence[Node], params: Params) -> list[Node]:
        layout = Layout(scene, elements, params)
        for name, rule in self._rules.items():
            for group in rule(layout):
                layout.add(replace(group, rule=group.rule or name), settled=name.removeprefix("long_") in SETTLING)
        return layout.without_echoes()
