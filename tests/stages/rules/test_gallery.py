"""Every rule of `default` finds its own case."""

from functools import cache

import pytest

from classic.core.claims import JUDGE
from classic.core.frames import WINDOWS
from classic.core.spatial import lines_of
from classic.engine import trace
from classic.engine.rulesets import load_rule_set
from classic.stages import group
from classic.stages.classify import chooser
from classic.stages.group.arrangement import Arrangement
from tests.gallery import GROUP_RULES, ROLE_RULES

SHORT = {"logos": "the judge gives a name with no emblem too little chance of being a link"}


def cases(families):
    marks = {rule: pytest.mark.xfail(reason=reason, strict=True) for rule, reason in SHORT.items()}
    return [
        pytest.param(draw, rule, finds, id=rule, marks=marks.get(rule, ()))
        for draw, own in families.items()
        for rule, finds in own.items()
    ]


@cache
def traced(engine, draw):
    return trace(engine, draw().image(2))


def found_by(root, rule):
    nodes = [node for node in root.walk() if node.rule == rule]
    return [(node.role, " ".join(part.text for part in node.walk() if part.text)) for node in nodes]


def has(found, finds):
    return any(role == finds.role and finds.says in (None, said) for role, said in found)


@pytest.mark.parametrize(
    ("stage", "module", "families"), [("classify", chooser, ROLE_RULES), ("group", group, GROUP_RULES)]
)
def test_each_rule_is_in_the_default_and_has_a_case(stage, module, families):
    with_cases = sorted([JUDGE, *(rule for own in families.values() for rule in own)])
    known = [*module.RULES, *([WINDOWS] if module is group else [])]
    assert sorted(load_rule_set("default").rules[stage]) == sorted(known) == with_cases


@pytest.mark.parametrize(("draw", "rule", "finds"), cases(ROLE_RULES))
def test_a_role_rule_wins_its_case(engine, draw, rule, finds):
    found = found_by(traced(engine, draw).root, rule)
    assert has(found, finds), found


@pytest.mark.parametrize(("draw", "rule", "finds"), cases(GROUP_RULES))
def test_a_grouping_rule_proposes_its_case(engine, draw, rule, finds):
    found = traced(engine, draw)
    if rule == WINDOWS:
        assert has(found_by(found.root, rule), finds)
        return
    leaves = [leaf for line in lines_of(found.elements) for leaf in line]
    proposed = group.RULES[rule](Arrangement(found.scene, found.elements, engine.params))
    parts = [part for node in proposed for part in node.walk()]
    said = [(part.role, " ".join(n.text for n in leaves if n.text and part.box.contains(n.box))) for part in parts]
    assert has(said, finds), said
