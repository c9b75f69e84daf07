from classic import Role
from tests.drawing import Sketch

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


def test_a_sidebar_is_read_before_the_content_beside_it(engine):
    sketch = with_table(Sketch(ground="white").fill(0, 0, 130, 300, "#e4e4e4"))
    for row, words in enumerate(("Recents", "Desktop", "Projects")):
        sketch.text(16, 100 + 31 * row, words)
    root = engine.infer(sketch.image(2))
    assert texts(root)[:4] == ["Recents", "Desktop", "Projects", "Budget"]
    assert root.search(role=Role.SPLIT_GROUP)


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
