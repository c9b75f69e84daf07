import numpy as np
import pytest

from classic.stages.layout.signs import Sign, sign_of
from tests.drawing import Sketch


@pytest.mark.parametrize(
    ("strokes", "sign"),
    [
        ([[(4, 8), (10, 14), (16, 8)]], Sign.DOWN),
        ([[(4, 14), (10, 8), (16, 14)]], Sign.UP),
        ([[(8, 4), (14, 10), (8, 16)]], Sign.RIGHT),
        ([[(14, 4), (8, 10), (14, 16)]], Sign.LEFT),
        ([[(6, 7), (10, 3), (14, 7)], [(6, 13), (10, 17), (14, 13)]], Sign.UP_DOWN),
        ([[(4, 10), (16, 10)], [(10, 4), (10, 16)]], Sign.PLUS),
        ([[(4, 10), (16, 10)]], Sign.MINUS),
        ([[(4, 4), (16, 16)], [(4, 16), (16, 4)]], Sign.CROSS),
        ([[(3, 10), (8, 15), (17, 5)]], Sign.TICK),
        ([[(4, 4), (16, 4), (4, 16), (16, 16)]], None),
        ([], None),
    ],
)
def test_signs(strokes, sign):
    sketch = Sketch(20, 20, "black")
    for points in strokes:
        sketch.stroke(*points, colour="white", width=2)
    assert sign_of(np.asarray(sketch.image().convert("L"))) is sign
