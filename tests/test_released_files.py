"""Users began their own files from copies of 0.1.0's. The `examples` fixture runs that release's programs."""

import tomllib
from pathlib import Path

import pytest

from classic import Engine

RELEASED = Path(__file__).parent / "stored" / "0.1.0"


@pytest.mark.parametrize("name", ["default", "paper"])
def test_a_copy_of_a_rule_set_still_finds_the_controls(name, screenshot):
    root = Engine(rules=RELEASED / "rules" / f"{name}.toml").infer(screenshot)
    assert root.search("Close", role="AXButton")
    assert root.search(role="AXGroup")


def test_a_copy_of_a_profile_keeps_every_value(screenshot):
    path = RELEASED / "params" / "PCManFMQt.toml"
    values = tomllib.loads(path.read_text())["params"]
    assert values
    assert values.items() <= Engine(params=path).infer(screenshot).extra["params"].items()
