"""The manual's code blocks run as they stand, wherever they need only the bundled screens."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from classic.engine.rulesets import load_rule_set

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = [
    (page.name, language, code)
    for page in PAGES
    for language, code in re.findall(
        r"^```(sh|python|toml)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
]
OWN = re.compile(r"classic |[A-Z]+=")  # other lines install something, or call another program
# These wait for a client, need a display or a model, or take minutes; each has its own tests.
ELSEWHERE = re.compile(r"classic (serve|mcp|record|tune(?!.*--trials))|--screen|yolo:|blip|llm|--scheduler")


def blocks(language, holding=""):
    own = [(page, code) for page, said, code in BLOCKS if said == language and holding in code]
    return [pytest.param(code, id=f"{page}-{number}") for number, (page, code) in enumerate(own)]


def commands():
    scripts = (block.values[0].replace("\\\n", "").splitlines() for block in blocks("sh", "examples/"))
    kept = ("\n".join(line for line in lines if OWN.match(line) and not ELSEWHERE.search(line)) for lines in scripts)
    return [pytest.param(script, id=script[:40]) for script in kept if script]


@pytest.fixture
def run(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def checked(*command):
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    return checked


@pytest.mark.parametrize("code", commands())
def test_commands(run, code):
    run("bash", "-ec", code)


@pytest.mark.parametrize("code", blocks("python"))
def test_python(run, code):
    run(sys.executable, "-c", code)


@pytest.mark.parametrize("code", blocks("toml", "[rules]"))
def test_rule_sets(tmp_path, code):
    (tmp_path / "own.toml").write_text(code)
    assert load_rule_set(tmp_path / "own.toml").rules != load_rule_set("default").rules


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8"))
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
