"""What all the tools' answers share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent

from classic.apps.drive.errors import NotYet, Stopped
from classic.apps.mcp.brief import account, compact
from classic.apps.mcp.eyes import Eyes, Place
from classic.apps.watch import differences
from classic.apps.watch.sight import Sight
from classic.core.errors import ClassicError
from classic.stages.windows.choice import narrowed

Changes = Annotated[CallToolResult, dict[str, Any]]


@contextmanager
def told_to_the_model() -> Iterator[None]:
    """The SDK hides the message of any exception but its own."""
    try:
        yield
    except (ClassicError, NotYet, Stopped) as error:
        raise ToolError(str(error)) from error


def in_window(sight: Sight, window: str | None) -> Sight:
    return sight if window is None else sight._replace(root=narrowed(sight.root, window))


def changes_at(eyes: Eyes, place: Place, window: str | None, has_points: bool) -> Changes:
    before, page = eyes.post(place).told, eyes.see(place)
    after = in_window(page.view.sight, window)
    answer: dict[str, Any] = {"changes": [], "first_look": True}
    if before:
        answer, shown = account(page, after.root, differences(in_window(before, window), after), has_points)
        eyes.name(place, page, shown)
    # The SDK would indent it, which doubles its length.
    return CallToolResult(content=[TextContent(type="text", text=compact(answer))], structured_content=answer)
