"""The forms in which a tree can be written."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import NamedTuple

from classic.errors import SettingsError
from classic.node import Node
from classic.settings.documents import unknown


class Format(NamedTuple):
    suffix: str
    writer: str  # a function from a root to text, imported when it is used


FORMATS = {
    "json": Format(".json", "classic.node:Node.to_json"),
    "tree": Format(".txt", "classic.formats.outline:outline"),
}


def render(root: Node, format: str = "json") -> str:
    if format not in FORMATS:
        raise SettingsError(unknown("format", format, FORMATS))
    text: str = resolve_name(FORMATS[format].writer)(root)
    return text
