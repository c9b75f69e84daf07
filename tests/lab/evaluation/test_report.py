"""The report's page, in real browsers."""

import pytest
from playwright.sync_api import expect

from tests.browsers import BROWSERS, launched
from tests.lab.evaluation.builders import classic, node, save, window


@pytest.mark.parametrize("browser", BROWSERS)
def test_the_ranking_comes_first_and_one_kind_of_error_can_be_chosen(browser, tmp_path, capsys):
    true = node("PopUpButton", 340, 0, 60, 20), node("Button", 0, 50), node("Link", 0, 100)
    found = node("Button", 360, 0, 25, 20), node("Button", 0, 50)  # the first is wrong in its box and in its role
    save(tmp_path / "true/a.json", window(*true), image=(400, 200))
    save(tmp_path / "found/a.json", window(*found))
    classic(capsys, "eval", tmp_path / "true", "--predictions", tmp_path / "found", "--report", tmp_path / "out.html")
    with launched(browser) as running:
        page = running.new_page()
        page.goto((tmp_path / "out.html").as_uri())
        expect(page.get_by_role("link", name="a", exact=True)).to_be_in_viewport()
        boxes, labels = page.locator("rect:visible"), page.locator("text:visible")
        assert (boxes.count(), labels.count()) == (5, 0)
        page.get_by_label("wrong roles (1)").check()
        assert (boxes.count(), labels.all_text_contents()) == (1, ["Button, not PopUpButton"])
        assert labels.evaluate("text => text.getBBox().x + text.getBBox().width") <= 400
        page.get_by_label("wrong boxes (1)").check()
        assert [box.get_attribute("width") for box in boxes.all()] == ["25", "60"]
