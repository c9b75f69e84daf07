import re

import pytest

from classic import Box, LocatorError, Node, SettingsError, expect, locate
from classic.apps.drive.suggestions import locators_for
from classic.stages.tree import numbered
from tests.apps.drive.shop import Shop, holder, leaf
from tests.conftest import SCREENS
from tests.drawing import settings_form

SHOP = locate(Shop().tree()).window("Shop")
ROW = SHOP.get_by_role("row")


@pytest.mark.parametrize(
    ("locator", "texts"),
    [
        (SHOP.get_by_role("button", name="Save"), []),
        (SHOP.get_by_role("button", name="don't SAVE"), ["Don't save"]),
        (SHOP.get_by_role("button", name="don't SAVE", exact=True), []),
        (SHOP.get_by_role("button", name=re.compile("save$")), ["Don't save"]),
        (SHOP.get_by_role("button", disabled=True), ["Export"]),
        (SHOP.get_by_role("checkbox", checked=False), []),
        (SHOP.get_by_role("columnheader"), ["Customer", "Amount"]),
        (SHOP.get_by_label("Email"), ["old@example.org"]),
        (SHOP.get_by_text("Hool"), []),
        (SHOP.get_by_text("Shop"), []),
        (ROW.filter(has_text="hool").cell("Amount"), ["560.00"]),
        (ROW.filter(has_not_text="o").cell(1), ["1,250.00"]),
        (ROW.filter(has=SHOP.get_by_text("75.50")).cell("Customer"), ["Globex"]),
        (ROW.filter(has_not=SHOP.get_by_role("button")), []),
        (ROW.cell("Price"), []),
        (ROW.last.cell(0), ["Globex"]),
        (ROW.nth(1).locator(SHOP.get_by_role("text")), ["Hooli", "560.00"]),
        (ROW.nth(3), []),
        (SHOP.get_by_text("Nowhere").or_(SHOP.get_by_text("Acme")), ["Acme"]),
        (SHOP.get_by_role("button").and_(SHOP.get_by_text("Export")), ["Export"]),
        (SHOP.get_by_role("text").right_of("Hooli"), ["560.00"]),
        (SHOP.get_by_role("text").below("Hooli"), ["Globex"]),
        (SHOP.get_by_role("textbox").near("Email"), ["old@example.org"]),
        (SHOP.get_by_role("checkbox").left_of("Globex"), []),
        (ROW.first.find("the button"), ["Delete"]),
        (SHOP.find("the text above Globex"), ["Hooli"]),
    ],
    ids=repr,
)
def test_what_a_locator_finds(locator, texts):
    assert locator.all_inner_texts() == texts


def test_assertions_that_hold():
    expect(ROW).to_have_count(3)
    expect(ROW.cell(0)).to_have_text(["Acme", "Hooli", "Globex"])
    expect(ROW.first).to_contain_text("250")
    expect(ROW.first).not_to_be_selected()
    expect(SHOP.get_by_role("checkbox")).to_be_checked()
    expect(SHOP.get_by_text("Export")).to_be_disabled()
    expect(SHOP).to_match_aria_snapshot(SHOP.aria_snapshot())
    expect(SHOP).to_match_aria_snapshot("""
        - checkbox "Send newsletter" [checked]
        - row:
          - text: 560.00
          - button /Del/
    """)


@pytest.mark.parametrize(
    ("check", "told"),
    [
        (lambda: expect(ROW.nth(1).cell("Amount")).to_have_text("56.000"), 'it shows "560.00"'),
        (lambda: expect(ROW.nth(1).cell("Price")).to_have_text("1"), 'the columns are: "Customer", "Amount"'),
        (lambda: expect(ROW.cell(0)).to_have_text(["Acme", "Hooli"]), "Globex"),
        (lambda: expect(ROW, "no stock").to_have_count(2), "no stock\n.*3 match"),
        (lambda: expect(ROW).to_be_visible(), "3 things match"),
        (lambda: expect(ROW.first).to_be_hidden(), "still there"),
        (lambda: expect(SHOP.get_by_label("Email")).to_have_value("Old@example.org"), "shows"),
        (lambda: expect(SHOP.get_by_role("checkbox")).not_to_be_checked(), "is checked"),
        (lambda: expect(SHOP.get_by_text("Acme")).not_to_be_checked(), "is not a check box"),
        (lambda: expect(SHOP.get_by_text("Nowhere")).not_to_have_text("x"), "nothing matches"),
        (lambda: expect(SHOP).to_match_aria_snapshot("- text: Hooli\n- text: Acme"), "Acme' after"),
        (lambda: expect(SHOP).to_match_aria_snapshot("- checkbox [checked=false]"), "there is no checkbox"),
    ],
)
def test_a_failure_says_what_was_seen(check, told):
    with pytest.raises(AssertionError, match=told):
        check()


def test_mistakes_are_told_at_once():
    with pytest.raises(SettingsError, match="button"):
        SHOP.get_by_role("buton")
    with pytest.raises(SettingsError, match="use a Desktop"):
        ROW.first.click()
    with pytest.raises(SettingsError, match="cannot be checked"):
        expect(SHOP).to_match_aria_snapshot("- /children: equal")
    with pytest.raises(LocatorError, match='the windows are: "Shop"'):
        locate(Shop().tree()).window("Store").inner_text()


def test_a_window_in_front_of_another_is_its_dialog():
    app = Shop()
    app.asking = "Acme"
    assert locate(app.tree()).window("Shop").get_by_role("dialog").inner_text() == "Cancel Delete"


def test_a_screenshot_and_a_picture():
    form = settings_form()
    assert locate(form).get_by_image(form.crop(Box(247, 167, 333, 197))).inner_text() == "Save"


@pytest.mark.parametrize(
    "root", [Shop().tree(), *map(Node.load, sorted(SCREENS.glob("*/*.json"))[::6])], ids=lambda _: ""
)
def test_the_inspectors_locator_finds_its_node(root):
    codes = locators_for(root)
    assert sum(map(bool, codes)) > 0.9 * len(codes) - 2
    for node, code in zip(root.walk(), codes, strict=True):
        assert not code or eval(f"screen.{code}", {"screen": locate(root)}).node() is node, code


def test_a_label_that_the_engine_did_not_tie_finds_its_very_next_control():
    other = leaf("AXStaticText", "City", 10, 130)
    nodes = (
        *(leaf("AXStaticText", "Name:", 10, 10), leaf("AXTextField", None, 100, 10, text="Ada")),
        *(leaf("AXStaticText", "Street", 10, 40), leaf("AXTextField", None, 10, 62, text="Mill Lane")),
        *(
            leaf("AXStaticText", "Postcode", 10, 100),
            other,
            leaf("AXTextField", "City", 100, 130, labelled_by=other.box),
        ),
        leaf("AXPopUpButton", "City", 180, 130, 20, text=None, labelled_by=other.box),
        leaf("AXTextField", "City", 200, 130, text="Find", labelled_by=other.box),
    )
    form = locate(numbered(holder("AXWindow", *nodes)))
    found = [form.get_by_label(label).all_inner_texts() for label in ("Name", "Street", "Postcode", "City")]
    assert found == [["Ada"], ["Mill Lane"], [], ["City"]]
