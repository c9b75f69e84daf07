import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from classic import Box, find
from classic.apps.cli import run
from tests.drawing import Sketch, settings_form

CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture
def shot(tmp_path):
    picture = Image.new("RGB", (400, 120), "white")
    for y, words in ((20, "Daily report"), (70, "Yearly report")):
        ImageDraw.Draw(picture).text((30, y), words, "black", ImageFont.load_default(18))
    picture.save(tmp_path / "shot.png")
    return str(tmp_path / "shot.png")


def test_json_is_a_list_of_nodes_with_points(shot, capsys):
    assert run(["find", shot, "open the yearly report", "--json"]) == 0
    (first,) = json.loads(capsys.readouterr().out)
    x, y, width, height = first["bbox"]
    assert first["name"] == "Yearly report"
    assert first["point"] == [x + width // 2, y + height // 2]
    assert 0 < first["score"] <= 1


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
        ("opposite", "the Save button", None),
        ("opposite", "Activate account", None),
        ("opposite", "Enable backups", None),
        ("opposite", "Deactivate account", (20, 145, 153, 32)),
        ("xarchiver-no-cancel", "the Cancel button", None),
        ("grsync-pop-up", "the File menu", (1, 18, 40, 28)),
        ("grsync-pop-up", "the nightly pop-up", (5, 50, 143, 33)),
        ("web-delete-row", "delete Hooli", (781, 317, 61, 24)),
    ],
)
def test_a_real_case(engine, name, wish, box):
    matches = find(engine.infer(CASES / f"{name}.png"), wish)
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


@pytest.mark.parametrize(
    ("title", "status"), [("Invoice 1041 - Editor", 1), ("Invoice 104", 1), ("invoice 1047 — editor", 0), ("Edit", 0)]
)
def test_a_windows_title_must_really_have_the_part(title, status):
    assert run(["find", str(CASES / "near-title.png"), "the Discard button", "--window", title]) == status


def test_a_picture_with_another_digit_is_another_picture():
    assert run(["find", str(CASES / "by-image.png"), "--image", str(CASES / "by-image-crop.png")]) == 1


@pytest.mark.parametrize("scale", [1, 2])
def test_a_picture_in_other_colours_is_another_picture(tmp_path, capsys, scale):
    def buttons(*fills):
        sketch = Sketch().body()
        for place, fill in enumerate(fills):
            sketch.face(20, 20 + 50 * place, 110, 48 + 50 * place, fill, fill)
            sketch.text(65, 34 + 50 * place, "Submit", "white", anchor="mm")
        return sketch

    blue, red, faded = "#1a6fe0", "#d02020", "#8cb2e6"
    crop, screen = str(tmp_path / "crop.png"), str(tmp_path / "screen.png")
    buttons(blue).image().crop((17, 17, 113, 51)).save(crop)
    buttons(red, faded, blue).image(scale).save(screen)
    assert run(["find", screen, "--image", crop, "--json"]) == 0
    assert [match["point"][1] // (50 * scale) for match in json.loads(capsys.readouterr().out)] == [2]
    buttons(red, faded).image(scale).save(screen)
    assert run(["find", screen, "--image", crop]) == 1


def test_the_nearest_misses_and_a_truncated_tree_are_told(tmp_path, capsys):
    button = {"role": "AXButton", "name": "Don't save", "bbox": [0, 0, 9, 9]}
    tree = {"role": "AXWindow", "bbox": [0, 0, 9, 9], "truncated": True, "children": [button]}
    (tmp_path / "tree.json").write_text(json.dumps(tree))
    assert run(["find", str(tmp_path / "tree.json"), "the Save button"]) == 1
    told = capsys.readouterr().err
    assert "truncated" in told
    assert """nearest: AXButton "Don't save"  [0, 0, 9, 9]: it also says""" in told
