"""A press as a real click, after the checks that every action gets, and with the pointer put back."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from classic.apps.bridge.systems import Windows
from classic.apps.bridge.view import Layer, View
from classic.apps.desktop.stack import Kind, in_pixels
from classic.apps.drive import hands
from classic.apps.drive.driver import Driver
from classic.apps.drive.errors import NotYet
from classic.apps.drive.forms import in_field
from classic.apps.drive.page import Page
from classic.apps.drive.sources import Glance, Source
from classic.apps.watch import absence
from classic.apps.watch.sight import Sight
from classic.core.errors import NotNow
from classic.core.geometry import Box
from classic.core.node import Node, click_spot
from classic.core.roles import INPUTS, Role
from classic.engine import Engine

PATIENCE = 200  # milliseconds
DWELL = 0.05  # seconds; an app that polls the pointer at each frame must see it come, press and let go
NOTCHES = 5
STALE = "Nothing was pressed, because it has changed or is covered. Try again"


class Refused(Exception):
    """Nothing was done; the message is spoken."""


class _Loan(NamedTuple):
    home: tuple[int, int]
    popups: set[int]
    """That were open before."""
    left_at: tuple[int, int] | None = None


class _AsSpoken(Source):
    """The page is always the one that the user was told of. If the screen is no longer that, nothing is clicked."""

    is_live = True

    def __init__(self, engine: Engine, windows: Windows, view: View, layer: Layer) -> None:
        super().__init__(engine)
        self._windows, self._area = windows, layer.live.area
        listed = windows.stack()
        stack = in_pixels(listed, layer.live)
        own = next((window for window in stack if window.id == layer.id and window.is_shown), None)
        if not own or (layer is view.layers[0] and windows.content(listed[stack.index(own)]) != self._area):
            raise Refused(STALE)
        top = replace(layer.root, box=own.box, name=own.title)
        desktop = Node(Role.WINDOW, Box.around(window.box for window in stack), children=(top,), scale=top.scale)
        self.last = Page(absence.View(Sight(desktop), stack), layer.live)

    def glance(self) -> Glance:
        live = self._windows.capture(self._area)
        return Glance(live, in_pixels(self._windows.stack(), live))


class _Driver(Driver):
    def _heed_the_corner(self) -> None:
        """Nothing runs unattended here, and a pointer that its user cannot see may well rest in a corner."""


class Hands:
    def __init__(self, engine: Engine, windows: Windows, own: hands.Hands) -> None:
        self._engine, self._windows, self._own = engine, windows, own
        self._loan: _Loan | None = None

    def put_back(self, at_once: bool = False) -> None:
        """The pointer; but not before a menu that it opened has closed, as some take its leaving for a choice."""
        if not self._loan or (not at_once and self._popups() - self._loan.popups):
            return
        loan, self._loan = self._loan, None
        if self._own.position() == loan.left_at:  # or else its owner has taken it back
            self._own.move(*loan.home)

    def _popups(self) -> set[int]:
        with suppress(NotNow):
            return {window.id for window in self._windows.stack() if window.kind is Kind.POPUP and window.is_shown}
        return set()

    def click(self, view: View, node: Node, button: hands.Button = "left") -> None:
        with self._pointing_at(view, node):
            self._own.button(button, True)
            try:
                time.sleep(DWELL)
            finally:
                self._own.button(button, False)

    def right_click(self, view: View, node: Node) -> None:
        self.click(view, node, "right")

    def scroll_down(self, view: View, node: Node, notches: int = NOTCHES) -> None:
        if node.role in (Role.POP_UP_BUTTON, Role.SLIDER, Role.INCREMENTOR):
            raise Refused("The wheel would change this control. Move off it to scroll")
        with self._pointing_at(view, node):
            self._own.scroll(0, notches)

    def scroll_up(self, view: View, node: Node) -> None:
        self.scroll_down(view, node, -NOTCHES)

    @contextmanager
    def _pointing_at(self, view: View, node: Node) -> Iterator[None]:
        if not (found := view.find(node.ref)):
            raise Refused(STALE)
        layer, spot = found[0], in_field if node.role in INPUTS else click_spot
        driver = _Driver(_AsSpoken(self._engine, self._windows, view, layer), self._own)
        try:
            aim = driver.aim(lambda page: node, PATIENCE, spot, needs_enabled=False)
        except NotYet as reason:
            raise Refused(STALE) from reason
        loan = self._loan or _Loan(self._own.position(), self._popups())
        self._own.move(*layer.live.screen_point(*aim.spot))
        try:
            time.sleep(DWELL)
            yield
            time.sleep(DWELL)
        finally:
            self._loan = loan._replace(left_at=self._own.position())
            self.put_back()
