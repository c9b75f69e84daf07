"""Which window to speak for, if any."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from classic.apps.desktop.stack import Kind, Listed


class Target:
    """The front window; with a `title`, only while that is the window so titled, or one of its dialogs.

    `speaks_itself` is asked once about each window.
    """

    def __init__(self, title: str | None, speaks_itself: Callable[[Listed], bool]) -> None:
        self._title, self._speaks_itself = title and title.casefold(), speaks_itself
        self._titled: set[int] = set()  # a title changes with the document
        self._verdicts: dict[int, bool] = {}
        self._front: int | None = None

    def chosen(self, stack: Sequence[Listed]) -> Listed | None:
        windows = {window.id: window for window in stack if window.kind in (Kind.WINDOW, Kind.DIALOG)}
        self._verdicts = {key: verdict for key, verdict in self._verdicts.items() if key in windows}
        self._titled = {
            key for key, w in windows.items() if key in self._titled or (self._title or "") in w.title.casefold()
        }
        active = next((window for window in stack if window.is_active and window.is_shown), None)
        # A menu may take the focus from its window, and so may the bridge's own.
        if not active or not (active.kind is Kind.POPUP or active.process == os.getpid()):
            self._front = active.id if active else None
        front = windows.get(self._front or 0)
        if not front or not front.is_shown or not self._is_wanted(front, windows):
            return None
        if front.id not in self._verdicts:
            self._verdicts[front.id] = self._speaks_itself(front)
        return None if self._verdicts[front.id] else front

    def _is_wanted(self, front: Listed, windows: dict[int, Listed]) -> bool:
        processes = {windows[key].process for key in self._titled} - {None}
        if front.id in self._titled or (front.kind is Kind.DIALOG and front.process in processes):
            return True
        others = {key: window for key, window in windows.items() if window is not front}
        if front.owner not in others:
            return False
        return front.owner in self._titled or self._is_wanted(
            others[front.owner], windows | {front.id: front._replace(owner=None)}
        )
