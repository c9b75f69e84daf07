"""The core, which knows no platform, on trees made by hand."""

from itertools import pairwise

import pytest

from classic import Box, SettingsError
from classic.apps.bridge.items import id_of
from classic.apps.bridge.keys import Chord, read_keys
from classic.apps.bridge.news import News
from classic.apps.bridge.publisher import Request
from classic.apps.bridge.target import Target
from classic.apps.cli import run
from classic.apps.desktop.stack import Kind, Listed
from classic.apps.watch.changes import Change
from tests.apps.bridge.stand_ins import Bridge, holder, leaf

LABEL = leaf("AXStaticText", 1, "Town")
FIELD = leaf("AXTextField", 1, "Oslo", 100, name="Town", value="Oslo", labelled_by=LABEL.box)
TICK, SAVE = leaf("AXCheckBox", 2, "Wrap", value=0), leaf("AXButton", 3, "Save")
STATUS = leaf("AXStaticText", 9, "Ready")
TABLE = holder(
    "AXTable",
    *(leaf("AXButton", 4, text, 100 * n) for n, text in enumerate(("Item", "Amount"))),
    holder("AXRow", *(leaf("AXStaticText", 5, text, 100 * n) for n, text in enumerate(("Lamp", "24.50")))),
    holder("AXRow", *(leaf("AXStaticText", 6, text, 100 * n) for n, text in enumerate(("Chair", "89.00")))),
)
FORM = leaf("AXStaticText", 0, "Address", subrole="AXHeading"), LABEL, FIELD, TICK, SAVE, TABLE, STATUS


def changed(old, new):
    return [new if node is old else node for node in FORM]


def test_keys_go_by_node_control_heading_table_and_cell():
    bridge = Bridge(*FORM)
    steps = {
        "down": "Wrap",
        "tab": "Save",
        "ctrl+alt+h": "No next heading",
        "ctrl+alt+g": "Item",
        "ctrl+down": "Lamp column Item",
        "right": "24.50 column Amount",
        "Ctrl+Down": "89.00 column Amount",
        "Right": "column Amount. Edge of the table",
        "ctrl+alt+shift+h": "Address",
        "up": "Start",
        "home": "Address",
    }
    assert {key: bridge.key(key) for key in steps} == steps
    assert bridge.clicked == []


def test_only_what_changed_is_sent():
    bridge = Bridge(*FORM)
    whole = bridge.updates[-1]
    bridge.show(*FORM)
    assert len(whole) > 15 and bridge.updates[-1] == {}
    bridge.show(*changed(SAVE, leaf("AXButton", 3, "Send")))
    assert [(key in whole, node.label) for key, node in bridge.updates[-1].items()] == [(True, "Send")]


def test_an_id_that_has_gone_is_never_used_again():
    bridge = Bridge(*FORM)
    first = bridge.updates[-1]
    bridge.show()
    bridge.show(*FORM)
    assert first.keys() & bridge.updates[-2].keys() & bridge.updates[-1].keys() <= {0}
    assert sum(key not in first for update in bridge.updates for key in update) == len(first) - 1


def test_it_is_honest_and_keeps_a_secret():
    bridge = Bridge(
        leaf("AXButton", 0),
        leaf("AXButton", 1, "Go", confidence=0.3, enabled=False),
        leaf("AXStaticText", 2, "a\ufffdb", extra={"doubtful": True}),
        leaf("AXCheckBox", 3, "All", value=1, extra={"mixed": True, "shortcut": "Ctrl+A"}),
        leaf("AXTextField", 4, "hunter", name="Password", value="hunter", subrole="AXSecureTextField"),
    )
    assert [bridge.key(key) for key in ("home", "down", "down")] == [
        "unlabelled",
        "Go unavailable, role uncertain",
        "a (unreadable) b text uncertain",
    ]
    assert {"label": "All", "keyboard_shortcut": "Ctrl+A", "toggled": "MIXED"} in [
        i.properties for i in bridge.items.values()
    ]
    assert "hunter" not in repr(bridge.items)
    assert "The screen is black" in bridge.show(is_black=True)
    assert bridge.show(is_black=True) == ""


def test_a_nameless_control_is_told_with_the_text_beside_it():
    bridge = Bridge(leaf("AXStaticText", 0, "Top"), leaf("AXTextField", 1), leaf("AXStaticText", 1, "Scene", 95))
    bridge.key("home")
    assert bridge.key("down") == "unlabelled beside Scene"


def test_no_key_that_types_or_edits_is_held_in_a_field():
    bridge = Bridge(*FORM)
    assert not any(Chord(key).typed for key in bridge.held)
    assert bridge.key("enter") == "Editing Town"
    assert bridge.clicked == ["Town"] and "tab" in bridge.held and bridge.held.isdisjoint({"left", "home", "enter"})
    bridge.key("tab")
    assert {"left", "enter"} <= bridge.held
    assert (bridge.key("ctrl+alt+b"), bridge.held) == ("Bridge keys off", {"ctrl+alt+b"})
    bridge.session.handle(None)
    assert (bridge.held, bridge.is_active) == (set(), False)


def test_tab_clicks_into_a_field_but_never_into_what_may_be_a_button():
    bridge = Bridge(SAVE, leaf("AXTextField", 4, name="Unsure", confidence=0.3), leaf("AXTextField", 5, name="Sure"))
    bridge.key("down", "down", "home", "tab", "tab")
    assert bridge.clicked == ["Sure"]


def test_search():
    bridge = Bridge(*FORM)
    assert (bridge.key("ctrl+alt+s"), bridge.held) == ("Search for", None)
    for key in ("c", "h", "x", "backspace"):
        bridge.session.handle(Chord(key))
    assert bridge.key("enter") == "Chair column Item" and bridge.held


def test_a_menu_or_a_modal_dialog_takes_the_cursor_and_gives_it_back():
    bridge = Bridge(*FORM)
    bridge.key("tab", "tab")
    items = [leaf("AXMenuItem", row, text) for row, text in enumerate(("Cut", "Copy"))]
    assert bridge.show(*FORM, menu=items) == "Cut"
    assert bridge.show(*FORM, menu=[items[0], leaf("AXMenuItem", 1, "Copy", selected=True)]) == "Copy"
    assert bridge.show(*FORM) == "Save"
    sheet = holder(
        "AXSheet", leaf("AXStaticText", 7, "Really?", 200), leaf("AXButton", 8, "Yes", 200), extra={"modal": True}
    )
    assert bridge.show(*FORM, sheet) == "Yes Dialog. Really?"
    (save,) = bridge.view.layers[0].root.search("Save")
    bridge.session.handle(Request("CLICK", id_of(save)))
    assert bridge.clicked == []
    assert bridge.show(*FORM) == "Save"


def test_the_cursor_outlives_a_half_repainted_window():
    first, second, third = (leaf("AXButton", row, text) for row, text in enumerate(("Open", "Send", "Discard")))
    bridge = Bridge(first, second, third)
    bridge.key("end")
    bridge.session.handle(None)  # a dialog is in front
    assert bridge.show(first, second) == "Send"
    assert bridge.show(first, second, third) == "Discard"


def test_a_change_is_said_once_and_can_be_silenced():
    bridge, saved = Bridge(*FORM), changed(STATUS, leaf("AXStaticText", 9, "Saved"))
    assert [bridge.show(*saved), bridge.show(*saved)] == ["Saved", ""]
    assert Bridge(*FORM).show(*changed(TICK, leaf("AXCheckBox", 2, "Wrap", value=1))) == "Wrap checked"
    bridge = Bridge(*FORM)
    assert (bridge.key("ctrl+alt+c"), bridge.show(*saved)) == ("Changes silent", "")


def test_no_chatter_over_a_clock_a_spinner_or_a_ticker():
    def heard(*texts, pause=1, is_caused=False):
        news, nodes = News(), [leaf("AXStaticText", 0, text) for text in texts]
        changes = (Change("changed", before, after) for before, after in pairwise(nodes))
        return [
            said
            for n, c in enumerate(changes)
            for said in news.of([c], "e1", pause * n, is_caused and n == len(texts) - 2)
        ]

    assert heard("Time 10:01", "Time 10:02", "Time 10:03", is_caused=True) == heard("|", "/", "-", "I") == []
    assert heard("Ready", "Copying a", "Copying b", "Copying c") == ["Copying a"]
    assert heard("Ready", "Copying", "Done", pause=9) == ["Copying", "Done"]
    assert heard("Total 5", "Total 6", is_caused=True) == ["Total 6"]


def test_a_panic_in_accesskit_does_not_end_it():
    bridge = Bridge(*FORM)
    bridge.failure = type("PanicException", (BaseException,), {})("a missing child")
    bridge.session.handle(Chord("down"))
    assert (bridge.adapters, bridge.key("down")) == (2, "Save")
    assert len(bridge.items) == len(Bridge(*FORM).items)


def test_the_target_is_the_titled_window_or_its_dialog_and_only_in_front():
    box, asked = Box(0, 0, 99, 99), []
    shop, other = Listed(1, box, "My Shop", process=5), Listed(2, box, "Mail", process=6)
    dialog = Listed(3, box, "Sure?", Kind.DIALOG, owner=1)
    target = Target("shop", lambda window: asked.append(window.id))

    def front(window, *others, target=target):
        return getattr(target.chosen([window._replace(is_active=True), *others]), "id", None)

    assert [front(shop, other), front(other, shop), front(dialog, shop), front(shop._replace(title="Renamed"))] == [
        1,
        None,
        3,
        1,
    ]
    assert asked == [1, 3] and target.chosen([]) is None
    assert front(other, target=Target(None, lambda window: True)) is None


def test_keys_are_set_in_a_file(tmp_path, capsys):
    (tmp_path / "keys.toml").write_text('\ufeff[keys]\nnext = "Alt+J"\nsearch = []\n')
    assert run(["bridge", "--list-keys", "--keys", str(tmp_path / "keys.toml")]) == 0
    out = capsys.readouterr().out
    assert "next: alt+j\n" in out and "previous: up\n" in out and "search" not in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('next = ["j"]', "would swallow"),
        ('next = ["up"]', "given to both"),
        ('nxt = ["f2"]', 'did you mean "next"'),
        ('next = ["ctlr+j"]', "unknown modifier"),
        ("mode = []", "needs a key"),
    ],
)
def test_a_wrong_key_is_named(tmp_path, line, cause):
    (tmp_path / "keys.toml").write_text(f"[keys]\n{line}")
    with pytest.raises(SettingsError, match=cause):
        read_keys(tmp_path / "keys.toml")


def test_on_wayland_it_refuses_with_the_cause(monkeypatch, capsys):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("WAYLAND_DISPLAY", "unused")
    assert run(["bridge"]) == 5
    assert "cannot work on Wayland" in capsys.readouterr().err
