"""Rule sets: which stages and rules run, with which weights and parameter values."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from classic.core.documents import check_table, read_document, unknown
from classic.core.errors import SettingsError
from classic.core.files import bundled
from classic.engine.weights import check_weights, migrated
from classic.stages.options import RuleSet

RULE_SET_VERSION = 3
THE_OTHERS = "..."  # in a list of rules: those of `default` that it does not name
STAGES = ("reader", "detector", "classifier", "grouper", "captioner")
RULE_LISTS = ("classify", "group", "describe")


def bundled_rule_sets() -> dict[str, Path]:
    return _bundled_documents("rules")


def _bundled_documents(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled(folder).glob("[!.]*.toml"))}


def load_rule_set(name_or_file: str | os.PathLike[str]) -> RuleSet:
    """A bundled rule set, or a file. Whatever a rule set leaves out is as in `default`."""
    named = bundled_rule_sets()
    path = named.get(str(name_or_file), Path(name_or_file))
    if not path.suffix and not path.is_file():
        raise SettingsError(f"{unknown('rule set', name_or_file, named)} (or name a TOML file)")
    shape = {"params": str, "stages": dict, "stages_on_macos": dict, "rules": dict, "weights": dict, "ordered": list}
    document = read_document(path, RULE_SET_VERSION, shape)
    stages, on_macos, rules = (document.get(key, {}) for key in ("stages", "stages_on_macos", "rules"))
    for table in (stages, on_macos):
        check_table(table, dict.fromkeys(STAGES, str), path)
    check_table(rules, dict.fromkeys(RULE_LISTS, list), path)
    if sys.platform == "darwin":
        stages |= on_macos
    rules = {stage: tuple(map(str, names)) for stage, names in rules.items()}
    ordered = frozenset(map(str, document.get("ordered", ())))
    check_table(dict.fromkeys(ordered, ""), dict.fromkeys(RULE_LISTS, str), path)
    if path != named["default"]:
        default = load_rule_set("default")
        if document["version"] == 1:
            ordered |= {stage for stage, names in rules.items() if _is_own_order(names, default.rules[stage])}
        rules = {stage: _with_others(names, default.rules[stage]) for stage, names in rules.items()}
        if document["version"] < RULE_SET_VERSION and _is_the_papers(stages, rules, ordered):
            stages["classifier"] = "paper"
        stages, rules = {**default.stages, **stages}, {**default.rules, **rules}
    weights = document.get("weights", {})
    if document["version"] < RULE_SET_VERSION:
        weights = migrated(weights, path, are_changes=False)
    if weights:
        known = (name for own in (rules, load_rule_set("default").rules) for names in own.values() for name in names)
        check_weights(weights, known, path)
    return RuleSet(path, _own_profile(path, document.get("params", "default")), stages, rules, weights, ordered)


def _is_own_order(names: tuple[str, ...], defaults: tuple[str, ...]) -> bool:
    """Not so a copy of the default's list with some rules left out, or the whole of it shuffled."""
    return list(names) != [name for name in defaults if name in names] and sorted(names) != sorted(defaults)


def _is_the_papers(stages: dict[str, str], rules: dict[str, tuple[str, ...]], ordered: frozenset[str]) -> bool:
    """A copy of the baseline from before there was a judge, and a classifier without one, to choose between."""
    is_like = (
        stages.get("detector") == "mser" and stages.get("classifier", "rules") == "rules" and "classify" in ordered
    )
    return is_like and set(rules.get("classify", [THE_OTHERS])) <= set(load_rule_set("paper").rules["classify"])


def _with_others(names: tuple[str, ...], defaults: tuple[str, ...]) -> tuple[str, ...]:
    others = [name for name in defaults if name not in names]
    return tuple(name for listed in names for name in (others if listed == THE_OTHERS else [listed]))


def _own_profile(rule_set: Path, params: str) -> Path:
    """A file beside the rule set, or a bundled profile by its name."""
    if params.lower().endswith(".toml"):
        if not os.path.isfile(rule_set.parent / params):  # noqa: PTH113 (Path.is_file raises on an impossible name)
            raise SettingsError(f'{rule_set}: "params" names {rule_set.parent / params}, which is no file')
        return rule_set.parent / params
    named = _bundled_documents("params")
    if params not in named:
        raise SettingsError(f"{rule_set}: {unknown('profile', params, named)} (or name a TOML file)")
    return named[params]
