"""`classic mcp`."""

from __future__ import annotations

from typing import Any

import click

from classic.cli.options import engine_options
from classic.engine import Engine
from classic.errors import require


@click.command("mcp")
@engine_options()
def command(settings: dict[str, Any]) -> None:
    """Let an agent read screens and find elements, over MCP on standard input and output."""
    require("mcp", "classic mcp", "mcp")
    from classic.mcp_server import create_server

    create_server(Engine(**settings)).run("stdio")
