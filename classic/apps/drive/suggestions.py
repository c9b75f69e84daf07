"""For each node of a tree, a locator that finds it and nothing else."""

from __future__ import annotations

from collections.abc import Iterator

from classic.apps.drive.page import Page
from classic.apps.drive.query import Query, taken
from classic.apps.drive.selectors import Step, by_label, by_role, by_text, by_title, name_of
from classic.apps.watch.absence import View
from classic.apps.watch.sight import Sight
from classic.core.node import Node
from classic.core.roles import FORM_ROLES, Role

MAX_NAME = 80  # characters
MAX_NODES = 1500  # each locator is tried on the whole tree, so a larger one gets none


def locators_for(root: Node) -> list[str | None]:
    """Python code, in the order of `root.walk()`."""
    page, found = Page(View(Sight(root))), dict[str, list[Node]]()
    if len(page.survey.nodes) > MAX_NODES:
        return []

    def nodes_of(steps: tuple[Step, ...]) -> list[Node]:
        if not steps:
            return [root]
        if (code := str(Query(steps))) not in found:
            found[code] = taken(steps[-1], page, nodes_of(steps[:-1]))
        return found[code]

    def code_of(node: Node) -> str | None:
        tried = [(str(Query(steps)), nodes_of(steps)) for steps in _ways(page, node)]
        fitting = [(code, nodes) for code, nodes in tried if any(other is node for other in nodes)]
        if not fitting:
            return None
        code, nodes = next((pair for pair in fitting if len(pair[1]) == 1), fitting[0])
        return code if len(nodes) == 1 else f"{code}.nth({next(n for n, other in enumerate(nodes) if other is node)})"

    return [None, *map(code_of, page.survey.nodes)]


def _ways(page: Page, node: Node) -> Iterator[tuple[Step, ...]]:
    top, name, role = page.top(node), name_of(node), page.role(node)
    start = (by_title(top.name),) if top.role == Role.WINDOW and top is not page.root and top.name else ()
    if node is top and start:
        yield start
        return
    if not name or len(name) > MAX_NAME:
        own = by_role(role, None, False, None)
    elif node.role in FORM_ROLES and node.labelled_by:
        own = by_label(name, False)
    else:
        own = by_text(name, False) if role == "text" and node.text == name else by_role(role, name, False, None)
    row = node if node.role == Role.ROW else page.survey.holder(node, Role.ROW)
    texts = [leaf.text for leaf in row.leaves() if leaf.text and leaf.role == Role.STATIC_TEXT] if row else []
    rows = [by_role("row", None, False, text) for text in texts[:3] if len(text) <= MAX_NAME]
    if node is row:
        yield from ((*start, step) for step in rows)
    if name or not rows:
        yield *start, own
    if node is not row:
        yield from ((*start, step, own) for step in rows)
    yield *start, own
