"""The LLM stages against a server that each test starts."""

import base64
import io
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Box, Engine, Node, SettingsError, UnavailableError
from classic.apps.cli import run
from classic.learned import chat
from classic.learned.chooser import LlmChooser

KEY = "sk-very-secret"
SAVE, OPEN = Node("AXButton", Box(0, 0, 9, 9), "Save"), Node("AXButton", Box(10, 0, 19, 9), "Open")
TREE = Node("AXWindow", Box(0, 0, 99, 99), children=(Node("AXToolbar", Box(0, 0, 99, 9), children=(SAVE, OPEN)),))


def says(text):
    return 200, json.dumps({"choices": [{"message": {"role": "assistant", "content": text}}]})


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"key": self.headers["Authorization"], "path": self.path})
        reply = self.server.replies[min(len(self.server.requests), len(self.server.replies)) - 1]
        if reply is None:
            self.server.closing.wait()
            return
        self.send_response(reply[0])
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(reply[1].encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def endpoint(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.requests, server.closing = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def shot(tmp_path):
    picture = Image.new("RGB", (300, 160), "white")
    for top in (30, 100):
        ImageDraw.Draw(picture).rectangle((40, top, 160, top + 28), (40, 110, 230))
        ImageDraw.Draw(picture).text((100, top + 14), "Continue", "white", ImageFont.load_default(14), "mm")
    picture.save(tmp_path / "shot.png")
    return tmp_path / "shot.png"


def test_roles_from_a_numbered_overlay(endpoint, shot):
    endpoint.replies = [says('```json\n{"1": "AXLink", "2": "none"}\n```')]
    root = Engine(classifier="llm:llava:7b", scale=1).infer(shot)
    assert sorted((leaf.role, leaf.text) for leaf in root.leaves()) == [
        ("AXLink", "Continue"),
        ("AXStaticText", "Continue"),
    ]
    (request,) = endpoint.requests
    assert (request["model"], request["key"], request["path"]) == ("llava:7b", f"Bearer {KEY}", "/v1/chat/completions")
    sent = base64.b64decode(request["messages"][0]["content"][1]["image_url"]["url"].partition(",")[2])
    assert Image.open(io.BytesIO(sent)).size == (300, 160)
    assert Image.open(io.BytesIO(sent)).tobytes() != Image.open(shot).tobytes()


@pytest.mark.parametrize("reply", ["They are buttons.", '{"1": "AXButton"}', '{"1": "AXButton", "2": "AXTeapot"}'])
def test_nonsense_about_roles_is_an_error(endpoint, shot, reply):
    endpoint.replies = [says(reply)]
    with pytest.raises(UnavailableError, match=r"llm:m at .* did not answer with"):
        Engine(classifier="llm:m", scale=1).infer(shot)


@pytest.mark.parametrize(("flat", "number"), [(False, 4), (True, 2)])
def test_the_chooser_shows_the_tree_nested_or_flat(endpoint, flat, number):
    endpoint.replies = [says(f"<think>1 or 3?</think> The id is {number}.")]
    assert LlmChooser("llm:m", flat)(TREE, "open a file") is OPEN
    prompt = endpoint.requests[0]["messages"][0]["content"]
    assert re.search(rf'"id":{number},"role":"AXButton","name":"Open"', prompt)
    assert "open a file" in prompt
    assert ("AXToolbar" in prompt) != flat


def test_find_with_a_chooser(endpoint, shot, capsys):
    endpoint.replies = [says("1"), says("0")]
    arguments = ["find", str(shot), "the upper one", "--chooser", "llm:m", "--flat", "--json", "--scale", "1"]
    assert run(arguments) == 0
    assert json.loads(capsys.readouterr().out)[0]["point"] == pytest.approx([100, 44], abs=3)
    assert run(arguments) == 1


def test_a_rate_limit_that_lifts_is_waited_out(endpoint):
    endpoint.replies = [(429, "{}"), says("3")]
    assert LlmChooser("llm:m")(TREE, "save") is SAVE


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((429, "{}"), "still rate-limited after 3 tries"),
        ((401, f"bad key {KEY}"), "refused the key in OPENAI_API_KEY"),
        ((404, f"no such model for {KEY}"), "status 404: .no such model for"),
        ((200, "<html>Sign in</html>"), "did not answer with a chat completion"),
        (says(None), "did not answer with a chat completion"),
        (says("99"), "did not answer with the id"),
        (says("3 or 4"), "did not answer with the id"),
    ],
)
def test_faults_name_the_model_and_never_the_key(endpoint, reply, message):
    endpoint.replies = [reply]
    with pytest.raises(UnavailableError, match=f"^llm:m at 127.0.0.1:.*{message}") as caught:
        LlmChooser("llm:m")(TREE, "save")
    assert KEY not in str(caught.value)


def test_a_slow_endpoint(endpoint, monkeypatch):
    monkeypatch.setenv("CLASSIC_LLM_TIMEOUT", "0.1")
    monkeypatch.setattr(chat, "RETRIES", 0)
    endpoint.replies = [None]
    with pytest.raises(UnavailableError, match=r"no answer in 0\.1 s"):
        LlmChooser("llm:m")(TREE, "save")


def test_there_is_no_default_endpoint(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with pytest.raises(SettingsError, match="set OPENAI_BASE_URL"):
        Engine(classifier="llm:m")
