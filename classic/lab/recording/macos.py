"""Recording on macOS: the tree through the AX API, and the window through `screencapture`."""

from __future__ import annotations

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from classic.apps.desktop.macos import BOUNDS, ORDINARY_LAYER, listed_windows
from classic.apps.desktop.stack import Listed
from classic.capture import PERMISSION, may_record_screen
from classic.core.errors import InputError, NotNow, UnavailableError, require
from classic.core.node import Node
from classic.core.screen import Pixels
from classic.engine.profiles import app_key
from classic.lab.datasets.trees import parse_tree
from classic.lab.recording.source import MAX_CHILDREN, MAX_LEVELS, not_running
from classic.stages.screen import load_screen

TIMEOUT = 10  # seconds
REGULAR = 0  # the activation policy of an app that has a place in the Dock
SHOWN = dict.fromkeys(("AXTable", "AXOutline"), "AXVisibleRows") | {"AXList": "AXVisibleChildren"}


class MacSource:
    def __init__(self, app: str | Listed) -> None:
        """An app by its name, or by one of its windows."""
        self._app = app if isinstance(app, str) else app.title
        frameworks = "ApplicationServices", "Quartz", "AppKit"
        self._ax, self._quartz, kit = (require(name, "recording", "record") for name in frameworks)
        # Both prompts at once, so that the terminal is restarted only once.
        allowed = {
            "Accessibility": self._ax.AXIsProcessTrustedWithOptions({self._ax.kAXTrustedCheckOptionPrompt: True}),
            "Screen Recording": may_record_screen(self._quartz),
        }
        if lacking := [name for name, is_allowed in allowed.items() if not is_allowed]:
            raise UnavailableError(PERMISSION.format(" and ".join(lacking)))
        running = list(kit.NSWorkspace.sharedWorkspace().runningApplications())
        named = (own for own in running if app_key(self._app) in map(app_key, _names(own)))
        self._processes = {own.processIdentifier() for own in named} if isinstance(app, str) else {app.process}
        if not self._processes:
            raise not_running(
                self._app, {name for own in running if own.activationPolicy() == REGULAR for name in _names(own)[:1]}
            )
        for process in self._processes:  # Electron builds its tree only when asked; other apps answer with an error
            self._ax.AXUIElementSetAttributeValue(
                self._ax.AXUIElementCreateApplication(process), "AXManualAccessibility", True
            )
        self._window: Any = None
        self._png = b""

    def screenshot(self) -> Pixels:
        number, self._window = self._front_window()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "window.png")
            # No sound, no shadow, no attached windows: this one alone, whatever lies over it.
            command = ["screencapture", "-x", "-o", "-a", f"-l{number}", str(path)]
            try:
                subprocess.run(command, check=True, capture_output=True, timeout=TIMEOUT)
                self._png = path.read_bytes()
            except (subprocess.SubprocessError, OSError) as error:
                raise NotNow("screencapture could not take the window") from error
        return load_screen(self._png, scale=1).rgb

    def tree(self) -> Node:
        if not (frame := self._frame(self._window)):
            raise NotNow("the window has closed")
        try:
            root = parse_tree(self._described(self._window, frame, 0), self._png)
        except InputError as error:
            raise NotNow(str(error)) from error
        return replace(root, extra={"platform": "macos"})

    def close(self) -> None:
        """Nothing is held open."""

    def _front_window(self) -> tuple[int, Any]:
        """Its number and its element. Helpers such as a full-screen toolbar may lie before it, and have no element."""
        ordinary = (window for window in listed_windows(self._quartz) if window["kCGWindowLayer"] == ORDINARY_LAYER)
        own = [window for window in ordinary if window["kCGWindowOwnerPID"] in self._processes]
        if not own:
            raise NotNow(f"{self._app} has no window on this desktop: open one")
        for window in own:
            shown = [window["kCGWindowBounds"][key] for key in BOUNDS]
            application = self._ax.AXUIElementCreateApplication(window["kCGWindowOwnerPID"])
            for element in self._attribute(application, "AXWindows") or ():
                frame = self._frame(element)
                if frame and all(abs(ours - theirs) <= 1 for ours, theirs in zip(frame, shown, strict=True)):
                    return window["kCGWindowNumber"], element
        raise NotNow(f"no window of {self._app} has an accessibility tree")

    def _attribute(self, element: Any, name: str) -> Any:
        error, value = self._ax.AXUIElementCopyAttributeValue(element, name, None)
        return None if error else value

    def _frame(self, element: Any) -> tuple[float, float, float, float] | None:
        position, size = self._attribute(element, "AXPosition"), self._attribute(element, "AXSize")
        if position is None or size is None:
            return None
        has_point, point = self._ax.AXValueGetValue(position, self._ax.kAXValueCGPointType, None)
        has_extent, extent = self._ax.AXValueGetValue(size, self._ax.kAXValueCGSizeType, None)
        return (point.x, point.y, extent.width, extent.height) if has_point and has_extent else None

    def _described(self, element: Any, window: tuple[float, ...], level: int) -> dict[str, Any]:
        """In the form of the Screen2AX tree set, whose reader drops what is out of sight."""
        frame, role = self._frame(element), self._attribute(element, "AXRole")
        children = self._children(element, role) if level < MAX_LEVELS else []
        return {
            "role": role,
            "name": self._attribute(element, "AXTitle"),
            "role_description": self._attribute(element, "AXRoleDescription"),
            "description": self._attribute(element, "AXDescription"),
            # A text area's value is its whole document, of which the screenshot shows only a part.
            "value": None if role == "AXTextArea" else self._attribute(element, "AXValue"),
            "position": f"{frame[0] - window[0]};{frame[1] - window[1]}" if frame else "",
            "size": f"{frame[2]};{frame[3]}" if frame else "",
            "children": [self._described(child, window, level + 1) for child in children],
        }

    def _children(self, element: Any, role: str) -> list[Any]:
        """Every row costs many round trips, so those out of sight are never asked."""
        if role == "AXColumn":  # a table also lists every cell under its column
            return []
        if role in SHOWN and (shown := self._attribute(element, SHOWN[role])) is not None:
            header = self._attribute(element, "AXHeader")
            return [*(() if header is None else (header,)), *shown]
        return list(self._attribute(element, "AXChildren") or ())[:MAX_CHILDREN]


def _names(app: Any) -> list[str]:
    """Its bundle's is the same in every language; the one that it shows is not."""
    bundle = app.bundleURL()
    names = bundle and Path(bundle.lastPathComponent()).stem, app.localizedName(), app.bundleIdentifier()
    return [str(name) for name in names if name]
