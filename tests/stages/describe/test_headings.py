import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Box, Node
from classic.stages.describe.headings import headings


@pytest.mark.parametrize(
    ("title", "weight", "indent", "name"),
    [
        ("Sharing", 1, 0, "Sharing"),
        ("Sharing", 0, 24, "Sharing"),
        ("Sharing:", 0, 0, "Sharing"),
        ("Sharing", 0, 0, None),
    ],
)
@pytest.mark.parametrize("inside", [True, False])
def test_a_heading_is_bold_or_has_a_colon_or_indented_members(scene_of, window, title, weight, indent, name, inside):
    picture = Image.new("RGB", (400, 200), "white")
    pen, lines = ImageDraw.Draw(picture), []
    for row, words in enumerate((title, "Printers nearby", "Shared folders", "Remote login")):
        place = {"xy": (20 + indent * bool(row), 20 + 28 * row), "text": words, "font": ImageFont.load_default(16)}
        pen.text(**place, fill="black", stroke_width=0 if row else weight)
        lines.append(Node("AXStaticText", Box(*pen.textbbox(**place)).grown(2), words, text=words))
    members = lines if inside else lines[1:]
    group = Node("AXGroup", Box.around(line.box for line in members), children=tuple(members))
    root = window(group) if inside else window(lines[0], group)
    assert headings(scene_of(picture), root).children[-1].name == name
