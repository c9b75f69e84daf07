"""The examples that need no server or display. The others run beside those in their own tests."""

import re
import runpy
import subprocess
import sys

from PIL import Image


def run_example(monkeypatch, path, *arguments):
    monkeypatch.setattr(sys, "argv", [path.name, *map(str, arguments)])
    runpy.run_path(str(path), run_name="__main__")


def test_prompt(examples, screenshot, tmp_path, monkeypatch, capsys):
    run_example(monkeypatch, examples / "prompt.py", screenshot, tmp_path / "marks.png")
    assert re.search(r'- \w+ "Close" \[ref=e\d+\]', capsys.readouterr().out)
    assert Image.open(tmp_path / "marks.png").size == Image.open(screenshot).size


def test_graph(examples, screenshot, monkeypatch, capsys):
    run_example(monkeypatch, examples / "graph.py", screenshot)
    assert re.search(r"^AXWindow > .*AXButton Close$", capsys.readouterr().out, re.MULTILINE)


def test_mcp_client(
    examples,
    screenshot,
):
    command = [sys.executable, examples / "mcp_client.py", screenshot, "the Close button"]
    assert subprocess.check_output(command, text=True).startswith("AXButton Close [")
