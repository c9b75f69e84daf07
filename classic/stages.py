"""Turn a stage's name into the stage. Nothing is imported until it is named."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from classic.errors import SettingsError, UnavailableError
from classic.protocols import Captioner, Classifier, Detector, Grouper, Reader
from classic.settings.documents import unknown
from classic.settings.rulesets import RuleSet

PROTOCOLS: dict[str, type] = {
    "reader": Reader,
    "detector": Detector,
    "classifier": Classifier,
    "grouper": Grouper,
    "captioner": Captioner,
}

# Each entry names a callable that takes a `StageOptions`.
FACTORIES: dict[str, dict[str, str]] = {
    "reader": {
        "builtin": "classic.text.builtin:BuiltinReader",
        "none": "classic.text.unread:NoReader",
    },
    "detector": {
        "regions": "classic.detect.proposals:RegionDetector",
        "mser": "classic.detect.paper:MserDetector",
    },
    "classifier": {
        "rules": "classic.classify:RuleClassifier",
    },
    "grouper": {
        "rules": "classic.group:RuleGrouper",
    },
    "captioner": {
        "rules": "classic.describe:RuleCaptioner",
    },
}


@dataclass(frozen=True)
class StageOptions:
    rule_set: RuleSet
    model: str | None = None
    """What follows the colon in `yolo:weights.onnx`."""


def make_stage(kind: str, choice: object, rule_set: RuleSet) -> tuple[Any, str]:
    """The stage, and the name that results give it. `choice` is a name, `module:Class` or the stage itself."""
    if not isinstance(choice, str):
        return _checked(kind, choice), f"{type(choice).__module__}:{type(choice).__qualname__}"
    name, _, model = choice.partition(":")
    if name in FACTORIES[kind]:
        return resolve_name(FACTORIES[kind][name])(StageOptions(rule_set, model or None)), choice
    if not model:
        raise SettingsError(unknown(kind, choice, FACTORIES[kind]))
    try:
        stage = resolve_name(choice)()
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise UnavailableError(f'the {kind} "{choice}" cannot be loaded as module:Class: {error}') from error
    return _checked(kind, stage), choice


def _checked(kind: str, stage: object) -> object:
    if not isinstance(stage, PROTOCOLS[kind]):
        method = next(name for name in vars(PROTOCOLS[kind]) if not name.startswith("_"))
        raise SettingsError(f"{type(stage).__qualname__} cannot be the {kind}: it has no method {method}()")
    return stage


def chosen_rules(options: StageOptions, stage: str, known: Mapping[str, Any]) -> list[Any]:
    """The rule functions that the rule set lists for a stage, in its order."""
    names = options.rule_set.rules[stage]
    for name in names:
        if name not in known:
            raise SettingsError(f"rule set {options.rule_set.name}: {unknown(f'{stage} rule', name, known)}")
    return [known[name] for name in names]
