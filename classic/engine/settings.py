"""Where each parameter's value comes from. Later sources win."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping
from pathlib import Path

from classic.core.files import bundled
from classic.core.params import Params, checked
from classic.engine.profiles import find_profile, read_profile
from classic.stages.options import RuleSet
from classic.stages.taught.lessons import Lessons

log = logging.getLogger("classic")


def resolve_params(
    rule_set: RuleSet,
    app: str | None = None,
    profile: str | os.PathLike[str] | None = None,
    overrides: Mapping[str, object] | None = None,
) -> tuple[Params, dict[str, str], Lessons]:
    """The values, and the source of each: the rule set, the app's profile, a profile file, or an override.

    The lessons are those of the last profile that has any.
    """
    lessons = Lessons()
    layers = [
        (f"rule set {rule_set.name}", read_profile(path).values)
        for path in (bundled("params") / "default.toml", rule_set.params)
    ]
    paths = ([] if app is None else [find_profile(app)]) + ([] if profile is None else [Path(profile)])
    for path in paths:
        found = read_profile(path)
        if found.rules not in (None, rule_set.name):
            log.warning('%s was tuned for the rule set "%s", not "%s"', path, found.rules, rule_set.name)
        layers.append((str(path), found.values))
        lessons = found.lessons or lessons
    layers.append(("--set", checked(overrides or {}, "--set")))
    values = {name: value for _, layer in layers for name, value in layer.items()}
    return Params(**values), {name: source for source, layer in layers for name in layer}, lessons
