"""The set-of-marks picture: a number on each element, for a model to choose from."""

from __future__ import annotations

from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageFont

from classic.decode import ImageSource
from classic.geometry import Box
from classic.node import Node
from classic.overlay import colour_of, draw_nodes
from classic.screen import Screen, load_screen

FONT_SIZE = 11  # points: legible after a model has shrunk the picture
TAG_PADDING = 1  # points


def draw_marks(image: ImageSource, root: Node) -> Image.Image:
    """The screenshot with each leaf of its tree outlined, and tagged with its id."""
    return marked(load_screen(image, root.scale), {node.id: node for node in root.leaves()})


def marked(screen: Screen, nodes: Mapping[int, Node]) -> Image.Image:
    picture = draw_nodes(screen, nodes.values())
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(FONT_SIZE * screen.scale)
    for number, node in nodes.items():
        ink = Box.from_xyxy(*pen.textbbox((0, 0), str(number), font))
        tag = ink.grown(TAG_PADDING * screen.scale + 1)
        # Above the element's corner, where it hides least; below it at the top of the picture.
        x = max(min(node.box.left, picture.width - tag.width), 0) - tag.left
        y = node.box.top - tag.height if node.box.top >= tag.height else node.box.bottom
        y = min(y, picture.height - tag.height) - tag.top
        pen.rectangle(tag.moved(x, y), fill=colour_of(node))
        pen.text((x, y), str(number), "white", font)
    return picture
