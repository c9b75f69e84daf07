import pytest

from classic import Box, InputError, Node
from classic.apps.find import Lookup, find


def leaf(role, name, x, y, width=80, **more):
    return Node(role, Box.from_xywh(x, y, width, 20), name, **more)


def invoice(number, customer, y):
    cells = (
        leaf("AXCheckBox", None, 10, y, 20, rule=f"tick {number}"),
        leaf("AXStaticText", f"Invoice {number}", 40, y, text=f"Invoice {number}"),
        leaf("AXStaticText", customer, 200, y, text=customer),
        leaf("AXButton", "delete", 500, y, 20, icon="ICON_DELETE", rule=f"delete {number}"),
    )
    return Node("AXRow", Box.from_xywh(0, y, 600, 20), children=cells)


ROWS = invoice(17, "Acme", 100), invoice(18, "Globex", 130), invoice(19, "Müller", 160)
WINDOW = Node(
    "AXWindow",
    Box(0, 0, 600, 400),
    children=(
        leaf("AXButton", "settings", 10, 10, 20, icon="ICON_SETTINGS", rule="gear"),
        leaf("AXButton", "align left", 40, 10, 20, icon="ICON_ALIGN_LEFT", rule="align"),
        leaf("AXButton", "close", 570, 10, 20, icon="ICON_X:CLOSE", rule="close window"),
        Node("AXTable", Box(0, 100, 600, 180), children=ROWS),
        leaf("AXStaticText", "First name", 10, 220, text="First name", rule="first label"),
        leaf("AXTextField", "First name", 100, 220, rule="first field"),
        leaf("AXStaticText", "Last name", 10, 250, text="Last name"),
        leaf("AXTextField", "Last name", 100, 250, rule="last field"),
        leaf("AXButton", "close", 10, 370, 20, icon="ICON_X:CLOSE", rule="close banner"),
        leaf("AXButton", "Sign in", 300, 370, text="Sign in", rule="sign in"),
        leaf("AXButton", "Sign up", 400, 370, text="Sign up", rule="sign up"),
        leaf("AXButton", "保存", 500, 370, text="保存", rule="save"),
    ),
)


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        ("open settings", "gear"),
        ("Preferences", "gear"),
        ("open the setings", "gear"),
        ("delete the second invoice", "delete 18"),
        ("remove the last invoice", "delete 19"),
        ("delete the 1st invoice", "delete 17"),
        ("delete Globex", "delete 18"),
        ("trash muller's invoice", "delete 19"),
        ("the checkbox for invoice 18", "tick 18"),
        ("the checkbox left of Invoice 19", "tick 19"),
        ("the trash can icon right of Globex", "delete 18"),
        ("Delete in the Acme row", "delete 17"),
        ("the Globex checkbox", "tick 18"),
        ("icon next to Acme", "delete 17"),
        ("the field below the first name field", "last field"),
        ("the text above 'Last name'", "first label"),
        ("the cross at the top right", "close window"),
        ("close at the bottom left of the window", "close banner"),
        ("last name", "last field"),
        ("align left", "align"),
        ("sign in", "sign in"),
        ("sign up", "sign up"),
        ("保存", "save"),
        ("Click the gear to open the list of invoices", "gear"),
    ],
)
def test_the_first_answer(command, wanted):
    assert find(WINDOW, command)[0].node.rule == wanted


@pytest.mark.parametrize(
    "command",
    [
        "launch the rocket",
        "",
        "?!",
        "the button left of the rocket",
        "the slider",
        "the rocket icon right of Globex",
        "Sign",
        "the Sign button",
        "sign out",
        "Sign in now",
        "don't sign in",
        "the Name field",
        "the Cancel button",
        "the Quit button",
        "delete Initech",
        "delete invoice 20",
        "delete invoice 1",
        "Delete All",
        "the Invoice 20 row",
        "the Acme Globex row",
        "the checkbox for Initech",
        "the checkbox right of Acme",
        "align right",
        "the red button",
        "delete the selected row",
        "the Acme button",
        "settings at the bottom",
        "close the tab",
        "the Sign in button in the Export dialog",
    ],
)
def test_nothing_fits(command):
    assert find(WINDOW, command) == []


def test_an_ordinal_past_the_end_does_not_pick_another_row():
    assert find(WINDOW, "delete the seventh invoice") == []


def test_matches_come_best_first_with_a_point_to_click():
    matches = find(WINDOW, "First name")
    assert [match.node.rule for match in matches] == ["first field", "first label"]
    assert 1 >= matches[0].score > matches[1].score > 0
    assert matches[0].point == (140, 230)


def test_words_that_the_reader_ran_together_are_found():
    root = Node(
        "AXWindow",
        WINDOW.box,
        children=(leaf("AXLink", "Quarterly", 0, 0), leaf("AXLink", "Quarterlysalesreport", 0, 50)),
    )
    assert find(root, "quarterly sales report")[0].node.box.top == 50


def test_an_endless_command_is_refused():
    with pytest.raises(InputError, match="1,000 characters"):
        find(WINDOW, "word " * 1000)


def window(*children):
    return Node("AXWindow", WINDOW.box, children=children)


def titled(role, name, x=0, y=0, **more):
    return leaf(role, name, x, y, text=name, **more)


@pytest.mark.parametrize("role", ["AXButton", "AXMenuItem", "AXCheckBox", "AXLink", "AXStaticText"])
@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("Save", "Don't save"),
        ("paid", "Not paid"),
        ("Activate account", "Deactivate account"),
        ("Enable backups", "Disable backups"),
        ("Subscribe", "Unsubscribe"),
        ("Symmetric", "Asymmetric"),
        ("Import", "Export"),
        ("Insert", "Invert"),
        ("County", "Country"),
        ("Invoice 1041", "Invoice 1047"),
        ("Invoice 104", "Invoice 1041"),
        ("Invoice 104", "Invoice 104\ufffd"),
        ("Pay 1.50", "Pay 150"),
        ("Move 5", "Move -5"),
        ("Save As", "Save"),
        ("save as", "Save"),
        ("Copy image", "Copy"),
        ("C++", "C#"),
    ],
)
def test_a_near_title_is_another_title(role, asked, shown):
    assert find(window(titled(role, shown)), asked) == []
    assert find(window(titled(role, shown)), f"the '{asked}' {titled(role, shown).role_description}") == []
    assert find(window(titled(role, shown)), shown)


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("OK", "ОК"),
        ("Import", "lmport"),
        ("All Files", "AII Files"),
        ("Preferneces", "Preferences…"),
        ("Cancwl", "Cancel"),
        ("dont save", "Don’t Save"),
        ("Find and Replace", "Find & Replace..."),
        ("Save As", "Save As…  Ctrl+Shift+S"),
        ("Firefox Web Browser", "Firefox W…"),
        ("<<", "<<"),
    ],
)
def test_a_confusion_or_a_slip_is_forgiven(asked, shown):
    assert find(window(titled("AXButton", shown)), asked)


def test_a_row_whose_control_was_missed_lends_it_to_no_other():
    lacking = Node("AXRow", ROWS[1].box, children=ROWS[1].children[1:3])
    root = window(Node("AXTable", Box(0, 100, 600, 180), children=(ROWS[0], lacking)))
    for command in ("delete Globex", "the checkbox for Globex", "the checkbox left of Globex", "icon next to Globex"):
        assert find(root, command) == []


def test_cards_side_by_side_keep_their_own_buttons():
    kinds = ("AXStaticText", "Acme"), ("AXButton", "Buy"), ("AXStaticText", "Hooli"), ("AXButton", "Buy")
    root = window(*(titled(role, name, 100 * place) for place, (role, name) in enumerate(kinds)))
    assert [[match.node.box.left for match in find(root, f"buy {name}")] for name in ("Acme", "Hooli")] == [
        [100],
        [300],
    ]


def test_a_pop_up_is_found_by_its_whole_value():
    root = window(leaf("AXPopUpButton", "Sort", 0, 0, value="By date", text="By date"))
    assert find(root, "the pop-up that holds By date")
    assert find(root, "the pop-up that holds By name") == []


def test_what_a_modal_dialog_blocks_comes_last_and_is_not_interactive():
    sheet = Node("AXGroup", Box(0, 50, 300, 90), children=(titled("AXButton", "Delete", 0, 60),), extra={"modal": True})
    root = window(titled("AXButton", "Delete"), sheet)
    first, second = find(root, "Delete")
    assert (first.node.box.top, second.score < 0.9 * first.score) == (60, True)
    assert root.interactive().children == sheet.children


def test_a_row_comes_with_its_children_and_text():
    (row,) = (match.to_dict() for match in find(WINDOW, "the Globex row"))
    assert (row["text"], len(row["children"])) == ("Invoice 18 Globex", 4)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("Invoice 20", 'it says "17", not "20"'),
        ("the Sign button", 'it also says "in"'),
        ("the Acme button", "it is a text, not a button"),
        ("delete Initech", 'neither it nor its row says "Initech"'),
    ],
)
def test_the_nearest_miss_says_why_it_lost(command, reason):
    assert Lookup(command).misses(WINDOW)[0].reason == reason


def test_a_purpose_of_one_word_is_left_out():
    assert find(window(titled("AXButton", "PDF")), "Click on PDF to view")


def test_a_picture_answers_to_its_cut_caption():
    assert find(window(Node("AXImage", Box(10, 10, 60, 60), "Firefox W…")), "the Firefox icon")
