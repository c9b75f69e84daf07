import pytest

from classic import Role, find
from classic.formats import render
from tests.drawing import ACCENT, INK, Sketch
from tests.gallery import FILES


def form():
    sketch = Sketch().body()
    for top, label, value in ((40, "City:", "Lisbon"), (80, "Street:", "Quay")):
        sketch.text(20, top + 12, label).face(90, top, 290, top + 24).text(98, top + 12, value)
    return sketch.button(90, 130, "Cancel").button(190, 130, "Apply")


def focused(engine, sketch):
    return [(node.name, node.value) for node in engine.infer(sketch.image(2)).walk() if node.extra.get("focused")]


def dotted(sketch):
    for x in range(194, 266, 2):
        sketch.fill(x, 133, x + 1, 134, INK).fill(x, 150, x + 1, 151, INK)
    return sketch


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda sketch: sketch, []),
        (lambda sketch: sketch.fill(130, 84, 131, 100, INK), [("Street", "Quay")]),
        (lambda sketch: sketch.face(90, 40, 290, 64, None, ACCENT), [("City", "Lisbon")]),
        (dotted, [("Apply", None)]),
    ],
    ids=["none", "caret", "ring", "dots"],
)
def test_the_focus_is_found_and_damages_nothing(engine, change, expected):
    assert focused(engine, change(form())) == expected


def test_a_row_of_dots_is_a_secure_field_with_no_value(engine):
    sketch = form().text(20, 192, "Secret:").face(90, 180, 290, 204)
    for x in range(98, 170, 9):
        sketch.face(x, 189, x + 6, 195, INK, None, 3)
    fields = engine.infer(sketch.image(2)).search(role=Role.TEXT_FIELD)
    assert [(n.name, n.subrole, n.value) for n in fields[1:]] == [
        ("Street", None, "Quay"),
        ("Secret", "AXSecureTextField", None),
    ]


def test_rows_are_selectable_and_stripes_select_none(engine):
    sketch = (
        Sketch(ground="white")
        .fill(0, 122, 420, 146, "#f4f5f5")
        .fill(0, 146, 420, 170, "#b8d4fa")
        .fill(0, 170, 420, 194, "#f4f5f5")
    )
    for row, cells in enumerate(FILES):
        for x, words in zip((30, 200, 300), cells, strict=True):
            sketch.text(x, 110 + 24 * row, words)
    root = engine.infer(sketch.image(2))
    assert not root.interactive().children
    assert find(root, "select the Holiday row")[0].node == root.search(role=Role.ROW)[1]
    assert find(root, "480 kB in the Holiday row")[0].node.text == "480 kB"
    rows = root.interactive(rows=True).children
    assert [(row.name, row.selected) for row in rows] == [(", ".join(cells), cells is FILES[2]) for cells in FILES]


def test_large_type_over_a_text_is_a_heading(engine):
    root = engine.infer(
        Sketch().text(20, 40, "Ferry timetable", size=24).text(20, 80, "Boats leave hourly").body().image(2)
    )
    assert [node.text for node in root.walk() if node.subrole == "AXHeading"] == ["Ferry timetable"]
    assert '- heading "Ferry timetable"' in render(root, "aria")
