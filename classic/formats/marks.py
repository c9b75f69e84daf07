"""The set-of-marks picture: a number on each element, for a model to choose from."""

from __future__ import annotations

from PIL import Image

from classic.core.node import Node
from classic.core.overlay import marked
from classic.stages.screen import load_screen
from classic.stages.screen.decode import ImageSource


def draw_marks(image: ImageSource, root: Node) -> Image.Image:
    """The screenshot with each leaf of its tree outlined, and tagged with its id."""
    return marked(load_screen(image, root.scale), {node.id: node for node in root.leaves()})
