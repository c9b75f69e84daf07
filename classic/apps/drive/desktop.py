"""Where locators begin: a live desktop, or one screenshot."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

from classic.apps.drive.driver import ACTION_TIMEOUT, Driver
from classic.apps.drive.hands import Hands
from classic.apps.drive.locator import Locator
from classic.apps.drive.page import Page
from classic.apps.drive.pinning import pinned
from classic.apps.drive.query import Query
from classic.apps.drive.sources import Frames, LiveSource, Source
from classic.apps.drive.trace import Trace
from classic.apps.watch.absence import View
from classic.apps.watch.sight import Sight, look
from classic.capture import capture
from classic.core.errors import SettingsError
from classic.core.node import Node
from classic.engine import Engine, default_engine
from classic.stages.screen.decode import ImageSource

REMEMBERED = 8  # snapshots


class Desktop(Locator):
    """The live screen, or a `monitor` of it.

    `frames` gives each next frame from elsewhere, such as a VNC client, and `hands` takes the input there.
    `trace` is an HTML file, or a folder for `trace.html`. `timeout` is each action's, in milliseconds.
    With `restore_pointer`, each action puts the pointer back where it was.
    """

    def __init__(
        self,
        *,
        trace: str | os.PathLike[str] | None = None,
        timeout: float = ACTION_TIMEOUT,
        engine: Engine | None = None,
        monitor: int | None = None,
        frames: Frames | None = None,
        hands: Hands | None = None,
        restore_pointer: bool = False,
    ) -> None:
        if frames and monitor is not None:
            raise SettingsError("give a monitor or your own frames, not both")
        source = LiveSource(engine or default_engine(), frames or partial(capture, monitor), frames is None)
        recorder = None if trace is None else Trace(Path(trace))
        super().__init__(Driver(source, hands, recorder, timeout, restore_pointer), Query())
        self._snapshots: list[Page] = []

    def set_default_timeout(self, timeout: float) -> None:
        self._driver.timeout = timeout

    def snapshot(self) -> Node:
        """The tree of the screen now, with refs that last."""
        page = self._driver.source.page()
        self._snapshots = [*(other for other in self._snapshots if other is not page), page][-REMEMBERED:]
        return page.root

    def target(self, node: Node, tree: Node | None = None) -> Locator:
        """That node of a recent `snapshot`, or of another `tree` of this screen; and never what has taken its place."""
        pages = [Page(View(Sight(tree), self._driver.source.glance().stack))] if tree else reversed(self._snapshots)
        if not (page := next((page for page in pages if any(other is node for other in page.root.walk())), None)):
            raise SettingsError("that node is not of a recent snapshot: give its tree too")
        return Locator(self._driver, Query((pinned(page, node),)))


def locate(screen: Node | ImageSource, engine: Engine | None = None) -> Locator:
    """Locators over a tree, a stored one or a screenshot. They need no display, wait for nothing, and cannot act."""
    engine = engine or default_engine()
    if isinstance(screen, str | os.PathLike) and Path(screen).suffix.lower() == ".json":
        screen = Node.load(screen)
    sight = Sight(screen) if isinstance(screen, Node) else look(engine, screen)
    return Locator(Driver(Source(engine, sight)), Query())
