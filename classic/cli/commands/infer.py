"""`classic infer`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from classic.batch import plan_outputs
from classic.cli import emit, report
from classic.cli.options import engine_options
from classic.engine import Engine, trace
from classic.errors import InputError, SettingsError
from classic.files import write_atomically
from classic.formats import FORMATS, render
from classic.overlay import draw_nodes, save_picture, stage_pictures

PATH = click.Path(path_type=Path, readable=False)


@click.command("infer")
@click.argument("image", type=click.Path(path_type=Path, readable=False, allow_dash=True))
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="json", help="How to write the tree.")
@click.option("-o", "--output", type=PATH, help="A file, or a folder for a folder's trees.")
@click.option("--overlay", type=PATH, help="Also save the screenshot with its boxes, coloured by role.")
@click.option("--debug", type=PATH, help="Also save a picture of each stage in this folder.")
@engine_options()
def command(
    image: Path, form: str, output: Path | None, overlay: Path | None, debug: Path | None, settings: dict[str, Any]
) -> int:
    """Print the accessibility tree of IMAGE: a file, a folder, or - for standard input."""
    engine = Engine(**settings)
    if image.is_dir():
        if output is None or overlay or debug:
            raise SettingsError(f"{image} is a folder: it needs -o FOLDER, and takes no --overlay or --debug")
        return _infer_folder(engine, image, output, form)
    if output and output.is_dir():
        output /= image.stem + FORMATS[form].suffix
    found = trace(engine, sys.stdin.buffer.read(), "standard input") if str(image) == "-" else trace(engine, image)
    pictures = {debug / f"{name}.png": picture for name, picture in stage_pictures(found).items()} if debug else {}
    if overlay:
        pictures[overlay] = draw_nodes(found.scene.screen, found.root.walk())
    for target in (output, *pictures):
        if target and target.exists() and image.exists() and target.samefile(image):
            raise SettingsError(f"{target} is the input, and would be overwritten")
    for path, picture in pictures.items():
        save_picture(picture, path)
    if output:
        write_atomically(output, render(found.root, form) + "\n")
    else:
        emit(render(found.root, form))
    return 0


def _infer_folder(engine: Engine, folder: Path, destination: Path, form: str) -> int:
    from tqdm import tqdm

    failures = []
    for image, target in tqdm(plan_outputs(folder, destination, FORMATS[form].suffix).items(), disable=None):
        try:
            write_atomically(target, render(engine.infer(image), form) + "\n")
        except InputError as error:
            failures.append(error)
    for failure in failures:
        report(failure)
    return InputError.exit_status if failures else 0
