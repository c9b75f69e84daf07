from pathlib import Path

import pytest

from classic import Role
from tests.drawing import Sketch

CASES = Path(__file__).parents[2] / "cases"
FILES = (
    ("Budget", "12 kB", "Sheet"),
    ("Holiday", "480 kB", "Picture"),
    ("Minutes", "3 kB", "Text"),
    ("Plans", "77 kB", "Drawing"),
)


def texts(node):
    return [leaf.text for leaf in node.leaves() if leaf.text]


def with_table(sketch):
    for row, cells in enumerate(FILES):
        sketch.icon(150, 102 + 24 * row)
        for x, words in zip((174, 270, 340), cells, strict=True):
            sketch.text(x, 110 + 24 * row, words)
    return sketch


def test_repeated_lines_are_a_table_without_any_grid(engine):
    (table,) = engine.infer(with_table(Sketch()).image(2)).search(role=Role.TABLE)
    assert [tuple(texts(row)) for row in table.children] == list(FILES)
    assert [cell.role for cell in table.children[0].children] == [Role.CELL] * 3
    assert [node.role for node in table.children[0].children[0].children] == [Role.IMAGE, Role.STATIC_TEXT]


def with_sidebar():
    sketch = with_table(Sketch(ground="white").fill(0, 0, 130, 300, "#e4e4e4"))
    for row, words in enumerate(("Recents", "Desktop", "Projects")):
        sketch.text(16, 100 + 31 * row, words)
    return sketch.image(2)


def test_a_sidebar_is_read_before_the_content_beside_it(engine):
    assert texts(engine.infer(with_sidebar()))[:4] == ["Recents", "Desktop", "Projects", "Budget"]


@pytest.mark.xfail(reason="where it holds all that the window does, its chance is just under enough", strict=True)
def test_a_sidebar_and_its_content_are_a_split_group(engine):
    assert engine.infer(with_sidebar()).search(role=Role.SPLIT_GROUP)


@pytest.mark.xfail(reason="the judge keeps the first section, and only the body of the last", strict=True)
def test_controls_indented_under_a_heading_are_a_section(engine):
    sketch = Sketch()
    for top, heading in ((90, "Appearance"), (190, "Privacy")):
        sketch.text(20, top, heading).button(40, top + 14, "Change").button(40, top + 48, "Restore")
    sections = [node for node in engine.infer(sketch.image(2)).walk() if node.rule == "sections"]
    assert [texts(node) for node in sections] == [["Appearance", "Change", "Restore"], ["Privacy", "Change", "Restore"]]


def test_a_crisp_card_over_dimmed_text_is_a_sheet(engine):
    sketch = Sketch(ground="#c8c8c8").text(20, 30, "Security and privacy", "#909090")
    sketch.face(90, 80, 330, 220, "white", None, 10).text(110, 110, "Restart the computer?").button(230, 180, "Restart")
    (sheet,) = engine.infer(sketch.image(2)).search(role=Role.SHEET)
    assert len(sheet.leaves()) == 2


def test_close_set_keys_are_one_keypad(engine):
    sketch = Sketch().body()
    for index, title in enumerate(("sin", "cos", "tan", "log", "exp", "mod", "and", "not", "xor")):
        sketch.button(60 + 84 * (index % 3), 80 + 28 * (index // 3), title)
    (pad,) = [node for node in engine.infer(sketch.image(2)).walk() if node.rule == "keypads"]
    assert len(pad.leaves()) == 9


def columns_by_text(root):
    return {" ".join(texts(cell)): cell.extra["column"] for cell in root.search(role=Role.CELL)}


@pytest.mark.parametrize("scale", [1, 2])
def test_empty_cells_of_a_ruled_table_keep_their_place(engine, scale):
    sketch = Sketch(ground="white").body()
    for row, cells in enumerate((("Part", "Jan", "Feb", "Mar"), ("Rent", "", "", "820"), ("Power", "64", "", ""))):
        for column, words in enumerate(cells):
            left, top = 30 + 80 * column, 60 + 26 * row
            sketch.face(left, top, left + 81, top + 27, None, radius=0).text(left + 72, top + 13, words, anchor="rm")
    expected = {"Part": 0, "Jan": 1, "Feb": 2, "Mar": 3, "Rent": 0, "820": 3, "Power": 0, "64": 1}
    assert columns_by_text(engine.infer(sketch.image(scale))) == expected


def test_a_wide_last_header_names_its_column_and_no_table_holds_another(engine):
    root = engine.infer(CASES / "yad-table.png")
    assert len(root.search(role=Role.TABLE)) == 1 and len(root.search(role=Role.ROW)) == 5
    assert [columns_by_text(root)[title] for title in ("Part", "Stock", "Place", "214", "C shelf")] == [0, 1, 2, 1, 2]
    assert [node.enabled for node in root.search("Stock", role=Role.BUTTON)] == [None]


def test_an_outlines_rows_have_their_levels(engine):
    sketch = Sketch(ground="white").body()
    for row, (title, level, is_open) in enumerate(
        (("Pictures", 1, True), ("Holidays", 2, True), ("Lisbon", 3, False), ("Projects", 1, False))
    ):
        x, y = 20 + 18 * level, 60 + 26 * row
        points = ((x - 2, y - 2), (x + 3, y + 3), (x + 8, y - 2)) if is_open else ((x, y - 5), (x + 5, y), (x, y + 5))
        sketch.stroke(*points).text(x + 16, y, title)
    rows = engine.infer(sketch.image(2)).search(role=Role.ROW)
    assert [(row.name, row.extra["level"]) for row in rows] == [
        ("Pictures", 1),
        ("Holidays", 2),
        ("Lisbon", 3),
        ("Projects", 1),
    ]


def test_a_calendar_is_a_table_of_weeks_under_the_days_names(engine):
    root = engine.infer(CASES / "calendar.png")
    assert {title: at for title, at in columns_by_text(root).items() if title in ("Su", "Tu", "1", "17", "30")} == {
        "Su": 0,
        "Tu": 2,
        "1": 2,
        "17": 4,
        "30": 3,
    }
    assert [len(row.children) for row in root.search(role=Role.ROW)][-5:] == [5, 7, 7, 7, 4]


@pytest.mark.parametrize("name", ["zenity-checklist.png", "framed-checklist.png"])
def test_ticks_under_headers_are_rows(engine, name):
    rows = engine.infer(CASES / name).search(role=Role.ROW)
    assert [row.name for row in rows if row.search(role=Role.CHECK_BOX)] == ["Apple", "Banana", "Cherry", "Damson"]


def test_a_row_has_all_of_its_buttons(engine):
    (row,) = (
        row for row in engine.infer(CASES / "two-buttons-a-row.png").search(role=Role.ROW) if "Walden" in row.name
    )
    assert [button.name for button in row.search(role=Role.BUTTON)] == ["Renew", "Return"]


def test_a_tick_and_its_text_are_in_the_column_of_their_header(engine):
    columns = columns_by_text(engine.infer(CASES / "ticks-in-a-column.png"))
    assert {"Category": 0, "Inbox": 0, "Subject": 1, "74 kB": 1, "Country": 3, "Blue": 3}.items() <= columns.items()


def test_a_headers_arrow_makes_no_outline(engine):
    root = engine.infer(CASES / "sort-arrow.png")
    assert root.search(role=Role.TABLE) and not root.search(role=Role.OUTLINE)
