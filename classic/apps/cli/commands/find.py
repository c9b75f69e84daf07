"""`classic find`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from classic.apps.cli import report
from classic.apps.cli.capture import Live, capture_options
from classic.apps.cli.images import PATH, sight_of
from classic.apps.cli.lookup import lookup_options, print_matches, report_misses
from classic.apps.cli.options import engine_options
from classic.apps.find import TRUNCATED, Lookup, Match
from classic.apps.find.pictures import find_picture
from classic.apps.watch.sight import look
from classic.core.errors import NoSuchWindow
from classic.engine import Engine
from classic.learned.chooser import LlmChooser


@click.command("find")
@click.argument("arguments", nargs=-1, metavar="IMAGE COMMAND")
@lookup_options
@click.option("--image", "crop", type=PATH, metavar="CROP", help="Find what looks like this picture; give no COMMAND.")
@click.option("--chooser", metavar="llm:MODEL", help="Let a language model choose one node from the tree.")
@click.option("--flat", is_flag=True, help="Show the chooser a flat list of the leaves.")
@capture_options
@engine_options()
def command(
    arguments: tuple[str, ...],
    role: str | None,
    exact: bool,
    within: str | None,
    crop: Path | None,
    chooser: str | None,
    flat: bool,
    live: Live,
    settings: dict[str, Any],
    **printing: Any,
) -> int:
    """Print the elements of IMAGE that COMMAND means, best first, with where to click. IMAGE may be a stored tree."""
    if len(arguments) != (not live) + (not crop):
        raise click.UsageError("give one IMAGE or --screen, then one COMMAND in quotes or --image CROP")
    if flat and not chooser:
        raise click.UsageError("--flat needs --chooser")
    if (chooser and (crop or role or exact or within)) or (crop and exact):
        raise click.UsageError("--chooser takes none of --image, --role, --exact and --within, and --image no --exact")
    wish, engine = str(crop or arguments[-1]), Engine(**settings)
    choose, captured = LlmChooser(chooser, flat) if chooser else None, live() if live else None
    try:
        sight = look(engine, captured) if captured else sight_of(engine, Path(arguments[0]), settings["window"])
    except NoSuchWindow:
        if printing["as_json"]:
            click.echo("[]")
        raise
    if crop:
        matches = find_picture(sight.root, sight.screen, crop, role=role, within=within, engine=engine)
        matches = [replace(m, node=captured.with_screen_points(m.node)) if captured else m for m in matches]
    elif choose:
        matches = [Match(node, 1.0) for node in [choose(sight.root, wish)] if node]
    else:
        matches = Lookup(wish, role, exact, within).matches(sight.root)
    if sight.root.extra.get("truncated") and not sight.found:  # of a screenshot, the engine has said so
        report(TRUNCATED)
    status = print_matches(matches, wish, **printing)
    if not (matches or crop or choose):
        report_misses(Lookup(wish, role, exact, within), sight.root)
    return status
