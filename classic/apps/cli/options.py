"""The flags that every command which runs the engine shares."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from classic.core.threads import limit_threads
from classic.engine.factories import FACTORIES, TAKE_MODELS
from classic.stages.screen.decode import MAX_PIXELS


def _overrides(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, float]:
    values = {}
    for pair in pairs:
        name, _, value = pair.partition("=")
        try:
            values[name.strip()] = float(value)
        except ValueError:
            raise click.BadParameter(f'"{pair}" is not KEY=NUMBER') from None
    return values


def _threads(context: click.Context, option: click.Parameter, count: int | None) -> None:
    if count:
        limit_threads(count)


def _stage(kind: str, job: str) -> dict[str, Any]:
    names = (f"{name}:MODEL" if name in TAKE_MODELS else name for name in FACTORIES[kind])
    return {"metavar": "NAME", "help": f"{job}: {', '.join(names)} or module:Class."}


# Keyed by the argument of `Engine` that each one sets.
_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "rules": ("--rules", {"default": "default", "metavar": "NAME|FILE", "help": "The rule set."}),
    "app": ("--app", {"metavar": "NAME", "help": "Use this app's profile."}),
    "params": ("--params", {"metavar": "FILE", "help": "Use this profile."}),
    "overrides": (
        "--set",
        {"multiple": True, "metavar": "KEY=VALUE", "callback": _overrides, "help": "Set a parameter."},
    ),
    "scale": ("--scale", {"type": float, "metavar": "N", "help": "Pixels per point; estimated if left out."}),
    "ocr": ("--ocr", _stage("reader", "The text reader")),
    "lang": ("--lang", {"metavar": "TAGS", "help": "The screen's languages, such as ja or ar,en, or auto."}),
    "words": ("--words", {"is_flag": True, "help": "Add a box for each line and word of a text."}),
    "explain": ("--explain", {"is_flag": True, "help": "Add each node's reasons, and the best claim that lost."}),
    "window": ("--window", {"metavar": "front|TITLE", "help": "On a desktop, keep to this window."}),
    "detector": ("--detector", _stage("detector", "What finds elements")),
    "classifier": ("--classifier", _stage("classifier", "What gives roles")),
    "grouper": ("--grouper", _stage("grouper", "What finds groups")),
    "captioner": ("--captioner", _stage("captioner", "What names icons")),
    "device": ("--device", {"default": "cpu", "metavar": "NAME", "help": "For PyTorch models: cpu, cuda or mps."}),
    "max_pixels": ("--max-pixels", {"type": click.IntRange(1), "default": MAX_PIXELS, "help": "Refuse larger images."}),
}

_THREADS = click.option(
    "--threads",
    type=click.IntRange(1),
    metavar="N",
    expose_value=False,
    callback=_threads,
    help="Use at most this many threads.",
)


def engine_options(*without: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add the engine's flags to a command, which gets them as `settings`, the arguments for `Engine`."""
    names = [name for name in _FLAGS if name not in without]

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gathered(**arguments: Any) -> Any:
            settings = {name: arguments.pop(name) for name in names}
            return command(settings=settings, **arguments)

        decorated: Callable[..., Any] = gathered
        for name in reversed(names):
            flag, details = _FLAGS[name]
            decorated = click.option(flag, name, **details)(decorated)
        return _THREADS(decorated)

    return decorate
