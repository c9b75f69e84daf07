"""Words that a border or a ring seems to cross are read whole."""

from classic.engine import trace
from tests.drawing import Sketch


def contents(engine, sketch):
    return {text.content for text in trace(engine, sketch.body().image()).scene.texts}


def test_tabs_that_stand_on_the_edge_of_their_pane(engine):
    sketch = Sketch().face(10, 50, 410, 200, "#dcdcdc").face(120, 39, 210, 61).face(209, 39, 300, 61)
    sketch.text(165, 50, "Firewall", anchor="mm").text(255, 50, "Privacy", anchor="mm")
    assert {"Firewall", "Privacy"} <= contents(engine, sketch)


def test_a_title_on_a_face_of_two_tones(engine):
    sketch = Sketch().face(40, 40, 150, 64, "#f4f4f4", radius=0).fill(41, 52, 149, 63, "#e6e6e6")
    assert "Wireless" in contents(engine, sketch.text(95, 52, "Wireless", anchor="mm"))


def test_a_title_in_a_dashed_ring(engine):
    sketch = Sketch().text(50, 52, "Code 128 (ISO 15417)")
    for x in range(40, 200, 3):
        sketch.fill(x, 40, x + 2, 41, "#909090").fill(x, 63, x + 2, 64, "#909090")
    for y in range(40, 63, 3):
        sketch.fill(40, y, 41, y + 2, "#909090").fill(200, y, 201, y + 2, "#909090")
    assert "Code 128 (ISO 15417)" in contents(engine, sketch)
