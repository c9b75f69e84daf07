"""Wordings that are made from the roles and from real trees, and not listed."""

import pytest

from bench.lookup import unreached
from classic import Box, Node, Role, find
from classic.core.roles import SPOKEN, spoken
from tests.conftest import SCREENS

KINDS = [(role, None) for role in Role if role is not Role.UNKNOWN]
KINDS += [("AXButton", subrole) for subrole in SPOKEN if subrole not in list(Role)]


@pytest.mark.parametrize(("role", "subrole"), KINDS)
def test_every_role_is_a_word_of_the_grammar(role, subrole):
    wanted = Node(role, Box(0, 50, 80, 70), "Tide", subrole=subrole)
    other = Node("AXImage" if role != "AXImage" else "AXSlider", Box(0, 0, 80, 20), "Tide")
    root, said = Node("AXWindow", Box(0, 0, 99, 99), children=(other, wanted)), spoken(role, subrole)
    for wording in (f"the {said}", f"the Tide {said}", f"click the {said.replace(' ', '-')} named Tide"):
        assert [match.node for match in find(root, wording)] == [wanted], wording


@pytest.mark.parametrize("path", sorted(SCREENS.glob("*/*.json"))[::3], ids=lambda path: path.stem)
def test_every_node_is_reached_by_its_role_name_and_states(path):
    assert [wording for wording, is_lost in unreached(Node.load(path)) if is_lost] == []
