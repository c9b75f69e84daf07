"""Text that is too small to read, or is cut off, is given as it was read, and marked."""

from __future__ import annotations

from dataclasses import replace

from classic.core.node import Node
from classic.core.scene import Scene, Text
from classic.core.spatial import Grid

TINY = 7  # px of ink; in type of 7 px a third of all lines are misread, and in type of 9 px hardly any
UNSURE = 0.6  # the confidence of every misread line of that size was lower
RIM = 2  # points along a window's edge, in which no ink is seen
MIN_LETTERS = 4  # fewer are more often the specks of a picture
TOO_SMALL = 'some text is too small to read, and is marked "doubtful": zoom in, or capture at a higher resolution'


def _is_unsure(text: Text) -> bool:
    return text.confidence < UNSURE and sum(map(str.isalnum, text.content or "")) >= MIN_LETTERS


def _is_cut(text: Text, scene: Scene) -> bool:
    inner = scene.screen.window.grown(-RIM * scene.screen.scale)
    return text.box.top <= inner.top or text.box.bottom >= inner.bottom


def is_doubtful(text: Text, scene: Scene) -> bool:
    return (text.box.height <= TINY or _is_cut(text, scene)) and _is_unsure(text)


def has_too_small_text(scene: Scene) -> bool:
    return any(is_doubtful(text, scene) and not _is_cut(text, scene) for text in scene.texts)


def with_doubts(scene: Scene, root: Node) -> Node:
    doubtful = [text for text in scene.texts if is_doubtful(text, scene)]
    return _marked(root, Grid(doubtful)) if doubtful else root


def _marked(node: Node, doubtful: Grid[Text]) -> Node:
    if node.children:
        return replace(node, children=tuple(_marked(child, doubtful) for child in node.children))
    return (
        replace(node, extra={**node.extra, "doubtful": True}) if node.text and doubtful.centred_in(node.box) else node
    )
