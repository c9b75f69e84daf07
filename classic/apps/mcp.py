"""An MCP server whose tools look at a screen. None of them clicks or writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from classic.apps.find import find
from classic.capture import capture
from classic.core.errors import ClassicError, InputError, SettingsError
from classic.core.node import Node
from classic.engine import Engine
from classic.formats import render
from classic.version import VERSION

ImagePath = Annotated[str | None, Field(description="A screenshot's absolute path. Leave out for the live screen.")]
Monitor = Annotated[int | None, Field(description="For the live screen: a monitor from 1, or 0 for all of them.")]
Region = Annotated[
    Annotated[list[int], Field(min_length=4, max_length=4)] | None,
    Field(description="For the live screen: x, y, width and height on the desktop."),
]
LOOKS_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)


def create_server(engine: Engine) -> MCPServer:
    server = MCPServer("classic", version=VERSION, log_level="WARNING")

    @server.tool(annotations=LOOKS_ONLY, structured_output=False)
    def read_screen(
        path: ImagePath = None,
        monitor: Monitor = None,
        region: Region = None,
        format: Literal["aria", "tree", "json"] = "aria",
        interactive: Annotated[bool, Field(description="List only the controls.")] = False,
    ) -> str:
        """Read a screenshot or the live screen as an accessibility tree: every control and text, with its role.

        A box is x, y, width and height in pixels of the image. On the live screen, click at `screen_point`.
        """
        with _told_to_the_model():
            root = _look(engine, path, monitor, region)
            return render(root.interactive() if interactive else root, format)

    @server.tool(annotations=LOOKS_ONLY)
    def find_element(
        command: Annotated[str, Field(description='What to find, such as "the Save button" or "go back".')],
        path: ImagePath = None,
        monitor: Monitor = None,
        region: Region = None,
        limit: Annotated[int, Field(ge=1)] = 5,
    ) -> dict[str, Any]:
        """Find the elements that a command means, best first. `matches` is empty if nothing fits.

        `point` is in pixels of the image. On the live screen, click at `screen_point`.
        """
        with _told_to_the_model():
            matches = find(_look(engine, path, monitor, region), command)
            return {"matches": [match.to_dict() for match in matches[:limit]]}

    return server


def _look(engine: Engine, path: str | None, monitor: int | None, region: list[int] | None) -> Node:
    if path is None:
        live = capture(monitor, (region[0], region[1], region[2], region[3]) if region else None)
        return live.with_screen_points(engine.infer(live.pixels))
    if monitor is not None or region is not None:
        raise SettingsError("monitor and region are for the live screen: leave out either them or path")
    file = Path(path).expanduser()
    if not file.is_file():  # a pipe or a device, standard input above all, would hold up the server
        raise InputError(f"{path}: no such file")
    return engine.infer(file)


@contextmanager
def _told_to_the_model() -> Iterator[None]:
    """The SDK hides the message of any exception but its own."""
    try:
        yield
    except ClassicError as error:
        raise ToolError(str(error)) from error
