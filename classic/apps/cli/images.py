"""An image as a command's argument: a path, or a dash for standard input."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from classic.core.errors import InputError
from classic.stages.screen.decode import MAX_STREAM_BYTES

# Click checks nothing, so that a file's faults get the same words and status as they do in Python.
PATH = click.Path(path_type=Path, readable=False)
IMAGE = click.Path(path_type=Path, readable=False, allow_dash=True)
DASH = Path("-")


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
