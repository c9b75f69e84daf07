"""`classic record`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import click

from classic.apps.cli import emit, report
from classic.core.errors import InputError
from classic.core.quoting import one_line
from classic.engine.profiles import user_samples_folder

COUNT, SECONDS = 10, 120


@click.command("record")
@click.option("--app", required=True, metavar="NAME", help="A running app that has an accessibility tree.")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="DIR", help="Save here, not where tune looks.")
@click.option("--count", type=click.IntRange(1), default=COUNT, show_default=True, help="Stop at this many screens.")
@click.option("--seconds", type=click.IntRange(1), default=SECONDS, show_default=True, help="Or after this long.")
def command(app: str, output: Path | None, count: int, seconds: int) -> None:
    """Save screenshots of an app with their true trees, while you use it."""
    record_into(app, output or user_samples_folder(app), count, seconds)


def record_into(app: str, folder: Path, count: int = COUNT, seconds: int = SECONDS) -> None:
    from classic.lab.recording import open_source, record

    source, saved = open_source(app), 0
    report(f"recording {app}: show its different windows and views, and pause on each; Ctrl-C stops")
    with suppress(KeyboardInterrupt):
        for event in record(source, app, folder, seconds):
            if isinstance(event, str):
                report(event)
                continue
            saved += 1
            emit(one_line(str(event)))
            if saved == count:
                break
    if not saved and not any(folder.glob("*.json")):
        raise InputError(f"no screen of {app} could be recorded")
    report(f"{saved} new in {folder}")
