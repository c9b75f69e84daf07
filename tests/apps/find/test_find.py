import pytest

from classic import Box, InputError, Node
from classic.apps.find import find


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
        ("the rocket icon right of Globex", "delete 18"),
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


@pytest.mark.parametrize("command", ["launch the rocket", "", "?!", "the button left of the rocket", "the slider"])
def test_nothing_fits(command):
    assert find(WINDOW, command) == []


def test_an_ordinal_past_the_end_does_not_pick_another_row():
    assert find(WINDOW, "delete the seventh invoice") == []


def test_matches_come_best_first_with_a_point_to_click():
    matches = find(WINDOW, "sign the guest up")
    assert [match.node.name for match in matches] == ["Sign up", "Sign in"]
    assert 1 >= matches[0].score > matches[1].score > 0
    assert matches[0].point == (440, 380)


def test_words_that_the_reader_ran_together_are_found():
    root = Node(
        "AXWindow",
        WINDOW.box,
        children=(leaf("AXLink", "Quarterly", 0, 0), leaf("AXLink", "Quartrlysalesreport", 0, 50)),
    )
    assert find(root, "quarterly sales report")[0].node.box.top == 50


def test_an_endless_command_is_refused():
    with pytest.raises(InputError, match="1,000 characters"):
        find(WINDOW, "word " * 1000)
