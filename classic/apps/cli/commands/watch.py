"""`classic watch`."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Any

import click

from classic.apps.cli import emit, report
from classic.apps.cli.capture import Live, capture_options
from classic.apps.cli.options import engine_options
from classic.apps.watch import Change, Watcher
from classic.core.errors import NoSuchWindow
from classic.core.quoting import json_text
from classic.engine import Engine

MAX_INTERVAL = 3600  # seconds


@click.command("watch")
@click.option(
    "--interval", type=click.FloatRange(0, MAX_INTERVAL), default=0.2, show_default=True, help="Seconds between looks."
)
@capture_options
@engine_options()
def command(interval: float, live: Live, settings: dict[str, Any]) -> None:
    """Print one line of JSON for each change on the live screen, until Ctrl-C."""
    if not live:
        raise click.UsageError("give --screen, --monitor or --region")
    engine, root = Engine(**settings), None
    watcher = Watcher(engine)
    with suppress(NoSuchWindow):
        root = watcher.update(live())
    report("watching")
    while True:
        time.sleep(interval)
        last = root
        try:
            root = watcher.update(live())
            changes = watcher.changes if last else [Change("added", None, root)]
        except NoSuchWindow:
            root, changes = None, [Change("removed", last, None)] if last else []
        for change in changes:
            emit(json_text(change.to_dict()))
