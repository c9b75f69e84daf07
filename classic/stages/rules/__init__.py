"""The role rules. Each says which ink might be what, and reads its state; none says how likely that is."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from classic.stages.layout.page import Page
from classic.stages.rules import (
    areas,
    chrome,
    faces,
    icons,
    links,
    menus,
    pictures,
    rows,
    tabs,
    titles,
    toggles,
    tracks,
)
from classic.stages.rules.candidate import Candidate

# Where several propose one role for the same ink, the earliest here names the node.
_FAMILIES = chrome, areas, menus, tracks, toggles, tabs, rows, faces, links, icons, titles, pictures
PROPOSERS: dict[str, Callable[[Page], Iterable[Candidate]]] = {
    rule.__name__: rule for family in _FAMILIES for rule in family.RULES
}
