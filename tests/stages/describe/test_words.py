import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from classic import Box, Engine, Node, Role, find
from classic.apps.cli import run
from classic.core.files import PACKAGE

SHOT = Path(__file__).parents[1] / "text" / "screens" / "text-areas-1x.png"
GUIDE = Box(144, 187, 257, 204)  # where "the shipping guide" is drawn


@pytest.fixture(scope="module")
def root():
    return Engine(words=True).infer(SHOT)


def test_words_only_add_keys(root, engine):
    plain = engine.infer(SHOT)
    assert [replace(leaf, extra={}) for leaf in root.leaves()] == plain.leaves()
    jsonschema.validate(root.to_dict(), json.loads((PACKAGE / "schema.json").read_text()))
    assert Node.from_json(root.to_json()) == root


def test_each_word_lies_in_its_line_after_the_one_before(root):
    for area in root.search(role=Role.TEXT_AREA):
        assert [line["text"].split() for line in area.extra["lines"]] == [
            line.split() for line in area.text.splitlines()
        ]
        for line in area.extra["lines"]:
            boxes = [Box.from_xywh(*word["bbox"]) for word in line["words"]]
            assert [word["text"] for word in line["words"]] == line["text"].split()
            assert boxes == sorted(boxes) and all(map(Box.from_xywh(*line["bbox"]).contains, boxes))


def test_a_link_in_a_text_area_is_listed_and_found(root):
    code, letter = root.search(role=Role.TEXT_AREA)
    (link,) = letter.extra["links"]
    assert link["text"] == "the shipping guide" and Box.from_xywh(*link["bbox"]).iou(GUIDE) > 0.7
    assert "links" not in code.extra
    best = find(root, "the shipping guide link")[0]
    assert (best.node.role, best.node.id) == (Role.LINK, letter.id) and GUIDE.holds_centre(best.node.box)


def test_find_points_at_a_word(capsys):
    assert run(["find", str(SHOT), "click harbour", "--words", "--json"]) == 0
    best = json.loads(capsys.readouterr().out)[0]
    assert best["text"].endswith("harbour") and best["bbox"][2] < 90


def test_find_passes_over_a_stored_tree_s_own_use_of_the_keys():
    leaf = Node(Role.STATIC_TEXT, Box(0, 0, 50, 10), text="Total", extra={"lines": 3, "links": [None]})
    assert [match.node for match in find(Node(Role.WINDOW, leaf.box, children=(leaf,)), "total")] == [leaf]
