"""What a stage is made with."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from classic.core.claims import Weights
from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.plugins import blaming, load_named
from classic.stages.text.languages import Language


@dataclass(frozen=True)
class RuleSet:
    path: Path
    params: Path  # the profile that holds its own values
    stages: Mapping[str, str]
    rules: Mapping[str, tuple[str, ...]]
    weights: Weights = field(default_factory=dict)
    ordered: frozenset[str] = frozenset()
    """The stages in which an earlier rule wins, whatever the evidence."""

    @property
    def name(self) -> str:
        return self.path.stem


@dataclass(frozen=True)
class StageOptions:
    rule_set: RuleSet
    model: str | None = None
    """What follows the colon in `yolo:weights.onnx`."""
    languages: tuple[Language, ...] = ()
    device: str = "cpu"
    explain: bool = False


def chosen_rules(options: StageOptions, stage: str, known: Mapping[str, Any]) -> dict[str, Any]:
    """The rule functions that the rule set lists for a stage, by name and in its order."""
    chosen = {}
    for name in options.rule_set.rules[stage]:
        if stage == "classify" and ":" in name:
            with blaming(f'{options.rule_set.path}: the rule "{name}" cannot be loaded as module:function'):
                chosen[name] = load_named(name, options.rule_set.path.parent)
        elif name in known:
            chosen[name] = known[name]
        else:
            raise SettingsError(f"{options.rule_set.path}: {unknown(f'{stage} rule', name, known)}")
    return chosen
