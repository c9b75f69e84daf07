"""The choice among bids, explanations, and a user's own rules and weights."""

import json
from dataclasses import replace

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classic import Box, Engine, Role, SettingsError, UnavailableError
from classic.core.claims import chance
from classic.core.files import PACKAGE
from classic.engine import pipeline_of, screen_for
from classic.engine.rulesets import load_rule_set
from classic.formats import render
from classic.stages.classify import RuleClassifier
from classic.stages.classify.choice import Bid, choose
from classic.stages.group import RuleGrouper
from classic.stages.options import StageOptions
from classic.stages.rules.candidate import Candidate
from classic.stages.tree import build_tree
from tests import gallery

DEFAULT = load_rule_set("default")


@pytest.fixture(scope="module")
def traces(engine, screens):
    one_layer, images = replace(pipeline_of(engine), finds_windows=False), sorted(screens.rglob("*.png"))
    return [one_layer.run(screen_for(engine, image), engine.params) for image in (gallery.page().image(), *images)]


@settings(max_examples=25, deadline=None)
@given(st.permutations(DEFAULT.rules["classify"]), st.permutations(DEFAULT.rules["group"]), st.data())
def test_shuffling_the_rules_changes_no_tree(engine, traces, classify, group, data):
    found = traces[data.draw(st.integers(0, len(traces) - 1))]
    options = StageOptions(replace(DEFAULT, rules={"classify": tuple(classify), "group": tuple(group)}))
    elements = RuleClassifier(options).classify(found.scene, found.proposals, engine.params)
    window, groups = found.scene.screen.window, RuleGrouper(options).group(found.scene, elements, engine.params)
    assert build_tree(window, elements, groups) == build_tree(window, found.elements, found.groups)


def winners(*bids):
    ranked = sorted(bids, key=lambda bid: -bid[2])
    made = [Bid(rule, Candidate(Box(x, 0, x + 50, 20), Role.BUTTON), by, chance(by), by > 0) for rule, x, by in ranked]
    return [(win.rule, win.runner_up and win.runner_up.rule) for win in choose(made)[0]]


def test_the_best_bid_takes_its_ink_and_a_neighbour_keeps_its_own():
    assert winners(("weak", 0, 1), ("strong", 5, 2), ("beside", 50, 0.5)) == [("strong", "weak"), ("beside", None)]


def test_two_doubtful_bids_do_not_add_up():
    assert winners(("first", 0, -0.1), ("second", 1, -0.2)) == []


def test_a_rule_that_is_switched_off_yields_no_node_and_the_judge_does_not_stand_in(tmp_path, engine):
    image = gallery.forms().image(2)
    assert [node.rule for node in engine.infer(image).search("Medium")] == ["pop_ups"]
    rules = [rule for rule in DEFAULT.rules["classify"] if rule != "pop_ups"]
    (tmp_path / "own.toml").write_text(f"version = 3\nrules.classify = {json.dumps(rules)}")
    assert not Engine(rules=tmp_path / "own.toml").infer(image).search(role=Role.POP_UP_BUTTON)


def test_what_no_rule_proposed_has_the_rule_judge_which_can_be_switched_off(engine, traces):
    rules = {stage: tuple(rule for rule in own if rule != "judge") for stage, own in DEFAULT.rules.items()}
    options = StageOptions(replace(DEFAULT, rules=rules))
    for nodes in (lambda found: found.elements, lambda found: found.groups):
        assert any(node.rule == "judge" for found in traces for node in nodes(found))
    for found in traces:
        elements = RuleClassifier(options).classify(found.scene, found.proposals, engine.params)
        groups = RuleGrouper(options).group(found.scene, elements, engine.params)
        assert "judge" not in {node.rule for node in (*elements, *groups)}


def test_an_explanation_adds_up_to_the_confidence_and_changes_nothing_else(engine, screenshot):
    root = Engine(explain=True).infer(screenshot)
    jsonschema.validate(root.to_dict(), json.loads((PACKAGE / "schema.json").read_text()))
    weighed = [node for node in root.walk() if len(node.extra.get("explanation", {}).get("reasons", ())) > 1]
    assert {bool(node.children) for node in weighed} == {True, False}
    for node in weighed:
        assert chance(sum(node.extra["explanation"]["reasons"].values())) == pytest.approx(node.confidence, abs=0.02)
    assert [(n.role, n.box, n.name) for n in root.walk()] == [
        (n.role, n.box, n.name) for n in engine.infer(screenshot).walk()
    ]
    rivals = [pop_up.extra["explanation"]["lost"]["role"] for pop_up in root.search(role=Role.POP_UP_BUTTON)]
    assert set(rivals) - {Role.POP_UP_BUTTON}
    assert "# pop_ups" in render(root, "tree") and "# not AX" in render(root, "tree")


@pytest.mark.parametrize(
    ("order", "role"), [('"fields", "pop_ups"', Role.TEXT_FIELD), ('"pop_ups", "fields"', Role.POP_UP_BUTTON)]
)
def test_in_a_list_of_version_1_the_earlier_rule_wins_a_contested_piece(tmp_path, order, role):
    (tmp_path / "own.toml").write_text(f"version = 1\n[rules]\nclassify = [{order}]")
    assert [
        node.role for node in Engine(rules=tmp_path / "own.toml").infer(gallery.forms().image(2)).search("Medium")
    ] == [role]


def test_a_rule_set_changes_one_weight(tmp_path):
    (tmp_path / "own.toml").write_text("version = 2\nweights.buttons.base = -30")
    assert not [
        n for n in Engine(rules=tmp_path / "own.toml").infer(gallery.forms().image()).walk() if n.rule == "buttons"
    ]


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ("weights.butons.base = 1", 'did you mean "buttons"'),
        ("weights.buttons.centerd = 1", 'did you mean "centred"'),
        ("weights.buttons.base = nan", "finite"),
    ],
)
def test_a_wrong_weight_is_named(tmp_path, weights, cause):
    (tmp_path / "own.toml").write_text(f"version = 2\n{weights}")
    with pytest.raises(SettingsError, match=cause):
        Engine(rules=tmp_path / "own.toml")


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("raises", "yield 1 / 0", "ZeroDivisionError"),
        ("bare", "yield Node('AXLink', layout.units[0].box)", "a rule yields Claim"),
        ("loud", "yield Claim(Node('AXLink', layout.units[0].box), {'big': 7})", '"big" must hold from 0 to 1'),
    ],
)
def test_a_faulty_rule_of_a_user_is_named(tmp_path, screenshot, name, body, cause):
    (tmp_path / f"{name}_rule.py").write_text(f"from classic import Claim, Node\ndef rule(layout):\n    {body}")
    (tmp_path / "own.toml").write_text(f'version = 2\nrules.classify = ["{name}_rule:rule", "..."]')
    with pytest.raises(UnavailableError, match=f'"{name}_rule:rule" failed: .*{cause}'):
        Engine(rules=tmp_path / "own.toml").infer(screenshot)
