"""pytest examples/own_rule"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from classic import Engine, Role


def test_tags_are_links_but_numbers_are_not():
    screen = Image.new("RGB", (500, 200), "white")
    for x, y, words in (
        (20, 40, "Photographs of the harbour"),
        (20, 100, "#boats"),
        (90, 100, "#dawn"),
        (300, 160, "#1207"),
    ):
        ImageDraw.Draw(screen).text((x, y), words, "black", ImageFont.load_default(14))
    tree = Engine(rules=Path(__file__).with_name("rules.toml")).infer(screen)
    assert [link.name for link in tree.search(role=Role.LINK)] == ["#boats", "#dawn"]
