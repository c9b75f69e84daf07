"""The `weights` of rule sets and profiles, and their migration from files in which built-in rules had reasons."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Mapping
from math import isfinite
from numbers import Real
from pathlib import Path
from typing import Any

from classic.core.claims import BASE, Weights
from classic.core.documents import check_table
from classic.core.errors import SettingsError

# For each reason of each rule of 0.2.0: its weight, and how far it held in the mean over the rule's claims.
REASONS = Path(__file__).with_name("reasons-0.2.0.json")
ANY_GROUP = "any_group"  # stood for the reasons that all grouping rules shared

log = logging.getLogger("classic")


def is_users(rule: str) -> bool:
    return ":" in rule


def check_weights(weights: Mapping[str, Any], rules: Iterable[str], path: Path) -> None:
    check_table(weights, dict.fromkeys(rules, dict), path)
    for rule, own in weights.items():
        _check_numbers(rule, own, own if is_users(rule) else [BASE], path)


def _check_numbers(rule: str, own: dict[str, Any], known: Iterable[str], path: Path) -> None:
    check_table(own, dict.fromkeys(known, Real), path)
    if not all(map(isfinite, own.values())):
        raise SettingsError(f'{path}: the weights of "{rule}" must be finite numbers')


def migrated(weights: Mapping[str, Any], path: Path, are_changes: bool) -> Weights:
    """Each reason's change, times its mean, goes to `base`. A rule set gave whole weights, and a profile changes."""
    if not weights:
        return weights
    reasons: dict[str, dict[str, list[float]]] = json.loads(REASONS.read_text("utf-8"))
    check_table(weights, dict.fromkeys(weights, dict), path)
    found = {rule: own for rule, own in weights.items() if rule not in reasons}
    shared: dict[str, Any] = weights.get(ANY_GROUP, {})
    if shared:
        sharing = [rule for rule, own in reasons.items() if own.keys() >= reasons[ANY_GROUP].keys()]
        weights = {rule: weights.get(rule, {}) for rule in (*sharing, *weights)}
    for rule in (rule for rule in weights if rule in reasons):
        known = reasons[rule]
        own = {**(shared if known.keys() >= reasons[ANY_GROUP].keys() else {}), **weights[rule]}
        _check_numbers(rule, own, own if are_changes else known, path)
        changes = (
            (by - known[name][0] * (not are_changes)) * known[name][1] for name, by in own.items() if name in known
        )
        found[rule] = {BASE: round(sum(changes), 2)}
    found.pop(ANY_GROUP, None)
    if moved := sorted(rule for rule, own in weights.items() if rule in reasons and own.keys() - {BASE}):
        log.warning("%s: the weights of built-in reasons are added to `base` for %s", path, ", ".join(moved))
    return found
