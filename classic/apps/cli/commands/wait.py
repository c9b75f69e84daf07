"""`classic wait`."""

from __future__ import annotations

from math import isnan
from typing import Any

import click

from classic.apps.cli import report
from classic.apps.cli.capture import Live, capture_options
from classic.apps.cli.lookup import NOTHING_FITS, lookup_options, print_matches, report_misses
from classic.apps.cli.options import engine_options
from classic.apps.find import Lookup
from classic.apps.watch import Watcher, seen_by
from classic.apps.watch.absence import View, steady_capture
from classic.apps.watch.waiting import wait_for
from classic.engine import Engine


@click.command("wait")
@click.argument("wish", metavar="COMMAND")
@click.option("--timeout", type=click.FloatRange(0), default=10, show_default=True, help="Seconds; then exit with 1.")
@click.option("--gone", is_flag=True, help="Wait until it can be seen to have gone.")
@lookup_options
@capture_options
@engine_options()
def command(
    wish: str,
    timeout: float,
    gone: bool,
    role: str | None,
    exact: bool,
    within: str | None,
    live: Live,
    settings: dict[str, Any],
    **printing: Any,
) -> int:
    """Wait until what COMMAND means is on the live screen, and print it as `find` does."""
    if not live or isnan(timeout):
        raise click.UsageError("give --screen, --monitor or --region" if not live else "--timeout must be a number")
    window = settings.pop("window")
    watcher, lookup = Watcher(Engine(**settings)), Lookup(wish, role, exact, within)

    def look() -> View:
        captured, stack, is_steady = steady_capture(live)
        return View(seen_by(watcher, captured), stack, is_steady)

    in_time, matches, root, doubt = wait_for(look, lookup, window, timeout, gone)
    if in_time and not gone:
        return print_matches(matches, wish, **printing)
    if matches:
        print_matches(matches, wish, **printing | {"unique": False})
    elif printing["as_json"]:
        click.echo("[]")
    if doubt:
        report(f'"{wish}" cannot be seen to have gone after {timeout:g} s: {doubt}')
    elif not in_time:
        report(f'"{wish}" is {"still" if gone else "not"} there after {timeout:g} s')
    if root and not (gone or matches):
        report_misses(lookup, root)
    return 0 if in_time else NOTHING_FITS
