"""The inspector's page, in real browsers."""

import csv
import io
import json
import re

import jsonschema
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from classic import Box, Node
from classic.apps.cli import run
from classic.core.files import PACKAGE
from classic.engine import Engine
from classic.formats import render
from tests.browsers import BROWSERS, launched
from tests.lab.tuning.editing import shape

BACK = Node("AXButton", Box(10, 10, 60, 40), name="Back", text="Back", rule="bezel")
NEXT = Node("AXButton", Box(70, 10, 120, 40), name="Next", text="Next")
TITLE = Node("AXStaticText", Box(10, 100, 90, 120), name="Title", text="Title")
FIELD = Node("AXTextField", Box(100, 95, 300, 125), name="Title", labelled_by=TITLE.box)
TOOLBAR = Node("AXToolbar", Box(0, 0, 400, 50), children=(BACK, NEXT))
WINDOW = Node("AXWindow", Box(0, 0, 400, 200), children=(TOOLBAR, TITLE, FIELD), extra={"engines": {}})


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    with launched(request.param) as browser:
        yield browser


@pytest.fixture
def view(browser, tmp_path):
    """Opens a tree's page. Afterwards, the page must have had no error and have fetched nothing."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))

    def view(tree=WINDOW, name="shot", image=None):
        flags = []
        if image is None:
            image, flags = tmp_path / f"{name}.png", ["--tree", str(tmp_path / "tree.json")]
            Image.new("RGB", (400, 200), "white").save(image)
            (tmp_path / "tree.json").write_text(tree.to_json())
        assert run(["view", str(image), "-o", str(tmp_path / "page.html"), *flags]) == 0
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield view
    page.context.close()
    assert trouble == []


def row(page, name):
    return page.get_by_role("treeitem", name=name, exact=True)


def rows(page):
    return page.get_by_role("treeitem").all_inner_texts()


def on_picture(page, x, y):
    frame = page.locator("#boxes").bounding_box()
    return frame["x"] + x * frame["width"] / 400, frame["y"] + y * frame["height"] / 200


def drag(page, start, end):
    page.mouse.move(*on_picture(page, *start))
    page.mouse.down()
    page.mouse.move(*on_picture(page, *end))
    page.mouse.up()


def fill(page, label, text, enters=True):
    """With real keys, since Firefox fires no change for a value that a script has set."""
    page.get_by_label(label, exact=True).press("ControlOrMeta+a")
    page.keyboard.type(text)
    if enters:
        page.keyboard.press("Tab")


def saved(page):
    tree = json.loads(page.download(page.get_by_role("button", name="Save tree"))[1])
    jsonschema.validate(tree, json.loads((PACKAGE / "schema.json").read_text("utf-8")))
    return Node.from_dict(tree)


def test_picture_and_tree_are_linked_both_ways(view):
    page = view()
    row(page, "AXButton “Next”").hover()
    expect(page.locator("rect.hovered")).to_have_attribute("x", "70")
    row(page, "AXButton “Next”").click()
    expect(page.locator("rect.selected")).to_have_attribute("x", "70")
    page.mouse.move(*on_picture(page, 30, 25))
    expect(page.locator("[role=treeitem].hovered")).to_have_text("AXButton “Back”")
    page.mouse.click(*on_picture(page, 30, 25))
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("AXButton “Back”")
    expect(page.locator("dt:text-is('rule') + dd")).to_have_text("bezel")


def test_search_and_role_filters(view):
    page = view()
    page.get_by_label("Search").fill("title")
    assert rows(page) == ["AXWindow", "AXStaticText “Title”", "AXTextField “Title”"]
    page.get_by_text("Filter by role").click()
    page.get_by_role("checkbox", name="AXTextField").check()
    assert rows(page) == ["AXWindow", "AXTextField “Title”"]
    expect(page.locator("rect")).to_have_count(1)
    expect(page.get_by_role("status")).to_have_text("1 of 6 nodes fit")


def test_the_keyboard_alone_can_walk_fold_and_correct(view):
    page = view()
    for key in ["Tab"] * 12 + ["ArrowDown", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(row(page, "AXToolbar")).to_be_focused()
    expect(row(page, "AXToolbar")).to_have_attribute("aria-expanded", "false")
    assert "AXButton “Back”" not in rows(page)
    for key in ("ArrowRight", "ArrowRight", "Enter", "ControlOrMeta+a", "U", "p", "Enter", "x", "Escape"):
        page.keyboard.press(key)
    expect(row(page, "AXButton “Up”")).to_be_focused()
    page.keyboard.press("Delete")
    assert "AXButton “Up”" not in rows(page)
    page.keyboard.press("ControlOrMeta+z")
    expect(row(page, "AXButton “Up”")).to_be_focused()


def test_corrections_are_saved_as_a_sample(view):
    page = view()
    row(page, "AXButton “Next”").click()
    fill(page, "Name", "Wrap")
    page.get_by_label("Role", exact=True).select_option("AXCheckBox")
    fill(page, "Value", "1")
    fill(page, "Height", "60", enters=False)  # ended by the click that follows
    row(page, "AXStaticText “Title”").click()
    fill(page, "Left", "12")
    row(page, "AXTextField “Title”").click(modifiers=["ControlOrMeta"])
    page.get_by_role("button", name="Group", exact=True).click()
    fill(page, "App", "Notes")

    root = saved(page)
    toolbar, group = root.children
    wrap = toolbar.children[1]
    assert (wrap.role, wrap.name, wrap.text, wrap.value) == ("AXCheckBox", "Wrap", "Next", 1)
    assert (wrap.box, toolbar.box) == (Box(70, 10, 120, 70), Box(0, 0, 400, 70))
    assert (group.role, group.box) == ("AXGroup", Box(12, 95, 300, 125))
    assert group.children[1].labelled_by == group.children[0].box
    assert [node.id for node in root.walk()] == list(range(1, 8))
    assert root.extra == {"schema_version": 1, "app": "Notes"}


def test_boxes_are_dragged_drawn_moved_and_ungrouped(view):
    page = view()
    row(page, "AXTextField “Title”").click()
    drag(page, (299, 110), (349, 110))
    drag(page, (200, 110), (210, 130))
    page.get_by_label("Parent").select_option(label="2 AXToolbar")
    page.keyboard.down("Shift")
    drag(page, (300, 160), (380, 190))
    page.keyboard.up("Shift")
    row(page, "AXToolbar").click()
    page.get_by_role("button", name="Ungroup").click()
    boxes = [node.box for node in saved(page).children]
    assert boxes == [BACK.box, NEXT.box, Box(110, 115, 360, 145), TITLE.box, Box(300, 160, 380, 190)]


def test_text_and_file_names_stay_text(view):
    text, name = "</script><img src=x onerror=alert(1)><!-- $style", "<b>&amp;$data'\""
    page = view(Node("AXWindow", WINDOW.box, children=(Node("AXButton", BACK.box, name=text),)), name)
    assert rows(page)[1] == f"AXButton “{text}”"
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert saved(page).children[0].name == text


def test_a_real_screen_passes_axe_and_saves_a_sample_that_eval_reads(view, screenshot, tmp_path, capsys):
    page = view(image=screenshot)
    page.get_by_text("Filter by role").click()
    page.get_by_role("treeitem").nth(3).click()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()

    (tmp_path / "samples").mkdir()
    for control, role in (("Save tree", "button"), ("Save screenshot", "link")):
        name, content = page.download(page.get_by_role(role, name=control))
        (tmp_path / "samples" / name).write_bytes(content)
    copy = tmp_path / "samples" / screenshot.name
    assert np.array_equal(Image.open(copy).convert("RGB"), Image.open(screenshot).convert("RGB"))
    capsys.readouterr()
    assert run(["eval", str(copy.parent), "--format", "csv"]) == 0
    assert float(next(csv.DictReader(io.StringIO(capsys.readouterr().out)))["element"]) == 100


def test_what_is_deleted_renamed_and_added_comes_back_from_tune(view, screenshot, tmp_path):
    page, folder = view(image=screenshot), tmp_path / "samples"
    row(page, "AXStaticText “Format:”").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    row(page, "AXButton “Help”").click()
    fill(page, "Name", "Manual")
    page.get_by_role("button", name="Add element").click()
    fill(page, "Left", "200")
    folder.mkdir()
    (folder / "x.json").write_text((wanted := saved(page)).to_json())
    (folder / "x.png").write_bytes(screenshot.read_bytes())
    assert run(["tune", "--app", "Files", "--data", str(folder)]) == 0
    assert shape(Engine(app="Files").infer(screenshot)) == shape(wanted) != shape(Engine().infer(screenshot))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_zoom_pans_and_follows_the_selection(view):
    page = view()
    row(page, "AXButton “Back”").click()
    press(page, "z")
    expect(page.locator("#zoom")).to_have_text(re.compile(r"^[4-9]\d\d%"))
    expect(page.locator("rect.selected")).to_be_in_viewport(ratio=0.99)
    row(page, "AXStaticText “Title”").click()
    expect(page.locator("rect.selected")).to_be_in_viewport(ratio=0.99)
    before = page.locator("#boxes").bounding_box()["x"]
    drag(page, (70, 90), (50, 90))
    assert page.locator("#boxes").bounding_box()["x"] < before - 50
    drag(page, (89.9, 110), (91.9, 110))
    assert saved(page).children[1].box == Box(10, 100, 92, 120)
    page.get_by_role("button", name="Fit").click()
    expect(page.locator("#zoom")).to_have_text("100%")


def test_arrowing_through_roles_and_parents_leaves_no_trace(view):
    tab = Node("AXRadioButton", Box(10, 160, 60, 190), "Tab", subrole="AXTabButton", value=1, rule="tabs")
    pair = Node("AXGroup", Box(10, 95, 300, 125), children=(TITLE, FIELD))
    page = view(Node("AXWindow", WINDOW.box, children=(TOOLBAR, pair, tab)))
    before = saved(page)
    row(page, "AXRadioButton “Tab” = 1").click()
    for field in ("Role", "Parent"):
        page.get_by_label(field, exact=True).focus()
        press(page, "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp")
    assert saved(page) == before
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.get_by_label("Parent").focus()
    press(page, "ArrowDown", "ArrowDown")
    assert [node.box for node in saved(page).children] == [TOOLBAR.box, Box(10, 95, 300, 190)]


def test_a_container_shrinks_back(view):
    page = view()
    row(page, "AXButton “Next”").click()
    fill(page, "Height", "80")
    fill(page, "Height", "30")
    assert saved(page).children[0].box == TOOLBAR.box


def test_a_check_box_is_0_or_1(view):
    page = view()
    row(page, "AXButton “Next”").click()
    page.get_by_label("Role", exact=True).select_option("AXCheckBox")
    fill(page, "Value", "off")
    expect(page.get_by_role("status")).to_contain_text("0 for off, or 1 for on")
    expect(row(page, "AXCheckBox “Next” = 0")).to_be_visible()


def test_a_second_delete_takes_nothing_and_redo_deletes_again(view):
    page = view()
    row(page, "AXButton “Back”").click()
    press(page, "Delete", "Delete")
    assert (after := rows(page))[:3] == ["AXWindow", "AXToolbar", "AXButton “Next”"]
    press(page, "ControlOrMeta+z")
    assert "AXButton “Back”" in rows(page)
    press(page, "ControlOrMeta+Shift+z")
    assert rows(page) == after


def test_no_edit_reaches_what_a_search_hides(view):
    page = view()
    before = saved(page)
    row(page, "AXButton “Back”").click()
    page.get_by_label("Search").fill("next")
    expect(page.get_by_label("Name", exact=True)).to_be_disabled()
    expect(page.get_by_role("button", name="Delete")).to_be_disabled()
    row(page, "AXToolbar").click()
    press(page, "Delete")
    expect(page.get_by_text("The filter hides part of this")).to_be_visible()
    assert saved(page) == before


def test_a_dragged_group_takes_its_children_along(view):
    page = view()
    row(page, "AXToolbar").click()
    drag(page, (200, 25), (200, 45))
    assert [node.box for node in saved(page).children[0].walk()] == [node.box.moved(0, 20) for node in TOOLBAR.walk()]


def test_a_draft_outlives_a_reload_and_stays_with_its_screenshot(view):
    page = view()
    row(page, "AXButton “Next”").click()
    fill(page, "Name", "Onward")
    page.reload()
    assert "AXButton “Onward”" in rows(page)
    assert "AXButton “Next”" in rows(view(Node("AXWindow", WINDOW.box, children=(TOOLBAR,))))
    view().get_by_role("button", name="Undo").click()
    page.reload()
    assert "AXButton “Next”" in rows(page)


def test_two_tabs_work_on_one_draft(view):
    first = view()
    second = first.context.new_page()
    second.goto(first.url)
    first.bring_to_front()
    row(first, "AXButton “Next”").click()
    fill(first, "Name", "Onward")
    second.bring_to_front()
    expect(row(second, "AXButton “Onward”")).to_be_visible()
    row(second, "AXButton “Back”").click()
    fill(second, "Name", "Home")
    first.bring_to_front()
    expect(row(first, "AXButton “Home”")).to_be_visible()
    first.reload()
    assert rows(first)[2:4] == ["AXButton “Home”", "AXButton “Onward”"]


def test_text_that_was_not_entered_yet_outlives_a_reload(view):
    page = view()
    row(page, "AXButton “Next”").click()
    page.get_by_label("Name", exact=True).press_sequentially("Go ")
    typed = page.get_by_label("Name", exact=True).input_value()
    page.reload()
    assert typed != "Next" and saved(page).children[0].children[1].name == typed


def test_undo_and_redo_go_step_by_step_across_reloads(view):
    page = view()
    row(page, "AXButton “Next”").click()
    for name in ("One", "Two"):
        fill(page, "Name", name)
    for button, name in (("Undo", "One"), ("Undo", "Next"), ("Redo", "One"), ("Redo", "Two")):
        page.reload()
        page.get_by_role("button", name=button).click()
        assert f"AXButton “{name}”" in rows(page)


def test_an_added_element_belongs_where_it_is_put(view):
    page = view()
    row(page, "AXButton “Next”").click()
    page.get_by_role("button", name="Add element").click()
    fill(page, "Top", "160")
    toolbar, *_, added = saved(page).children
    assert (toolbar.box, len(toolbar.children), added.box) == (TOOLBAR.box, 2, Box(70, 160, 94, 184))


def test_states_and_values_change_on_all_that_is_selected(view):
    tabs = [Node("AXRadioButton", n.box, n.name, value=0, subrole="AXTabButton", selected=False) for n in (BACK, NEXT)]
    page = view(Node("AXWindow", WINDOW.box, children=tuple(tabs)))
    page.mouse.click(*on_picture(page, 30, 25))
    press(page, "Shift+ArrowDown")
    fill(page, "Value", "1")
    assert [(tab.value, tab.selected) for tab in saved(page).children] == [(1, True)] * 2
    for state in ("Selected", "Enabled", "Expanded", "Focused", "Mixed", "Modal"):
        page.get_by_role("checkbox", name=state).click()
    for tab in saved(page).children:
        assert (tab.value, tab.selected, tab.enabled) == (0, False, False)
        assert all(tab.extra[key] for key in ("expanded", "focused", "mixed", "modal"))


def test_a_click_on_the_picture_works_during_a_search_and_the_keys_go_on_from_it(view):
    page = view()
    page.get_by_label("Search").fill("title")
    page.mouse.click(*on_picture(page, 30, 25))
    expect(row(page, "AXButton “Back”")).to_be_focused()
    press(page, "Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    press(page, "Escape", "Backspace")
    assert not saved(page).search("Back")


def test_a_tree_of_another_screenshot_is_refused(screenshot, screens, tmp_path, capsys):
    def status(tree):
        return run(["view", str(screenshot), "--tree", str(tree), "-o", str(tmp_path / "page.html")])

    (tmp_path / "same-size.json").write_text(Engine().infer(Image.open(screenshot).rotate(180)).to_json())
    assert status(screenshot.with_suffix(".json")) == 0
    assert status(screens / "Thunar" / "documents-list-light-1x.json") == status(tmp_path / "same-size.json") == 3
    assert capsys.readouterr().err.count("belongs to another screenshot") == 2


def test_reasons_a_legend_and_the_least_confident_first(view, screenshot):
    page, tree = view(image=screenshot), Engine(explain=True).infer(screenshot)
    expect(page.get_by_role("list", name="Legend")).to_contain_text("AXCheckBox")
    for node in sorted(tree.leaves(), key=lambda node: node.confidence)[:2]:
        page.get_by_role("button", name="Next least confident").click()
        expect(page.locator("dt:text-is('id') + dd")).to_have_text(str(node.id))
    row(page, "AXButton “Close”").click()
    for reason in tree.search("Close", role="AXButton")[0].extra["explanation"]["reasons"]:
        expect(page.locator("#reasons")).to_contain_text(reason)


def test_a_run_is_corrected_at_once(view):
    items = [Node("AXStaticText", Box(10, y, 60 + y, y + 16), f"Item {y}") for y in (10, 34, 58)]
    page = view(Node("AXWindow", WINDOW.box, children=(*items, Node("AXStaticText", Box(10, 170, 90, 186)))))
    row(page, "AXStaticText “Item 34”").click()
    press(page, "r")
    page.get_by_label("Role", exact=True).select_option("AXLink")
    assert [node.role for node in saved(page).children] == ["AXLink", "AXLink", "AXLink", "AXStaticText"]


def test_playwright_takes_the_plain_aria_form_as_a_snapshot(browser):
    wrap = Node("AXCheckBox", NEXT.box, name="Wrap", value=1, extra={"focused": True})
    page = browser.new_page()
    page.set_content("<div role=application><button>Back</button><input type=checkbox aria-label=Wrap checked></div>")
    page.get_by_role("checkbox").focus()
    tree = Node("AXWindow", WINDOW.box, children=(BACK, wrap))
    expect(page.locator("body")).to_match_aria_snapshot(render(tree, "aria-plain"))
    page.close()
