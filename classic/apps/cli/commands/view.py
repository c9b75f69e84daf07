"""`classic view`."""

from __future__ import annotations

import sys
import webbrowser
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from PIL import Image

from classic.apps.cli import emit
from classic.apps.cli.images import DASH, IMAGE, PATH, image_argument
from classic.apps.cli.options import engine_options
from classic.apps.inspector import inspector_page
from classic.apps.inspector.belonging import mismatch
from classic.core.errors import InputError
from classic.core.files import refuse_overwriting, write_atomically
from classic.core.node import REMOVED, Node
from classic.engine import Engine
from classic.stages.screen.decode import decode


@click.command("view")
@click.argument("image", type=IMAGE)
@click.option("-o", "--output", type=PATH, help="Write the page here, and open no browser.")
@click.option("--tree", type=PATH, help="Show this saved tree instead of inferring one.")
@engine_options("words", "explain")
def command(image: Path, output: Path | None, tree: Path | None, settings: dict[str, Any]) -> None:
    """Inspect and correct the tree of IMAGE in one self-contained HTML page."""
    name = "screen" if image == DASH else image.stem
    usual_name = f"{name}.inspector.html"
    page = output if output and not output.is_dir() else Path(output or "", usual_name)
    refuse_overwriting([image, tree] if tree else [image], [page])
    source, called = image_argument(image)
    rgb, alpha = decode(source, settings["max_pixels"], called)
    picture = Image.fromarray(rgb)
    if alpha is not None and alpha.any():
        picture.putalpha(Image.fromarray(alpha))
    stored = Node.load(tree) if tree else None
    settings.update(explain=True, window=None if stored else settings["window"])
    root = Engine(**settings).infer(picture)
    if stored:
        if cause := mismatch(stored, root):
            raise InputError(f"{tree} belongs to another screenshot than {called}: {cause}")
        root = replace(stored, scale=stored.scale or root.scale)
    else:
        root = replace(root, extra={**root.extra, REMOVED: []})
    if settings["app"]:
        root = replace(root, extra={**root.extra, "app": settings["app"]})
    write_atomically(page, inspector_page(picture, root, name))
    emit(str(page))
    if output is None and sys.stdout.isatty():
        webbrowser.open(page.resolve().as_uri())
