"""Captures of yad, qt5ct, PuTTY and xterm, to which no weight is fitted. The right values are model-labelled."""

from pathlib import Path

import pytest

from classic import Role

SCREENS = Path(__file__).with_name("screens")


def said(root, role):
    return [node.text for node in root.search(role=role)]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_selected_text_stays_in_its_field_and_a_colour_well_is_a_button(engine, theme):
    root = engine.infer(SCREENS / f"yad-{theme}.png")
    fields = [(node.name, node.value) for node in root.search(role=Role.TEXT_FIELD)]
    assert fields == [("Name", "Ada Lovelace"), ("Password", None)]
    assert root.at(150, 231).subrole == "AXColorWell"
    assert not root.search(role=Role.RADIO_BUTTON)


def test_an_arrow_of_a_few_pixels_makes_a_pop_up(engine):
    assert {"Fusion", "Default", "Active palette"} <= set(said(engine.infer(SCREENS / "qt5ct.png"), Role.POP_UP_BUTTON))


def test_a_stack_of_buttons_is_no_tabs_and_a_radio_button_no_pop_up(engine):
    root = engine.infer(SCREENS / "putty.png")
    assert {"Load", "Save", "Delete"} <= set(said(root, Role.BUTTON))
    assert said(root, Role.POP_UP_BUTTON) == ["Telnet"]


def test_a_terminal_in_a_bitmap_font_is_one_text_area_with_its_columns_apart(engine):
    (area,) = engine.infer(SCREENS / "xterm.png").leaves()
    assert area.role == Role.TEXT_AREA
    read, true = area.text.splitlines(), (SCREENS / "xterm.txt").read_text().splitlines()
    assert read[:5] == true[:5]
    assert sum(line != wanted for line, wanted in zip(read, true, strict=True)) <= 1
