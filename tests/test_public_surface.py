"""What programs may rely on. Later releases may add to tests/stored/public-surface.txt, but never take from it."""

import dataclasses
import inspect
import json
from enum import Enum
from pathlib import Path

import click

import classic
from classic import capture, formats
from classic.apps.cli import cli
from classic.core.files import PACKAGE
from classic.core.frames import WINDOWS
from classic.engine.factories import FACTORIES
from classic.engine.rulesets import bundled_rule_sets
from classic.stages import describe, group
from classic.stages.classify import chooser
from classic.stages.group.sequence import PAPER_RULES

PINNED = Path(__file__).parent / "stored" / "public-surface.txt"


def arguments(name, function):
    yield name
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")]
    for place, parameter in enumerate(parameters):
        position = "" if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) else f"{place}:"
        yield f"{name}({position}{parameter.name})"


def members(name, thing):
    if inspect.isfunction(thing):
        yield from arguments(name, thing)
        return
    yield name
    if not inspect.isclass(thing) or issubclass(thing, Exception):
        return
    if issubclass(thing, Enum):
        yield from (f"{name}.{member.name}" for member in thing)
        return
    if dataclasses.is_dataclass(thing):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
    if thing is classic.Engine:
        yield from arguments(name, thing)
    for attribute in (attribute for attribute in vars(thing) if not attribute.startswith("_")):
        value = getattr(thing, attribute)
        yield from arguments(f"{name}.{attribute}", value) if callable(value) else [f"{name}.{attribute}"]


def schema_keys(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from schema_keys(part)


def surface():
    for module, names in ((classic, classic.__all__), (formats, formats.__all__), (capture, ("capture", "Capture"))):
        for name in names:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))
    context = click.Context(cli)
    for name in cli.list_commands(context):
        yield from (
            f"command {name} {flag}" for option in cli.get_command(context, name).params for flag in option.opts
        )
    yield from (f"format {name}" for name in formats.FORMATS)
    yield from (f"rule set {name}" for name in bundled_rule_sets())
    yield from (f"rule {name}" for stage in (chooser, group, describe) for name in stage.RULES)
    yield from (f"rule {name}" for name in (*PAPER_RULES, WINDOWS))
    yield from (f"{kind} {name}" for kind, names in FACTORIES.items() for name in names)
    yield from (f"key {key}" for key in schema_keys(json.loads((PACKAGE / "schema.json").read_text())))


def test_nothing_public_is_lost_and_nothing_is_made_public_by_accident():
    assert sorted(set(surface())) == PINNED.read_text().splitlines()
