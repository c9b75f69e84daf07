"""`classic bridge`."""

from __future__ import annotations

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from classic.apps.cli import emit, report
from classic.apps.cli.images import PATH
from classic.apps.cli.options import engine_options
from classic.apps.desktop.stack import Listed
from classic.engine import Engine
from classic.stages.windows.choice import FRONT


@contextmanager
def _unrepeated(log: logging.Logger) -> Iterator[None]:
    """What is wrong with one frame is wrong with the next."""
    last = ""

    def is_new(record: logging.LogRecord) -> bool:
        nonlocal last
        before, last = last, record.getMessage()
        return before != last

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


@click.command("bridge")
@click.option("--window", "title", metavar="TITLE", help="Keep to this window and its dialogs; else the front one.")
@click.option("--force", is_flag=True, help="Speak also for an app that has a good tree of its own.")
@click.option(
    "--keys", "keys_file", type=PATH, metavar="FILE", help="Your keys; else bridge/keys.toml among your profiles."
)
@click.option("--list-keys", is_flag=True, help="Print each command with its keys, and stop.")
@click.option("--quiet", is_flag=True, help="Start without saying what changes.")
@engine_options("words", "explain", "window")
def command(
    title: str | None, force: bool, keys_file: Path | None, list_keys: bool, quiet: bool, settings: dict[str, Any]
) -> None:
    """Give your screen reader the tree of an app that has none, until Ctrl-C."""
    from classic.apps.bridge.eyes import Eyes
    from classic.apps.bridge.hands import Hands
    from classic.apps.bridge.keys import read_keys
    from classic.apps.bridge.session import Session
    from classic.apps.bridge.systems import open_system
    from classic.apps.bridge.target import Target
    from classic.apps.drive.hands import SystemHands
    from classic.engine.profiles import user_profiles_folder
    from classic.lab.recording.grading import has_good_tree

    usual = user_profiles_folder() / "bridge" / "keys.toml"
    keys = read_keys(keys_file or (usual if usual.is_file() else None))
    if list_keys:
        return emit("\n".join(f"{name.replace('_', ' ')}: {chord}" for chord, name in keys.items()))
    title = None if title == FRONT else title
    if sys.platform == "win32" and not (title or force):
        raise click.UsageError("on Windows the bridge cannot tell which apps speak for themselves: give --window")
    engine = Engine(**settings)

    def speaks_itself(window: Listed) -> bool:
        if is_good := not force and sys.platform != "win32" and has_good_tree(engine, window):
            report(f"{window.title} has a good tree of its own, so it is left alone; --force overrides that")
        return is_good

    with closing(open_system(keys)) as system, _unrepeated(logging.getLogger("classic")):
        eyes = Eyes(engine, system.windows(), Target(title, speaks_itself))
        session = Session(system, eyes, Hands(engine, system.windows(), SystemHands()), keys, not quiet)
        report(f"bridging; {next(chord for chord, name in keys.items() if name == 'mode')} turns its keys off and on")
        return session.run(threading.Event())
