"""The flags that make a command look at the live screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from classic.capture import Capture, capture

Live = Callable[[], Capture] | None


def _region(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int, int, int] | None:
    if text is None:
        return None
    try:
        x, y, width, height = map(int, text.split(","))
    except ValueError:
        raise click.BadParameter(f'"{text}" is not four whole numbers: X,Y,WIDTH,HEIGHT') from None
    return x, y, width, height


def capture_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--screen`, `--monitor` and `--region`. The command gets `live`, which captures; None without them."""

    @click.option("--screen", is_flag=True, help="Capture the main monitor instead of reading an image.")
    @click.option("--monitor", type=click.IntRange(0), metavar="N", help="Capture this monitor: from 1, or 0 for all.")
    @click.option("--region", metavar="X,Y,W,H", callback=_region, help="Capture this part of the desktop.")
    @wraps(command)
    def captured(screen: bool, monitor: int | None, region: tuple[int, int, int, int] | None, **others: Any) -> Any:
        wanted = screen or monitor is not None or region is not None
        return command(live=partial(capture, monitor, region) if wanted else None, **others)

    return captured
