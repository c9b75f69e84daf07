from pathlib import Path

import pytest

from tests.drawing import Sketch, near
from tests.stages.windows.test_windows import window

CASES = Path(__file__).parents[2] / "cases"
MENU, SUBMENU = (10, 26, 220, 152), (220, 124, 350, 178)


@pytest.fixture(scope="module")
def menus(engine):
    sketch = Sketch(520, 320).fill(10, 2, 52, 26, "#c4d4ee").text(20, 14, "File").text(66, 14, "Edit")
    sketch.text(112, 14, "Help").text(150, 84, "A line of the page that runs on under the menu").body(240)
    sketch.face(*MENU, radius=0).face(*SUBMENU, radius=0)
    sketch.text(40, 41, "Open...").text(204, 41, "Ctrl+O", anchor="rm")
    sketch.text(40, 65, "Save").text(204, 65, "Ctrl+S", anchor="rm").text(40, 89, "Print", "#b0b0b0")
    sketch.stroke((18, 113), (22, 118), (30, 108), width=2).text(40, 113, "Show hidden files")
    sketch.text(40, 137, "Recent").stroke((203, 132), (208, 137), (203, 142))
    sketch.text(240, 138, "Holiday plans").text(240, 162, "Budget")
    return sorted(engine.infer(sketch.image()).search(role="AXMenu"), key=lambda menu: menu.box)


def test_a_menu_and_its_submenu_are_layers(menus):
    assert [near(menu.box, box, 0.9) for menu, box in zip(menus, (MENU, SUBMENU), strict=True)] == [True, True]
    assert [item.name for item in menus[1].children] == ["Holiday plans", "Budget"]


def test_an_item_has_its_title_shortcut_tick_and_states_apart(menus):
    assert [
        (i.name, i.extra.get("shortcut"), i.value, i.enabled, i.extra.get("expanded")) for i in menus[0].children
    ] == [
        ("Open…", "Ctrl+O", None, None, None),
        ("Save", "Ctrl+S", None, None, None),
        ("Print", None, None, False, None),
        ("Show hidden files", None, 1, None, None),
        ("Recent", None, None, None, True),
    ]


def test_a_real_menu(engine):
    items = engine.infer(CASES / "speedcrunch-menu.png").search(role="AXMenuItem")
    assert {"Degree", "Angle Unit"} <= {item.name for item in items}


def test_a_sidebar_is_no_menu(engine):
    sketch = Sketch(520, 320).fill(0, 0, 150, 320, "#dcdce0").text(200, 60, "Nothing is chosen")
    for row, title in enumerate(("General", "Network", "Displays", "Keyboard", "Printers")):
        sketch.text(20, 30 + 26 * row, title)
    assert not engine.infer(sketch.image()).search(role="AXMenu")


def test_a_dialog_over_a_dimmed_page_blocks_it(engine):
    root = engine.infer(CASES / "modal.png")
    (sheet,) = (node for node in root.walk() if node.extra.get("modal"))
    assert any(not sheet.box.overlap(leaf.box) for leaf in root.leaves())
    assert sorted(leaf.name for leaf in root.interactive().children) == ["Cancel", "Delete"]


def test_a_title_bar_gives_its_title_and_its_named_buttons_and_nothing_else(engine):
    root = engine.infer(window(Sketch(480, 320), (0, 0, 480, 320), "Printer", "#2050b0").body().image())
    assert root.name == "Printer"
    assert [(leaf.role, leaf.name or leaf.text) for leaf in root.leaves() if leaf.box.bottom <= 28] == [
        ("AXStaticText", "Printer"),
        *(("AXButton", name) for name in ("minimize", "zoom", "close")),
    ]


@pytest.mark.parametrize(
    ("veil", "card_top", "is_modal"), [("#7f7f7f", 230, True), ("#e5e5e5", 150, True), ("#e5e5e5", 230, False)]
)
def test_a_veil_may_spare_the_browsers_bar_but_a_card_on_a_grey_page_is_no_dialog(engine, veil, card_top, is_modal):
    sketch = Sketch(600, 420, veil).fill(0, 0, 600, 40, "white").text(20, 20, "library.example/loans")
    for row, title in enumerate(("Middlemarch", "Moby Dick", "Persuasion", "Walden and other writings")):
        sketch.text(140, 100 + 30 * row, title).fill(130, 115 + 30 * row, 560, 116 + 30 * row, "#555555")
    sketch.face(190, card_top, 410, card_top + 120).text(210, card_top + 30, "Return this book?")
    root = engine.infer(sketch.button(310, card_top + 80, "Return").image())
    assert any(node.extra.get("modal") for node in root.walk()) == is_modal


def test_a_lit_first_item_belongs_to_its_menu(engine):
    sketch = Sketch(520, 320).fill(10, 2, 52, 26, "#c4d4ee").text(20, 14, "File").text(66, 14, "Edit").body(240)
    sketch.fill(0, 70, 520, 71).face(10, 26, 220, 123, radius=0).fill(10, 26, 220, 50, "#2f7fd0")
    for row, title in enumerate(titles := ["New", "Open", "Save", "Quit"]):
        ink = "black" if row else "white"
        sketch.text(40, 38 + 24 * row, title, ink).text(204, 38 + 24 * row, f"Ctrl+{title[0]}", ink, anchor="rm")
    (menu,) = engine.infer(sketch.image()).search(role="AXMenu")
    assert [item.name for item in menu.children] == titles
