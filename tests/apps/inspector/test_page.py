"""The inspector's page, in a real Chromium."""

import csv
import io
import shutil

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from classic import Box, Node
from classic.apps.cli import run

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")

BACK = Node("AXButton", Box(10, 10, 60, 40), name="Back", text="Back", rule="bezel")
NEXT = Node("AXButton", Box(70, 10, 120, 40), name="Next", text="Next")
TITLE = Node("AXStaticText", Box(10, 100, 90, 120), name="Title", text="Title")
FIELD = Node("AXTextField", Box(100, 95, 300, 125), name="Title", labelled_by=TITLE.box)
TOOLBAR = Node("AXToolbar", Box(0, 0, 400, 50), children=(BACK, NEXT))
WINDOW = Node("AXWindow", Box(0, 0, 400, 200), children=(TOOLBAR, TITLE, FIELD), extra={"engines": {}})


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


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
    page.close()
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


def fill(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save tree").click()
    return Node.load(download.value.path())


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
    for key in ["Tab"] * 7 + ["ArrowDown", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(row(page, "AXToolbar")).to_be_focused()
    expect(row(page, "AXToolbar")).to_have_attribute("aria-expanded", "false")
    assert "AXButton “Back”" not in rows(page)
    for key in ("ArrowRight", "ArrowRight", "Enter", "ControlOrMeta+a", "U", "p", "Escape"):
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
    page.get_by_label("Height").fill("60")  # ended by the click that follows
    row(page, "AXStaticText “Title”").click()
    fill(page, "Left", "12")
    row(page, "AXTextField “Title”").click(modifiers=["ControlOrMeta"])
    page.get_by_role("button", name="Group", exact=True).click()
    fill(page, "App", "Notes")

    root = saved(page)
    toolbar, group = root.children
    wrap = toolbar.children[1]
    assert (wrap.role, wrap.name, wrap.text, wrap.value) == ("AXCheckBox", "Wrap", "Wrap", 1)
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

    for control, role in (("Save tree", "button"), ("Save screenshot", "link")):
        with page.expect_download() as download:
            page.get_by_role(role, name=control).click()
        download.value.save_as(tmp_path / "samples" / download.value.suggested_filename)
    copy = tmp_path / "samples" / screenshot.name
    assert np.array_equal(Image.open(copy).convert("RGB"), Image.open(screenshot).convert("RGB"))
    capsys.readouterr()
    assert run(["eval", str(copy.parent), "--format", "csv"]) == 0
    assert float(next(csv.DictReader(io.StringIO(capsys.readouterr().out)))["element"]) == 100
