"""The paper's five rules, each alone, at the paper's values on a Retina screen."""

import pytest

from classic import Box, Engine, Node, Role
from classic.stages.group.colour import colour_regions
from classic.stages.group.joins import join_captions, join_columns, join_rows, join_texts
from classic.stages.screen import load_screen
from tests.drawing import Sketch, near

PAPER = Engine(rules="paper", ocr="none").params
WINDOW = Box(0, 0, 2000, 1000)


def text(*xywh):
    return Node(Role.STATIC_TEXT, Box.from_xywh(*xywh))


def image(*xywh):
    return Node(Role.IMAGE, Box.from_xywh(*xywh))


@pytest.mark.parametrize(
    ("rule", "first", "second", "joined"),
    [
        (join_texts, text(0, 0, 100, 20), text(50, 54, 100, 30), True),  # 34 < 20 + 15
        (join_texts, text(0, 0, 100, 20), text(50, 55, 100, 30), False),
        (join_texts, text(0, 0, 100, 20), text(100, 25, 100, 20), False),
        (join_texts, image(0, 0, 100, 20), text(0, 25, 100, 20), False),
        (join_captions, image(0, 0, 100, 100), text(0, 119, 100, 20), True),  # 2% of the height is 20
        (join_captions, image(0, 0, 100, 100), text(0, 120, 100, 20), False),
        (join_captions, image(0, 0, 100, 100), text(80, 105, 100, 20), False),  # a fifth in common
        (join_captions, image(0, 0, 40, 40), text(79, 10, 100, 20), True),  # 2% of the width is 40
        (join_captions, image(0, 0, 40, 40), text(80, 10, 100, 20), False),
        (join_columns, image(0, 0, 200, 40), image(40, 89, 300, 40), True),  # 49 < 1.25 x 40
        (join_columns, image(0, 0, 200, 40), image(40, 90, 300, 40), False),
        (join_columns, image(0, 0, 200, 40), image(41, 50, 300, 40), False),
        (join_columns, image(0, 0, 200, 40), image(0, 50, 100, 40), False),  # half as wide
        (join_rows, image(0, 0, 50, 100), image(900, 50, 50, 100), True),
        (join_rows, image(0, 0, 50, 100), image(900, 51, 50, 100), False),
        (join_rows, image(0, 0, 50, 100), image(900, 0, 50, 80), False),
    ],
)
def test_a_pair_is_joined_only_within_the_papers_limits(rule, first, second, joined):
    for items in ([first, second], [second, first]):
        assert [set(members) for members in rule(items, PAPER, WINDOW, 2)] == ([{first, second}] if joined else [])


def test_an_icon_takes_only_its_nearest_caption():
    icon, nearer, further = image(200, 0, 40, 40), text(250, 10, 80, 20), text(90, 10, 80, 20)
    assert join_captions([further, icon, nearer], PAPER, WINDOW, 2) == [[icon, nearer]]


def test_colour_regions_are_large_but_not_the_whole_window():
    sketch = Sketch(ground="white").fill(40, 40, 200, 200, "#dddddd").fill(300, 40, 340, 80, "#dddddd")
    (region,) = colour_regions(load_screen(sketch.image()), PAPER)
    assert near(region, (40, 40, 200, 200), 0.9)
