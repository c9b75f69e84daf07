"""`classic mcp`."""

from __future__ import annotations

from typing import Any

import click

from classic.apps.cli.options import engine_options
from classic.core.errors import require
from classic.engine import Engine


@click.command("mcp")
@click.option("--allow-input", is_flag=True, help="Also let it click, type, press keys and scroll on the live screen.")
@engine_options()
def command(allow_input: bool, settings: dict[str, Any]) -> None:
    """Let an agent read screens and find elements, over MCP on standard input and output."""
    require("mcp", "classic mcp", "mcp")
    if allow_input:
        require("pynput", "--allow-input", "desktop")
    from classic.apps.mcp import create_server

    create_server(Engine(**settings), allow_input).run("stdio")
