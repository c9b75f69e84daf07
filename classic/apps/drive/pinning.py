"""A node of one look, in a later one."""

from __future__ import annotations

from classic.apps.drive.page import Page
from classic.apps.drive.selectors import Step, call, name_of, text_of
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, TOGGLES, Role

SAME_PLACE = 0.5  # of the smaller box


def pinned(then: Page, node: Node) -> Step:
    """The same thing, and nothing that has taken its place: not the Delete of a row that now says something else."""
    identity = _identity(then, node)
    was_alone = (
        bool(name_of(node))
        and sum(_identity(then, n) == identity for n in then.survey.nodes if n.role == node.role) == 1
    )

    def select(page: Page, nodes: list[Node]) -> list[Node]:
        if node is then.root:
            return [page.root]
        alike = [other for other in page.survey.nodes if other.role == node.role and _identity(page, other) == identity]
        there = {id(other) for other in at_the_place_of(then, node, page)}
        alike = [other for other in alike if _window_of(page, other) == _window_of(then, node)]
        return [other for other in alike if id(other) in there][:1] or alike * (was_alone and len(alike) == 1)

    return Step(call("target", f"{then.role(node)} {name_of(node)}".strip()), select)


def at_the_place_of(then: Page, node: Node, page: Page) -> list[Node]:
    """What lies where it lay in its window, the closest fit first."""

    def place(source: Page, one: Node) -> Box:
        corner = source.top(one).box if source.listed(one) else Box(0, 0, 0, 0)
        return one.box.moved(-corner.left, -corner.top)

    before, found = place(then, node), []
    for top in (page.root, *page.windows, *(child for child in page.root.children if child.role == Role.MENU)):
        if _window_of(page, top) == _window_of(then, node):
            x, y = top.box[:2] if page.listed(top) else (0, 0)
            box = before.moved(x, y)
            own = (other for other in top.walk() if other is not page.root and page.top(other) is top)
            found += [(o.box.iou(box), o) for o in own if o.box.overlap(box) > SAME_PLACE * min(o.box.area, box.area)]
    return [other for _, other in sorted(found, key=lambda pair: -pair[0])]


def _window_of(page: Page, node: Node) -> object:
    listed = page.listed(node)
    return listed.id if listed else page.top(node).name


def _identity(page: Page, node: Node) -> tuple[object, ...]:
    """What stays when it is ticked or typed into."""
    row = page.survey.holder(node, Role.ROW)
    is_told_apart = row or node.children or node.role in INPUTS or (node.role in TOGGLES and node.name)
    beside = (
        row.leaves()
        if row
        else []
        if is_told_apart
        else page.survey.line(node, lambda n: n.role == Role.STATIC_TEXT)[:1]
    )
    name = None if node.role in INPUTS and not node.labelled_by else name_of(node)
    return name, *(text_of(leaf) for leaf in beside if leaf.role in (Role.STATIC_TEXT, Role.LINK))
