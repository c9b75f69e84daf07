"""A finished tree, opened up so that it can be edited as the inspector edits it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import LEAVES, Role


@dataclass(eq=False)
class Part:
    seen: Node
    """As the engine made it. It is known by this, whatever is done to it."""
    window: Box
    node: Node
    """As it is now, but for its children."""
    parent: Part | None = None
    children: list[Part] = field(default_factory=list)
    held: tuple[Box, Box | None] | None = None
    """The box that a container was given, and the hull of what it held then."""

    @property
    def box(self) -> Box:
        return self.node.box

    @property
    def is_leaf(self) -> bool:
        return self.node.role in LEAVES and not self.children

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children:
            yield from child.walk()

    def ancestors(self) -> Iterator[Part]:
        if self.parent:
            yield self.parent
            yield from self.parent.ancestors()

    def place(self, box: Box) -> None:
        self.node, self.held = replace(self.node, box=box), (box, self._content())
        if self.parent:
            self.parent.refit()

    def take_out(self, *replacements: Part) -> None:
        if parent := self.parent:
            index = parent.children.index(self)
            parent.children[index : index + 1], self.parent = replacements, None
            for other in replacements:
                other.parent = parent
            parent.refit()

    def put_in(self, parent: Part) -> None:
        """Before the first sibling that lies below it, or to its right on the same line."""
        self.take_out()
        middle, left = self.box.centre_y, self.box.left
        later = (
            index
            for index, other in enumerate(parent.children)
            if other.box.top > middle or (other.box.bottom > middle and other.box.left > left)
        )
        parent.children.insert(next(later, len(parent.children)), self)
        self.parent = parent
        parent.refit()

    def refit(self) -> None:
        """A container goes on hugging its children if it did so, and otherwise grows just as far as it must."""
        content = self._content()
        if self.held and content and self.node.role != Role.WINDOW:
            box, before = self.held
            box = box if content == before else content if box == before else Box.around((box, content))
            self.node = replace(self.node, box=box)
        if self.parent:
            self.parent.refit()

    def _content(self) -> Box | None:
        return Box.around(child.box for child in self.children) if self.children else None


def opened(node: Node, window: Box | None = None) -> Part:
    part = Part(node, window or node.box, replace(node, children=()))
    part.children = [opened(child, node.box if node.role == Role.WINDOW else window) for child in node.children]
    part.place(node.box)
    for child in part.children:
        child.parent = part
    return part


def closed(root: Part) -> Node:
    """Without the containers that were left empty. A control's label is followed to where it is now."""
    labels = {part.seen.box: part.box for part in root.walk() if not part.children}

    def visit(part: Part) -> Node:
        children = (node for child in part.children for node in [visit(child)] if _shows(node))
        label = part.node.labelled_by
        return replace(part.node, children=tuple(children), labelled_by=labels.get(label) if label else None)

    return visit(root)


def _shows(node: Node) -> bool:
    return bool(node.children or node.text) or node.role in LEAVES or node.role == Role.WINDOW
