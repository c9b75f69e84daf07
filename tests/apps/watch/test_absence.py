from classic import Box, Node
from classic.apps.desktop.stack import Listed
from classic.apps.find import Lookup
from classic.apps.watch.absence import View
from classic.apps.watch.sight import Sight
from classic.apps.watch.waiting import wait_for

KEEP = Node("AXButton", Box(110, 110, 190, 130), "Keep")
DIALOG, BEHIND = Listed(1, Box(100, 100, 400, 300), "Draft"), Listed(2, Box(0, 0, 500, 400), "Editor")


def view(*stack, nodes=(), **extra):
    return View(Sight(Node("AXWindow", Box(0, 0, 800, 600), children=nodes, extra=extra)), list(stack))


def after(*views):
    """The verdict on the last of them."""
    left = list(views)
    return wait_for(lambda: left.pop(0) if left[1:] else left[0], Lookup("Keep"), None, 0.5, gone=True)


def test_once_it_was_seen_only_its_own_place_counts():
    seen = view(DIALOG, BEHIND, nodes=(KEEP,))
    assert after(seen, view(Listed(3, Box(300, 200, 700, 500)), DIALOG, BEHIND)).in_time
    assert after(seen, view(Listed(3, Box(0, 0, 300, 200)), BEHIND)).in_time
    assert "covered" in after(seen, view(Listed(3, Box(0, 0, 300, 200)), DIALOG, BEHIND)).doubt


def test_a_truncated_tree_or_a_changing_desktop_shows_nothing_to_be_gone():
    assert after(view(DIALOG)).in_time
    assert "truncated" in after(view(DIALOG, truncated=True)).doubt
    assert "coming or going" in after(view(DIALOG)._replace(is_steady=False)).doubt
