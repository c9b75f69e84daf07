import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Box, find
from classic.apps.cli import run
from tests.drawing import Sketch, settings_form


@pytest.fixture
def shot(tmp_path):
    picture = Image.new("RGB", (400, 120), "white")
    for y, words in ((20, "Daily report"), (70, "Yearly report")):
        ImageDraw.Draw(picture).text((30, y), words, "black", ImageFont.load_default(18))
    picture.save(tmp_path / "shot.png")
    return str(tmp_path / "shot.png")


def test_json_is_a_list_of_nodes_with_points_best_first(shot, capsys):
    assert run(["find", shot, "open the yearly report", "--json"]) == 0
    first, second = json.loads(capsys.readouterr().out)
    x, y, width, height = first["bbox"]
    assert first["name"] == "Yearly report"
    assert first["point"] == [x + width // 2, y + height // 2]
    assert first["score"] > second["score"]


def test_limit(shot, capsys):
    assert run(["find", shot, "report", "--limit", "1"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    assert "Daily report" in line


def test_nothing_fits(shot, capsys):
    assert run(["find", shot, "launch the rocket", "--json"]) == 1
    assert capsys.readouterr() == ("[]\n", 'classic: nothing on this screen fits "launch the rocket"\n')


def test_a_command_must_be_one_argument(shot, capsys):
    assert run(["find", shot, "open", "report"]) == 2
    assert "in quotes" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "wish", "box"),
    [
        ("close-tie", "Close", (547, 639, 64, 32)),
        ("caret-loses-field", "the Header File field", (119, 103, 252, 20)),
        ("label-beats-field", "the Frame title field", (459, 339, 175, 22)),
        ("desktop-as-web", "the text area", (369, 122, 701, 682)),
        ("absent", "Header File", None),
    ],
)
def test_a_real_case(engine, name, wish, box):
    matches = find(engine.infer(Path(__file__).parents[2] / "cases" / f"{name}.png"), wish)
    assert Box.from_xywh(*box).contains(Box(*matches[0].point, *matches[0].point)) if box else not matches


@pytest.mark.parametrize(
    ("arguments", "status", "lines"),
    [
        ("report --unique", 6, 2),
        ("daily --unique", 0, 1),
        ("report --exact", 1, 0),
        ("report --role button", 1, 0),
        ("report --role AXStaticText", 0, 2),
        ("report --role blob", 2, 0),
    ],
)
def test_narrowing_a_stored_tree(shot, engine, tmp_path, capsys, arguments, status, lines):
    (tmp_path / "tree.json").write_text(engine.infer(shot).to_json())
    assert run(["find", str(tmp_path / "tree.json"), *arguments.split()]) == status
    assert len(capsys.readouterr().out.splitlines()) == lines


@pytest.mark.parametrize(("crop_scale", "screen_scale"), [(1, 1), (1, 2), (2, 1)])
def test_a_control_is_found_by_its_picture(tmp_path, capsys, crop_scale, screen_scale):
    crop, screen = str(tmp_path / "crop.png"), str(tmp_path / "screen.png")
    settings_form(scale=crop_scale).crop(Box(247, 167, 333, 197).scaled(crop_scale)).save(crop)
    settings_form(scale=screen_scale).save(screen)
    assert run(["find", screen, "--image", crop, "--json", "--unique"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["name"] == "Save"
    Sketch().body().button(250, 170, "Quit").image(screen_scale).save(screen)
    assert run(["find", screen, "--image", crop]) == 1
