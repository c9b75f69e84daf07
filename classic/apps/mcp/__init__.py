"""An MCP server whose tools look at a screen. None of them clicks unless input was allowed."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver import Image
from mcp.types import ToolAnnotations
from pydantic import Field

from classic.apps.drive.page import Page
from classic.apps.drive.query import Query
from classic.apps.find import Lookup, Match, listing
from classic.apps.find.pictures import find_picture
from classic.apps.mcp.brief import controls
from classic.apps.mcp.eyes import Eyes, Place, file
from classic.apps.mcp.telling import Changes, changes_at, in_window, told_to_the_model
from classic.apps.watch.absence import View
from classic.apps.watch.waiting import wait_for
from classic.core.errors import SettingsError
from classic.core.node import Node
from classic.core.overlay import marked, png_bytes
from classic.engine import Engine
from classic.formats import render
from classic.version import VERSION

ImagePath = Annotated[str | None, Field(description="A screenshot's absolute path. Leave out for the live screen.")]
Monitor = Annotated[int | None, Field(description="For the live screen: a monitor from 1, or 0 for all of them.")]
Region = Annotated[
    Annotated[list[int], Field(min_length=4, max_length=4)] | None,
    Field(description="For the live screen: x, y, width and height on the desktop."),
]
Window = Annotated[str | None, Field(description='On a desktop, keep to one window: "front", or words of its title.')]
Refs = Annotated[bool, Field(description="Give refs that stay the same from one look to the next.")]
Ref = Annotated[str | None, Field(description='Keep to this element of an earlier answer, such as "e12".')]
Command = Annotated[str, Field(description='What to find, such as "the Save button" or "go back".')]
Limit = Annotated[int, Field(ge=1)]
RoleName = Annotated[str | None, Field(description="Only this role, such as button or AXTextField.")]
Exact = Annotated[bool, Field(description="Only what is named by just these words.")]
Within = Annotated[str | None, Field(description="Only inside the window, group or row that this command finds.")]
Unique = Annotated[bool, Field(description="List only those that fit equally well, and say whether that is one.")]
MAX_WAIT = 50  # seconds; the TypeScript SDK gives up on a call after 60
LOOKS_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)


def create_server(engine: Engine, allow_input: bool = False) -> MCPServer:
    server, eyes = MCPServer("classic", version=VERSION, log_level="WARNING"), Eyes(engine)

    def aimed(
        path: str | None, monitor: int | None, region: list[int] | None, ref: str | None
    ) -> tuple[Place, Query | None]:
        """A ref knows where it was seen."""
        place = Place(path, monitor, tuple(region) if region else None)
        if ref is None:
            return place, None
        own, query = eyes.recall(ref)
        return own if place == Place() else place, query

    def scope(page: Page, window: str | None, query: Query | None) -> Node:
        return query.one(page) if query else in_window(page.view.sight, window).root

    @server.tool(annotations=LOOKS_ONLY, structured_output=False)
    def read_screen(
        path: ImagePath = None,
        monitor: Monitor = None,
        region: Region = None,
        format: Literal["aria", "tree", "json"] = "aria",
        interactive: Annotated[bool, Field(description="List only the controls, in few tokens.")] = False,
        window: Window = None,
        refs: Refs = False,
        marks: Annotated[bool, Field(description="Also return the screenshot, with each element's number.")] = False,
        ref: Ref = None,
    ) -> list[str | Image]:
        """Read a screenshot or the live screen as an accessibility tree: every control and text, with its role.

        A box is x, y, width and height in pixels of the image. On the live screen, click at `screen_point`.
        """
        with told_to_the_model():
            place, query = aimed(path, monitor, region, ref)
            page = eyes.see(place, refs or allow_input)
            whole = scope(page, window, query)
            root = whole.interactive() if interactive else whole
            if interactive and format == "aria":
                text, shown = controls(page, whole, has_points=not allow_input)
            else:
                text, shown = render(root, format), list(whole.walk())
            eyes.name(place, page, shown)
            answer: list[str | Image] = [text]
            if marks and (screen := page.view.sight.screen):
                numbered = {int(node.ref[1:]) if node.ref else node.id: node for node in root.leaves()}
                answer.append(Image(data=png_bytes(marked(screen, numbered)), format="png"))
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
        ref: Ref = None,
    ) -> dict[str, Any]:
        """Find the elements that a command means, best first; or where a `ref` is. `matches` is empty if nothing fits.

        `point` is in pixels of the image. On the live screen, click at `screen_point`.
        """
        with told_to_the_model():
            place, query = aimed(path, monitor, region, ref)
            page, lookup = eyes.see(place, refs or allow_input), None
            root, screen = scope(page, window, query), page.view.sight.screen
            if image is not None:
                found = find_picture(root, screen, file(image), role=role, within=within, engine=engine)
            elif query and not command:
                found = [Match(root, 1.0)]
            else:
                found = (lookup := Lookup(command, role, exact, within)).matches(root)
            eyes.name(place, page, (node for match in found for node in match.node.walk() if node.ref))
            return listing(found, limit, unique, root, lookup)

    @server.tool(annotations=LOOKS_ONLY)
    def wait_for_element(
        command: Command = "",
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
        ref: Annotated[str | None, Field(description="Instead of a command: an element of an earlier answer.")] = None,
    ) -> dict[str, Any]:
        """Wait until an element is there, or is gone. `in_time` says whether that happened, and `doubt` why not."""
        with told_to_the_model():
            if bool(command) is bool(ref):
                raise SettingsError("give either a command or a ref")
            (place, query), lookup = aimed(path, monitor, region, ref), Lookup(command, role, exact, within)
            seconds, seen = min(timeout, MAX_WAIT), list[Page]()

            def look() -> View:
                seen[:] = [Page(eyes.look(place))]
                return seen[0].view

            sought = _Pinned(query, seen) if query else lookup
            waited = wait_for(look, sought, window, seconds, gone, eyes.last_seen(ref) if ref else None)
            eyes.name(place, seen[0], (node for match in waited.matches for node in match.node.walk()))
            return {
                "in_time": waited.in_time,
                **listing(waited.matches, limit, unique, waited.root, None if gone or ref else lookup),
                **({"doubt": waited.doubt} if waited.doubt else {}),
                **({"waited": seconds} if seconds < timeout and not waited.in_time else {}),
            }

    @server.tool(annotations=LOOKS_ONLY)
    def what_changed(
        path: ImagePath = None, monitor: Monitor = None, region: Region = None, window: Window = None
    ) -> Changes:
        """What was added, removed or changed since you last read, searched or asked: the way to check an action.

        Where that would be long, it gives the controls as they now are in `snapshot`, and `new_text`.
        """
        with told_to_the_model():
            return changes_at(eyes, aimed(path, monitor, region, None)[0], window, has_points=not allow_input)

    if allow_input:
        from classic.apps.mcp.acting import add_input_tools

        add_input_tools(server, eyes)
    return server


@dataclass
class _Pinned:
    """A ref, as something to wait for on the page that was last `seen`."""

    query: Query
    seen: list[Page]

    def matches(self, root: Node) -> list[Match]:
        return [Match(node, 1.0) for node in self.query.nodes(self.seen[0])]

    def unjudged(self, root: Node) -> None:
        return None
