"""The classify stage: each rule takes the pieces that it recognises, and the next sees what is left."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from classic.core.node import Node
from classic.core.params import Params
from classic.core.roles import Role
from classic.core.scene import Scene
from classic.stages.options import StageOptions, chosen_rules
from classic.stages.rules import (
    areas,
    bezels,
    choosers,
    chrome,
    content,
    drawings,
    flat,
    headers,
    links,
    menus,
    navigation,
    paragraphs,
    tabs,
    toggles,
    tracks,
)
from classic.stages.rules import menu_icons as triples
from classic.stages.rules.page import Page
from classic.stages.rules.painted import painted_with, static_text

RULES: dict[str, Callable[[Page], Iterator[Node]]] = {
    rule.__name__: rule
    for rule in (
        *(chrome.window_buttons, chrome.dock, chrome.scroll_bars, menus.open_menus, menus.menu_bars),
        *(areas.editors, areas.text_areas, tracks.switches, tracks.sliders, tracks.progress_bars, toggles.toggles),
        *(tabs.tabs, tabs.side_tabs, headers.column_headers),
        *(
            choosers.steppers,
            choosers.pop_ups,
            bezels.fields,
            bezels.search_fields,
            bezels.buttons,
            bezels.swatches,
        ),
        *(flat.captioned_buttons, flat.bar_buttons, flat.bar_titles, flat.rail_buttons, flat.lone_buttons),
        *(links.links, links.link_rows, content.disclosure_triangles, content.pictures, content.images),
        *(navigation.logos, navigation.navigation_bars, navigation.sidebar_links, navigation.breadcrumbs),
        *(drawings.drawings, triples.dots_and_bars, paragraphs.paragraphs),
    )
}


class RuleClassifier:
    def __init__(self, options: StageOptions) -> None:
        self._rules = chosen_rules(options, "classify", RULES)

    def classify(self, scene: Scene, proposals: Sequence[Node], params: Params) -> list[Node]:
        page = Page(scene, proposals, params)
        for node in sorted(proposals, key=lambda node: node.box.area):
            if node.role != Role.UNKNOWN:
                _place(page, node)
        if len(page.elements) < len(proposals) or not proposals:  # a detector that gives roles needs no rules
            for rule in self._rules:
                for node in rule(page):
                    _place(page, node if node.rule else replace(node, rule=rule.__name__))
        least = params.min_element_size * page.point
        kept = [n for n in page.elements if n.text or n.box.longer >= least]
        return kept + [static_text([text], page.em) for text in page.texts()]


def _place(page: Page, node: Node) -> None:
    page.place(node if node.text or node.role == Role.STATIC_TEXT else painted_with(node, page.texts_in(node.box)))
