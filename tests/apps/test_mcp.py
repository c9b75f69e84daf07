"""`classic mcp` over real pipes, with the SDK's own client."""

import asyncio
import sys

from mcp import Client, StdioServerParameters

from classic import Node
from classic.formats import render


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
