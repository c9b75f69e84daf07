"""Whatever the tree, what we write is read back."""

import json
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from classic import Box, Node
from classic.core.node import MAX_DEPTH
from classic.core.overlay import png_bytes
from classic.core.roles import LEAVES
from classic.formats import FORMATS, render
from classic.lab.datasets.trees import parse_tree
from classic.stages.tree import numbered

SIDE = 64
BLANK = png_bytes(Image.new("RGB", (SIDE, SIDE)))
seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)

words = st.none() | st.text(min_size=1, max_size=12)
# On even pixels, since macapptree keeps only whole points of a size.
offsets, sides = st.sampled_from(range(0, SIDE // 2, 2)), st.sampled_from(range(2, SIDE // 2, 2))
boxes = st.builds(Box.from_xywh, offsets, offsets, sides, sides)
leaves = st.builds(
    Node,
    st.sampled_from(sorted(LEAVES)),
    boxes,
    name=words,
    text=words,
    value=words | st.integers(0, 1),
    labelled_by=st.none() | boxes,
    selected=st.none() | st.booleans(),
    enabled=st.none() | st.booleans(),
    confidence=st.floats(0, 1),
    extra=st.dictionaries(st.sampled_from(["note", "native_role"]), words),
)


def container(children, role="AXGroup"):
    return Node(role, Box.around(child.box for child in children), children=tuple(children))


nodes = st.recursive(leaves, lambda inner: st.lists(inner, min_size=1, max_size=3).map(container), max_leaves=6)
trees = st.builds(
    lambda children, scale: numbered(Node("AXWindow", Box(0, 0, SIDE, SIDE), children=tuple(children), scale=scale)),
    st.lists(nodes, min_size=1, max_size=3),
    st.sampled_from([1.0, 2.0]),
)


def shape(node):
    return node.role, node.box, sorted(map(shape, node.children))


def count_items(items):
    below = (value for item in items if isinstance(item, dict) for value in item.values() if isinstance(value, list))
    return len(items) + sum(map(count_items, below))


@seeded
@given(trees)
def test_json(tree):
    assert Node.from_json(tree.to_json().encode()) == tree


@seeded
@given(trees)
def test_aria_is_yaml_with_an_item_for_each_node(tree):
    assert count_items(yaml.safe_load(render(tree, "aria"))) == len(list(tree.walk()))


@seeded
@given(trees)
def test_macapptree_keeps_roles_boxes_and_nesting(tree):
    assert shape(parse_tree(json.loads(render(tree, "macapptree")), BLANK)) == shape(tree)


@seeded
@given(trees)
def test_screen2ax_keeps_the_boxes_and_is_then_stable(tree):
    written = render(tree, "screen2ax")
    back = parse_tree(json.loads(written), None)
    kept = [node.box for node in tree.walk() if node.role not in ("AXScrollBar", "AXProgressIndicator")]
    assert [node.box for node in back.walk()] == kept
    assert render(back, "screen2ax") == written


def test_macapptree_of_a_window_in_its_shadow_comes_back_in_place():
    image = Image.new("RGBA", (300, 200))
    image.paste("white", (40, 30, 260, 150))
    tree = Node("AXWindow", Box(40, 30, 260, 150), children=(Node("AXButton", Box(60, 50, 120, 90)),), scale=2.0)
    assert shape(parse_tree(json.loads(render(tree, "macapptree")), png_bytes(image))) == shape(tree)


@pytest.mark.parametrize("form", FORMATS)
def test_the_deepest_tree_that_loads_can_be_written(form):
    tree = Node("AXButton", Box(0, 0, 9, 9), name="deepest")
    for _ in range(MAX_DEPTH):
        tree = container([tree])
    assert "deepest" in render(Node.from_json(replace(tree, role="AXWindow").to_json()), form)
