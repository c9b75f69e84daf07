"""Choosing in a menu or a list that a click has opened."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from classic.apps.drive.driver import Aim, Driver
from classic.apps.drive.errors import Ambiguous, NotYet
from classic.apps.drive.opened import drawn_entries
from classic.apps.drive.page import Page
from classic.apps.drive.query import Query
from classic.apps.drive.scrolling import scroll_until
from classic.apps.drive.selectors import Step, Text, below, best, call, name_fit, text_fit
from classic.core.node import Node
from classic.core.roles import INPUTS, PRESSABLE, Role

OPENING = 1500  # milliseconds, after which an entry that does not show is scrolled for
MENU_BAR = 72  # points from the top of its window, with the title bar
MAX_DEPTH = 5  # of menus within menus


def follow(driver: Driver, scope: Query, path: Sequence[Text], timeout: float | None) -> None:
    __tracebackhide__ = True

    def titles(page: Page, nodes: list[Node]) -> list[Node]:
        closed = [node for node in below(page, nodes) if not page.survey.holder(node, Role.MENU)]
        found = best((n for n in closed if not _unless_a_title(page, n)), lambda node: name_fit(path[0], node))
        return [node for node in found if node.role == Role.MENU_ITEM] or found

    first = scope.then(Step(call("menu", path[0]), titles, path[0], _unless_a_title))
    aim = driver.aim(lambda page: first.only(page, driver.nodes(first, page)), timeout)
    driver.click(aim)
    for title in path[1:]:
        aim = choose(driver, aim, title, timeout)


def _unless_a_title(page: Page, node: Node) -> str | None:
    """A menu bar's titles are bare words, so at the top of a window plain text may be one."""
    is_high = node.box.bottom - page.top(node).box.top <= MENU_BAR * (page.root.scale or 1)
    may_open = node.role in PRESSABLE or (is_high and page.role(node) in ("text", "tab"))
    return None if may_open else f"its role is {page.role(node)}"


def choose(driver: Driver, opener: Aim, title: Text, timeout: float | None) -> Aim:
    """Clicks the entry. If there is none, what was opened is closed again."""
    __tracebackhide__ = True

    def select(page: Page, nodes: list[Node]) -> list[Node]:
        if (found := _entries(opener, page, title)) or _opened(opener, page):
            return found
        drawn = drawn_entries(driver.source.engine, opener.page, opener.node.box, page)
        return best(drawn, lambda leaf: _fit(title, leaf))

    entry = Query((Step(f"the entry {title!r}", select, title, _unless_new(opener)),))
    try:
        try:
            driver.until(entry.one, OPENING)
        except Ambiguous:
            raise
        except NotYet:
            scroll_until(driver, lambda page: bool(entry.nodes(page)), lambda page: _opened(opener, page)[:1], timeout)
        aim = driver.aim(entry.one, timeout, lambda node: node.box.centre)
    except NotYet:
        _close(driver, opener)
        raise
    driver.click(aim)
    return aim


def _opened(opener: Aim, page: Page) -> list[Node]:
    """The menus that were not there before, the foremost first."""
    before = [node.box for node in opener.page.root.walk() if node.role == Role.MENU]
    return [node for node in page.root.walk() if node.role == Role.MENU and node.box not in before]


def _unless_new(opener: Aim) -> Callable[[Page, Node], str | None]:
    def test(page: Page, node: Node) -> str | None:
        if any(menu is above for menu in _opened(opener, page) for above in page.survey.ancestors(node)):
            return None
        # A page draws its menus itself, and the engine may not take them for menus.
        was_there = any(old.text == node.text and old.box.holds_centre(node.box) for old in opener.page.root.leaves())
        is_own = page.top(node).box.holds_centre(opener.node.box) or page.top(node).role == Role.MENU
        return None if is_own and not was_there and node.role not in INPUTS else "it is not in what was opened"

    return test


def _entries(opener: Aim, page: Page, title: Text) -> list[Node]:
    test = _unless_new(opener)
    fitting = best(
        (leaf for leaf in page.root.leaves() if leaf.text and _fit(title, leaf) and test(page, leaf) is None),
        lambda leaf: _fit(title, leaf),
    )
    opened = {id(leaf) for menu in _opened(opener, page) for leaf in menu.leaves()}
    return [leaf for leaf in fitting if id(leaf) in opened] or fitting


def _fit(title: Text, leaf: Node) -> float:
    return name_fit(title, leaf) or text_fit(title, leaf.text or "")


def _close(driver: Driver, opener: Aim) -> None:
    """Escape would close a dialog too, so it is pressed only while a menu is open."""
    for _ in range(MAX_DEPTH):
        page = driver.source.page()
        menus = [node for node in page.root.children if node.role == Role.MENU and len(node.leaves()) > 1]
        if not menus or not driver.has_focus(opener._replace(page=page, node=menus[0])):
            return
        with driver.settling():
            driver.press(opener._replace(page=page, node=menus[0]), ["Escape"])
