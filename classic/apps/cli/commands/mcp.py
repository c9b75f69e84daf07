"""`classic mcp`."""

from __future__ import annotations

from typing import Any

import click

from classic.apps.cli.options import engine_options
from classic.core.errors import require
from classic.engine import Engine


@click.command("mcp")
@engine_options()
def command(settings: dict[str, Any]) -> None:
    """Let an agent read screens and find elements, over MCP on standard input and output."""
    require("mcp", "classic mcp", "mcp")
    from classic.apps.mcp import create_server

    create_server(Engine(**settings)).run("stdio")
