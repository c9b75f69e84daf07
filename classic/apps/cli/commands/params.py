"""`classic params`."""

from __future__ import annotations

from typing import Any

import click

from classic.apps.cli import emit, report
from classic.apps.cli.options import _FLAGS, engine_options
from classic.core.columns import aligned
from classic.core.errors import SettingsError
from classic.core.params import SPECS
from classic.core.quoting import json_text
from classic.engine.profiles import app_of, known_profiles, read_profile
from classic.engine.rulesets import load_rule_set
from classic.engine.settings import resolve_params

SOURCES = ("rules", "app", "params", "overrides")


@click.command("params")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@engine_options(*(name for name in _FLAGS if name not in SOURCES))
def command(as_json: bool, settings: dict[str, Any]) -> int:
    """List the 15 parameters, where each value comes from, and the apps that have a profile."""
    values, sources, _ = resolve_params(load_rule_set(settings["rules"]), *(settings[name] for name in SOURCES[1:]))
    params = {
        name: {
            "value": getattr(values, name),
            "unit": spec.unit,
            "range": [spec.low, spec.high],
            "meaning": spec.meaning,
            "source": sources[name],
        }
        for name, spec in SPECS.items()
    }
    profiles = _profiles()
    emit(json_text({"params": params, "profiles": profiles}, indent=1) if as_json else _as_text(params, profiles))
    return 0


def _profiles() -> dict[str, dict[str, Any]]:
    profiles = {}
    for _, path in sorted(known_profiles().items()):
        try:
            profile = read_profile(path)
        except SettingsError as error:  # one damaged file must not hide the others
            report(error)
            continue
        profiles[app_of(path)] = {"rules": profile.rules, "path": str(path), "note": profile.note}
    return profiles


def _as_text(params: dict[str, dict[str, Any]], profiles: dict[str, dict[str, Any]]) -> str:
    rows = [["parameter", "value", "unit", "range", "meaning", "from"]]
    for name, entry in params.items():
        limits = "{:g} to {:g}".format(*entry["range"])
        rows.append([name, f"{entry['value']:g}", entry["unit"], limits, entry["meaning"], entry["source"]])
    listed = [[app, entry["rules"] or "any", entry["path"]] for app, entry in profiles.items()]
    below = aligned([["profile", "rule set", "file"], *listed], left=3) if listed else ["No app has a profile yet."]
    return "\n".join([*aligned(rows, left=len(rows[0])), "", *below])
