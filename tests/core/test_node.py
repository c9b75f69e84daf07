import json
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from classic import Box, InputError, Node
from classic.core.node import MAX_DEPTH

STORED = Path(__file__).parents[1] / "stored" / "tree-v1.json"
TEXT = STORED.read_text("utf-8")
SCHEMA = jsonschema.Draft202012Validator(json.loads((files("classic") / "schema.json").read_text()))


def test_a_tree_of_version_1_still_opens_and_is_written_the_same():
    root = Node.load(STORED)
    switch = root.children[0].children[1]
    assert (switch.name, switch.value, switch.enabled, switch.subrole) == ("Größe", 1, False, "AXSwitch")
    assert (switch.box, switch.labelled_by, root.scale) == (Box(310, 10, 390, 54), Box(10, 16, 90, 48), 2)
    assert root.to_json() + "\n" == TEXT


def test_walking_and_searching():
    root = Node.load(STORED)
    assert [node.id for node in root.walk()] == [1, 2, 3, 4, 5]
    assert [node.id for node in root.leaves()] == [3, 4, 5]
    assert [node.id for node in root.search("GRÖSSE")] == [3, 4]
    assert [node.id for node in root.search("größe", role="AXCheckBox")] == [4]
    assert (root.at(320, 20).id, root.at(200, 20).id, root.at(400, 0)) == (4, 2, None)


def test_real_trees_fit_the_schema_and_round_trip(engine, screens):
    SCHEMA.check_schema(SCHEMA.schema)
    SCHEMA.validate(json.loads(TEXT))
    for name in ("WidgetFactory/page1-light-1x.png", "Thunar/view-menu-light-1x.png"):
        root = engine.infer(screens / name)
        SCHEMA.validate(json.loads(root.to_json()))
        assert Node.from_json(root.to_json(indent=2)) == root


@pytest.mark.parametrize("change", [('"bbox":[10,120,56,56]', '"bbox":[10,120,56]'), ('"text":"Größe",', "")])
def test_the_schema_reaches_every_depth(change):
    assert not SCHEMA.is_valid(json.loads(TEXT.replace(*change)))


def test_numpy_numbers_from_a_stage_are_written_as_numbers():
    node = Node("AXButton", Box(*np.array([1, 2, 3, 4])), confidence=np.float32(0.5))
    assert Node.from_json(node.to_json()) == replace(node, box=Box(1, 2, 3, 4), confidence=0.5)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),  # as `>` writes it in Windows PowerShell
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).replace("\n", "\r\n").encode(),
        TEXT.replace('"scale":2.0', '"scale":2').replace('"enabled":false', '"enabled":0').encode(),
        json.dumps(json.loads(TEXT, parse_int=float)).encode(),
    ],
    ids=["bom", "utf-16", "reformatted", "integers", "floats"],
)
def test_a_tree_as_people_save_it(saved, tmp_path):
    (tmp_path / "tree.json").write_bytes(saved)
    assert Node.load(tmp_path / "tree.json") == Node.load(STORED)


def test_text_read_with_its_byte_order_mark():
    assert Node.from_json("\ufeff" + TEXT) == Node.load(STORED)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        (TEXT[:200], "not JSON"),
        ("[]", "the root is not a node"),
        (TEXT.replace('"schema_version":1', '"schema_version":2'), "schema_version is 2.*upgrade"),
        (TEXT.replace('"bbox":[10,120,56,56]', '"bbx":[10,120,56,56]'), '"bbox" of child 2 of the AXWindow'),
        (TEXT.replace("[10,120,56,56]", "[10,120,-56,56]"), '"bbox"'),
        (TEXT.replace("[10,120,56,56]", "[10,120,null,56]"), '"bbox"'),
        (TEXT.replace("[10,120,56,56]", "[10,120,true,56]"), '"bbox"'),
        (TEXT.replace('"name":"search"', '"name":7'), '"name" of child 2 .* cannot be 7'),
        (TEXT.replace('"scale":2.0', '"scale":0'), '"scale"'),
        (TEXT.replace("24.0", "NaN"), "'NaN' is not a finite number"),
        (TEXT.replace('"value":1', '"value":[1e999]'), "'1e999' is not a finite number"),
        (TEXT.replace('"confidence":0.6', '"confidence":60'), '"confidence"'),
        (TEXT.replace('"children"', '"childern"', 1), 'unknown key "childern": did you mean "children"'),
        ('{"role":"AXGroup","bbox":[0,0,1,1],"children":[' * (MAX_DEPTH + 2) + "]}" * (MAX_DEPTH + 2), "deeper"),
        ("[" * 100_000, "deeper"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_tree_names_its_file_and_the_cause(text, cause, tmp_path):
    (tmp_path / "tree.json").write_text(text, "utf-8")
    with pytest.raises(InputError, match=rf"tree\.json: .*{cause}"):
        Node.load(tmp_path / "tree.json")


def test_a_tree_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr("classic.core.node.MAX_TREE_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit of 100 bytes"):
        Node.load(STORED)
