"""What is left of a tree once everything that cannot be seen, or has no truth, is taken out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from classic.core.classes import CLASS_OF, TEXT_ROLES, UNSCORED, is_leaf_role
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role

ROOT = -1


@dataclass
class Layout:
    padded: Node
    """The tree with its wrappers and padding, on which the paper's figures are taken."""
    leaves: list[Node] = field(default_factory=list)
    groups: list[Box] = field(default_factory=list)
    """Each shrunk to the hull of its leaves."""
    leaf_parents: list[int] = field(default_factory=list)
    group_parents: list[int] = field(default_factory=list)
    """Indices into `groups`, or `ROOT`."""

    @property
    def elements(self) -> list[Node]:
        """The controls and images."""
        return [leaf for leaf in self.leaves if leaf.role in CLASS_OF]


def text_boxes(node: Node) -> list[Box]:
    if node.role in TEXT_ROLES:
        return [node.box]
    return [box for child in _scored_children(node) for box in text_boxes(child)]


def lay_out(root: Node, ignore: Sequence[Box] = (), true_texts: Sequence[Box] = ()) -> Layout:
    layout = Layout(_with_truth(root, ignore, true_texts))
    top = _visible_children(layout.padded)
    while len(top) == 1 and top[0].children:
        top = top[0].children
    _flatten(top, ROOT, layout)
    return layout


def _scored_children(node: Node) -> list[Node]:
    return [] if is_leaf_role(node) else [child for child in node.children if child.role not in UNSCORED]


def _with_truth(node: Node, ignore: Sequence[Box], true_texts: Sequence[Box]) -> Node:
    def has_truth(child: Node) -> bool:
        # Some toolkits fold a row's icon into its text.
        unknown = (*ignore, *true_texts) if child.role == Role.IMAGE else ignore
        return not any(area.holds_centre(child.box) for area in unknown) or bool(_scored_children(child))

    if not node.children:
        return node
    kept = (_with_truth(child, ignore, true_texts) for child in _scored_children(node) if has_truth(child))
    return replace(node, children=tuple(kept))


def _visible_children(node: Node) -> tuple[Node, ...]:
    return tuple(seen for child in node.children if (seen := _visible(child)))


def _visible(node: Node) -> Node | None:
    """Empty containers and one-child wrappers cannot be seen, and neither can padding."""
    if not node.children:
        return node if is_leaf_role(node) else replace(node, role=Role.STATIC_TEXT) if node.text else None
    children = _visible_children(node)
    if len(children) < 2:
        return children[0] if children else None
    return Node(node.role, Box.around(child.box for child in children), children=children)


def _flatten(nodes: Sequence[Node], parent: int, layout: Layout) -> None:
    for node in nodes:
        if node.children:
            layout.groups.append(node.box)
            layout.group_parents.append(parent)
            _flatten(node.children, len(layout.groups) - 1, layout)
        else:
            layout.leaves.append(node)
            layout.leaf_parents.append(parent)
