"""Users began their own files from copies of a release's. The `examples` fixture runs each release's programs."""

import runpy
import tomllib
from pathlib import Path

import pytest

from classic import Engine

SECOND = Path(__file__).parent / "stored" / "0.2.0"


@pytest.mark.parametrize("name", ["default", "paper"])
def test_a_copy_of_a_rule_set_still_finds_the_controls(release, name, screenshot):
    root = Engine(rules=release / "rules" / f"{name}.toml").infer(screenshot)
    assert root.search("Close", role="AXButton")
    assert root.search(role="AXGroup")


def test_a_copy_of_a_profile_keeps_every_value(release, screenshot):
    paths = sorted((release / "params").glob("*.toml"))
    assert paths
    for path in paths:
        values = tomllib.loads(path.read_text())["params"]
        assert values.items() <= Engine(params=path).infer(screenshot).extra["params"].items()


def test_a_profile_with_weights_and_habits_still_pads_and_names(screenshot):
    (plain,) = Engine(overrides={"control_padding": 5}).infer(screenshot).search("Help", role="AXButton")
    tuned = Engine(params=SECOND / "profile-with-weights-and-habits.toml").infer(screenshot)
    assert [button.box for button in tuned.search("Help", role="AXButton")] != [plain.box]
    assert tuned.search("Close the preferences", role="AXButton")


def test_a_rule_set_with_weights_still_holds_a_rule_back(engine, screenshot):
    def rules_of(tree):
        return {node.rule for node in tree.walk()}

    assert "buttons" in rules_of(engine.infer(screenshot))
    assert "buttons" not in rules_of(Engine(rules=SECOND / "rule-set-with-weights.toml").infer(screenshot))


def test_a_users_own_rule_passes_its_own_test():
    runpy.run_path(str(SECOND / "examples/own_rule/test_hashtags.py"))["test_tags_are_links_but_numbers_are_not"]()
