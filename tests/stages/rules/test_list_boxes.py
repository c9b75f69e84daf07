"""Captures of lists, trees and text areas in Tk and Swing. The right values are what each was told to show."""

from pathlib import Path

import pytest

from classic import Role
from tests.drawing import Sketch

SCREENS = Path(__file__).with_name("screens")


@pytest.mark.parametrize(
    ("name", "count", "first", "selected"),
    [
        ("tk", 6, "Quarterly report for the board", [2]),
        ("ttk", 8, "Quarterly report for the board", [4]),
        ("metal", 8, "Apple", [1]),
        ("motif", 8, "Apple", [2]),
        ("plain", 7, "Apple", []),
        ("several", 6, "Apple", [1, 2, 4]),
    ],
)
def test_each_line_of_a_list_box_is_a_row_and_its_label_is_none(engine, name, count, first, selected):
    (box,) = engine.infer(SCREENS / f"list-{name}.png").search(role=Role.LIST)
    assert [row.role for row in box.children] == [Role.ROW] * count
    assert box.children[0].children[0].text == first
    assert [index for index, row in enumerate(box.children) if row.selected] == selected


@pytest.mark.parametrize("name", ["tk", "ttk", "metal", "motif"])
def test_a_scroll_bars_arrows_are_no_buttons_and_it_scrolls_the_list_alone(engine, name):
    root = engine.infer(SCREENS / f"list-{name}.png")
    (area,) = root.search(role=Role.SCROLL_AREA)
    assert [node.role for node in area.children] == [Role.LIST, Role.SCROLL_BAR]
    assert area.children[1].name is None
    assert [node.name for node in root.search(role=Role.BUTTON)] == ["Open", "Cancel"]


@pytest.mark.parametrize("name", ["address", "prose"])
def test_typed_lines_stay_a_text_area(engine, name):
    root = engine.infer(SCREENS / f"typed-{name}.png")
    (area,) = root.search(role=Role.SCROLL_AREA)
    assert [node.role for node in area.children] == [Role.TEXT_AREA, Role.SCROLL_BAR]
    assert not root.search(role=Role.ROW)


@pytest.mark.parametrize(
    ("name", "handles", "selected"),
    [
        ("ttk", {"Documents": 1, "Pictures": 0, "Music": 0}, "Work"),
        ("boxed", {"Documents": 1, "Pictures": 0, "Music": 0}, "Work"),
        ("metal", {"colors": 1, "sports": 0, "food": 0}, "blue"),
    ],
)
def test_a_tree_is_an_outline_whose_handles_of_any_shape_say_what_is_open(engine, name, handles, selected):
    (outline,) = engine.infer(SCREENS / f"tree-{name}.png").search(role=Role.OUTLINE)
    rows = {row.children[-1].text: row for row in outline.children}
    assert {title: n.value for title, row in rows.items() for n in row.search(role=Role.DISCLOSURE_TRIANGLE)} == handles
    assert [title for title, row in rows.items() if row.selected] == [selected]


def test_the_room_under_a_tables_rows_is_no_text_area(engine):
    root = engine.infer(SCREENS / "table-metal.png")
    assert len(root.search(role=Role.ROW)) == 5
    assert not root.search(role=Role.TEXT_AREA)


@pytest.mark.parametrize(("pitch", "rows"), [(24, ["Harbour", "Old town"]), (15, [])])
def test_two_plain_lines_are_a_list_only_if_they_stand_apart(engine, pitch, rows):
    sketch = Sketch().face(20, 20, 260, 170, radius=0).text(26, 33, "Harbour").text(26, 33 + pitch, "Old town").body()
    assert [row.leaves()[0].text for row in engine.infer(sketch.image(2)).search(role=Role.ROW)] == rows
