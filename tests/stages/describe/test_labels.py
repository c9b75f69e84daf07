from dataclasses import replace

import pytest

from classic import Box, Node
from classic.core.scene import Patch
from classic.stages.describe.labels import labels


def text(words, x, y, width=70):
    return Node("AXStaticText", Box.from_xywh(x, y, width, 16), words, text=words)


def control(role, x, y, width=120, height=24, **more):
    return Node(role, Box.from_xywh(x, y, width, height), **more)


CASES = {
    "rows of a form": (
        [
            text("Name:", 10, 14),
            control("AXTextField", 100, 10),
            text("Town:", 10, 44),
            control("AXTextField", 100, 40),
        ],
        ["Name", "Town"],
    ),
    "labels above": (
        [text("User", 10, 10), control("AXTextField", 10, 30), text("Code", 10, 64), control("AXTextField", 10, 84)],
        ["User", "Code"],
    ),
    "a label that passed for a link": (
        [replace(text("Town", 10, 14), role="AXLink", confidence=0.4), control("AXTextField", 100, 10)],
        ["Town", "Town"],
    ),
    "a link that is one": (
        [replace(text("Home", 10, 14), role="AXLink", confidence=0.9), control("AXTextField", 100, 10)],
        ["Home", None],
    ),
    "a blank well, and a square button": (
        [text("Ink", 10, 14), control("AXButton", 100, 10, 60), text("Find", 10, 54), control("AXButton", 100, 50, 24)],
        ["Ink", None],
    ),
    "a switch at the end of its row": ([text("Wi-Fi", 10, 14), control("AXCheckBox", 400, 10, 40)], ["Wi-Fi"]),
    "marks before their titles": (
        [
            control("AXRadioButton", 10, 10, 16, 16),
            text("Yes", 32, 10, 30),
            control("AXRadioButton", 80, 10, 16, 16),
            text("No", 102, 10),
        ],
        ["Yes", "No"],
    ),
    "one label for two controls": (
        [text("Size:", 10, 14), control("AXIncrementor", 100, 10), control("AXIncrementor", 230, 10)],
        ["Size", "Size"],
    ),
    "labels on the right": (
        [*(control("AXTextField", 10, y) for y in (10, 40)), text("speed", 136, 14), text("weight", 136, 44)],
        ["speed", "weight"],
    ),
    "a lone unit on the right": ([control("AXTextField", 10, 10), text("pixels", 136, 14)], [None]),
    "a slider's value": ([text("50", 60, 14, 20), control("AXSlider", 100, 10)], [None]),
    "a placeholder alone": ([control("AXTextField", 100, 10, name="Search", text="Search")], ["Search"]),
    "a caption": ([control("AXImage", 30, 10, 32, 32), text("Reports", 11, 46)], ["Reports"]),
    "a title beside a back arrow": (
        [control("AXButton", 10, 10, 24, name="back", icon="ICON_V_BACKWARD"), text("Settings", 40, 14)],
        ["back"],
    ),
}


@pytest.mark.parametrize(("leaves", "names"), CASES.values(), ids=CASES)
def test_names(blank, window, leaves, names):
    assert [n.name for n in labels(blank, window(*leaves)).leaves() if n.role != "AXStaticText"] == names


def test_a_pop_up_keeps_its_choice_as_its_value(blank, window):
    label = text("Units:", 10, 14)
    found = labels(blank, window(label, control("AXPopUpButton", 100, 10, name="Metres", text="Metres"))).children[1]
    assert (found.name, found.value, found.labelled_by) == ("Units", "Metres", label.box)


def test_no_label_comes_from_another_pane(blank, window):
    root = window(text("Inbox", 10, 114), control("AXTextField", 220, 110))
    divided = replace(blank, regions=replace(blank.regions, separators=(Patch(Box(200, 0, 201, 600)),)))
    assert labels(blank, root).children[1].name == "Inbox"
    assert labels(divided, root).children[1].labelled_by is None
