"""The examples that need no server or display. The others run beside those in their own tests."""

import re
import runpy
import sys
from pathlib import Path

from PIL import Image

EXAMPLES = Path(__file__).parents[1] / "examples"


def run_example(monkeypatch, name, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_prompt(screenshot, tmp_path, monkeypatch, capsys):
    run_example(monkeypatch, "prompt.py", screenshot, tmp_path / "marks.png")
    assert re.search(r'- \w+ "Close" \[ref=e\d+\]', capsys.readouterr().out)
    assert Image.open(tmp_path / "marks.png").size == Image.open(screenshot).size


def test_graph(screenshot, monkeypatch, capsys):
    run_example(monkeypatch, "graph.py", screenshot)
    assert re.search(r"^AXWindow > .*AXButton Close$", capsys.readouterr().out, re.MULTILINE)


def test_mcp_client(screenshot, monkeypatch, capfd):
    run_example(monkeypatch, "mcp_client.py", screenshot, "the Close button")
    assert capfd.readouterr().out.startswith("AXButton Close [")
