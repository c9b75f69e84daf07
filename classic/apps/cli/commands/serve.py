"""`classic serve`."""

from __future__ import annotations

import socket
from typing import Any

import click

from classic.apps.cli import report
from classic.apps.cli.options import engine_options
from classic.core.errors import UnavailableError, require
from classic.engine import Engine

MEGABYTE = 1_000_000
COUNT: dict[str, Any] = {"type": click.IntRange(1), "show_default": True}


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("-j", "--jobs", default=2, metavar="N", help="Screens read at once.", **COUNT)
@click.option("--queue", default=32, metavar="N", help="Requests held at once; more get a 503.", **COUNT)
@click.option("--max-body", default=32, metavar="MB", help="Larger requests get a 413.", **COUNT)
@engine_options()
def command(host: str, port: int, jobs: int, queue: int, max_body: int, settings: dict[str, Any]) -> None:
    """Serve trees over HTTP, also to OmniParser's clients."""
    require("fastapi", "classic serve", "server")
    uvicorn = require("uvicorn", "classic serve", "server")
    from classic.apps.server.app import create_app
    from classic.apps.server.memory import keep_memory_low

    keep_memory_low()
    app = create_app(Engine(**settings), jobs, queue, max_body * MEGABYTE)
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise UnavailableError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    with listener:
        report(f"listening on http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none")).run([listener])
