"""`classic find`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

import click

from classic.cli import emit, report
from classic.cli.options import engine_options
from classic.engine import Engine, trace
from classic.find import Match, find

NOTHING_FITS = 1


@click.command("find")
@click.argument("image", type=click.Path(path_type=Path, readable=False, allow_dash=True))
@click.argument("wish", metavar="COMMAND")
@click.option("--json", "as_json", is_flag=True, help="Print a list of nodes, each with its point and score.")
@click.option("--limit", type=click.IntRange(1), default=5, show_default=True, help="Print at most this many.")
@engine_options()
def command(image: Path, wish: str, as_json: bool, limit: int, settings: dict[str, Any]) -> int:
    """Print the elements of IMAGE that COMMAND means, best first, with where to click."""
    engine = Engine(**settings)
    found = trace(engine, sys.stdin.buffer.read(), "standard input") if str(image) == "-" else trace(engine, image)
    matches = find(found.root, wish)[:limit]
    if as_json:
        emit(json.dumps([match.to_dict() for match in matches], ensure_ascii=False))
    elif matches:
        emit("\n".join(map(_line, matches)))
    if not matches:
        report(f'nothing on this screen fits "{wish}"')
    return 0 if matches else NOTHING_FITS


def _line(match: Match) -> str:
    name = json.dumps(match.node.name or match.node.text or "", ensure_ascii=False)
    return f"{match.point[0]},{match.point[1]}\t{match.score:.2f}\t{match.node.role}\t{name}"
