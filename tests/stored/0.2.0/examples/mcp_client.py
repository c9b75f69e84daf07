"""Start `classic mcp` and find an element, as an agent would: python examples/mcp_client.py IMAGE COMMAND"""

import asyncio
import sys

from mcp import Client, StdioServerParameters


async def main(image: str, command: str) -> None:
    async with Client(StdioServerParameters(command=sys.executable, args=["-m", "classic", "mcp"])) as client:
        result = await client.call_tool("find_element", {"path": image, "command": command})
        for match in result.structured_content["matches"]:
            print(match["role"], match["name"], match["point"])


asyncio.run(main(*sys.argv[1:]))
