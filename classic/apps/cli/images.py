"""An image as a command's argument: a path, or a dash for standard input."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from classic.apps.watch.sight import Sight, is_tree, look
from classic.core.errors import InputError
from classic.core.node import Node
from classic.engine import Engine
from classic.stages.screen.decode import MAX_STREAM_BYTES
from classic.stages.windows.choice import narrowed

# Click checks nothing, so that a file's faults get the same words and status as they do in Python.
PATH = click.Path(path_type=Path, readable=False)
IMAGE = click.Path(path_type=Path, readable=False, allow_dash=True)
DASH = Path("-")


def sight_of(engine: Engine, path: Path, window: str | None) -> Sight:
    """A screenshot, or a stored tree: a file that ends in .json, or JSON on standard input."""
    if path.suffix.lower() == ".json":
        root = Node.load(path)
    else:
        source, name = image_argument(path)
        if not (isinstance(source, bytes) and is_tree(source)):
            return look(engine, source, name)
        root = Node.from_json(source)
    return Sight(root if window is None else narrowed(root, window))


def image_argument(image: Path) -> tuple[Path | bytes, str]:
    """What to decode, and what errors call it."""
    if image != DASH:
        return image, str(image)
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("standard input: pipe an image into it")
    data = sys.stdin.buffer.read(MAX_STREAM_BYTES + 1)
    if len(data) > MAX_STREAM_BYTES:
        raise InputError(f"standard input: larger than the limit of {MAX_STREAM_BYTES:,} bytes")
    return data, "standard input"
