from hypothesis import given, settings
from hypothesis import strategies as st

from classic import Box
from classic.core.geometry import iou_table
from classic.core.scene import Patch
from classic.core.spatial import Grid, clusters

BOXES = st.builds(Box.from_xywh, st.integers(-50, 300), st.integers(-50, 300), st.integers(1, 200), st.integers(1, 200))


def test_iou():
    square = Box(0, 0, 10, 10)
    assert iou_table([square], [square, Box(5, 0, 15, 10), Box(10, 0, 20, 10), Box(3, 3, 3, 3)]).tolist() == [
        [1, 1 / 3, 0, 0]
    ]


def test_a_box_off_its_bounds_is_clipped_to_nothing():
    assert Box(-5, 2, 5, 20).clipped(Box(0, 0, 10, 10)) == Box(0, 2, 5, 10)
    assert Box(20, 20, 30, 30).clipped(Box(0, 0, 10, 10)).area == 0


@settings(derandomize=True, deadline=None)
@given(st.lists(BOXES), BOXES)
def test_the_grid_finds_what_a_search_of_everything_finds(boxes, area):
    assert Grid(map(Patch, boxes)).touching(area) == [Patch(box) for box in boxes if box.overlap(area)]


def test_clusters_chain():
    a, b, c, far = (Patch(Box.from_xywh(x, 0, 10, 10)) for x in (0, 12, 24, 60))
    assert clusters([c, far, a, b], lambda patch: patch.box.grown(3), lambda *_: True) == [[c, a, b], [far]]
