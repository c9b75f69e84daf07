"""One look at a file or at the live screen."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from classic.apps.desktop import system_frames
from classic.capture import Capture
from classic.core.files import read_bytes
from classic.core.node import Node
from classic.core.screen import Screen
from classic.engine import Engine, trace
from classic.engine.pipeline import Trace
from classic.stages.screen.decode import MAX_STREAM_BYTES, ImageSource


class Sight(NamedTuple):
    root: Node
    found: Trace | None = None
    """None for a stored tree."""
    source: tuple[object, ...] = ()
    """All that the tree was made from."""

    @property
    def screen(self) -> Screen | None:
        return self.found.scene.screen if self.found else None


def look(engine: Engine, image: ImageSource | Capture, name: str | None = None, last: Sight | None = None) -> Sight:
    """`last` itself, if nothing has changed since."""
    live, frames = (image, system_frames(image)) if isinstance(image, Capture) else (None, None)
    if isinstance(image, Capture):
        image, name = image.pixels, "the screen"
    elif isinstance(image, str | os.PathLike):
        image, name = read_bytes(Path(image), MAX_STREAM_BYTES), name or str(image)
    source = (*_contents(image), frames, live and live.area)
    if last and last.source == source:
        return last
    found = trace(engine, image, name, frames, last and last.found)
    return Sight(live.with_screen_points(found.root) if live else found.root, found, source)


def is_tree(data: bytes) -> bool:
    """No image format starts as JSON does."""
    return data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def _contents(image: object) -> tuple[object, ...]:
    """A copy, since the caller may draw the next frame into the same memory."""
    if isinstance(image, np.ndarray):
        return image.shape, image.dtype, image.tobytes()
    if isinstance(image, Image.Image):
        return image.size, image.mode, image.getpalette(), image.info.copy(), image.tobytes()
    return (image,)
