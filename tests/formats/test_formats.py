import json
from dataclasses import replace
from html.parser import HTMLParser

import networkx
import numpy as np
import pytest
import yaml
from PIL import Image

from classic import Box, Node, SettingsError
from classic.formats import FORMATS, draw_marks, render, to_networkx

SAVE = Node("AXButton", Box(20, 20, 120, 60), name="Save as", text="Save as", id=3)
SEARCH = Node("AXButton", Box(140, 20, 180, 60), name="search", enabled=False, id=4)
WRAP = Node("AXCheckBox", Box(20, 100, 140, 130), name="Wrap", text="Wrap", value=1, id=5)
LABEL = Node("AXStaticText", Box(20, 150, 80, 170), name="Name", value="Name", text="Name", id=6)
FIELD = Node("AXTextField", Box(100, 140, 300, 180), name="Name", value="notes.txt", text="notes.txt", id=7)
TOOLBAR = Node("AXToolbar", Box(0, 0, 400, 80), children=(SAVE, SEARCH), id=2)
WINDOW = Node("AXWindow", Box(0, 0, 400, 200), children=(TOOLBAR, WRAP, LABEL, FIELD), id=1, scale=2.0)

AWKWARD = [
    *("</script><b>", "=1+1", "- a: [b", "key: value", "a #b", "it's \"so\"", "*ref", "&x", "!!python/object"),
    *("yes", "No", "null", "~", "1e3", "2024-01-02", "12:30", "<<", " pad ", "end:", r"\input{x}", "a\nb: c"),
    *("\x1b[2J", "\x9b2J", "a\u2028b", "\u202etxt", "\ufffe", "naïve 文件 😀"),
]  # fmt: skip


def test_the_outline_has_a_line_for_each_node():
    assert render(WINDOW, "tree").splitlines()[:5] == [
        "AXWindow  [0, 0, 400, 200]",
        "  AXToolbar  [0, 0, 400, 80]",
        '    AXButton "Save as"  [20, 20, 100, 40]',
        '    AXButton "search" disabled  [140, 20, 40, 40]',
        '  AXCheckBox "Wrap" = 1  [20, 100, 120, 30]',
    ]


def test_aria_reads_as_playwright_writes_it():
    assert render(WINDOW, "aria").splitlines() == [
        "- application [ref=e1] [box=0,0,400,200]:",
        "  - toolbar [ref=e2] [box=0,0,400,80]:",
        '    - button "Save as" [ref=e3] [box=20,20,100,40]',
        '    - button "search" [disabled] [ref=e4] [box=140,20,40,40]',
        '  - checkbox "Wrap" [checked] [ref=e5] [box=20,100,120,30]',
        "  - text: Name",
        '  - textbox "Name" [ref=e7] [box=100,140,200,40]: notes.txt',
    ]


def test_aria_names_tabs_and_list_items_as_aria_does():
    tab = replace(WRAP, role="AXRadioButton", subrole="AXTabButton")
    row = Node("AXRow", LABEL.box, children=(LABEL,), selected=True)
    snapshot = render(replace(WINDOW, children=(tab, Node("AXList", row.box, children=(row,)))), "aria")
    assert '- tab "Wrap" [selected] [ref=e5]' in snapshot
    assert "- listitem [selected]" in snapshot


def test_aria_is_under_30_percent_of_the_json(engine, screens):
    for name in ("Thunar/documents-list-light-1x.png", "Galculator/basic-light-2x.png"):
        tree = engine.infer(screens / name)
        assert yaml.safe_load(render(tree, "aria"))
        assert len(render(tree, "aria")) < 0.3 * len(tree.to_json())


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(text):
    tree = replace(WINDOW, children=(replace(LABEL, text=text), replace(FIELD, name=text, value=text + text)))
    [window] = yaml.safe_load(render(tree, "aria"))
    [(label, field)] = window.values()
    [(key, value)] = field.items()
    assert label == {"text": text}
    assert json.loads(key.removeprefix("textbox ").rpartition(" [ref=")[0]) == text
    assert value == text + text
    for form in FORMATS:
        assert render(tree, form).replace("\n", "").isprintable()
    assert len(render(tree, "tree").splitlines()) == 3


def test_a_long_name_does_not_break_a_yaml_key():
    assert yaml.safe_load(render(replace(WINDOW, name="\x01" * 5000), "aria"))


def test_omniparser_lists_text_first_with_boxes_from_0_to_1():
    entries = json.loads(render(WINDOW, "omniparser"))
    assert [(entry["type"], entry["content"], entry["interactivity"], entry["source"]) for entry in entries[:3]] == [
        ("text", "Name", False, "box_ocr_content_ocr"),
        ("icon", "Save as", True, "box_yolo_content_ocr"),
        ("icon", "search", True, "box_yolo_content_yolo"),
    ]
    assert entries[1]["bbox"] == [0.05, 0.1, 0.3, 0.3]


def test_shares_are_of_the_image_and_not_of_the_window():
    shadowed = replace(WINDOW, extra={"image_size": [800, 400]})
    assert json.loads(render(shadowed, "omniparser"))[1]["bbox"] == [0.025, 0.05, 0.15, 0.15]


def test_the_engine_records_the_size_of_an_image_with_a_shadow(engine):
    image = Image.new("RGBA", (300, 200))
    image.paste("white", (40, 30, 260, 150))
    assert engine.infer(image).extra["image_size"] == [300, 200]


def test_screen2ax_has_its_seven_classes_and_corners():
    root = json.loads(render(WINDOW, "screen2ax"))
    assert [child["cls"] for child in root["children"]] == ["Group", "AXButton", "Text", "AXTextArea"]
    save = {"cls": "AXButton", "value": "Save as", "box": [20, 20, 120, 60], "children": []}
    assert root["children"][0]["children"][0] == save


def test_macapptree_is_in_points_and_in_reverse():
    root = json.loads(render(WINDOW, "macapptree"))
    assert [child["role"] for child in root["children"]] == ["AXStaticText", "AXTextField", "AXCheckBox", "AXToolbar"]
    save = root["children"][-1]["children"][-1]
    assert (save["name"], save["position"], save["size"]) == ("Save_as", "10.00;10.00", "50;20")
    assert save["bbox"] == save["visible_bbox"] == [10, 10, 60, 30]
    assert (root["children"][0]["name"], root["children"][0]["value"]) == (None, "Name")


def test_an_unknown_format_is_named():
    with pytest.raises(SettingsError, match='unknown format "arya": did you mean "aria"'):
        render(WINDOW, "arya")


def test_the_graph_is_the_tree():
    graph = to_networkx(WINDOW)
    assert sorted(graph.edges) == [(1, 2), (1, 5), (1, 6), (1, 7), (2, 3), (2, 4)]
    assert (graph.nodes[3]["name"], graph.nodes[3]["bbox"]) == ("Save as", [20, 20, 100, 40])


def test_a_stored_tree_without_ids_is_still_a_tree(screenshot):
    truth = Node.load(screenshot.with_suffix(".json"))
    graph = to_networkx(truth)
    assert networkx.is_arborescence(graph)
    assert [graph.nodes[key]["role"] for key in sorted(graph)] == [node.role for node in truth.walk()]


def test_marks_sit_on_the_leaves_and_differ_by_number():
    blank = Image.new("RGB", (400, 200), "white")
    first, second = (np.asarray(draw_marks(blank, replace(WINDOW, children=(replace(WRAP, id=n),)))) for n in (5, 8))
    rows, columns = np.nonzero((first != second).any(axis=2))
    assert WRAP.box.top - 30 < rows.min() < rows.max() < WRAP.box.top
    assert WRAP.box.left < columns.min() < columns.max() < WRAP.box.left + 30
    assert tuple(first[WRAP.box.bottom - 1, WRAP.box.right - 1]) != (255, 255, 255)


def test_interactive_keeps_the_controls_and_their_ids():
    assert [node.id for node in WINDOW.interactive().children] == [3, 4, 5, 7]


def test_a_notebook_shows_text_as_text():
    tags, words = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.handle_data = words.append
    parser.feed(replace(WINDOW, name="</code><script>")._repr_html_())
    assert tags == {"details", "summary", "code", "div"}
    assert len(words) == 7
    assert '"</code><script>"' in words[0]
