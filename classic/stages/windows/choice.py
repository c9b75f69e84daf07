"""`--window`: one window of a desktop as the whole tree."""

from __future__ import annotations

from dataclasses import replace
from difflib import SequenceMatcher

from classic.core.errors import NoSuchWindow
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import Role

FRONT = "front"
MISREAD = 0.85  # the likeness of a title that has a slip or two


def narrowed(root: Node, wanted: str) -> Node:
    """The front window with any open menu, or the foremost whose title holds `wanted`. Nodes keep their ids."""
    windows = [node for node in root.children if node.role == Role.WINDOW]
    if wanted == FRONT and not windows:
        return root
    if wanted == FRONT:
        chosen = next((window for window in windows if window.extra.get("focused")), windows[0])
    else:
        chosen = max(windows or [root], key=lambda window: _fit(wanted, window.name or ""))
        if _fit(wanted, chosen.name or "") < MISREAD:
            titles = ", ".join(quoted(window.name) for window in windows if window.name)
            raise NoSuchWindow(f"no window is titled {quoted(wanted)}" + (f": there are {titles}" if titles else ""))
    menus = [node for node in root.children if node.role == Role.MENU and chosen.extra.get("focused")]
    box = Box.around(node.box for node in (chosen, *menus))
    extra = {**root.extra, **chosen.extra}
    return replace(chosen, box=box, children=(*menus, *chosen.children), scale=root.scale, extra=extra)


def _fit(wanted: str, title: str) -> float:
    wanted, title = wanted.casefold().strip(), title.casefold()
    if not wanted or not title:
        return 0
    return 2 if wanted == title else 1 if wanted in title else SequenceMatcher(None, wanted, title).ratio()
