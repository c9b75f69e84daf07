"""The forms in which a tree can be handed to other tools. The names in `__all__` are public."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.node import Node
from classic.formats.aria import to_aria, to_plain_aria
from classic.formats.graph import to_networkx
from classic.formats.macapptree import to_macapptree
from classic.formats.marks import draw_marks
from classic.formats.omniparser import to_omniparser
from classic.formats.outline import outline
from classic.formats.screen2ax import to_screen2ax

__all__ = ["draw_marks", "render", "to_networkx"]


class Format(NamedTuple):
    suffix: str
    write: Callable[[Node], str]


FORMATS = {
    "json": Format(".json", Node.to_json),
    "tree": Format(".txt", outline),
    "aria": Format(".yaml", to_aria),
    "aria-plain": Format(".yaml", to_plain_aria),
    "omniparser": Format(".json", to_omniparser),
    "screen2ax": Format(".json", to_screen2ax),
    "macapptree": Format(".json", to_macapptree),
}


def render(root: Node, format: str = "json") -> str:
    """The tree as text, in one of the forms that `--format` takes."""
    if format not in FORMATS:
        raise SettingsError(unknown("format", format, FORMATS))
    return FORMATS[format].write(root)
