"""Rows that are set as close as the lines of a paragraph."""

from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Role
from tests.drawing import Sketch

CASES = Path(__file__).parents[2] / "cases"


def test_close_rows_and_close_cells_stay_apart_and_are_no_menu(engine):
    root = engine.infer(CASES / "close-rows.png")
    assert not root.search(role=Role.MENU)
    assert [[leaf.text for leaf in row.leaves()][:3] for row in root.search(role=Role.ROW)] == [
        ["agenda.txt", "plain text document", "10 bytes"],
        ["minutes.txt", "plain text document", "11 bytes"],
        ["plan.txt", "plain text document", "8 bytes"],
    ]


@pytest.mark.parametrize(("beside", "count"), [((), 1), (("12", "480", "3"), 3)])
def test_long_lines_are_a_paragraph_unless_each_has_its_own_cell(engine, beside, count):
    lines = "notes from the spring meeting", "a list of what we must order", "the plan for the new garden"
    sketch = Sketch(ground="white")
    for row, line in enumerate(lines):
        sketch.text(20, 60 + 16 * row, line)
    for row, cell in enumerate(beside):
        sketch.text(260, 60 + 16 * row, cell)
    texts = [leaf.text for leaf in engine.infer(sketch.image(2)).leaves() if leaf.box.left < 200]
    assert (len(texts), " ".join(texts)) == (count, " ".join(lines))


def test_dotted_guides_do_not_glue_an_outline_together(engine):
    names = "Letters", "Drafts", "Photos", "Music", "Backups", "Invoices"
    picture = Image.new("RGB", (300, 200), "white")
    pen = ImageDraw.Draw(picture)
    pen.point([(20, y) for y in range(10, 26 + 16 * 5 + 1, 2)], "grey")
    for row, name in enumerate(names):
        y = 26 + 16 * row
        pen.point([(x, y) for x in range(20, 30, 2)], "grey")
        pen.rectangle((30, y - 6, 44, y + 6), "silver", "teal")
        pen.text((47, y), name, "black", ImageFont.load_default(12), "lm")
    assert tuple(leaf.text for leaf in engine.infer(picture).leaves() if leaf.text) == names
