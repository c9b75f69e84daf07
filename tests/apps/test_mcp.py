"""`classic mcp` over real pipes, with the SDK's own client."""

import asyncio
import sys

from mcp import Client, StdioServerParameters

from classic import Node
from classic.formats import render
from tests.drawing import settings_form


def test_an_agents_session(screenshot, engine):
    path, tree = str(screenshot), engine.infer(screenshot)
    close = next(node for node in Node.load(screenshot.with_suffix(".json")).leaves() if node.name == "Close")
    # The client hands on only a few variables, and no DISPLAY: this server has no screen to capture.
    server = StdioServerParameters(command=sys.executable, args=["-m", "classic", "mcp"])

    async def session():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
                "read_screen": True,
                "find_element": True,
                "wait_for_element": True,
                "what_changed": True,
            }
            mistakes = {
                "gone.png: no such file": {"path": "gone.png"},
                "not an image": {"path": __file__},
                "are for the live screen": {"path": path, "monitor": 1},
                "region": {"region": [1, 2]},
                **({"the screen cannot be captured": {}} if sys.platform == "linux" else {}),
            }
            for cause, arguments in mistakes.items():
                refused = await client.call_tool("read_screen", arguments)
                assert refused.is_error
                assert cause in refused.content[0].text

            read = await client.call_tool("read_screen", {"path": path})
            assert read.content[0].text == render(tree, "aria")
            found = await client.call_tool("find_element", {"path": path, "command": "press Close", "limit": 1})
            [match] = found.structured_content["matches"]
            assert close.at(*match["point"])
            missed = await client.call_tool("find_element", {"path": path, "command": "xylophone"})
            assert missed.structured_content == {"matches": []}

    asyncio.run(session())


def test_an_agent_checks_what_its_action_did(tmp_path):
    path = str(tmp_path / "screen.png")
    settings_form().save(path)

    async def session():
        async with Client(StdioServerParameters(command=sys.executable, args=["-m", "classic", "mcp"])) as client:

            async def ask(tool, **arguments):
                return (await client.call_tool(tool, {"path": path, **arguments})).structured_content

            assert await ask("what_changed") == {"changes": [], "first_look": True}
            [box] = (await ask("find_element", command="Remember me", role="checkbox", refs=True))["matches"]
            settings_form(ticked=True, note="").save(path)
            assert (await ask("wait_for_element", command="Nothing is sent", gone=True))["in_time"]
            assert not (await ask("wait_for_element", command="Cancel", timeout=0.2))["in_time"]
            gone, ticked = (await ask("what_changed"))["changes"]
            assert (gone["change"], ticked["after"]["value"], ticked["after"]["ref"]) == ("removed", 1, box["ref"])
            assert await ask("what_changed") == {"changes": []}
            text, picture = (await client.call_tool("read_screen", {"path": path, "refs": True, "marks": True})).content
            assert f"[checked] [ref={box['ref']}]" in text.text
            assert picture.mime_type == "image/png"

    asyncio.run(session())
