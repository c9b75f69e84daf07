import numpy as np
import pytest
from PIL import Image

from classic import Box, Node
from classic.engine import trace


@pytest.fixture(scope="session")
def scene_of(engine):
    """The scene of a drawing, as the pixel stages see it."""
    return lambda image: trace(engine, image).scene


@pytest.fixture(scope="session")
def blank(scene_of):
    return scene_of(np.asarray(Image.new("RGB", (800, 600), "white")))


@pytest.fixture
def window():
    return lambda *children: Node("AXWindow", Box(0, 0, 800, 600), children=children)
