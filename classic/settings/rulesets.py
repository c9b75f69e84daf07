"""Rule sets: which stages and rules run, in which order, and with which parameter values."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from classic.errors import SettingsError
from classic.files import bundled
from classic.settings.documents import check_table, read_document, unknown

RULE_SET_VERSION = 1
STAGES = ("reader", "detector", "classifier", "grouper", "captioner")
RULE_LISTS = ("classify", "group", "describe")


@dataclass(frozen=True)
class RuleSet:
    name: str
    params: Path  # the profile that holds its own values
    stages: Mapping[str, str]
    rules: Mapping[str, tuple[str, ...]]


def bundled_rule_sets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("rules").glob("[!.]*.toml"))}


def load_rule_set(name_or_file: str | os.PathLike[str]) -> RuleSet:
    """A bundled rule set, or a file. Whatever a rule set leaves out is as in `default`."""
    named = bundled_rule_sets()
    path = named.get(str(name_or_file), Path(name_or_file))
    if not path.suffix and not path.is_file():
        raise SettingsError(f"{unknown('rule set', name_or_file, named)} (or name a TOML file)")
    shape = {"params": str, "stages": dict, "stages_on_macos": dict, "rules": dict}
    document = read_document(path, RULE_SET_VERSION, shape)
    stages, on_macos, rules = (document.get(key, {}) for key in ("stages", "stages_on_macos", "rules"))
    for table in (stages, on_macos):
        check_table(table, dict.fromkeys(STAGES, str), path)
    check_table(rules, dict.fromkeys(RULE_LISTS, list), path)
    if sys.platform == "darwin":
        stages |= on_macos
    rules = {stage: tuple(map(str, names)) for stage, names in rules.items()}
    if path != named["default"]:
        default = load_rule_set("default")
        stages, rules = {**default.stages, **stages}, {**default.rules, **rules}
    params = document.get("params", "default")
    profile = path.parent / params if params.endswith(".toml") else bundled("params") / f"{params}.toml"
    return RuleSet(path.stem, profile, stages, rules)
