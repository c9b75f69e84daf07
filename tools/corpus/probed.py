"""A recorder's source for the toolkits that have no accessibility tree on Linux.

A probe inside the app writes the file ANSWER whenever that is missing. Each line is a widget of the front window: its
depth, role, x, y, width and height on the screen, text, value, and 1 if it is enabled. The first is the window. An open
menu has the depth 0 too, and the role "ignore" marks an area of which the toolkit knows nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from classic import Box, Node, Role
from classic.apps.desktop.x11 import Desktop
from classic.apps.watch.waiting import turns
from classic.core.errors import NotNow
from classic.core.roles import INPUTS, LEAVES, SECURE
from classic.core.screen import Pixels
from classic.lab.datasets.sample import TEXT_UNKNOWN
from classic.lab.recording.source import with_menus

ANSWER = Path("/tmp/widgets.tsv")
PATIENCE = 3  # seconds
IGNORE, MIN_SIDE = "ignore", 4  # px


class ProbedSource:
    def screenshot(self) -> Pixels:
        ANSWER.unlink(missing_ok=True)
        if not any(ANSWER.exists() for _ in turns(PATIENCE)):
            raise NotNow("the probe does not answer")
        lines = ANSWER.read_text("utf-8", "replace").splitlines()
        with closing(Desktop()) as desktop:
            area, frames = _box(lines[0]).clipped(desktop.bounds), desktop.frames()
        front = next((frame for frame in frames if not frame.is_popup), None)
        if not front or not front.box.contains(area):
            raise NotNow("the probe's window is not the front one")
        self.area, self._tree = area, tree_of(lines, area, [frame.box for frame in frames[: frames.index(front)]])
        return np.array(ImageGrab.grab(area, xdisplay=None).convert("RGB"))

    def tree(self) -> Node:
        return self._tree

    def close(self) -> None:
        pass


def _box(line: str) -> Box:
    return Box.from_xywh(*map(int, line.split("\t")[2:6]))


def tree_of(lines: list[str], area: Box, popups: list[Box]) -> Node:
    """In pixels of the `area`. A pop-up that the probe has not told of has no truth."""
    rest, ignored = lines[:0:-1], list[Box]()

    def own(box: Box) -> Box:
        return box.clipped(area).moved(-area.left, -area.top)

    def below(level: int, view: Box) -> Iterator[Node]:
        while rest and int(rest[-1].partition("\t")[0]) > level:
            line = rest.pop()
            depth, role, *_, text, value, enabled = line.split("\t")
            box = _box(line).clipped(view)
            children = tuple(below(int(depth), box))
            if box.shorter < MIN_SIDE:
                continue
            if role == IGNORE:
                ignored.append(own(box))
            elif role in LEAVES or role == SECURE:
                yield _leaf(role, own(box), text.strip() or None, value, enabled == "1")
            elif len(children) > (role == Role.GROUP):
                yield Node(role, own(box), children=children)
            else:
                yield from children

    widgets, menus = list(below(0, area)), list(below(-1, area))
    ignored += (own(box) for box in popups if box.overlap(area) and not any(m.box.overlap(own(box)) for m in menus))
    extra = {"ignore": [box.xywh for box in ignored]}
    return Node(Role.WINDOW, own(area), children=with_menus(widgets, menus), extra=extra)


def _leaf(role: str, box: Box, text: str | None, value: str, is_enabled: bool) -> Node:
    is_untold = role in (SECURE, Role.TEXT_AREA)
    return Node(
        Role.TEXT_FIELD if role == SECURE else role,
        box,
        name=None if role in INPUTS else text,
        text=text,
        value=int(value) if value else text if role in INPUTS else None,
        subrole=SECURE if role == SECURE else None,
        enabled=None if is_enabled else False,
        extra={TEXT_UNKNOWN: True} if is_untold else {},
    )
