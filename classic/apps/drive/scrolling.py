"""Turning the wheel until a thing shows."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median

from classic.apps.drive.driver import Driver, is_unchanged
from classic.apps.drive.errors import NotYet
from classic.apps.drive.page import Page
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role

SCROLLING = frozenset({Role.SCROLL_AREA, Role.TABLE, Role.LIST, Role.OUTLINE, Role.TEXT_AREA})
# Over these, the wheel changes a value.
TURNED = frozenset({Role.POP_UP_BUTTON, Role.INCREMENTOR, Role.SLIDER, Role.RADIO_BUTTON})
NOTCH = 180  # points of height for each notch at a time: a notch scrolls up to 120, and nothing may be skipped
STRIDE, MAX_NOTCHES = 0.6, 15  # of its height at a time, once a notch has been measured
SHARES = (0.5, 0.3, 0.7, 0.1, 0.9, 0.03, 0.97)  # of its width and height, where the pointer may rest
MAX_PANES = 3
JITTER = 3  # px by which a text's box may differ between readings
SCROLL_BAR = 20  # points; one that fades in and out is no movement


def panes_in(page: Page, scopes: Sequence[Node]) -> list[Node]:
    """What may scroll, the largest first; and then the scopes themselves."""
    scopes = page.windows[:1] or scopes if scopes[0] is page.root else scopes
    panes = (node for scope in scopes for node in (scope, *page.inside(scope)) if node.role in SCROLLING)
    free = sorted((pane for pane in panes if not page.is_blocked(pane)), key=lambda pane: -pane.box.area)
    return [*free[:MAX_PANES], *(scope for scope in scopes[:1] if scope.role not in SCROLLING)]


def resting_spot(page: Page, area: Box, within: Node) -> tuple[float, float] | None:
    turned = [leaf.box.grown(2) for leaf in page.root.leaves() if leaf.role in TURNED]
    for x, y in ((area.left + x * area.width, area.top + y * area.height) for y in SHARES for x in SHARES):
        spot = Box(int(x), int(y), int(x) + 1, int(y) + 1)
        if not any(box.contains(spot) for box in turned) and not page.obstacle(within, spot):
            return x, y
    return None


def scroll_until(
    driver: Driver, shows: Callable[[Page], bool], panes: Callable[[Page], Sequence[Node]], timeout: float | None
) -> bool:
    """Each pane is turned down to its end, and then up."""
    deadline = time.monotonic() + ((driver.timeout if timeout is None else timeout) / 1000 or math.inf)
    page = first = driver.source.page()
    for pane in panes(first):
        scale = first.root.scale or 1
        notches = max(int(pane.box.height / scale / NOTCH), 1)
        for way in (1, -1):
            while not shows(page):
                if time.monotonic() > deadline:
                    raise NotYet("the time ran out while scrolling for it")
                top = next((n for n in page.root.children if n.box == first.top(pane).box), page.root)
                if not (page.live and (spot := resting_spot(page, pane.box, top))):
                    break
                driver.move(page, spot)
                before = driver.source.glance().live.pixels
                with driver.settling():
                    driver.hands.scroll(0, way * notches)
                earlier, page = page, driver.source.page()
                if moved := _travel(earlier, page, pane.box):
                    notches = min(max(int(notches * STRIDE * pane.box.height / moved), 1), MAX_NOTCHES)
                inner = pane.box._replace(right=max(pane.box.right - round(SCROLL_BAR * scale), pane.box.left + 1))
                if page.live and is_unchanged(before, page.live.pixels, inner, scale):
                    break
    return shows(page)


def _travel(before: Page, after: Page, pane: Box) -> float:
    """How far its texts have moved up or down; 0 if that cannot be told."""

    def heights(page: Page) -> dict[str, int]:
        texts = [(n.text, n.box.top) for n in page.root.leaves() if n.text and pane.contains(n.box)]
        counts = Counter(text for text, _ in texts)
        return {text: top for text, top in texts if counts[text] == 1}

    then, now = heights(before), heights(after)
    moves = [move for text in then.keys() & now.keys() if (move := abs(then[text] - now[text])) > JITTER]
    return median(moves) if moves else 0
