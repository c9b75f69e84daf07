"""A Tk app, which has no tree, through the bridge: for an independent client, and for real Orca."""

import json
import select
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from classic import Box
from tools.screen_reader import PATIENCE, is_available, is_orca_running, listening_desktop

HERE = Path(__file__).parent
pytestmark = pytest.mark.skipif(not is_available(), reason="needs Xvfb, Openbox, xdotool, Tk and Orca")


def client(*request, title="Order form"):
    done = subprocess.run(["/usr/bin/python3", HERE / "client.py", title, *request], capture_output=True, check=True)
    return {(node["role"], node["name"]): node for node in json.loads(done.stdout)}


def until(look):
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return seen


def printed(stream):
    assert select.select([stream], [], [], PATIENCE)[0]
    return stream.readline().strip()


def pointer():
    return subprocess.run(["xdotool", "getmouselocation"], capture_output=True, text=True).stdout.split()[:2]


def test_an_independent_client_reads_and_operates_it():
    with listening_desktop() as user:
        subprocess.run(["xdotool", "mousemove", "0", "0"], check=True)
        user.start_bridge("--window", "order")
        app = user.start("wish", HERE / "form.tcl")
        printed(app.stdout)
        nodes = until(lambda: (found := client()).get(("push button", "Send")) and found)
        assert [key for key in nodes if key[0] in ("entry", "password text", "check box", "push button")] == [
            ("entry", "Customer"),
            ("password text", "Password"),
            ("check box", "Gift wrap"),
            ("push button", "Send"),
            ("push button", "Discard"),
        ]
        window = subprocess.run("xdotool getactivewindow getwindowgeometry --shell", shell=True, capture_output=True)
        assert b"WIDTH=%d\n" % nodes["frame", "Order form"]["box"][2] in window.stdout
        assert Box.from_xywh(*nodes["frame", "Order form"]["box"]).contains(
            Box.from_xywh(*nodes["push button", "Send"]["box"])
        )

        client("press", "Gift wrap", "check box")
        assert printed(app.stdout) == "wrap 1"
        until(lambda: "checked" in client()["check box", "Gift wrap"]["states"])
        for name, role, text in (("Password", "password text", "hunter"), ("Customer", "entry", "Hugh")):
            client("focus", name, role)
            until(lambda key=(role, name): "focused" in client()[key]["states"])
            user.type(text)
            time.sleep(1)
        until(lambda: client()["entry", "Customer"]["text"] == "Hugh")
        assert not client()["password text", "Password"]["text"]
        client("press", "Send", "push button")
        assert printed(app.stdout) == "sent Hugh"
        until(lambda: pointer() == ["x:0", "y:0"])


@pytest.mark.skipif(is_orca_running(), reason="another Orca is running")
def test_orca_speaks_it_and_keys_alone_work_it_until_the_bridge_is_killed():
    with listening_desktop() as user:
        user.start_orca()
        bridge, app = user.start_bridge(), user.start("wish", HERE / "form.tcl")
        printed(app.stdout)
        user.hear("Order form frame.*Customer entry")
        for lock in ("Num_Lock", "Caps_Lock"):
            user.press(lock)
        user.ask("Tab", "Editing Password")
        user.ask("Tab", "Gift wrap check box not checked")
        user.ask("Return", "(?<!not )checked")
        assert printed(app.stdout) == "wrap 1"
        user.ask("Down", "Send push button")
        assert user.ask("Return", "on its way").count("on its way") == 1
        assert printed(app.stdout) == "sent"
        user.ask("Tab", "Discard push button")
        user.ask("Return", "Confirm.*Throw this order away")
        user.ask("End", "No")
        user.ask("Return", "Order form frame.*Discard push button")
        assert printed(app.stdout) == "no"

        user.ask("ctrl+alt+b", "keys off")
        user.press("Down")
        assert printed(app.stdout) == "down"
        user.ask("ctrl+alt+b", "keys on")
        bridge.kill()
        bridge.wait()
        user.press("Down")
        assert printed(app.stdout) == "down"


@pytest.mark.skipif(not shutil.which("zenity"), reason="needs zenity")
def test_it_stands_aside_for_an_app_with_a_good_tree_unless_forced():
    with listening_desktop() as user:
        user.start("zenity", "--question", "--title=Draft", "--text=Throw it away?", "--ok-label=Discard")
        own = until(lambda: (found := client(title="Draft")).get(("push button", "Discard")) and found)
        bridge = user.start_bridge()
        assert "Draft has a good tree of its own" in printed(bridge.stderr)
        assert client(title="Draft").keys() == own.keys()
        assert ("frame", "Draft") not in own
        user.start_bridge("--force")
        until(lambda: ("frame", "Draft") in client(title="Draft"))
