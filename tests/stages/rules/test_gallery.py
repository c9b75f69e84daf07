"""Every rule of `default` finds its own case."""

from functools import cache

import pytest

from classic import Engine
from classic.core.frames import WINDOWS
from classic.engine.rulesets import load_rule_set
from classic.stages import group, rules
from tests.gallery import GROUP_RULES, ROLE_RULES


def cases(families):
    return [pytest.param(draw, rule, finds, id=rule) for draw, own in families.items() for rule, finds in own.items()]


@cache
def picture(draw):
    return draw().image(2)


def found_by(root, rule):
    nodes = [node for node in root.walk() if node.rule == rule]
    return [(node.role, " ".join(part.text for part in node.walk() if part.text)) for node in nodes]


def has(found, finds):
    return any(role == finds.role and finds.says in (None, said) for role, said in found)


@pytest.mark.parametrize(
    ("stage", "module", "families"), [("classify", rules, ROLE_RULES), ("group", group, GROUP_RULES)]
)
def test_each_rule_is_in_the_default_and_has_a_case(stage, module, families):
    with_cases = sorted(rule for own in families.values() for rule in own)
    known = [*module.RULES, *([WINDOWS] if module is group else [])]
    assert sorted(load_rule_set("default").rules[stage]) == sorted(known) == with_cases


@pytest.mark.parametrize(("draw", "rule", "finds"), cases(ROLE_RULES))
def test_a_role_rule_wins_its_case(engine, draw, rule, finds):
    found = found_by(engine.infer(picture(draw)), rule)
    assert has(found, finds), found


@pytest.mark.parametrize(("draw", "rule", "finds"), cases(GROUP_RULES))
def test_a_grouping_rule_claims_its_case(tmp_path, draw, rule, finds):
    """Several rules claim the same things, so each is run alone, and believed."""
    (tmp_path / "one.toml").write_text(f'version = 2\nrules.group = ["{rule}"]\nweights.{rule}.base = 20')
    found = found_by(Engine(rules=tmp_path / "one.toml").infer(picture(draw)), rule)
    assert has(found, finds), found
