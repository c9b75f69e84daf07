"""`classic mcp` over real pipes, with the SDK's own client."""

import asyncio
import json
import os
import re
import shutil
import sys

import pytest
import yaml
from mcp import Client, StdioServerParameters

from bench.agent import agent_on_a_desktop
from classic import Node
from classic.apps.drive.page import Page
from classic.apps.mcp.brief import account, compact, controls
from classic.apps.watch import differences
from classic.apps.watch.absence import View
from classic.apps.watch.sight import look
from classic.formats import render
from tests.apps.drive.shop import Shop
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


def test_the_account_of_another_tab_is_shorter_than_a_snapshot(screens, engine):
    first, second = (
        look(engine, screens / "Thunar" / f"{name}-light-1x.png") for name in ("preferences-tab1", "documents-list")
    )
    answer, _ = account(Page(View(second)), second.root, differences(first, second), True)
    assert answer["snapshot"]
    assert len(compact(answer)) < len(render(second.root, "aria"))


def test_the_controls_are_told_with_their_rows_and_a_modal():
    def told():
        page = app.page()
        return re.sub(r" \[ref=e\d+\]", "", controls(page, page.root, False)[0])

    app = Shop()
    assert '  - row "Hooli 560.00 Delete":\n    - button "Delete"\n' in told()
    assert yaml.safe_load(told())
    app.asking = "Acme"
    assert told() == '- dialog "Sure?" [modal]:\n  - button "Cancel"\n  - button "Delete"'


@pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "openbox", "zenity"))), reason="needs Xvfb, openbox and zenity")
def test_an_agent_that_may_use_its_hands():
    async def session(agent):
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "classic", "mcp", "--allow-input"], env=dict(os.environ)
        )
        app = agent.start("zenity", "--entry", "--title=Trip", "--text=City:")
        async with Client(server) as client:

            async def ask(tool, **arguments):
                answer = await client.call_tool(tool, arguments)
                assert not answer.is_error, answer.content
                return answer.structured_content

            [ok] = (await ask("wait_for_element", command="the OK button", timeout=50))["matches"]
            [field] = (await ask("find_element", command="the field"))["matches"]
            assert (await ask("find_element", ref=ok["ref"]))["matches"][0]["name"] == "OK"
            assert "Lisbon" in json.dumps(await ask("type_text", ref=field["ref"], text="Lisbon"))
            await ask("press_key", key="Backspace")
            await ask("click", ref=ok["ref"])
            assert (await ask("wait_for_element", ref=ok["ref"], gone=True))["in_time"]
            assert (await client.call_tool("click", {"ref": "e999"})).is_error
        assert app.communicate(timeout=30)[0] == "Lisbo\n"

    with agent_on_a_desktop() as agent:
        asyncio.run(session(agent))
