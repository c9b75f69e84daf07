"""What a stage is made with."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.stages.text.languages import Language


@dataclass(frozen=True)
class RuleSet:
    path: Path
    params: Path  # the profile that holds its own values
    stages: Mapping[str, str]
    rules: Mapping[str, tuple[str, ...]]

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


def chosen_rules(options: StageOptions, stage: str, known: Mapping[str, Any]) -> list[Any]:
    """The rule functions that the rule set lists for a stage, in its order."""
    names = options.rule_set.rules[stage]
    for name in names:
        if name not in known:
            raise SettingsError(f"{options.rule_set.path}: {unknown(f'{stage} rule', name, known)}")
    return [known[name] for name in names]
