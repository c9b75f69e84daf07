import json

import pytest
from PIL import Image, ImageDraw, ImageFont

from classic.apps.cli import run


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
