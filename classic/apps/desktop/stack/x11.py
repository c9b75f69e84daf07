"""The stack on X11, by ICCCM and EWMH."""

from __future__ import annotations

from contextlib import closing
from typing import Any

from classic.apps.desktop.stack import Kind, Listed
from classic.apps.desktop.x11 import FRAME_LEVELS, INPUT_OUTPUT, VIEWABLE, Desktop
from classic.core.errors import NotNow
from classic.core.geometry import Box

WITHDRAWN = 0  # the WM_STATE of a window that its app has put away, which is how most toolkits close a dialog
BORDER = 8  # px of a frame that a window manager may push off the screen; smaller windows are for its own ends


class Stack(Desktop):
    def listed(self) -> list[Listed]:
        try:
            active = self._active()
            found = (self._entry(top, active) for top in reversed(self._root.query_tree().children))
            return [window for window in found if window and window.box.longer > BORDER]
        except (self._errors.XError, self._errors.ConnectionClosedError) as error:
            raise NotNow("a window closed while the desktop was looked at") from error

    def content(self, window: int) -> Box:
        """Without the frame that the window manager gave it."""
        try:
            return self._without_shadow(self._display.create_resource_object("window", window)).clipped(self.bounds)
        except (self._errors.XError, self._errors.ConnectionClosedError) as error:
            raise NotNow("the window has closed") from error

    def _active(self) -> int | None:
        """With no window manager, the keys go to the focus, or else to what the pointer is in."""
        if active := self._property(self._root, "_NET_ACTIVE_WINDOW"):
            return int(active[0])
        window = self._display.get_input_focus().focus
        if isinstance(window, int) or window.id == self._root.id:
            window = self._root.query_pointer().child if window else None
        while window and (parent := window.query_tree().parent).id != self._root.id:
            window = parent
        return int(window.id) if window else None

    def _entry(self, top: Any, active: int | None) -> Listed | None:
        attributes = top.get_attributes()
        if attributes.win_class != INPUT_OUTPUT:
            return None
        managed = next((w for w in self._family(top, FRAME_LEVELS) if self._property(w, "WM_STATE")), None)
        client = managed or top
        is_shown = client.get_attributes().map_state == VIEWABLE
        if not is_shown and not (managed and self._property(managed, "WM_STATE")[0] != WITHDRAWN):
            return None
        box = self._without_shadow(client) if self._property(client, "_GTK_FRAME_EXTENTS") else self._box(top)
        owner = next(iter(self._property(client, "WM_TRANSIENT_FOR")), None)
        if attributes.override_redirect and not managed:
            kind = Kind.POPUP
        elif self._has(client, "_NET_WM_WINDOW_TYPE", "DESKTOP", "DOCK"):
            kind = Kind.PANEL
        else:
            kind = Kind.DIALOG if owner or self._has(client, "_NET_WM_WINDOW_TYPE", "DIALOG") else Kind.WINDOW
        return Listed(
            client.id,
            box,
            self._title(client),
            kind,
            is_shown=is_shown and not self._has(client, "_NET_WM_STATE", "HIDDEN", "SHADED"),
            is_active=active in (client.id, top.id),
            is_off_screen=not self.bounds.grown(BORDER).contains(box),
            process=next(iter(self._property(client, "_NET_WM_PID")), None),
            owner=owner,
            is_modal=self._has(client, "_NET_WM_STATE", "MODAL"),
            title_bar=max(self._box(client).top - box.top, 0),
        )

    def _has(self, window: Any, name: str, *values: str) -> bool:
        atoms = {self._display.get_atom(f"{name}_{value}") for value in values}
        return not atoms.isdisjoint(self._property(window, name))


def listed() -> list[Listed]:
    with closing(Stack()) as stack:
        return stack.listed()
