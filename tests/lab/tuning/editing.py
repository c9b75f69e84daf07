"""Seeded edits of a tree, of every kind that the inspector offers, as a person would make them in its JSON."""

import random

from classic import Box
from classic.core.roles import LEAVES

ROLES = ["AXButton", "AXLink", "AXStaticText", "AXImage", "AXPopUpButton", "AXMenuItem"]


def nodes(tree):
    yield tree
    for child in tree["children"]:
        yield from nodes(child)


def box_of(node):
    return Box.from_xywh(*node["bbox"])


def new(role, box, children=()):
    return {"role": role, "bbox": box.xywh, "name": None, "text": None, "children": list(children)}


class Hands:
    def __init__(self, tree, seed):
        self.tree, self.random = tree, random.Random(seed)

    def edit(self, count):
        kinds = [
            self.rename,
            self.recast,
            self.resize,
            self.delete,
            self.add,
            self.group,
            self.ungroup,
            self.move,
            self.flag,
        ]
        for kind in self.random.sample(kinds * count, count):
            kind()
        return self.tree

    def mend(self, true_leaves):
        """Half of the leaves get their true roles and boxes, or go if they are nothing; and some get names."""
        leaves = [node for node in nodes(self.tree) if node["role"] in LEAVES]
        for node in self.random.sample(leaves, len(leaves) // 2):
            true = max(true_leaves, key=lambda true: true.box.iou(box_of(node)))
            if not true.box.overlap(box_of(node)):
                self.take_out(node)
            elif true.role in LEAVES and true.box.iou(box_of(node)) > 0.3:
                node.update(role=true.role, subrole=true.subrole, bbox=true.box.xywh)
        self.rename()
        return self.tree

    def any(self, leaf=None):
        below = [node for node in nodes(self.tree) if node is not self.tree]
        return self.random.choice([node for node in below if leaf in (None, node["role"] in LEAVES)] or below)

    def take_out(self, node, *replacements):
        parent = self.parent(node)
        parent["children"] = [kept for c in parent["children"] for kept in (replacements if c is node else [c])]
        if not parent["children"] and parent is not self.tree:
            self.take_out(parent)

    def parent(self, node):
        return next(other for other in nodes(self.tree) if any(child is node for child in other["children"]))

    def rename(self):
        self.any()["name"] = f"Name {self.random.choice('ABCDEFGH')}"

    def recast(self):
        self.any(leaf=True).update(role=self.random.choice(ROLES), subrole=None, value=None)

    def resize(self):
        node = self.any(leaf=True)
        box = box_of(node).grown(self.random.randint(1, 9)).moved(*self.random.choices(range(-9, 10), k=2))
        node["bbox"] = box.clipped(box_of(self.tree)).xywh

    def delete(self):
        self.take_out(self.any(leaf=True))

    def add(self):
        x, y = (self.random.randrange(side - 40) for side in self.tree["bbox"][2:])
        self.tree["children"].append(new("AXButton", Box.from_xywh(x, y, 40, 20)) | {"name": "Added"})

    def group(self):
        parent = self.parent(self.any())
        members, parent["children"] = parent["children"][:2], parent["children"][2:]
        parent["children"].append(new("AXGroup", Box.around(map(box_of, members)), members))

    def ungroup(self):
        node = self.any(leaf=False)
        self.take_out(node, *node["children"])

    def move(self):
        node, home = self.any(leaf=True), self.any(leaf=False)
        if home["role"] not in LEAVES and home is not self.parent(node):
            home["children"].append(dict(node))
            self.take_out(node)

    def flag(self):
        self.any(leaf=True).update([self.random.choice([("enabled", False), ("selected", True), ("mixed", True)])])


def shape(node):
    """All that can be corrected. Siblings are in no order."""
    states = bool(node.selected), node.enabled is False, bool(node.extra.get("mixed"))
    return repr((str(node.role), node.box, node.name, node.subrole, states)), sorted(map(shape, node.children))
