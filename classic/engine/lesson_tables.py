"""Lessons as the tables of a profile, and back."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.roles import LEAVES, Role
from classic.stages.taught.lessons import (
    ACTIONS,
    NOTHING,
    STATES,
    Control,
    Correction,
    Group,
    Habit,
    Lessons,
    Mark,
    Nudge,
)
from classic.stages.taught.nudges import SUMS
from classic.stages.taught.pieces import SIDE

SHAPE: dict[str, type] = {
    "weights": dict,
    "habits": dict,
    "nudges": list,
    "controls": list,
    "groups": list,
    "corrections": list,
    "samples": list,
}
MAX_NUMBER = 100_000  # points, or log odds
Entry = TypeVar("Entry", Habit, Control, Group, Correction, Mark, Nudge)
Check = tuple[str, Callable[[Any], object]]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= MAX_NUMBER


def _matches(pattern: str) -> Callable[[Any], object]:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value)


def _list_of(fits: Callable[[Any], object], least: int, most: int = MAX_NUMBER) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and least <= len(value) <= most and all(map(fits, value))


def _is_numbers(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_is_number, value.values()))


_SUMS = [name for sums in SUMS.values() for name in sums]
_is_look, _is_digest = _matches(f"[0-9a-f]{{{SIDE**2}}}"), _matches("[0-9a-f]+")
_TEXT: Check = "text in quotes", lambda value: isinstance(value, str)
_FOUR: Check = "four numbers", _list_of(_is_number, 4, 4)
_LOOKS: Check = "a list of looks", _list_of(_is_look, 0)
_LEAF: Check = f'a control\'s role or "{NOTHING}"', lambda value: value in (*LEAVES, NOTHING)
_CONTAINERS = (*(role for role in Role if role not in LEAVES and role is not Role.UNKNOWN), NOTHING)
_LOOK: Check = f"{SIDE**2} hexadecimal digits", _is_look
_COUNT: Check = "a whole number", lambda value: _is_number(value) and isinstance(value, int) and value >= 0
_TABLE: Check = "a table", lambda value: isinstance(value, dict)
_STATES: Check = f"a list of {', '.join(STATES)}", _list_of(lambda value: value in tuple(STATES), 0)
_CHECKS: dict[type, dict[str, Check]] = {
    Mark: {
        **dict.fromkeys(("role", "digest", "after"), _TEXT),
        "edges": _FOUR,
        "look": _LOOK,
        "holds": ("a list of digests", _list_of(_is_digest, 1)),
        "nth": _COUNT,
    },
    Correction: {
        "do": (f"one of {', '.join(ACTIONS)}", lambda value: value in ACTIONS),
        **dict.fromkeys(("of", "into"), _TABLE),
        "near": ("a list of tables", _list_of(_TABLE[1], 0)),
        "covers": _COUNT,
        "role": ("a role", lambda value: value in tuple(Role)),
        **dict.fromkeys(("subrole", "name", "text", "value", "read"), _TEXT),
        "area": _FOUR,
        "number": ("a number", _is_number),
        **dict.fromkeys(("look", "shade"), _LOOK),
        **dict.fromkeys(("on", "off"), _STATES),
    },
    Nudge: {
        "add": (
            f"a table of numbers for {', '.join(_SUMS)}",
            lambda value: _is_numbers(value) and {*value} <= {*_SUMS},
        ),
        **dict.fromkeys(("over", "at_most"), ("a table of numbers", _is_numbers)),
    },
    Habit: {"role": _LEAF, "padding": _FOUR},
    Group: {
        "role": (f'a container\'s role or "{NOTHING}"', lambda value: value in _CONTAINERS),
        "edges": _FOUR,
        "holds": ("a list of digests", _list_of(_is_digest, 1)),
        "name": _TEXT,
    },
    Control: {
        "role": _LEAF,
        **dict.fromkeys(("text", "digest", "seen_as", "after", "name"), _TEXT),
        "look": _LOOK,
        "size": ("two sizes", _list_of(lambda side: _is_number(side) and side > 0, 2, 2)),
        "beside": ("true or false", lambda value: isinstance(value, bool)),
        "at": ("two numbers", _list_of(_is_number, 2, 2)),
        "subrole": ("a subrole such as AXSwitch", _matches("AX[A-Za-z]+")),
        "area": _FOUR,
        "on": _LOOKS,
        "off": _LOOKS,
    },
}


def _entry(kind: type[Entry], table: object, where: str) -> Entry:
    if not isinstance(table, dict):
        raise SettingsError(f"{where} must be a table")
    checks = _CHECKS[kind]
    for key, value in table.items():
        if key not in checks:
            raise SettingsError(f"{where}: {unknown('key', key, checks)}")
        if not checks[key][1](value):
            raise SettingsError(f'{where}: "{key}" must be {checks[key][0]}, not {reprlib.repr(value)}')
    if missing := [key for key in kind._fields if key not in kind._field_defaults and key not in table]:
        raise SettingsError(f'{where} has no "{missing[0]}"')
    if kind is Control and (not table.keys() & {"text", "digest", "look"} or ("look" in table) != ("size" in table)):
        raise SettingsError(f'{where} needs a "text", a "digest", or a "look" with its "size"')
    return kind(**{key: own if kind is Nudge else _field(own, f'{where}: "{key}"') for key, own in table.items()})


def _field(value: Any, where: str) -> Any:
    if isinstance(value, list):
        return tuple(_field(item, where) for item in value)
    return _entry(Mark, value, where) if isinstance(value, dict) else value


def lessons_in(document: Mapping[str, Any], source: object) -> Lessons:
    for rule, own in document.get("weights", {}).items():
        if not _is_numbers(own):
            raise SettingsError(f'{source}: the weights of "{rule}" must be a table of numbers')
    return Lessons(
        document.get("weights", {}),
        {
            key: _entry(Habit, table, f'{source}: the habit "{key}"')
            for key, table in document.get("habits", {}).items()
        },
        tuple(_entry(Control, t, f"{source}: control {n}") for n, t in enumerate(document.get("controls", ()), 1)),
        tuple(_entry(Group, t, f"{source}: group {n}") for n, t in enumerate(document.get("groups", ()), 1)),
        tuple(
            _entry(Correction, t, f"{source}: correction {n}") for n, t in enumerate(document.get("corrections", ()), 1)
        ),
        tuple(map(str, document.get("samples", ()))),
        tuple(_entry(Nudge, t, f"{source}: nudge {n}") for n, t in enumerate(document.get("nudges", ()), 1)),
    )


def tables_of(lessons: Lessons) -> dict[str, Any]:
    def table(entry: Any) -> Any:
        if hasattr(entry, "_field_defaults"):
            usual = entry._field_defaults
            return {key: table(value) for key, value in entry._asdict().items() if value != usual.get(key)}
        return list(map(table, entry)) if isinstance(entry, tuple) else str(entry) if isinstance(entry, str) else entry

    tables = {
        "weights": {rule: dict(own) for rule, own in lessons.weights.items()},
        "habits": {key: table(habit) for key, habit in lessons.habits.items()},
        "nudges": list(map(table, lessons.nudges)),
        "controls": list(map(table, lessons.controls)),
        "groups": list(map(table, lessons.groups)),
        "corrections": list(map(table, lessons.corrections)),
        "samples": list(lessons.samples),
    }
    return {key: value for key, value in tables.items() if value}
