"""A walk through any app, by its own tree: the first window, another tab, a menu, and the preferences."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from classic import Box, Node, Role
from classic.apps.desktop.x11 import Desktop
from classic.apps.drive.hands import SystemHands, held
from classic.core.errors import InputError, NotNow
from classic.core.screen import Pixels
from classic.lab.recording import record
from classic.lab.recording.linux import LinuxSource
from tools.corpus.probed import ProbedSource

MESSAGE = 6  # leaves, at most
STARTING, OPENING, REACTION = 18, 2.5, 0.8  # seconds
MENUS_TRIED, TABS_TRIED = 3, 2
LIKELY_MENUS = "settings", "options", "preferences", "config", "edit", "tools", "file"
PREFERENCES = re.compile(r"preferences|settings|options|configur|setup|properties", re.I)
DIALOG = re.compile(r"(?!open|save|print|page|import|export|load|about|quit|exit).*(\.\.\.|…)", re.I)
ONWARD = re.compile(r"\W*(ok|close|continue|skip|no|cancel)$", re.I)


@dataclass
class Tagged:
    """A source that is opened once the app is there, stays open, and remembers its last tree."""

    open: Callable[[], LinuxSource | ProbedSource]
    scale: int
    tags: dict[str, Any]
    last: Node | None = None
    _source: LinuxSource | ProbedSource | None = None

    @property
    def area(self) -> Box:
        assert self._source
        return self._source.area

    def screenshot(self) -> Pixels:
        try:
            self._source = self._source or self.open()
        except InputError as error:
            raise NotNow(str(error)) from error
        return self._source.screenshot()

    def tree(self) -> Node:
        assert self._source
        self.last = root = self._source.tree()
        return replace(root, scale=self.scale, extra={**root.extra, **self.tags})

    def close(self) -> None:
        pass


@dataclass
class Tour:
    source: Tagged
    app: str
    folder: Path
    rng: Random
    hands: SystemHands = field(default_factory=SystemHands)

    def walk(self) -> None:
        self.hands.move(0, 0)
        self.save(STARTING)
        if onward := self.way_onward():
            self.open(onward[0], STARTING / 3)
        self.tabs(1)
        if entry := self.entry_in_a_menu() or next(iter(self.named(PREFERENCES, Role.BUTTON)), None):
            self.open(entry)
            self.tabs(TABS_TRIED)

    def way_onward(self) -> list[Node]:
        """Out of a tip of the day, a warning or a first question."""
        if self.titles() or not self.source.last:
            return []
        is_message = len(self.source.last.leaves()) <= MESSAGE
        onward = self.named(ONWARD, Role.BUTTON) * (is_message or self.windows() > 1)
        return onward or self.named(re.compile("."), Role.BUTTON) * is_message

    def save(self, seconds: float) -> None:
        for event in record(self.source, self.app, self.folder, seconds):
            print(event)
            if isinstance(event, Path):
                return

    def look(self) -> None:
        self.source.last = None
        with suppress(NotNow):
            self.source.screenshot()
            self.source.tree()

    def click(self, node: Node) -> None:
        corner = self.source.area
        self.hands.move(round(corner.left + node.box.centre_x), round(corner.top + node.box.centre_y))
        time.sleep(REACTION / 8)
        self.hands.click("left", 1)
        time.sleep(REACTION)

    def open(self, node: Node, seconds: float = OPENING) -> None:
        self.click(node)
        self.hands.move(0, 0)
        self.source.last = None
        self.save(seconds)

    def windows(self) -> int:
        with closing(Desktop()) as desktop:
            return len(desktop.frames())

    def within(self, role: Role) -> list[Node]:
        holders = self.source.last.search(role=role) if self.source.last else []
        return [child for holder in holders for child in holder.children if child.enabled is not False]

    def titles(self) -> list[Node]:
        return [node for node in self.within(Role.MENU_BAR) if node.role == Role.MENU_ITEM]

    def named(self, words: re.Pattern[str], role: Role) -> list[Node]:
        nodes = self.source.last.search(role=role) if self.source.last else []
        return [node for node in nodes if words.match(node.name or "") and node.enabled is not False]

    def tabs(self, count: int) -> None:
        seen = set()
        for _ in range(count):
            tabs = [node for node in self.within(Role.TAB_GROUP) if node.role == Role.RADIO_BUTTON]
            seen |= {tab.name for tab in tabs if tab.value}
            if others := [tab for tab in tabs if tab.name not in seen]:
                self.open(self.rng.choice(others))

    def entry_in_a_menu(self) -> Node | None:
        """Its menu is left open. Failing preferences, any dialog will do."""

        def rank(title: Node) -> int:
            return next((n for n, word in enumerate(LIKELY_MENUS) if word in (title.name or "").lower()), 99)

        window, titles, second_best = self.source.last, sorted(self.titles(), key=rank)[:MENUS_TRIED], None
        for title in titles:
            self.click(title)
            self.source.last = None
            if title is titles[0]:
                self.save(0)
            if not self.source.last:
                self.look()
            entries = self.within(Role.MENU)
            if entry := next((entry for entry in entries if PREFERENCES.search(entry.name or "")), None):
                return entry
            second_best = second_best or next(((title, e) for e in entries if DIALOG.match(e.name or "")), None)
            for _ in range(2):
                if self.windows() > 1:
                    held(self.hands, ["Escape"]).close()
                    time.sleep(REACTION / 4)
            self.source.last = window
        if second_best:
            self.click(second_best[0])
        return second_best and second_best[1]
