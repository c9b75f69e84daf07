"""A user's own stage."""

import sys
from pathlib import Path

import pytest

from classic import Engine, Node, SettingsError, UnavailableError
from classic.apps.cli import run


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_the_example_on_the_command_line(examples, screens, monkeypatch, capsys):
    monkeypatch.chdir(examples)
    assert run(["infer", str(screens / "Galculator/basic-light-2x.png"), "--grouper", "own_stage:Halves"]) == 0
    assert Path(sys.modules.pop("own_stage").__file__).resolve().parent == examples
    root = Node.from_json(capsys.readouterr().out)
    assert [child.rule for child in root.children if child.children] == ["halves", "halves"]
    assert root.extra["engines"]["grouper"] == "own_stage:Halves"


def test_a_stage_that_fails_to_load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("faulty_stage.py").write_text("raise KeyError('weights')")
    with pytest.raises(UnavailableError, match=r"faulty_stage:Stage.*KeyError: 'weights'"):
        Engine(detector="faulty_stage:Stage")


def test_an_object_without_the_method():
    with pytest.raises(SettingsError, match=r"no method detect\(\)"):
        Engine(detector=object())
