"""Boxes drawn on the screenshot: the tree by role, or what each stage found."""

from __future__ import annotations

import io
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageDraw

from classic.errors import SettingsError
from classic.files import write_atomically
from classic.geometry import Box
from classic.node import Node
from classic.pipeline import Trace
from classic.roles import INPUTS, LEAVES, TOGGLES, Role
from classic.screen import Screen

FAST_COMPRESSION = 1  # the default level takes longer than inference does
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
    picture = Image.fromarray(screen.rgb)
    pen = ImageDraw.Draw(picture)
    for box, colour in boxes:
        corners = box.left, box.top, max(box.right - 1, box.left), max(box.bottom - 1, box.top)
        pen.rectangle(corners, outline=colour, width=max(1, round(screen.scale)))
    return picture


def draw_nodes(screen: Screen, nodes: Iterable[Node]) -> Image.Image:
    containers_first = sorted(nodes, key=lambda node: node.role in ROLE_COLOURS)
    return draw_boxes(screen, ((node.box, colour_of(node)) for node in containers_first))


def stage_pictures(trace: Trace) -> dict[str, Image.Image]:
    screen, regions = trace.scene.screen, trace.scene.regions
    layers = (regions.surfaces, BLUE), (regions.separators, ORANGE), (regions.ink, RED), (regions.pictures, PINK)
    text = (trace.scene.texts, GREEN), (trace.scene.glyphs, PINK)
    return {
        "1-screen": draw_boxes(screen, [(screen.window, RED)]),
        "2-regions": draw_boxes(screen, ((item.box, colour) for items, colour in layers for item in items)),
        "3-text": draw_boxes(screen, ((item.box, colour) for items, colour in text for item in items)),
        "4-detect": draw_nodes(screen, trace.proposals),
        "5-classify": draw_nodes(screen, trace.elements),
        "6-group": draw_boxes(screen, ((group.box, BLUE) for group in trace.groups)),
        "7-tree": draw_nodes(screen, trace.root.walk()),
    }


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
