"""The checks that every TOML file of ours gets."""

from __future__ import annotations

import reprlib
import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from classic.core.errors import SettingsError
from classic.core.files import read_text

MAX_DOCUMENT_BYTES = 4_000_000  # a profile with all the lessons that tuning keeps has under half of this


def unknown(kind: str, name: object, known: Collection[str]) -> str:
    """The message for a name that is not one of `known`."""
    near = get_close_matches(str(name), list(known), n=1)
    advice = f'did you mean "{near[0]}"?' if near else f"choose from {', '.join(known)}"
    return f'unknown {kind} "{name}": {advice}'


def check_table(table: Mapping[str, Any], shape: Mapping[str, type], source: object) -> None:
    for key, value in table.items():
        if key not in shape:
            raise SettingsError(f"{source}: {unknown('key', key, shape)}")
        if not isinstance(value, shape[key]):
            names: dict[type, str] = {dict: "a table", list: "a list", str: "text in quotes"}
            expected = names.get(shape[key], "a number")
            raise SettingsError(f'{source}: "{key}" must be {expected}, not {reprlib.repr(value)}')


def read_document(path: Path, version: int, shape: Mapping[str, type]) -> dict[str, Any]:
    """A TOML file of this format version or an earlier one, with only the keys of `shape`. No `version` key means 1."""
    text = read_text(path, MAX_DOCUMENT_BYTES, SettingsError)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: not valid TOML: {error}") from error
    found = document.pop("version", 1)
    if found not in range(1, version + 1):
        advice = ": upgrade classic" if isinstance(found, int | float) and found > version else ""
        raise SettingsError(
            f"{path}: format version is {reprlib.repr(found)}, and this release reads {version}{advice}"
        )
    check_table(document, shape, path)
    return document | {"version": found}
