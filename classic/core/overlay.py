"""Boxes drawn on the screenshot: the tree by role, or what each stage found."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping
from pathlib import Path

from PIL import Image

from classic.core.errors import SettingsError
from classic.core.files import write_atomically
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, LEAVES, TOGGLES, Role
from classic.core.screen import Screen

FAST_COMPRESSION = 1  # the default level takes longer than inference does
FONT_SIZE = 11  # points: legible after a model has shrunk the picture
TAG_PADDING = 1  # points
RED, GREEN, BLUE, ORANGE, PINK, CYAN, PURPLE, BROWN, GREY = (
    *("#e6194b", "#22a83a", "#2850ff", "#f58231", "#f032e6", "#00b4d8", "#911eb4", "#a86b1c", "#8a8f98"),
)
ROLE_COLOURS: dict[str, str] = {
    **dict.fromkeys(LEAVES, BROWN),
    **dict.fromkeys(INPUTS, CYAN),
    **dict.fromkeys(TOGGLES, ORANGE),
    **dict.fromkeys((Role.BUTTON, Role.MENU_ITEM, Role.UNKNOWN), RED),
    Role.STATIC_TEXT: GREEN,
    Role.LINK: BLUE,
    Role.IMAGE: PINK,
    Role.POP_UP_BUTTON: PURPLE,
}


def colour_of(node: Node) -> str:
    return ROLE_COLOURS.get(node.role, GREY)


def draw_boxes(screen: Screen, boxes: Iterable[tuple[Box, str]]) -> Image.Image:
    """The screenshot with each box outlined in its colour; later ones lie on top."""
    from PIL import ImageDraw  # with its fonts, slow to import for the many runs that draw nothing

    picture = Image.fromarray(screen.rgb)
    pen = ImageDraw.Draw(picture)
    for box, colour in boxes:
        corners = box.left, box.top, max(box.right - 1, box.left), max(box.bottom - 1, box.top)
        pen.rectangle(corners, outline=colour, width=max(1, round(screen.scale)))
    return picture


def draw_nodes(screen: Screen, nodes: Iterable[Node]) -> Image.Image:
    containers_first = sorted(nodes, key=lambda node: node.role in ROLE_COLOURS)
    return draw_boxes(screen, ((node.box, colour_of(node)) for node in containers_first))


def marked(screen: Screen, nodes: Mapping[int, Node]) -> Image.Image:
    from PIL import ImageDraw, ImageFont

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


def png_bytes(picture: Image.Image) -> bytes:
    encoded = io.BytesIO()
    picture.save(encoded, "PNG", compress_level=FAST_COMPRESSION)
    return encoded.getvalue()


def save_picture(picture: Image.Image, path: Path) -> None:
    encoded = io.BytesIO()
    try:
        picture.save(encoded, Image.registered_extensions()[path.suffix.lower()])
    except (KeyError, OSError, ValueError) as error:
        raise SettingsError(f"{path}: no picture can be saved under this name; end it in .png") from error
    write_atomically(path, encoded.getvalue())
