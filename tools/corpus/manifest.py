"""Which apps are recorded."""

from __future__ import annotations

import re
import shlex
import tomllib
from pathlib import Path
from typing import NamedTuple

MANIFEST = tomllib.loads(Path(__file__).with_name("manifest.toml").read_text("utf-8"))
PARTS = {"gtk": "desktop", "qt": "desktop", "web": "web"}


class App(NamedTuple):
    name: str
    toolkit: str
    package: str
    command: tuple[str, ...]
    """Empty where the package's own launcher will do."""

    @property
    def folder(self) -> Path:
        return Path(PARTS.get(self.toolkit, "toolkits"), self.name)

    @property
    def packages(self) -> list[str]:
        return [self.package, *MANIFEST["needs"], *MANIFEST[self.toolkit]["needs"]]


def apps() -> list[App]:
    toolkits = {key: table for key, table in MANIFEST.items() if key != "needs"}
    return [_app(toolkit, entry) for toolkit, table in toolkits.items() for entry in table["apps"]]


def _app(toolkit: str, entry: str) -> App:
    package, _, line = entry.partition(":")
    command = tuple(shlex.split(line))
    words = f"wine {Path(command[-1]).stem}" if toolkit == "wine" else package
    return App("".join(map(str.capitalize, re.findall("[a-z0-9]+", words))), toolkit, package, command)
