"""An MCP server whose tools look at a screen. None of them clicks or writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from classic.apps.find import Lookup, listing
from classic.apps.find.pictures import find_picture
from classic.apps.watch import Watcher, differences, seen_by
from classic.apps.watch.absence import View, steady_capture
from classic.apps.watch.sight import Sight
from classic.apps.watch.waiting import wait_for
from classic.capture import capture
from classic.core.cache import new_cache
from classic.core.errors import ClassicError, InputError, SettingsError
from classic.core.node import Node
from classic.core.overlay import marked, png_bytes
from classic.engine import Engine
from classic.formats import render
from classic.stages.windows.choice import narrowed
from classic.version import VERSION

ImagePath = Annotated[str | None, Field(description="A screenshot's absolute path. Leave out for the live screen.")]
Monitor = Annotated[int | None, Field(description="For the live screen: a monitor from 1, or 0 for all of them.")]
Region = Annotated[
    Annotated[list[int], Field(min_length=4, max_length=4)] | None,
    Field(description="For the live screen: x, y, width and height on the desktop."),
]
Window = Annotated[str | None, Field(description='On a desktop, keep to one window: "front", or words of its title.')]
Refs = Annotated[bool, Field(description="Give refs that stay the same from one look to the next.")]
Command = Annotated[str, Field(description='What to find, such as "the Save button" or "go back".')]
Limit = Annotated[int, Field(ge=1)]
RoleName = Annotated[str | None, Field(description="Only this role, such as button or AXTextField.")]
Exact = Annotated[bool, Field(description="Only what is named by just these words.")]
Within = Annotated[str | None, Field(description="Only inside the window, group or row that this command finds.")]
Unique = Annotated[bool, Field(description="List only those that fit equally well, and say whether that is one.")]
WATCHERS = 4  # each keeps two screens
MAX_WAIT = 50  # seconds; the TypeScript SDK gives up on a call after 60
LOOKS_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)


class _Eyes:
    """A watcher for each thing that is looked at: the files in turn, or one part of the live screen."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._watchers, self._told = engine, new_cache(WATCHERS), new_cache(WATCHERS)

    def told(self, path: str | None, monitor: int | None, region: list[int] | None) -> list[Sight]:
        """What the model last saw there, if anything."""
        return self._told((path is None, monitor, *(region or ())))

    def look(self, path: str | None, monitor: int | None, region: list[int] | None) -> View:
        area = (region[0], region[1], region[2], region[3]) if region else None
        if path is not None and (monitor is not None or area):
            raise SettingsError("monitor and region are for the live screen: leave out either them or path")
        slot = self._watchers((path is None, monitor, area))
        slot += [] if slot else [Watcher(self._engine)]
        if path is not None:
            return View(seen_by(slot[0], _file(path)))
        live, stack, is_steady = steady_capture(lambda: capture(monitor, area))
        return View(seen_by(slot[0], live), stack, is_steady)

    def see(self, path: str | None, monitor: int | None, region: list[int] | None, window: str | None) -> Sight:
        self.told(path, monitor, region)[:] = [sight := self.look(path, monitor, region).sight]
        return _in_window(sight, window)


def create_server(engine: Engine) -> MCPServer:
    server, eyes = MCPServer("classic", version=VERSION, log_level="WARNING"), _Eyes(engine)

    @server.tool(annotations=LOOKS_ONLY, structured_output=False)
    def read_screen(
        path: ImagePath = None,
        monitor: Monitor = None,
        region: Region = None,
        format: Literal["aria", "tree", "json"] = "aria",
        interactive: Annotated[bool, Field(description="List only the controls.")] = False,
        window: Window = None,
        refs: Refs = False,
        marks: Annotated[bool, Field(description="Also return the screenshot, with each element's number.")] = False,
    ) -> list[str | Image]:
        """Read a screenshot or the live screen as an accessibility tree: every control and text, with its role.

        A box is x, y, width and height in pixels of the image. On the live screen, click at `screen_point`.
        """
        with _told_to_the_model():
            sight = eyes.see(path, monitor, region, window)
            root = sight.root if refs else _without_refs(sight.root)
            root = root.interactive() if interactive else root
            answer: list[str | Image] = [render(root, format)]
            if marks and sight.screen:
                numbered = {int(node.ref[1:]) if node.ref else node.id: node for node in root.leaves()}
                answer.append(Image(data=png_bytes(marked(sight.screen, numbered)), format="png"))
            return answer

    @server.tool(annotations=LOOKS_ONLY)
    def find_element(
        command: Command = "",
        path: ImagePath = None,
        monitor: Monitor = None,
        region: Region = None,
        limit: Limit = 5,
        window: Window = None,
        role: RoleName = None,
        exact: Exact = False,
        within: Within = None,
        unique: Unique = False,
        image: Annotated[str | None, Field(description="Instead of a command: the path of its picture.")] = None,
        refs: Refs = False,
    ) -> dict[str, Any]:
        """Find the elements that a command means, best first. `matches` is empty if nothing fits.

        `point` is in pixels of the image. On the live screen, click at `screen_point`.
        """
        with _told_to_the_model():
            sight = eyes.see(path, monitor, region, window)
            root = sight.root if refs else _without_refs(sight.root)
            if image is None:
                lookup = Lookup(command, role, exact, within)
                return listing(lookup.matches(root), limit, unique, root, lookup)
            found = find_picture(root, sight.screen, _file(image), role=role, within=within, engine=engine)
            return listing(found, limit, unique, root)

    @server.tool(annotations=LOOKS_ONLY)
    def wait_for_element(
        command: Command,
        timeout: Annotated[float, Field(ge=0, description=f"Seconds. One call waits {MAX_WAIT} at most.")] = 10,
        gone: Annotated[bool, Field(description="Wait until it can be seen to have gone.")] = False,
        path: ImagePath = None,
        monitor: Monitor = None,
        region: Region = None,
        limit: Limit = 5,
        window: Window = None,
        role: RoleName = None,
        exact: Exact = False,
        within: Within = None,
        unique: Unique = False,
    ) -> dict[str, Any]:
        """Wait until an element is there, or is gone. `in_time` says whether that happened, and `doubt` why not."""
        with _told_to_the_model():
            lookup, seconds = Lookup(command, role, exact, within), min(timeout, MAX_WAIT)
            waited = wait_for(lambda: eyes.look(path, monitor, region), lookup, window, seconds, gone)
            return {
                "in_time": waited.in_time,
                **listing(waited.matches, limit, unique, waited.root, None if gone else lookup),
                **({"doubt": waited.doubt} if waited.doubt else {}),
                **({"waited": seconds} if seconds < timeout and not waited.in_time else {}),
            }

    @server.tool(annotations=LOOKS_ONLY)
    def what_changed(
        path: ImagePath = None, monitor: Monitor = None, region: Region = None, window: Window = None
    ) -> dict[str, Any]:
        """What was added, removed or changed since you last read, searched or asked: the way to check an action."""
        with _told_to_the_model():
            before = eyes.told(path, monitor, region)[:]
            after = eyes.see(path, monitor, region, window)
            if not before:
                return {"changes": [], "first_look": True}
            return {"changes": [change.to_dict() for change in differences(_in_window(before[0], window), after)]}

    return server


def _in_window(sight: Sight, window: str | None) -> Sight:
    return sight if window is None else sight._replace(root=narrowed(sight.root, window))


def _without_refs(node: Node) -> Node:
    extra = {key: value for key, value in node.extra.items() if key != "ref"}
    return replace(node, extra=extra, children=tuple(map(_without_refs, node.children)))


def _file(path: str) -> Path:
    file = Path(path).expanduser()
    if not file.is_file():  # a pipe or a device, standard input above all, would hold up the server
        raise InputError(f"{path}: no such file")
    return file


@contextmanager
def _told_to_the_model() -> Iterator[None]:
    """The SDK hides the message of any exception but its own."""
    try:
        yield
    except ClassicError as error:
        raise ToolError(str(error)) from error
