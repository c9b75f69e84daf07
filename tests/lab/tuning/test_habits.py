from classic import Box, Node
from classic.core.claims import BASE, Claim, Weighed
from classic.lab.tuning.habits import weight_changes

WEIGHTS = {"buttons": {BASE: 1.0}}
BELIEVED = Weighed("buttons", Claim(Node("AXButton", Box(0, 0, 60, 20))), 1.0)
RIGHT, WRONG = [(BELIEVED, 1.0)] * 6, [(BELIEVED, 0.0)] * 6


def test_a_rule_that_errs_on_two_screens_is_believed_less():
    assert weight_changes([WRONG, WRONG, RIGHT], WEIGHTS)["buttons"][BASE] < 0


def test_a_rule_that_errs_on_one_screen_or_none_keeps_its_weights():
    assert weight_changes([WRONG, RIGHT], WEIGHTS) == {}
    assert weight_changes([RIGHT, RIGHT], WEIGHTS) == {}
