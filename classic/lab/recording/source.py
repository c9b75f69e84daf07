"""What recording needs from an operating system."""

from __future__ import annotations

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Protocol

from classic.core.documents import unknown
from classic.core.errors import InputError
from classic.core.node import Node
from classic.core.screen import Pixels

MAX_CHILDREN = 2000  # a spreadsheet offers millions of cells, and each costs several round trips
MAX_LEVELS = 60  # an app may list a parent among its own children


class Source(Protocol):
    def screenshot(self) -> Pixels:
        """The app's front window."""

    def tree(self) -> Node:
        """That of the window last shot, in its pixels."""

    def close(self) -> None: ...


def not_running(app: str, running: Collection[str]) -> InputError:
    problem = (
        unknown("app", app, sorted(running)) if running else f'no app offers an accessibility tree, nor does "{app}"'
    )
    advice = "; Qt apps need QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1" if sys.platform == "linux" else ""
    return InputError(f"{problem} (it must be running{advice})")


def with_menus(nodes: Sequence[Node], menus: Sequence[Node]) -> tuple[Node, ...]:
    """The open menus, after what they do not hide."""

    def showing(node: Node) -> list[Node]:
        if not node.children:
            return [] if any(menu.box.holds_centre(node.box) for menu in menus) else [node]
        children = tuple(shown for child in node.children for shown in showing(child))
        return [replace(node, children=children)] if children else []

    return *(shown for node in nodes for shown in showing(node)), *menus
