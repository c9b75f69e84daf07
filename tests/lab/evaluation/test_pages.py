import json
import shutil

import pytest

from classic import Box, Node, Role
from classic.apps.cli import run
from classic.lab.evaluation.reading import reading


def tree(*texts):
    return Node(
        Role.WINDOW, Box(0, 0, 9, 9), children=tuple(Node(Role.STATIC_TEXT, Box(0, 0, 9, 9), text=t) for t in texts)
    )


@pytest.mark.parametrize(
    ("said", "score"),
    [
        (("one two", "three four"), 1),
        (("one", "three four"), 0.75),
        (("one two, three four",), 0.75),
        (("three four", "one two"), 0),
        (("a one two b three four",), 0.5),
        ((), 0),
    ],
)
def test_reading_counts_whole_tokens_in_order(said, score):
    assert reading("one two\nthree four", tree(*said)).part == score


def test_each_chinese_character_is_a_token():
    assert reading("保存文件", tree("保存 文")).part == 0.75


@pytest.fixture
def scored(tmp_path, screenshot, capsys):
    def scored(truth):
        for folder in ("pages/menu", "trees/menu"):
            (tmp_path / folder).mkdir(parents=True)
        shutil.copy(screenshot, tmp_path / "pages/menu/x.png")
        (tmp_path / "pages/menu/x.txt").write_bytes(truth)
        (tmp_path / "pages/LICENSE.txt").write_text("Not a page.")
        (tmp_path / "trees/menu/x.json").write_text(tree("Größe 10", "wrong").to_json(), "utf-8")
        status = run(
            ["eval", str(tmp_path / "pages"), "--predictions", str(tmp_path / "trees"), "--json", "--by", "kind"]
        )
        out, err = capsys.readouterr()
        return status, json.loads(out)["menu"]["reading"] if out else err

    return scored


@pytest.mark.parametrize("truth", ["Größe 10 x y", "\ufeffGröße\t10\r\nx\r\ny\r\n", "Gro\u0308ße\u00a010 x y"])
def test_a_folder_of_pages_is_scored_however_its_text_was_saved(scored, truth):
    assert scored(truth.encode()) == (0, 50)


@pytest.mark.parametrize(
    ("truth", "cause"),
    [
        ("Größe".encode("cp1252"), "UTF-8"),
        ("Size".encode("utf-16-le"), "UTF-8"),
        (b" \n", "no text"),
        (b"0 0.5 0.5 0.1 0.2\n", "YOLO"),
    ],
)
def test_a_text_that_cannot_be_a_page_s_is_named_with_its_cause(scored, truth, cause):
    status, message = scored(truth)
    assert status == 3 and "x.txt" in message and cause in message
