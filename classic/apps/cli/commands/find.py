"""`classic find`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from classic.apps.cli import emit, report
from classic.apps.cli.capture import capture_options
from classic.apps.cli.images import image_argument
from classic.apps.cli.options import engine_options
from classic.apps.find import Match, find
from classic.capture import Capture
from classic.core.node import headline
from classic.core.quoting import json_text
from classic.engine import Engine, trace
from classic.learned.chooser import LlmChooser

NOTHING_FITS = 1


@click.command("find")
@click.argument("arguments", nargs=-1, metavar="IMAGE COMMAND")
@click.option("--json", "as_json", is_flag=True, help="Print a list of nodes, each with its point and score.")
@click.option("--limit", type=click.IntRange(1), default=5, show_default=True, help="Print at most this many.")
@click.option("--chooser", metavar="llm:MODEL", help="Let a language model choose one node from the tree.")
@click.option("--flat", is_flag=True, help="Show the chooser a flat list of the leaves.")
@capture_options
@engine_options()
def command(
    arguments: tuple[str, ...],
    as_json: bool,
    limit: int,
    chooser: str | None,
    flat: bool,
    live: Capture | None,
    settings: dict[str, Any],
) -> int:
    """Print the elements of IMAGE that COMMAND means, best first, with where to click."""
    if len(arguments) != (1 if live else 2):
        raise click.UsageError("give one IMAGE or --screen, then one COMMAND in quotes")
    if flat and not chooser:
        raise click.UsageError("--flat needs --chooser")
    wish, engine = arguments[-1], Engine(**settings)
    choose = LlmChooser(chooser, flat) if chooser else None
    source = (live.pixels, "the screen") if live else image_argument(Path(arguments[0]))
    root = trace(engine, *source).root
    matches = [Match(node, 1.0) for node in [choose(root, wish)] if node] if choose else find(root, wish)[:limit]
    if live:
        matches = [replace(match, node=live.with_screen_points(match.node)) for match in matches]
    if as_json:
        emit(json_text([match.to_dict() for match in matches]))
    elif matches:
        emit("\n".join(map(_line, matches)))
    if not matches:
        report(f'nothing on this screen fits "{wish}"')
    return 0 if matches else NOTHING_FITS


def _line(match: Match) -> str:
    """For a live screen, the point is the mouse's."""
    x, y = match.node.extra.get("screen_point", match.point)
    return f"{x},{y}\t{match.score:.2f}\t{headline(match.node)}"
