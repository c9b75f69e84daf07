"""Small real screens, each with the roles and states that it must have."""

import json
from collections import Counter
from pathlib import Path

import pytest

from classic import Engine

FOLDER = Path(__file__).parents[2] / "cases"
CASES = json.loads((FOLDER / "roles.json").read_text("utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_a_case_has_its_roles_and_states(engine, name):
    nodes = [node.to_dict() for node in engine.infer(FOLDER / name).walk()]
    counts, wanted = Counter(node["role"] for node in nodes), CASES[name].get("count", {})
    assert {role: counts[role] for role in wanted} == wanted
    assert [keys for keys in CASES[name].get("nodes", ()) if not any(keys.items() <= n.items() for n in nodes)] == []
    if "selected" in CASES[name]:
        assert sum(node.get("selected", False) for node in nodes) == CASES[name]["selected"]


def test_the_dots_of_a_password_get_no_hint_about_scripts(caplog):
    Engine().infer(FOLDER / "short-password.png")
    assert caplog.messages == []
