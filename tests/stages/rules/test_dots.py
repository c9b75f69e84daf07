import pytest
from PIL import Image, ImageDraw

from classic import Engine
from classic.engine import trace
from classic.stages.layout.page import Page
from classic.stages.rules.icons import dots_and_bars


@pytest.mark.parametrize(
    ("size", "step", "count", "found"),
    [
        ((36, 4), (0, 13), 3, 1),
        ((7, 7), (0, 15), 3, 1),
        ((7, 7), (15, 0), 3, 1),
        ((7, 7), (15, 0), 6, 0),  # a dotted line
        ((7, 7), (0, 40), 3, 0),  # a list's bullets
    ],
)
def test_three_close_parts_are_one_button(size, step, count, found):
    picture = Image.new("RGB", (400, 300), "white")
    for index in range(count):
        x, y = 100 + index * step[0], 100 + index * step[1]
        ImageDraw.Draw(picture).rectangle((x, y, x + size[0], y + size[1]), "black")
    engine = Engine(scale=2)
    buttons = [candidate.ink for candidate in dots_and_bars(Page(trace(engine, picture).scene, [], engine.params))]
    assert len(buttons) == found
    assert all(box.left <= 100 and box.bottom > y + size[1] for box in buttons)
