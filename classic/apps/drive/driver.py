"""Looking and waiting, and the checks that stand between a target and the hands."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from classic.apps.desktop.stack import Listed
from classic.apps.drive.errors import Ambiguous, LocatorError, NotYet, Stopped
from classic.apps.drive.hands import Button, Hands, SystemHands, held
from classic.apps.drive.page import Page
from classic.apps.drive.query import Query, described
from classic.apps.drive.sources import Source
from classic.apps.drive.trace import Trace
from classic.apps.watch.absence import Absence
from classic.apps.watch.waiting import turns
from classic.core.errors import SettingsError
from classic.core.geometry import Box
from classic.core.node import Node, click_spot
from classic.core.roles import Role
from classic.core.screen import Pixels

T = TypeVar("T")

ACTION_TIMEOUT = 30_000  # milliseconds, as in Playwright
STILL = 0.06  # seconds between two captures that must agree
REACTION, SETTLING = 0.4, 1.5  # seconds for an app to begin to answer an input, and to finish
QUIET = 3  # captures that agree, after which it has finished
TIE = 1.0  # seconds that two matches may last, as while one window replaces another
PINCH = 3.0  # seconds that an action waits for the very role before it takes a like one
REPAINTED, CARET = 12, 3  # grey levels; points
CORNER = 1  # px
BURST = 8  # characters that are typed between two checks of the focus


class Aim(NamedTuple):
    page: Page
    node: Node
    spot: tuple[float, float]
    """In the page's pixels."""


@dataclass
class Record:
    """What a step has to show for itself."""

    title: str
    page: Page | None = None
    node: Node | None = None


@dataclass
class Driver:
    source: Source
    own_hands: Hands | None = None
    trace: Trace | None = None
    timeout: float = ACTION_TIMEOUT
    restores_pointer: bool = False
    focused: Aim | None = None
    """What was last clicked, and so has the keys."""
    _record: Record | None = None
    _is_at_a_pinch: bool = False
    _placed: tuple[int, int] | None = None
    _pointer_was: tuple[int, int] | None = None
    _absences: dict[str, Absence] = field(default_factory=dict)

    @cached_property
    def hands(self) -> Hands:
        if not self.source.is_live:
            raise SettingsError("a screenshot or a stored tree cannot be acted on: use a Desktop")
        return self.own_hands or SystemHands()

    @contextmanager
    def step(self, title: str) -> Iterator[Record]:
        """One line of the trace. Steps within it are a part of it."""
        __tracebackhide__ = True
        if self._record:
            yield self._record
            return
        self._record = record = Record(title)
        failure = None
        try:
            yield record
        except NotYet as reason:
            failure = f"{record.title}: {reason}"
            raise LocatorError(failure) from None
        except BaseException as error:
            failure = str(error) or type(error).__name__
            raise
        finally:
            self._record = None
            if self._pointer_was:
                self.hands.move(*self._pointer_was)
            self._pointer_was = None
            if self.trace and (page := (self.source.last if failure else record.page) or self.source.last):
                self.trace.add(record.title, page, record.node if page is record.page else None, failure)

    def until(self, judge: Callable[[Page], T], timeout: float | None = None, *, to_act: bool = False) -> T:
        """Its answer at the first look that has one. A `timeout` is in milliseconds, and 0 is none at all."""
        __tracebackhide__ = True
        timeout = self.timeout if timeout is None else timeout
        tied_since, started = math.inf, time.monotonic()
        deadline = started + (timeout / 1000 or math.inf)
        for looks, _ in enumerate(turns(math.inf), 1):
            if "hands" in vars(self):
                self._heed_the_corner()
            self._is_at_a_pinch = to_act and time.monotonic() - started > PINCH
            try:
                return judge(self.source.page())
            except NotYet as reason:
                now = time.monotonic()
                tied_since = min(tied_since, now) if isinstance(reason, Ambiguous) else math.inf
                if not self.source.is_live or now - tied_since > TIE:
                    raise
                if now > deadline and looks > 1:  # one look may take longer than the whole time
                    raise NotYet(f"after {timeout / 1000:g} s, {reason}") from None
            finally:
                self._is_at_a_pinch = False
        raise AssertionError("the turns never end")

    def nodes(self, query: Query, page: Page) -> list[Node]:
        """Notes where each part of the chain was seen, for when it is later to be gone."""
        stages = list(query.stages(page))
        if self._is_at_a_pinch and not stages[-1] and (select := query.steps[-1].at_a_pinch):
            stages[-1] = select(page, stages[-2])
        for length, nodes in enumerate(stages):
            if length and nodes:
                self.absence(Query(query.steps[:length])).saw(page.view, nodes)
        if self._record:
            self._record.page, self._record.node = page, next(iter(stages[-1]), None)
        return stages[-1]

    def absence(self, query: Query) -> Absence:
        return self._absences.setdefault(str(query), Absence())

    def aim(
        self,
        target: Callable[[Page], Node],
        timeout: float | None = None,
        spot: Callable[[Node], tuple[float, float]] = click_spot,
        *,
        force: bool = False,
        needs_enabled: bool = True,
    ) -> Aim:
        """Waits until the target is there, enabled, on top and still. The screen is then as it was read."""
        __tracebackhide__ = True
        _ = self.hands  # a missing library is told before any wait
        before: Box | None = None

        def ready(page: Page) -> Aim:
            nonlocal before
            node = target(page)
            x, y = spot(node)
            was_there, before = before == node.box, node.box
            if needs_enabled and node.enabled is False and not force:
                raise NotYet(f"{described(page, node)} is disabled")
            if obstacle := page.obstacle(node, Box(int(x), int(y), int(x) + 1, int(y) + 1)):
                raise NotYet(f"{described(page, node)} cannot be reached: {obstacle}")
            if not self._is_still(page, node, was_there, force):
                raise NotYet(f"{described(page, node)} keeps moving or changing")
            return Aim(page, node, (x, y))

        aim = self.until(ready, timeout, to_act=True)
        if self._record:
            self._record.page, self._record.node = aim.page, aim.node
        return aim

    def _is_still(self, page: Page, node: Node, was_there: bool, force: bool) -> bool:
        """Its whole window; or, where something else in that never rests, its own line at two readings."""
        time.sleep(STILL)
        now, then = self.source.glance(), page.live
        if not (then and now.is_steady and page.view.is_steady and _layout(now.stack) == _layout(page.view.stack)):
            return False
        window, scale = page.top(node).box, page.root.scale or 1
        if force or is_unchanged(then.pixels, now.live.pixels, window, scale):
            return True
        if node.role in (Role.WINDOW, Role.TEXT_AREA, Role.IMAGE):  # whatever these show, they are the same thing
            return was_there
        row = page.survey.holder(node, Role.ROW)
        beside = page.survey.line(node, lambda leaf: leaf.role == Role.STATIC_TEXT)[:1]
        own = Box.around(one.box for one in (row or node, *beside))
        return was_there and is_unchanged(then.pixels, now.live.pixels, own, scale)

    def move(self, page: Page, spot: tuple[float, float]) -> None:
        self._heed_the_corner()
        if self.restores_pointer and not self._pointer_was:
            self._pointer_was = self.hands.position()
        self._placed = page.live.screen_point(*spot) if page.live else (0, 0)
        self.hands.move(*self._placed)

    def click(self, aim: Aim, button: Button = "left", count: int = 1, modifiers: Sequence[str] = ()) -> None:
        self.move(aim.page, aim.spot)
        with self.settling(), held(self.hands, modifiers):
            self.hands.click(button, count)
        self.focused = aim

    def press(self, aim: Aim, chord: Sequence[str]) -> None:
        self._insist_on_focus(aim)
        held(self.hands, chord).close()

    def type(self, aim: Aim, text: str) -> None:
        # A line's end or a tab may take the focus elsewhere.
        for line in text.replace("\t", "\t\0").replace("\n", "\n\0").split("\0"):
            for start in range(0, len(line), BURST):
                self._insist_on_focus(aim)
                self.hands.type(line[start : start + BURST])
            if line.endswith(("\n", "\t")) and aim.node.role != Role.TEXT_AREA:
                time.sleep(REACTION)

    def has_focus(self, aim: Aim) -> bool:
        """Whether keys would now go to its window."""
        own, now = aim.page.listed(aim.node), self.source.glance()
        if aim.page.top(aim.node).role == Role.MENU:
            return not own or any(window.id == own.id for window in now.stack or ())
        if own:
            return any(window.id == own.id and window.is_active and window.is_shown for window in now.stack or ())
        page, name = self.source.page(), aim.page.top(aim.node).name
        tops = page.windows if aim.page.windows else [page.root]
        return any(page.has_focus(top) for top in tops if top.name == name or top.box == aim.page.top(aim.node).box)

    def _insist_on_focus(self, aim: Aim) -> None:
        self._heed_the_corner()
        if not any(self.has_focus(aim) for _ in turns(REACTION)):
            raise NotYet("its window does not have the focus, so no more was typed")

    @contextmanager
    def settling(self) -> Iterator[None]:
        """Afterwards, gives the app time to answer: the next step must not act on the screen from before."""
        pixels = self.source.latest().live.pixels
        yield
        started, quiet, has_answered = time.monotonic(), 0, False
        while (spent := time.monotonic() - started) < SETTLING and (
            quiet < QUIET if has_answered else spent < REACTION
        ):
            time.sleep(STILL)
            now = self.source.glance().live.pixels
            is_same = is_unchanged(pixels, now, Box(0, 0, *now.shape[1::-1]), 1)
            pixels, quiet, has_answered = now, (quiet + 1) * is_same, has_answered or not is_same

    def _heed_the_corner(self) -> None:
        (x, y), area = self.hands.position(), self.source.latest().live.area
        is_at_side = min(abs(x - area.left), abs(x - area.right + 1)) <= CORNER
        is_at_end = min(abs(y - area.top), abs(y - area.bottom + 1)) <= CORNER
        if is_at_side and is_at_end and (x, y) != self._placed:
            self._pointer_was = None
            raise Stopped("stopped, because the pointer is in a corner of the screen")


def is_unchanged(before: Pixels, after: Pixels, box: Box, scale: float) -> bool:
    """A caret may blink."""
    if before.shape != after.shape:
        return False
    if np.array_equal(before[box.slices], after[box.slices]):
        return True
    apart = cv2.absdiff(before[box.slices], after[box.slices]).max(2) > REPAINTED
    return bool(np.count_nonzero(apart.any(0)) <= CARET * scale)


def _layout(stack: list[Listed] | None) -> list[tuple[int, Box]]:
    return [(window.id, window.box) for window in stack or () if window.is_shown]
