"""`--window`: one window of a desktop as the whole tree."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from classic.core.errors import NoSuchWindow
from classic.core.geometry import Box
from classic.core.names import SAME, folded, holds, split
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import Role

FRONT = "front"


def narrowed(root: Node, wanted: str) -> Node:
    """The front window with any open menu, or the foremost whose title holds `wanted`. Nodes keep their ids."""
    windows = [node for node in root.children if node.role == Role.WINDOW]
    if wanted == FRONT and not windows:
        return root
    if wanted == FRONT:
        chosen = next((window for window in windows if window.extra.get("focused")), windows[0])
    else:
        chosen = max(windows or [root], key=lambda window: title_fit(wanted, window.name or ""))
        if not title_fit(wanted, chosen.name or ""):
            titles = ", ".join(quoted(window.name) for window in windows if window.name)
            raise NoSuchWindow(f"no window is titled {quoted(wanted)}" + (f": there are {titles}" if titles else ""))
    menus = [node for node in root.children if node.role == Role.MENU and chosen.extra.get("focused")]
    box = Box.around(node.box for node in (chosen, *menus))
    extra = {**root.extra, **chosen.extra}
    return replace(chosen, box=box, children=(*menus, *chosen.children), scale=root.scale, extra=extra)


def title_fit(wanted: str, title: str) -> int:
    """2 for the whole title, 1 for a part that is really there, and else 0. A part never ends inside a number."""
    part, whole = (folded(unicodedata.normalize("NFKC", " ".join(text.split()))) for text in (wanted, title))
    if not part or not whole:
        return 0
    start, end = (r"(?<!\d)" * part[0].isdigit(), r"(?!\d)" * part[-1].isdigit())
    # By its words, a title is the same with another dash, or with a space that the reader lost.
    is_there = re.search(start + re.escape(part) + end, whole) or holds(split(title), split(wanted)) == SAME
    return 2 if part == whole else int(bool(is_there))
