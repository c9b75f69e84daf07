"""`classic infer`."""

from __future__ import annotations

import os
import stat
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from PIL import Image

from classic.apps.batch import Job, plan_outputs, run_batch
from classic.apps.batch.ledger import Ledger, is_beside_a_screenshot
from classic.apps.cli import emit, report
from classic.apps.cli.capture import Live, capture_options
from classic.apps.cli.images import DASH, IMAGE, PATH, image_argument
from classic.apps.cli.options import engine_options
from classic.apps.watch.sight import look
from classic.core.errors import InputError, SettingsError
from classic.core.files import refuse_overwriting, write_atomically
from classic.core.node import Node
from classic.core.overlay import draw_nodes, marked, save_picture
from classic.engine import Engine, provenance, trace
from classic.engine.debug import stage_pictures
from classic.engine.pipeline import Trace
from classic.engine.rulesets import load_rule_set
from classic.formats import FORMATS, render
from classic.formats.omniparser import listed_nodes


@click.command("infer")
@click.argument("image", type=IMAGE, required=False)
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="json", help="How to write the tree.")
@click.option("--interactive", is_flag=True, help="Keep only the controls, in a flat list.")
@click.option("--rows", is_flag=True, help="With --interactive, also keep the rows of lists and tables.")
@click.option("-o", "--output", type=click.Path(readable=False), help="A file, or a folder for a folder's trees.")
@click.option("--overlay", type=PATH, help="Also save the screenshot with its boxes, coloured by role.")
@click.option("--marks", type=PATH, help="Also save the screenshot with a number on each element.")
@click.option("--debug", type=PATH, help="Also save a picture of each stage in this folder.")
@click.option("-j", "--jobs", type=click.IntRange(1), default=1, metavar="N", help="Processes for a folder.")
@click.option("--resume", is_flag=True, help="Skip a folder's images whose trees are already written.")
@click.option("--scheduler", metavar="ADDRESS", help="Run a folder on this Dask cluster.")
@capture_options
@engine_options()
def command(image: Path | None, live: Live, settings: dict[str, Any], **flags: Any) -> int:
    """Print the accessibility tree of IMAGE: a file, a folder, or - for standard input."""
    if (image is None) == (live is None):
        raise click.UsageError("give one IMAGE, or --screen")
    if flags["rows"] and not flags["interactive"]:
        raise click.UsageError("--rows goes with --interactive")
    pictures = {name: flags.pop(name) for name in ("overlay", "marks", "debug")}
    batch = {name: flags.pop(name) for name in ("jobs", "resume", "scheduler")}
    if image and image != DASH and _is_folder(image):
        if flags["output"] in (None, "-") or any(pictures.values()):
            raise SettingsError(f"{image} is a folder: it needs -o FOLDER, and takes no --overlay, --marks or --debug")
        return _infer_folder(image, settings, **flags, **batch)
    if batch["resume"] or batch["scheduler"]:
        raise SettingsError("--resume and --scheduler are for a folder")
    _infer_one(image or DASH, live, settings, pictures, **flags)
    return 0


def _is_folder(path: Path) -> bool:
    try:
        return stat.S_ISDIR(path.stat().st_mode)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _infer_one(
    image: Path,
    live: Live,
    settings: dict[str, Any],
    wanted: dict[str, Path | None],
    form: str,
    interactive: bool,
    rows: bool,
    output: str | None,
) -> None:
    engine, target = Engine(**settings), _target(image, output, form)
    ledger = _ledger(engine, settings, form, interactive, rows)
    if target:
        ledger.refuse_replacing_work(target, is_named=target == Path(output or ""))
    if live and (sight := look(engine, live())).found:
        found = replace(sight.found, root=sight.root)
    else:
        found = trace(engine, *image_argument(image))
    root = found.root.interactive(rows=rows) if interactive else found.root
    if found.root.children and not root.children:
        report("the list is empty: the screen has no controls")
    pictures = _pictures(found, root, form, wanted["overlay"], wanted["marks"])
    if debug := wanted["debug"]:
        pictures += [(debug / f"{name}.png", picture) for name, picture in stage_pictures(found, engine.params).items()]
    inputs = [image, *(Path(settings[name]) for name in ("rules", "params") if settings[name])]
    refuse_overwriting(inputs, [path for path, _ in pictures] + ([target] if target else []))
    for path, picture in pictures:
        save_picture(picture, path)
    text = render(root, form)
    if target and is_beside_a_screenshot(target):
        ledger.write(target, text + "\n")
    elif target:
        write_atomically(target, text + "\n")
    else:
        emit(text)


def _target(image: Path, output: str | None, form: str) -> Path | None:
    if output is None or output == "-":
        return None
    if not (output.endswith(("/", os.sep)) or Path(output).is_dir()):
        return Path(output)
    return Path(output, ("screen" if image == DASH else image.stem) + FORMATS[form].suffix)


def _ledger(engine: Engine, settings: dict[str, Any], form: str, interactive: bool, rows: bool) -> Ledger:
    """With all that an output depends on."""
    flags = {"--format": form, "--interactive": interactive, "--rows": rows, "--scale": settings["scale"]}
    return Ledger({**provenance(engine), **flags, "--rules": load_rule_set(settings["rules"]).path.read_bytes()})


def _pictures(
    found: Trace, root: Node, form: str, overlay: Path | None, marks: Path | None
) -> list[tuple[Path, Image.Image]]:
    pictures = []
    if overlay:
        pictures.append((overlay, draw_nodes(found.scene.screen, root.walk())))
    if marks:
        numbers = enumerate(listed_nodes(root)) if form == "omniparser" else ((n.id, n) for n in root.leaves())
        pictures.append((marks, marked(found.scene.screen, dict(numbers))))
    return pictures


def _infer_folder(
    folder: Path,
    settings: dict[str, Any],
    form: str,
    interactive: bool,
    rows: bool,
    output: str,
    jobs: int,
    resume: bool,
    scheduler: str | None,
) -> int:
    from tqdm import tqdm

    engine = Engine(**settings)
    plan = plan_outputs(folder, Path(output), FORMATS[form].suffix)
    ledger, job = (
        _ledger(engine, settings, form, interactive, rows),
        Job.like(engine, settings, form, interactive, rows),
    )
    left = {image: target for image, target in plan.items() if not (resume and ledger.is_done(image, target))}
    for target in left.values():
        ledger.refuse_replacing_work(target)
    failures = []
    try:
        with (
            tqdm(total=len(plan), initial=len(plan) - len(left), unit="screen", disable=None) as progress,
            closing(run_batch(engine, job, left, ledger, jobs, scheduler)) as batch,
        ):
            for failure in batch:
                failures += [failure] if failure else []
                progress.update()
    finally:
        for failure in sorted(failures, key=str):
            report(failure)
    return max((failure.exit_status for failure in failures), default=0)
