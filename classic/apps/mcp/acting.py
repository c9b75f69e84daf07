"""The tools that `--allow-input` adds. Each answers with what changed."""

import threading
from collections.abc import Callable
from typing import Annotated, Literal

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

from classic.apps.drive.locator import Locator
from classic.apps.drive.query import Query
from classic.apps.mcp.eyes import Eyes, Place
from classic.apps.mcp.telling import Changes, changes_at, told_to_the_model
from classic.core.errors import SettingsError

Ref = Annotated[str, Field(description='From an earlier answer, such as "e12".')]
MaybeRef = Annotated[str | None, Field(description="From an earlier answer. Leave out for the front window.")]
Notches = Annotated[int, Field(ge=-50, le=50, description="Notches of the wheel; negative for the other way.")]
ACTS = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=True)


def add_input_tools(server: MCPServer, eyes: Eyes) -> None:
    one_pair_of_hands = threading.Lock()

    def act(ref: str | None, action: Callable[[Locator], None]) -> Changes:
        with told_to_the_model(), one_pair_of_hands:
            place, query = (Place(), Query()) if ref is None else eyes.recall(ref)
            if place.path is not None:
                raise SettingsError(f"{ref} is in a file, and not on the live screen")
            post = eyes.post(place)
            post.told = post.told or eyes.look(place).sight
            action(Locator(post.driver, query) if ref else Locator(post.driver, query).window())
            return changes_at(eyes, place, None, has_points=False)

    @server.tool(annotations=ACTS)
    def click(ref: Ref, button: Literal["left", "right", "middle"] = "left", double: bool = False) -> Changes:
        """Click an element of the live screen. Fails if it has gone, is covered or is disabled."""
        return act(ref, lambda target: target.click(button=button, click_count=1 + double))

    @server.tool(annotations=ACTS)
    def type_text(
        text: str,
        ref: MaybeRef = None,
        append: Annotated[bool, Field(description="Type at the caret, and keep what the field holds.")] = False,
    ) -> Changes:
        """Replace what a field holds, and read it back. Without a ref, type at the caret of the front window."""
        return act(ref, lambda target: target.fill(text) if ref and not append else target.press_sequentially(text))

    @server.tool(annotations=ACTS)
    def press_key(
        key: Annotated[str, Field(description='Such as "Enter", "ArrowDown" or "Control+S".')], ref: MaybeRef = None
    ) -> Changes:
        """Press a key or a chord, in a field or a window."""
        return act(ref, lambda target: target.press(key))

    @server.tool(annotations=ACTS)
    def scroll(down: Notches = 3, right: Notches = 0, ref: MaybeRef = None) -> Changes:
        """Turn the wheel over an element."""
        return act(ref, lambda target: target.scroll(down, right))
