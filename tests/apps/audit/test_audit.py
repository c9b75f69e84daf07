import json
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from classic import Box, Node
from classic.apps.audit import audit, grade
from classic.formats import render
from classic.stages.screen import load_screen
from tests.lab.evaluation.builders import classic, save


def shown(role, x, y, text=None):
    return Node(role, Box.from_xywh(x, y, 60, 20), name=text, text=text, confidence=0.95)


SAVE, CANCEL = shown("AXButton", 10, 100, "Save"), shown("AXButton", 100, 100, "Cancel")
TITLE, WRAP = shown("AXStaticText", 10, 10, "Options"), shown("AXCheckBox", 10, 70, "Wrap")
EVERYTHING = TITLE, WRAP, SAVE, CANCEL


def window(*children):
    return Node("AXWindow", Box(0, 0, 400, 200), children=children)


def audited(*claimed, visible=EVERYTHING):
    picture = Image.new("RGB", (400, 200), "white")
    for node in visible:
        ImageDraw.Draw(picture).rectangle(node.box.grown(-2), outline="black")
    findings = audit(load_screen(picture, 1), window(*visible), window(*claimed))
    return [(f.fault, (f.claimed or f.seen).name) for f in findings], grade(window(*claimed), findings)


@pytest.mark.parametrize(
    ("last", "findings", "verdict"),
    [
        ([CANCEL], [], "full"),
        ([replace(CANCEL, box=Box(90, 95, 390, 125))], [], "full"),  # toolkits stretch their widgets
        ([], [("missing", "Cancel")], "partial"),
        ([CANCEL, shown("AXButton", 300, 10, "Ghost")], [("invisible", "Ghost")], "full"),
        ([CANCEL, shown("AXButton", 900, 10, "Away")], [("invisible", "Away")], "full"),
        ([replace(CANCEL, box=CANCEL.box.moved(20, 30))], [("shifted", "Cancel")], "partial"),
        ([replace(CANCEL, role="AXStaticText")], [("misclassified", "Cancel")], "full"),
        ([replace(CANCEL, name=" ", text=None)], [("unnamed", " ")], "full"),
        ([replace(CANCEL, name=None, text=None, labelled_by=TITLE.box)], [], "full"),
    ],
)
def test_each_fault_is_found_and_named(last, findings, verdict):
    assert audited(TITLE, WRAP, SAVE, *last) == (findings, verdict)


def test_an_element_that_slid_onto_its_neighbour_is_shifted():
    assert audited(TITLE, WRAP, SAVE, replace(CANCEL, box=SAVE.box))[0] == [("shifted", "Cancel")]


def test_the_engines_doubts_and_mere_pictures_raise_no_alarm():
    doubtful, picture = replace(shown("AXButton", 300, 10), confidence=0.3), shown("AXImage", 300, 100)
    assert audited(*EVERYTHING, visible=(*EVERYTHING, doubtful, picture)) == ([], "full")


def test_only_the_window_buttons_is_absent():
    lights = [Node("AXButton", Box.from_xywh(300 + 20 * x, 8, 14, 14), subrole="AXCloseButton") for x in range(3)]
    assert audited()[1] == audited(*lights)[1] == "absent"


def test_a_flat_tree_of_a_grouped_screen_is_partial():
    rows = [(shown("AXStaticText", 10, y, f"Row {y}"), shown("AXButton", 100, y, f"Edit {y}")) for y in (10, 50, 90)]
    groups = [Node("AXGroup", Box.around(node.box for node in row), children=row) for row in rows]
    findings, verdict = audited(*(node for row in rows for node in row), visible=groups)
    assert ("ungrouped", None) in findings
    assert verdict == "partial"


def test_the_command_on_a_real_screen(screenshot, tmp_path, capsys):
    true = screenshot.with_suffix(".json")
    status, out, _ = classic(capsys, "audit", screenshot, "--tree", true, "--json", "--skip", "unnamed", "--allow", 2)
    untouched = json.loads(out)["findings"]
    assert status == 0

    tree = json.loads(true.read_text("utf-8"))
    lost = tree["children"][0]["children"].pop(1)
    arguments = "audit", screenshot, "--tree", save(tmp_path / "tree.json", tree), "--skip", "unnamed"
    status, out, _ = classic(capsys, *arguments, "--json", "--overlay", tmp_path / "out.png")
    report = json.loads(out)
    (new,) = (finding for finding in report["findings"] if finding not in untouched)
    assert (status, report["grade"], new["fault"], new["screen"]["name"]) == (1, "partial", "missing", lost["name"])
    with Image.open(tmp_path / "out.png") as drawn, Image.open(screenshot) as plain:
        x, y, _, height = new["bbox"]
        assert drawn.getpixel((x, y + height - 1)) != plain.convert("RGB").getpixel((x, y + height - 1))
    assert '"Side Pane"' in classic(capsys, *arguments)[1]
    assert classic(capsys, *arguments, "--overlay", screenshot)[0] == 2


def test_a_macapptree_dump_is_audited_in_pixels(screens, tmp_path, capsys):
    image = screens / "Galculator" / "basic-light-2x.png"
    (tmp_path / "dump.json").write_text(render(Node.load(image.with_suffix(".json")), "macapptree"), "utf-8")
    counts = json.loads(classic(capsys, "audit", image, "--tree", tmp_path / "dump.json", "--json")[1])["counts"]
    assert counts["missing"] == counts["shifted"] == 0
