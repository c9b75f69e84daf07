"""A real `classic serve` on loopback."""

import asyncio
import base64
import io
import json
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from PIL import Image
from starlette.exceptions import HTTPException

from classic import Node
from classic.apps.cli import run
from classic.apps.server.app import create_app
from classic.apps.server.uploads import while_connected
from classic.core.overlay import png_bytes
from classic.formats import render
from tests.drawing import settings_form

QUEUE = 3


@pytest.fixture(scope="module")
def client():
    flags = ["--port", "0", "--queue", str(QUEUE), "--max-body", "1", "--max-pixels", "1000000"]
    with subprocess.Popen(
        [sys.executable, "-m", "classic", "serve", *flags], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stderr.readline().split()[-1]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)
        # Nothing that the tests sent may have raised in the server.
        said = server.communicate(timeout=60)[1].splitlines()
        assert [line for line in said if line and "the tree is empty" not in line] == ["classic: interrupted"]


def encoded(data):
    return {"base64_image": base64.b64encode(data).decode()}


def blank(size):
    file = io.BytesIO()
    Image.new("1", size).save(file, "PNG")
    return file.getvalue()


def test_it_listens_on_loopback_and_answers_the_probe(client):
    assert client.base_url.host == "127.0.0.1"
    assert client.get("/probe/").json() == {"message": "Omniparser API ready"}


def test_parse_answers_as_omniparser_does(client, screenshot, engine):
    answer = client.post("/parse/", json=encoded(screenshot.read_bytes())).json()
    assert list(answer) == ["som_image_base64", "parsed_content_list", "latency"]
    assert answer["parsed_content_list"] == json.loads(render(engine.infer(screenshot), "omniparser"))
    assert Image.open(io.BytesIO(base64.b64decode(answer["som_image_base64"]))).size == Image.open(screenshot).size


def test_the_example_client(examples, client, screenshot):
    example = examples / "omniparser_client.py"
    command = [sys.executable, example, str(client.base_url).rstrip("/"), screenshot]
    assert " icon Close [" in subprocess.check_output(command, text=True)


def test_tree_gives_our_own_forms(client, screenshot, engine):
    tree = engine.infer(screenshot)
    assert Node.from_json(client.post("/tree", content=screenshot.read_bytes()).content) == tree
    aria = client.post("/tree?format=aria&interactive=true", content=screenshot.read_bytes())
    assert (aria.headers["content-type"], aria.text) == ("application/yaml", render(tree.interactive(), "aria") + "\n")


def test_openapi_describes_every_route(client):
    assert set(client.get("/openapi.json").json()["paths"]) == {"/probe/", "/parse/", "/tree", "/find", "/diff"}
    assert client.get("/docs").status_code == 200


JSON = {"content-type": "application/json"}


@pytest.mark.parametrize(
    ("route", "request_", "status", "cause"),
    [
        ("/parse/", {"json": {"image": "x"}}, 422, "base64_image: Field required"),
        ("/parse/", {"json": {"base64_image": 7}}, 422, "valid string"),
        ("/parse/", {"content": b"{", "headers": JSON}, 422, "JSON"),
        ("/parse/", {"content": b"[" * 100_000, "headers": JSON}, 400, "parsing the body"),
        ("/parse/", {"content": blank((9, 9))}, 422, "body"),
        ("/parse/", {"json": {"base64_image": "é"}}, 400, "not base64"),
        ("/parse/", {"json": encoded(b"words")}, 400, "not an image"),
        ("/parse/", {"json": encoded(b"x" * 800_000)}, 413, "limit of 1,000,000 bytes"),
        ("/tree", {"content": b""}, 400, "empty"),
        ("/tree", {"content": blank((2000, 2000))}, 400, "over the limit of 1,000,000 pixels"),
        ("/tree", {"content": [b"x" * 400_000] * 3}, 413, "limit of 1,000,000 bytes"),
        ("/tree?format=xml", {"content": blank((9, 9))}, 422, "format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_4xx_that_names_the_cause(client, route, request_, status, cause):
    answer = client.post(route, **request_)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert len(answer.content) < 300


def test_a_path_or_url_in_a_request_is_not_opened(client, screenshot):
    with socket.create_server(("127.0.0.1", 0)) as own:
        for name in (str(screenshot), screenshot.as_uri(), f"http://127.0.0.1:{own.getsockname()[1]}/x.png"):
            assert client.post("/parse/", json={"base64_image": name}).status_code == 400
            assert client.post("/parse/", json=encoded(name.encode())).status_code == 400
            assert client.post("/tree", content=name).status_code == 400
        own.setblocking(False)
        with pytest.raises(BlockingIOError):
            own.accept()


def eventually(client, status):
    deadline = time.monotonic() + 30
    while (answer := client.post("/tree", content=blank((9, 9)))).status_code != status:
        assert time.monotonic() < deadline
    return answer


def test_a_full_queue_gets_a_503_and_clients_that_leave_free_their_places(client):
    with ExitStack() as stack:
        for _ in range(QUEUE):
            stalled = stack.enter_context(socket.create_connection((client.base_url.host, client.base_url.port)))
            stalled.sendall(b"POST /tree HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\nExpect: 100-continue\r\n\r\n")
            assert b"100 Continue" in stalled.recv(99)
        assert eventually(client, 503).headers["retry-after"] == "1"
        assert client.get("/probe/").status_code == 200
    assert eventually(client, 200).json()["role"] == "AXWindow"


def test_a_stalled_upload_and_a_missing_extra(engine, monkeypatch):
    monkeypatch.setattr("classic.apps.server.gate.UPLOAD_SECONDS", 0.05)
    monkeypatch.setitem(sys.modules, "pillow_heif", None)

    async def stalling():
        yield b"x"
        await asyncio.sleep(60)

    async def status_for(content):
        transport = httpx.ASGITransport(create_app(engine, 1, 1, 1000))
        async with httpx.AsyncClient(transport=transport, base_url="http://in-process") as client:
            return (await client.post("/tree", content=content)).status_code

    assert asyncio.run(status_for(stalling())) == 408
    assert asyncio.run(status_for(b"\0\0\0\x18ftypheic")) == 415


def test_a_port_in_use_gets_one_line(client, capsys):
    assert run(["serve", "--port", str(client.base_url.port)]) == 5
    assert "Address already in use" in capsys.readouterr().err


def test_find_and_diff_take_uploads(client, engine):
    before, after = png_bytes(settings_form()), png_bytes(settings_form(ticked=True))
    crop = png_bytes(settings_form().crop((247, 167, 333, 197)))
    answers = (
        client.post("/find?command=save&unique=true", content=before),
        client.post("/find?command=save", files={"file": engine.infer(before).to_json().encode()}),
        client.post("/find", files={"image": before, "crop": crop}),
    )
    assert [answer.json()["matches"][0]["name"] for answer in answers] == ["Save"] * 3
    assert answers[0].json()["unique"]
    [change] = client.post("/diff", files={"before": before, "after": after}).json()
    assert change["after"]["value"] == 1
    assert client.post("/tree", files={"image": before}).json() == client.post("/tree", content=before).json()
    refused = (
        client.post("/diff", files={"before": before}),
        client.post("/find", content=before),
        client.post("/find?command=save&window=Mail", content=before),
    )
    assert [answer.status_code for answer in refused] == [422, 422, 404]


def test_the_queued_work_of_a_client_that_has_left_is_dropped():
    done, busy = [], threading.Event()

    async def leaves():
        return {"type": "http.disconnect"}

    async def asked(workers):
        with pytest.raises(HTTPException):
            await while_connected(SimpleNamespace(receive=leaves), workers, lambda: done.append("work"))

    with ThreadPoolExecutor(1) as workers:
        workers.submit(busy.wait, 60)
        asyncio.run(asked(workers))
        busy.set()
    assert done == []
