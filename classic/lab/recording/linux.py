"""Recording on Linux: the tree over AT-SPI, and the window from X11."""

from __future__ import annotations

import os
from contextlib import suppress

import numpy as np
from PIL import ImageGrab

from classic.apps.desktop.stack import Listed
from classic.apps.desktop.x11 import Desktop, Window
from classic.core.errors import NotNow, UnavailableError
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.core.screen import Pixels
from classic.engine.profiles import app_key
from classic.lab.recording.atspi import IN_WINDOW, ON_SCREEN, Accessible, Bus, Gone, State
from classic.lab.recording.atspi_tree import TreeReader
from classic.lab.recording.source import not_running, with_menus

MOST_COVERED = 0.5  # of the window
BLANK = 128
SCALE_STEPS = 4  # desktops scale by quarters; what remains of the ratio is the window's border


def _is_app(application: Accessible, name: str, app: str | Listed) -> bool:
    """A sandboxed app has another process number than its window says, so the title must do."""
    if isinstance(app, str):
        return app_key(app) in (app_key(name), app_key(name.rpartition(".")[2]))
    titles = [frame.name() for frame in application.children()]
    return bool(titles) and (application.process() == app.process or app.title in filter(None, titles))


class LinuxSource:
    def __init__(self, app: str | Listed) -> None:
        """An app by its name, or by one of its windows."""
        self._bus, self._desktop = Bus(), Desktop()
        running, fitting = [], []
        with suppress(Gone):
            for application in self._bus.applications():
                with suppress(Gone):
                    if application.process() != os.getpid():
                        running.append(application.name())
                        fitting += [application] * _is_app(application, running[-1], app)
        if not fitting:
            self.close()
            raise not_running(app if isinstance(app, str) else app.title, list(filter(None, running)))
        self._application = fitting[0]
        self._shot: tuple[Accessible, Window] | None = None

    def screenshot(self) -> Pixels:
        try:
            frames = [frame for frame in self._application.children() if State.VISIBLE in frame.states()]
            titles = [frame.name() for frame in frames]
            window = self._desktop.front_window(self._application.process(), titles)
            ranks = [
                (title == window.title, State.ACTIVE in f.states()) for f, title in zip(frames, titles, strict=True)
            ]
        except Gone as error:
            raise NotNow(f"the app does not answer ({error})") from error
        area = self._area(window)
        if not frames or sum(cover.area for cover in self._covers(window)) >= MOST_COVERED * area.area:
            raise NotNow("the window is hidden; bring it to the front")
        self._shot = frames[ranks.index(max(ranks))], window
        try:
            pixels = np.array(ImageGrab.grab(area, xdisplay=None).convert("RGB"))
        except OSError as error:
            raise UnavailableError(f"the screen cannot be captured ({error}): use an X11 session") from error
        for cover in self._covers(window):  # what other windows show is nobody's sample
            pixels[cover.slices] = BLANK
        return pixels

    def tree(self) -> Node:
        assert self._shot, "a screenshot comes first"
        frame, window = self._shot
        area = self._area(window)
        bounds = Box(0, 0, area.width, area.height)
        try:
            reader = self._reader(frame, window)
            children = reader.below(frame, bounds)
            popups = [box.moved(-area.left, -area.top).clipped(bounds) for box in window.popups if box.overlap(area)]
            menus = [_menu_in(box, reader, area) for box in popups]
        except Gone as error:
            raise NotNow(f"the app's tree changed while it was read ({error})") from error
        unread = (menu.box for menu in menus if not menu.children)
        extra = {
            "platform": "linux",
            "ignore": [box.xywh for box in (*self._covers(window), *reader.too_large, *unread)],
        }
        shown = with_menus(children, [menu for menu in menus if menu.children])
        return Node(Role.WINDOW, bounds, name=window.title, children=shown, extra=extra)

    @property
    def area(self) -> Box:
        """Where on the desktop the last screenshot was taken."""
        assert self._shot, "a screenshot comes first"
        return self._area(self._shot[1])

    def close(self) -> None:
        self._bus.close()
        self._desktop.close()

    def _reader(self, frame: Accessible, window: Window) -> TreeReader:
        toolkit = " ".join(self._application.get("Application", key) for key in ("ToolkitName", "Version")).lower()
        is_gtk4 = toolkit.startswith("gtk 4")
        coordinates = IN_WINDOW if toolkit.startswith("gtk") else ON_SCREEN  # Qt 5 gets the former wrong
        counted, own = window.inner if is_gtk4 else window.outer, frame.box(coordinates)
        scale = max(round(SCALE_STEPS * counted.width / max(own.width, 1)) / SCALE_STEPS, 1)
        own, area = own.scaled(scale), self._area(window)
        x, y = counted.left - area.left, counted.top - area.top
        if is_gtk4:  # which counts from inside its shadow and border, and marks nothing as showing
            border = (counted.width - own.width) // 2
            return TreeReader(scale, (x + border, y + border), coordinates, State.VISIBLE)
        origin = (x - own.left, y - own.top) if coordinates == ON_SCREEN else (x, y)
        return TreeReader(scale, origin, coordinates, State.SHOWING)

    def _area(self, window: Window) -> Box:
        return window.inner.clipped(self._desktop.bounds)

    def _covers(self, window: Window) -> list[Box]:
        area = self._area(window)
        return [cover.clipped(area).moved(-area.left, -area.top) for cover in window.covers if cover.overlap(area)]


def _menu_in(popup: Box, reader: TreeReader, area: Box) -> Node:
    """A menu is a window of its own, so its items count from the screen's corner."""
    inner = TreeReader(reader.scale, (-area.left, -area.top), ON_SCREEN, State.SHOWING)
    items = (item for title in reader.titles for node in inner.below(title, popup) for item in node.walk())
    return Node(Role.MENU, popup, children=tuple(item for item in items if item.role == Role.MENU_ITEM))
