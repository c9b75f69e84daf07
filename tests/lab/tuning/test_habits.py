from classic.core.claims import BASE
from classic.lab.tuning.habits import Example, weight_changes

RIGHT, WRONG = [Example("buttons", 1.0, 1.0)] * 6, [Example("buttons", 1.0, 0.0)] * 6


def test_a_rule_that_errs_on_two_screens_is_believed_less():
    assert weight_changes([WRONG, WRONG, RIGHT])["buttons"][BASE] < 0


def test_a_rule_that_errs_on_one_screen_or_none_keeps_its_weights():
    assert weight_changes([WRONG, RIGHT]) == {}
    assert weight_changes([RIGHT, RIGHT]) == {}
