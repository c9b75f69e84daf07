"""OmniParser's flat list. An entry's index is its number on the marked picture."""

from __future__ import annotations

from typing import Any

from classic.core.node import Node, image_box
from classic.core.quoting import json_text
from classic.core.roles import INTERACTIVE, Role

DECIMALS = 6  # finer than a pixel on any screen


def listed_nodes(root: Node) -> list[Node]:
    """The leaves in the order of their entries: as OmniParser has it, text first."""
    return sorted(root.leaves(), key=lambda node: node.role != Role.STATIC_TEXT)


def entries(root: Node) -> list[dict[str, Any]]:
    image = image_box(root)
    return [_entry(node, image.width, image.height) for node in listed_nodes(root)]


def to_omniparser(root: Node) -> str:
    return json_text(entries(root))


def _entry(node: Node, width: int, height: int) -> dict[str, Any]:
    is_text = node.role == Role.STATIC_TEXT
    # Clients tell by `source` whether the content was read or captioned, so its values stay OmniParser's.
    source = "box_ocr_content_ocr" if is_text else "box_yolo_content_ocr" if node.text else "box_yolo_content_yolo"
    return {
        "type": "text" if is_text else "icon",
        "bbox": [round(edge / side, DECIMALS) for edge, side in zip(node.box, (width, height) * 2, strict=True)],
        "interactivity": node.role in INTERACTIVE,
        "content": node.name or node.text or node.description or node.role_description,
        "source": source,
        **({"screen_point": node.extra["screen_point"]} if "screen_point" in node.extra else {}),
    }
