"""The commonest change: a leaf says something else in the same place and colours. It is still what it was."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.scene import Scene, Text
from classic.stages.layout import probes
from classic.stages.text.doubts import is_doubtful

CARET = 0.25  # aspect, at most
SAME_LINE = 0.6  # of the higher text
SAME_INK = 0.2  # of its contrast; a placeholder or a disabled title differs by more
FITTED = Role.STATIC_TEXT, Role.LINK  # their boxes follow their text


class Retyped(NamedTuple):
    leaf: Node
    text: str
    box: Box

    def applied(self, node: Node) -> Node:
        """To the leaf, as it was found or as it was described."""
        old = self.leaf.text
        name, description, value = (
            self.text if own == old else own for own in (node.name, node.description, node.value)
        )
        return replace(node, box=self.box, text=self.text, name=name, description=description, value=value)  # type: ignore[arg-type]


def retyped(leaves: Sequence[Node], earlier: Scene, scene: Scene, spots: Sequence[Box]) -> Retyped | None:
    """None unless the spots hold one leaf's one line of text, and nothing else."""
    area = Box.around(spots)
    touched = [leaf for leaf in leaves if leaf.box.overlap(area.grown(earlier.text_height / 2, 0))]
    line = area.grown(earlier.text_height, 0)  # a word may be added after a space
    before, after = ([text for text in own.texts if text.box.overlap(line)] for own in (earlier, scene))
    if not len(touched) == len(before) == len(after) == 1 or _shapes(earlier, area) != _shapes(scene, area):
        return None
    (leaf,), (old,), (new,) = touched, before, after
    if (
        leaf.text != old.content
        or new.content in (None, old.content)
        or leaf.subrole
        or leaf.extra
        or is_doubtful(new, scene)
    ):
        return None
    is_derived = any(isinstance(own, str) and own != leaf.text for own in (leaf.name, leaf.value))
    if is_derived or not Box.around((old.box, new.box)).grown(scene.text_height / 2).contains(area):
        return None
    box = leaf.box
    if leaf.role in FITTED:
        box = box._replace(left=box.left + new.box.left - old.box.left, right=box.right + new.box.right - old.box.right)
    is_clear = box.contains(new.box) and not any(
        o.box.overlap(box) > o.box.overlap(leaf.box) for o in leaves if o is not leaf
    )
    return Retyped(leaf, new.content or "", box) if is_clear and _look_alike(earlier, old, scene, new) else None


def with_retyped(root: Node, change: Retyped) -> Node | None:
    """None where another node's words or box may follow from the leaf's, so that the tree must be made again."""
    box, old = change.leaf.box, change.leaf.text or ""
    near = [node for node in root.walk() if node.box.contains(box) or node.labelled_by == box]
    own = [node for node in near if not node.children and node.box == box]
    if len(own) != 1 or own[0].extra.keys() - {"column", "focused"}:
        return None
    for node in near:
        said = (words for words in (node.name, node.text) if words and (node is not own[0] or words != old))
        if node.labelled_by == box or any(words in old or old in words for words in said):
            return None
        if node.children and not node.box.contains(change.box):
            return None

    def visit(node: Node) -> Node:
        if node is own[0]:
            return change.applied(node)
        return replace(node, children=tuple(map(visit, node.children))) if node.box.contains(box) else node

    return visit(root)


def _shapes(scene: Scene, area: Box) -> set[Box]:
    lines = (
        box for (box,) in (*scene.glyphs, *scene.regions.separators) if box.aspect > CARET or box.height > area.height
    )
    return set(filter(area.overlap, (*lines, *(surface.box for surface in scene.regions.surfaces))))


def _look_alike(earlier: Scene, old: Text, scene: Scene, new: Text) -> bool:
    before, after = probes.contrast(earlier.screen, old.box), probes.contrast(scene.screen, new.box)
    grounds = probes.ground(earlier.screen, old.box), probes.ground(scene.screen, new.box)
    return (
        old.box.overlap_y(new.box) >= SAME_LINE * max(old.box.height, new.box.height)
        and abs(before - after) <= SAME_INK * before
        and probes.difference(*grounds) < probes.TINTED
    )
