"""`classic diff`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from classic.apps.cli import emit
from classic.apps.cli.images import IMAGE, sight_of
from classic.apps.cli.options import engine_options
from classic.apps.watch import differences
from classic.core.quoting import json_text
from classic.engine import Engine


@click.command("diff")
@click.argument("before", type=IMAGE)
@click.argument("after", type=IMAGE)
@click.option("--json", "as_json", is_flag=True, help="Print a list of changes, each with its nodes.")
@engine_options()
def command(before: Path, after: Path, as_json: bool, settings: dict[str, Any]) -> None:
    """Print what changed from BEFORE to AFTER, which are screenshots or stored trees."""
    engine = Engine(**settings)
    changes = differences(*(sight_of(engine, path, settings["window"]) for path in (before, after)))
    if as_json:
        emit(json_text([change.to_dict() for change in changes]))
    elif changes:
        emit("\n".join(map(str, changes)))
