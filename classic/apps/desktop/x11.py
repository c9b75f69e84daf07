"""Where the windows of an X11 desktop really are. Toolkits' own reports differ on decorations, shadows and scale."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from classic.core.errors import NotNow, UnavailableError, require
from classic.core.frames import Frame
from classic.core.geometry import Box

VIEWABLE, INPUT_OUTPUT, ANY_TYPE = 2, 1, 0
FRAME_LEVELS = 3  # window managers wrap a client in a frame or two


class Window(NamedTuple):
    title: str
    outer: Box
    inner: Box
    """Without the shadow that GTK paints itself."""
    covers: list[Box]
    """The windows above it, but for its own `popups`."""
    popups: list[Box]


class Desktop:
    def __init__(self) -> None:
        self._errors = require("Xlib.error", "recording", "record")
        try:
            self._display = require("Xlib.display", "recording", "record").Display()
        except (self._errors.DisplayError, OSError) as error:
            raise UnavailableError(f"the X11 desktop cannot be reached: {error}") from error
        self._root = self._display.screen().root
        self.bounds = self._box(self._root)

    def front_window(self, process: int, titles: Collection[str]) -> Window:
        """The topmost window of this process, or with one of these titles: a sandboxed app has another number."""
        covers, popups = list[Box](), list[Box]()
        try:
            for top in reversed(self._root.query_tree().children):
                attributes = top.get_attributes()
                if attributes.map_state != VIEWABLE or attributes.win_class != INPUT_OUTPUT:
                    continue
                for client in () if attributes.override_redirect else self._family(top, FRAME_LEVELS):
                    title = self._title(client)
                    if process in self._property(client, "_NET_WM_PID") or (title and title in titles):
                        return Window(title, self._box(client), self._without_shadow(client), covers, popups)
                if attributes.override_redirect and process in self._property(top, "_NET_WM_PID"):
                    popups.append(self._without_shadow(top))
                else:
                    covers.append(self._box(top))
        except self._errors.XError as error:
            raise NotNow("a window closed while the desktop was looked at") from error
        except self._errors.ConnectionClosedError as error:
            raise UnavailableError("the X11 desktop was closed") from error
        raise NotNow("the app shows no X11 window; on Wayland, start it with GDK_BACKEND=x11 or QT_QPA_PLATFORM=xcb")

    def frames(self) -> list[Frame]:
        found, active = [], list(self._property(self._root, "_NET_ACTIVE_WINDOW"))
        furniture = {self._display.get_atom(f"_NET_WM_WINDOW_TYPE_{kind}") for kind in ("DESKTOP", "DOCK")}
        try:
            for top in reversed(self._root.query_tree().children):
                attributes = top.get_attributes()
                if attributes.map_state != VIEWABLE or attributes.win_class != INPUT_OUTPUT:
                    continue
                client = next((w for w in self._family(top, FRAME_LEVELS) if self._property(w, "WM_STATE")), None)
                if client is None and attributes.override_redirect:
                    found += [Frame(box, is_popup=True) for box in [self._without_shadow(top)] if box != self.bounds]
                elif furniture.isdisjoint(self._property(client := client or top, "_NET_WM_WINDOW_TYPE")):
                    has_shadow = self._property(client, "_GTK_FRAME_EXTENTS")
                    box = self._without_shadow(client) if has_shadow else self._box(top)
                    found.append(Frame(box, self._title(client) or None, client.id in active))
        except (self._errors.XError, self._errors.ConnectionClosedError) as error:
            raise NotNow("a window closed while the desktop was looked at") from error
        return found

    def _title(self, window: Any) -> str:
        title = bytes(self._property(window, "_NET_WM_NAME")).decode(errors="replace")
        return title or bytes(self._property(window, "WM_NAME")).decode("latin-1")

    def close(self) -> None:
        self._display.close()

    def _family(self, window: Any, levels: int) -> Iterator[Any]:
        yield window
        for child in window.query_tree().children if levels > 1 else ():
            yield from self._family(child, levels - 1)

    def _property(self, window: Any, name: str) -> Any:
        found = window.get_full_property(self._display.get_atom(name), ANY_TYPE)
        return found.value if found else ()

    def _box(self, window: Any) -> Box:
        corner, geometry = self._root.translate_coords(window, 0, 0), window.get_geometry()
        return Box.from_xywh(corner.x, corner.y, geometry.width, geometry.height)

    def _without_shadow(self, window: Any) -> Box:
        left, right, top, bottom = self._property(window, "_GTK_FRAME_EXTENTS") or (0, 0, 0, 0)
        box = self._box(window)
        return Box(box.left + left, box.top + top, box.right - right, box.bottom - bottom)


def frames() -> list[Frame]:
    with closing(Desktop()) as desktop:
        return desktop.frames()
