import re
from contextlib import nullcontext
from dataclasses import replace

import pytest
from PIL import ImageDraw

from classic import Box, Desktop, LocatorError, SettingsError, expect
from classic.apps.drive.hands import chord_of
from classic.apps.drive.opened import drawn_entries
from classic.apps.drive.page import Page
from classic.apps.watch.absence import View
from classic.apps.watch.sight import Sight
from classic.engine import default_engine
from tests.apps.drive.shop import ASK, MAIN, cover
from tests.drawing import settings_form


def test_a_whole_errand(app, shop):
    shop.get_by_label("Email").fill("ada@example.org")
    shop.get_by_role("checkbox", name="Send newsletter").uncheck()
    shop.get_by_role("checkbox", name="Send newsletter").uncheck()
    shop.get_by_label("Country").select_option("Norway")
    row = shop.get_by_role("row", has_text="Hooli")
    expect(row.cell("Amount")).to_have_text("560.00")
    row.get_by_role("button", name="Delete").click()
    dialog = shop.get_by_role("dialog")
    dialog.get_by_role("button", name="Delete").click()
    expect(dialog).to_be_hidden()
    shop.menu("File", "Save")
    assert (app.email, app.newsletter, app.country, list(app.orders)) == (
        "ada@example.org",
        0,
        "Norway",
        ["Acme", "Globex"],
    )
    assert app.clicked == ["Email", "Send newsletter", "Country", "Norway", "Hooli Delete", "Delete", "File", "Save"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Delete", r'(?s)3 things match.*in the row "Acme.*in the row "Hooli'),
        ("Save", r"""nearest: button "Don't save" .*it also says"""),
        ("Export", "is disabled"),
        ("Close", "nothing matches"),
        ("Customer", "its role is text"),
    ],
)
def test_nothing_is_clicked_without_one_usable_target(app, shop, name, told):
    with pytest.raises(LocatorError, match=told):
        shop.get_by_role("button", name=name).click()
    assert app.clicked == []


def test_an_action_waits_for_the_very_role_and_then_takes_a_like_one(app, shop, monkeypatch):
    with pytest.raises(LocatorError, match="its role is button"):
        shop.get_by_role("tab", name="Don't save").click()
    monkeypatch.setattr("classic.apps.drive.driver.PINCH", 0)
    for role, name in (
        ("tab", "Save"),
        ("tab", None),
        ("tab", "Delete"),
        ("tab", "Customer"),
        ("button", "Send newsletter"),
    ):
        with pytest.raises(LocatorError, match="nothing matches"):
            shop.get_by_role(role, name=name).click()
    assert shop.get_by_role("tab", name="Don't save").count() == 0
    shop.get_by_role("tab", name="Don't save").click()
    shop.get_by_role("switch", name="Send newsletter").uncheck()
    assert app.clicked == ["Don't save", "Send newsletter"]


def test_a_covered_or_blocked_target_is_waited_for(app, shop):
    box = shop.get_by_role("checkbox")
    app.others = [cover(Box(0, 120, 200, 200))]
    with pytest.raises(LocatorError, match='covered by "Chat"'):
        box.click()
    app.others, app.asking = [], "Acme"
    with pytest.raises(LocatorError, match="modal dialog"):
        box.click()
    assert app.clicked == []
    shop.get_by_role("button", name="Delete").click()
    assert list(app.orders) == ["Hooli", "Globex"]


def test_it_looks_again_just_before_it_clicks(app, shop):
    app.after_reading = lambda: app.orders.pop("Acme", None)
    shop.get_by_role("row", has_text="Hooli").get_by_role("button").click()
    assert app.clicked == ["Hooli Delete"]


def test_a_node_of_a_snapshot_is_never_what_has_taken_its_place(app):
    desktop = app.desktop(restore_pointer=True)
    tree = desktop.snapshot()
    acme, hooli, _ = tree.search("Delete")
    del app.orders["Acme"]
    with pytest.raises(LocatorError):
        desktop.target(acme).click()
    desktop.target(hooli, tree).click()
    assert (app.clicked, app.pointer) == (["Hooli Delete"], (400, 590))


def test_an_action_without_its_result_fails(app, shop):
    app.is_deaf = True
    with pytest.raises(LocatorError, match="still checked"):
        shop.get_by_role("checkbox").uncheck()
    with pytest.raises(LocatorError, match=r'shows "old@example\.org"') as failure:
        shop.get_by_label("Email").fill("hunter2")
    assert "hunter2" not in str(failure.value)


def test_a_menu_without_the_entry_is_closed_again(app, shop):
    with pytest.raises(LocatorError, match='nearest: menuitem "Quit"'):
        shop.menu("File", "Quiz")
    assert app.menu is None


def test_nothing_is_typed_into_another_window(app, shop):
    app.is_active, app.others = False, [cover(Box(730, 0, 800, 99), is_active=True)]
    for action in (lambda: shop.get_by_label("Email").fill("x"), lambda: shop.press("Enter")):
        with pytest.raises(LocatorError, match="focus"):
            action()
    assert app.keys == []


def test_typing_stops_when_the_focus_is_taken(app, shop):
    app.type = lambda text: (app.keys.append(text), setattr(app, "is_active", False))
    with pytest.raises(LocatorError, match="focus"):
        shop.press_sequentially("a long secret text")
    assert app.keys == ["a long s"]


def test_a_button_is_not_clicked_to_be_sent_a_key(app, shop):
    with pytest.raises(LocatorError, match="would operate it"):
        shop.get_by_role("button", name="Don't save").press("Tab")
    assert app.clicked == app.keys == []


def test_a_pointer_in_a_corner_stops_the_run(app, shop):
    app.pointer = 799, 0
    with pytest.raises(KeyboardInterrupt, match="corner"):
        shop.get_by_role("checkbox").click()
    assert app.clicked == []


def test_a_drag_lets_go_on_its_target(app, shop):
    shop.get_by_text("Acme").drag_to(shop.get_by_text("Globex"))
    assert app.clicked == [("down", (340, 140)), ("up", (340, 200))]


def test_scrolling_goes_on_until_it_shows_or_nothing_moves(app, shop):
    pages = [{"Initech": "1.00"}, {"Umbrella": "2.00"}]
    app.scroll = lambda right, down: pages and setattr(app, "orders", pages.pop(0))
    shop.get_by_text("Umbrella").scroll_into_view_if_needed(timeout=20_000)
    assert list(app.orders) == ["Umbrella"]
    with pytest.raises(LocatorError, match="nothing matches"):
        shop.get_by_text("Wonka").scroll_into_view_if_needed(timeout=20_000)


def test_what_is_covered_is_not_hidden(app, shop):
    missing = shop.get_by_role("button", name="Print")
    expect(missing).to_be_hidden(timeout=50)
    app.others = [cover(ASK)]
    for check in (expect(missing).to_be_hidden, expect(missing).not_to_be_visible):
        with pytest.raises(AssertionError, match="covered"):
            check(timeout=50)
    app.others = [cover(MAIN, owner=1, is_shown=False)]
    with pytest.raises(AssertionError, match="minimized"):
        expect(shop.get_by_role("dialog")).to_have_count(0, timeout=50)


def test_an_assertion_looks_again(app, shop):
    looks = iter(range(99))
    app.after_reading = lambda: setattr(app, "country", "Norway" if next(looks) > 1 else "Austria")
    expect(shop.get_by_label("Country")).to_have_value(re.compile("^Nor"), timeout=20_000)


def test_own_frames_and_hands_need_no_display(app):
    app.click = lambda button, count: app.clicked.append(app.pointer)
    Desktop(frames=lambda: settings_form(ticked=bool(app.clicked)), hands=app).get_by_label("Remember me").check()
    ((x, y),) = app.clicked
    assert Box(88, 74, 106, 92).contains(Box(x, y, x, y))


def test_keys_have_playwrights_names():
    assert [chord_of(keys) for keys in ("Control+Shift+S", "A", "KeyA", "Control++")] == [
        ["Control", "Shift", "s"],
        ["A"],
        ["a"],
        ["Control", "+"],
    ]
    with pytest.raises(SettingsError, match="Control"):
        chord_of("Ctrl+S")


def test_nothing_on_the_systems_title_bar_is_the_apps(app, shop):
    glance = app.glance
    assert shop.get_by_role("menuitem").count() == 1
    app.glance = lambda: (now := glance())._replace(stack=[w._replace(title_bar=75) for w in now.stack])
    assert (shop.get_by_role("menuitem").count(), shop.get_by_label("Email").count()) == (0, 1)


def test_scrolling_takes_longer_strides_once_a_notch_is_measured_and_skips_nothing(app, shop):
    names, turns = [f"Firm {number}" for number in range(60)], []

    def scroll(right, down):
        turns.append(down)
        app.orders = dict.fromkeys(names[sum(turns) :][:8], "1.00")

    app.scroll, app.orders = scroll, dict.fromkeys(names[:8], "1.00")
    shop.get_by_text("Firm 40").scroll_into_view_if_needed(timeout=20_000)
    assert len(turns) < 10 and max(turns) < 8


def test_a_field_that_lost_a_key_is_filled_once_more(app, shop):
    typed, losses = app.type, iter(["ü"])
    app.type = lambda text: typed(text.replace(next(losses, "\0"), ""))
    shop.get_by_label("Email").fill("ü@x.org")
    assert app.email == "ü@x.org"


def test_a_menu_that_is_drawn_in_its_window_is_read_where_the_click_changed_the_screen():
    closed = settings_form()
    opened = closed.copy()
    draw = ImageDraw.Draw(opened)
    draw.rectangle((20, 30, 160, 110), "white", "grey")
    for number, title in enumerate(("Import", "Export", "Quit")):
        draw.text((30, 36 + 24 * number), title, "black", font_size=15)
    before, after = (Desktop(frames=frame.copy)._driver.source.page() for frame in (closed, opened))
    entries = drawn_entries(default_engine(), before, Box(20, 10, 60, 30), after)
    assert [entry.name for entry in entries] == ["Import", "Export", "Quit"]
    assert drawn_entries(default_engine(), before, Box(300, 170, 330, 190), after) == []


@pytest.mark.parametrize("is_deaf", [False, True])
def test_a_box_that_looks_like_a_button_once_clicked_is_confirmed_by_its_mark(app, shop, is_deaf):
    def as_button(node):
        role = "AXButton" if node.role == "AXCheckBox" and app.clicked else node.role
        return replace(node, role=role, children=tuple(map(as_button, node.children)))

    def page():
        live, stack, _ = app.glance()
        return Page(View(Sight(as_button(app.tree())), stack), live)

    app.page, app.is_deaf = page, is_deaf
    with pytest.raises(LocatorError, match="no longer seen") if is_deaf else nullcontext():
        shop.get_by_role("checkbox").uncheck()
    assert (app.clicked, app.newsletter) == (["Send newsletter"], is_deaf)


@pytest.mark.parametrize("act", [lambda row: row.click(), lambda row: row.press("Delete")], ids=["click", "press"])
def test_where_rows_were_read_as_one_the_words_that_were_sought_are_clicked(app, shop, act):
    def merged(node):
        if node.role != "AXTable":
            return replace(node, children=tuple(map(merged, node.children)))
        cells = tuple(cell for row in node.children[1:] for cell in row.children)
        return replace(node, children=(replace(node.children[1], box=node.box, children=cells),))

    def page():
        live, stack, _ = app.glance()
        return Page(View(Sight(merged(app.tree())), stack), live)

    app.page = page
    act(shop.get_by_role("row", has_text="Globex"))
    assert app.clicked == ["Globex Globex"]
