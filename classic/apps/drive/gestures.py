"""Actions of more than one input: focusing, dragging and scrolling."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from itertools import chain

from classic.apps.drive.driver import STILL, Aim, Driver
from classic.apps.drive.errors import NotYet
from classic.apps.drive.forms import in_field
from classic.apps.drive.page import Page
from classic.apps.drive.pinning import at_the_place_of
from classic.apps.drive.query import Query, described
from classic.apps.drive.scrolling import TURNED, panes_in, resting_spot, scroll_until
from classic.apps.drive.selectors import has_part, text_of
from classic.core.geometry import Box
from classic.core.node import Node, click_spot
from classic.core.roles import INPUTS, INTERACTIVE, Role

Spot = Callable[[Node], tuple[float, float]]
Target = Callable[[Page], Node]

DRAG_STEPS = 10  # toolkits begin a drag only after the pointer has moved a little


def spot_at(position: Mapping[str, float] | None, query: Query) -> Spot:
    """`position` is in pixels from its top left corner. Without one, a row is hit on the words that `query` sought."""
    sought = [step.sought for step in query.steps if step.sought is not None]

    def spot(node: Node) -> tuple[float, float]:
        if position is not None:
            return node.box.left + position["x"], node.box.top + position["y"]
        if node.role not in (Role.ROW, Role.CELL):
            return click_spot(node)
        # The middle of a row may be its Delete button; and where close rows were read as one, another row.
        inert = [leaf for leaf in node.leaves() if leaf.role == Role.STATIC_TEXT]
        named = (leaf for words in reversed(sought) for leaf in inert if has_part(text_of(leaf), words))
        return click_spot(next(chain(named, inert), node))

    return spot


def focus(driver: Driver, target: Target, spot: Spot, timeout: float | None) -> Aim:
    """Where keys for it must go. A field or a text is clicked for that; a button would be pressed, so it is not."""

    def window_of(page: Page) -> Aim | None:
        node = target(page)
        if node.role not in (Role.WINDOW, Role.MENU) and not page.is_dialog(node):
            return None
        tops = (
            page.windows or [node] if node is page.root else page.family(node) if node.role == Role.WINDOW else [node]
        )
        if not (front := next((top for top in tops if page.has_focus(top)), None)):
            raise NotYet("its window does not have the focus, so nothing was typed")
        return Aim(page, front, front.box.centre)

    if window := driver.until(window_of, timeout):
        return window
    aim = driver.aim(target, timeout, lambda node: in_field(node) if node.role in INPUTS else spot(node))
    last, others = driver.focused, (n for n in aim.page.top(aim.node).leaves() if n is not aim.node)
    was_clicked = last and any(node is aim.node for node in at_the_place_of(last.page, last.node, aim.page))
    has_keys = aim.node.extra.get("focused") or (was_clicked and not any(n.extra.get("focused") for n in others))
    if not (has_keys and driver.has_focus(aim)):
        if aim.node.role in INTERACTIVE - INPUTS:
            raise NotYet(f"{described(aim.page, aim.node)} does not have the focus, and a click would operate it")
        driver.click(aim)
    return aim


def drag(driver: Driver, source: Target, target: Target, grip: Spot, drop: Spot, timeout: float | None) -> None:
    def both(page: Page) -> Node:
        x, y = drop(end := target(page))
        if obstacle := page.obstacle(end, Box(int(x), int(y), int(x) + 1, int(y) + 1)):
            raise NotYet(f"{described(page, end)} cannot be reached: {obstacle}")
        return source(page)

    aim = driver.aim(both, timeout, grip)
    (x, y), (to_x, to_y) = aim.spot, drop(target(aim.page))
    driver.move(aim.page, aim.spot)
    with driver.settling():
        driver.hands.button("left", True)
        try:
            for share in (step / DRAG_STEPS for step in range(1, DRAG_STEPS + 1)):
                time.sleep(STILL / 2)
                driver.move(aim.page, (x + share * (to_x - x), y + share * (to_y - y)))
            time.sleep(STILL)
        finally:
            driver.hands.button("left", False)


def reveal(driver: Driver, query: Query, timeout: float | None) -> None:
    def panes(page: Page) -> list[Node]:
        found = [nodes for nodes in query.stages(page) if nodes]
        if len(found) == 1 and query.steps[0].code.startswith("window("):
            raise NotYet(query.why_none(page))
        holders = ([node for node in nodes if node.children and node.role != Role.ROW] for nodes in reversed(found))
        return panes_in(page, next(filter(None, holders), [page.root]))

    driver.until(panes, timeout)
    scroll_until(driver, lambda page: bool(driver.nodes(query, page)), panes, timeout)
    query.one(driver.source.page())


def turn_wheel(driver: Driver, target: Target, right: int, down: int, timeout: float | None) -> None:
    aim = driver.aim(target, timeout, needs_enabled=False)
    spot = resting_spot(aim.page, aim.node.box, aim.node) if aim.node.children or aim.node.role in TURNED else None
    if aim.node.role in TURNED and not spot:
        raise NotYet(f"over {described(aim.page, aim.node)}, the wheel would change its value")
    driver.move(aim.page, spot or aim.spot)
    with driver.settling():
        driver.hands.scroll(right, down)
