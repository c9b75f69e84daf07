from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from classic import Box, Node, Role
from classic.stages.tree import build_tree, numbered
from classic.stages.tree.intervals import NO_PARENT, find_parents
from classic.stages.tree.order import reading_order

WINDOW = Box(0, 0, 16, 16)
# So few coordinates make equal boxes and partial overlaps common.
BOXES = st.builds(Box.from_xywh, st.integers(0, 8), st.integers(0, 8), st.integers(1, 8), st.integers(1, 8))


def brute_force(boxes, container_count):
    def rank(index):
        return -boxes[index].area, index

    return [
        max(
            (c for c in range(container_count) if rank(c) < rank(i) and boxes[c].contains(box)),
            key=rank,
            default=NO_PARENT,
        )
        for i, box in enumerate(boxes)
    ]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(containers=st.lists(BOXES, max_size=25), leaves=st.lists(BOXES, max_size=25))
def test_the_interval_tree_agrees_with_brute_force(kernels, containers, leaves):
    boxes = containers + leaves
    assert find_parents(boxes, len(containers)) == brute_force(boxes, len(containers))


def test_equal_boxes_nest_in_turn_and_a_partial_overlap_does_not_nest(kernels):
    same, straddling = Box(0, 0, 10, 10), Box(5, 5, 15, 15)
    assert find_parents([same, same, same, straddling], 2) == [NO_PARENT, 0, 1, NO_PARENT]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    groups=st.lists(st.builds(Node, st.sampled_from([Role.GROUP, Role.ROW, Role.LIST]), BOXES), max_size=12),
    boxes=st.lists(BOXES, max_size=20, unique=True),
    seed=st.integers(),
)
def test_any_order_gives_one_tree_with_each_element_once_inside_its_parent(groups, boxes, seed):
    elements = [Node(Role.BUTTON, box) for box in boxes]
    root, dice = build_tree(WINDOW, elements, groups), Random(seed)
    assert root == build_tree(WINDOW, dice.sample(elements, len(elements)), dice.sample(groups, len(groups)))
    assert sorted(leaf.box for leaf in root.leaves()) == sorted(boxes)
    assert all(node.box.contains(child.box) for node in root.walk() for child in node.children)
    assert all(len(node.children) > 1 for node in root.search(role=Role.GROUP))
    assert [node.id for node in numbered(root).walk()] == list(range(1, len(list(root.walk())) + 1))


def test_reading_order_takes_bands_first_and_then_columns():
    places = {
        "title": (0, 0, 300, 20),
        "sidebar": (0, 30, 80, 200),
        "upper": (90, 28, 200, 90),
        "lower": (90, 130, 200, 100),
        "status": (0, 240, 300, 20),
    }
    nodes = [Node(Role.GROUP, Box.from_xywh(*xywh), name) for name, xywh in places.items()]
    for seed in range(10):
        assert [node.name for node in reading_order(Random(seed).sample(nodes, len(nodes)))] == list(places)
