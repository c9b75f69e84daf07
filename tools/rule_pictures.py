"""Draw the manual's pictures of the rules and the layout: `python -m tools.rule_pictures`."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from classic import Box, Engine
from classic.core.overlay import BLUE, GREEN, ORANGE, PURPLE, RED, colour_of
from classic.core.roles import LEAVES
from classic.engine import trace
from classic.stages.layout.page import Page
from tests import gallery
from tests.drawing import ACCENT, Sketch

FOLDER = Path(__file__).parents[1] / "docs" / "images"
FAMILIES = gallery.forms, gallery.areas, gallery.bars, gallery.icons, gallery.window, gallery.page, gallery.groups
SCALE, COLOURS = 2, 64


def save(name: str, picture: Image.Image, labels: Iterable[tuple[Box, str, str]]) -> None:
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(10 * SCALE)
    for box, colour, label in labels:
        pen.rectangle(box, outline=colour, width=SCALE)
        corner = min(box.left, picture.width - pen.textlength(label, font)), box.bottom + 1
        pen.text(corner, label, colour, font, stroke_width=SCALE, stroke_fill="white")
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def draw_family(engine: Engine, draw) -> None:
    picture, named, labels = draw().image(SCALE), {"text", "window"}, []
    for node in engine.infer(picture).walk():
        if node.rule not in ("text", "window") and (node.role in LEAVES) != (draw is gallery.groups):
            colour = colour_of(node) if node.role in LEAVES else BLUE
            labels.append((node.box, colour, "" if node.rule in named else node.rule))
            named.add(node.rule)
    save(f"rules-{draw.__name__}", picture, labels)


def draw_layout(engine: Engine) -> None:
    sketch = Sketch(520, 230, "white").fill(0, 0, 190, 230, "#e8eaee").text(230, 130, "Displays and keyboards")
    for row, title in enumerate(("Recents", "Desktop", "Projects")):
        sketch.icon(30, 36 + 52 * row).text(54, 44 + 52 * row, title)
    sketch.face(380, 170, 480, 198, ACCENT, None).text(430, 184, "Apply", "white", anchor="mm")
    picture = sketch.image(SCALE)
    found = trace(engine, picture)
    page = Page(found.scene, found.proposals, engine.params)
    run, (button,) = max(page.columns, key=len), found.root.search("Apply")
    labels = [
        (page.edges.upright[0]._replace(left=4, top=4, bottom=200 * SCALE), BLUE, "pane"),
        (run.box.grown(8 * SCALE, 18 * SCALE), ORANGE, "run"),
        (run[1].box.grown(2 * SCALE), GREEN, "unit"),
        (run[0].icon.box, PURPLE, "piece"),
        (run[0].core, PURPLE, "piece"),
        (button.box, RED, f"node: a button, {button.confidence}"),
    ]
    save("layout", picture, labels)


if __name__ == "__main__":
    engine = Engine()
    for family in FAMILIES:
        draw_family(engine, family)
    draw_layout(engine)
