"""Recording on macOS: the tree through the AX API, and the window through `screencapture`."""

from __future__ import annotations

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from classic.core.errors import InputError, NotNow, UnavailableError, require
from classic.core.node import Node
from classic.core.screen import Pixels
from classic.engine.profiles import app_key
from classic.lab.datasets.trees import parse_tree
from classic.lab.recording.source import MAX_CHILDREN, MAX_LEVELS, not_running
from classic.stages.screen import load_screen

ORDINARY_LAYER = 0  # menus, the Dock and status items lie above it
BOUNDS = ("X", "Y", "Width", "Height")
TIMEOUT = 10  # seconds
PERMISSION = "allow {} for this terminal in System Settings > Privacy & Security, and start it again"


class MacSource:
    def __init__(self, app: str) -> None:
        self._app = app
        self._ax, self._quartz = (require(name, "recording", "record") for name in ("ApplicationServices", "Quartz"))
        if not self._ax.AXIsProcessTrusted():
            raise UnavailableError(PERMISSION.format("Accessibility"))
        if not self._quartz.CGPreflightScreenCaptureAccess():
            raise UnavailableError(PERMISSION.format("Screen Recording"))
        if self._front_window() is None:
            raise not_running(app, {str(window.get("kCGWindowOwnerName")) for window in self._windows()})
        self._window: Any = None
        self._png = b""

    def screenshot(self) -> Pixels:
        self._window = self._front_window()
        if self._window is None:
            raise NotNow("the app shows no window on this desktop")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "window.png")
            # No sound, no shadow, and this window alone, whatever lies over it.
            command = ["screencapture", "-x", "-o", f"-l{self._window['kCGWindowNumber']}", str(path)]
            try:
                subprocess.run(command, check=True, capture_output=True, timeout=TIMEOUT)
                self._png = path.read_bytes()
            except (subprocess.SubprocessError, OSError) as error:
                raise NotNow("screencapture could not take the window") from error
        return load_screen(self._png, scale=1).rgb

    def tree(self) -> Node:
        shot = [self._window["kCGWindowBounds"][key] for key in BOUNDS]
        application = self._ax.AXUIElementCreateApplication(self._window["kCGWindowOwnerPID"])
        for window in self._attribute(application, "AXWindows") or ():
            frame = self._frame(window)
            if frame and all(abs(ours - theirs) <= 1 for ours, theirs in zip(frame, shot, strict=True)):
                try:
                    root = parse_tree(self._described(window, frame, 0), self._png)
                except InputError as error:
                    raise NotNow(str(error)) from error
                return replace(root, extra={"platform": "macos"})
        raise NotNow("the front window has no accessibility tree")

    def close(self) -> None:
        """Nothing is held open."""

    def _windows(self) -> list[Any]:
        """From front to back."""
        quartz = self._quartz
        listed = quartz.CGWindowListCopyWindowInfo(quartz.kCGWindowListOptionOnScreenOnly, quartz.kCGNullWindowID)
        return [window for window in listed or () if window["kCGWindowLayer"] == ORDINARY_LAYER]

    def _front_window(self) -> Any:
        own = (w for w in self._windows() if app_key(w.get("kCGWindowOwnerName", "")) == app_key(self._app))
        return next(own, None)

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
        # A table also lists every cell under its column.
        children = (
            [] if role == "AXColumn" or level >= MAX_LEVELS else list(self._attribute(element, "AXChildren") or ())
        )
        if len(children) > MAX_CHILDREN:
            children = list(self._attribute(element, "AXVisibleRows") or children[:MAX_CHILDREN])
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
