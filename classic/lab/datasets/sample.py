"""One labelled screen, whichever set it came from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from pathlib import Path
from typing import NamedTuple

from classic.core.errors import InputError
from classic.core.geometry import Box
from classic.core.node import Node

# In a true node's `extra`: the source cannot tell what is painted there. `text` alone would say "nothing".
TEXT_UNKNOWN = "text_unknown"
NO_SCREENSHOT = "no screenshot found for it (--images names another folder)"


class Covers(Flag):
    """What a set has truth for. A figure that needs more is absent."""

    NOTHING = 0
    ELEMENTS = auto()
    ROLES = auto()
    TEXTS = auto()
    GROUP_BOXES = auto()
    NESTING = auto()
    LEAVES = ELEMENTS | ROLES | TEXTS
    TREE = LEAVES | NESTING


class Icon(NamedTuple):
    box: Box
    label: str


class Task(NamedTuple):
    command: str
    target: Box
    caption: str | None = None


@dataclass(frozen=True)
class Sample:
    name: str
    """A relative path without its suffix; the prediction is looked for under the same one."""
    image: Path | bytes | None
    truth: Node | None = None
    covers: Covers = Covers.NOTHING
    ignore: tuple[Box, ...] = ()
    """Areas with no truth."""
    group_boxes: tuple[Box, ...] = ()
    """For the sets that box their groups but do not nest them."""
    icons: tuple[Icon, ...] = ()
    tasks: tuple[Task, ...] = ()
    page: str | None = None
    """All the text that it shows, in reading order."""
    tags: Mapping[str, str] = field(default_factory=dict)

    @property
    def screenshot(self) -> Path | bytes:
        """For whoever cannot do without it."""
        if self.image is None:
            raise InputError(f"{self.name}: {NO_SCREENSHOT}")
        return self.image

    @property
    def image_name(self) -> str:
        return str(self.image) if isinstance(self.image, Path) else self.name


class Unreadable(NamedTuple):
    name: str
    reason: str
