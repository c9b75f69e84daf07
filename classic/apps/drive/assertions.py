"""`expect`: assertions that look again until they hold."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partialmethod

from classic.apps.drive.errors import NotYet
from classic.apps.drive.forms import TOGGLE, control, value_of
from classic.apps.drive.locator import HIDDEN, Locator
from classic.apps.drive.page import Page
from classic.apps.drive.presence import insist_gone
from classic.apps.drive.query import described
from classic.apps.drive.selectors import Text, call, plain, text_of
from classic.apps.drive.snapshots import lack_in, parse_template
from classic.apps.find.roles import expansion, is_off, is_on, is_selected
from classic.core.names import drawn_as
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import FORM_ROLES, SECURE, TOGGLES, Role

TIMEOUT = 5000  # milliseconds, as in Playwright


def expect(locator: Locator, message: str | None = None) -> Expectation:
    return Expectation(locator, message)


class Expectation:
    """Each `to_` has a `not_to_`. A failure is an `AssertionError`."""

    def __init__(self, locator: Locator, message: str | None = None, is_negated: bool = False) -> None:
        self._locator, self._message, self._is_negated = locator, message, is_negated
        self._driver, self._query = locator._driver, locator._query

    def to_be_visible(self, *, visible: bool = True, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self._presence("to_be_visible()", visible, timeout)

    def to_be_hidden(self, *, timeout: float | None = None) -> None:
        """Only when it can be seen to have gone: a covered or minimized thing is not hidden, but out of sight."""
        __tracebackhide__ = True
        self._presence("to_be_hidden()", False, timeout)

    def to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        __tracebackhide__ = True

        def judge(page: Page) -> None:
            nodes = self._driver.nodes(self._query, page)
            if (len(nodes) == count) is self._is_negated:
                raise NotYet(f"{len(nodes)} match" if nodes else self._query.why_none(page))
            if not nodes:
                insist_gone(self._driver, self._query, page)

        self._until(call("to_have_count", count), judge, timeout)

    def to_have_text(
        self, expected: Text | Sequence[Text], *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """All of its text, with no slip forgiven; or, given a list, that of each match."""
        __tracebackhide__ = True
        self._text("to_have_text", expected, lambda a, b: _says(a, b, ignore_case, True), timeout)

    def to_contain_text(
        self, expected: Text | Sequence[Text], *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        __tracebackhide__ = True
        self._text("to_contain_text", expected, lambda a, b: _says(a, b, ignore_case, False), timeout)

    def to_have_value(self, value: Text, *, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        field = control(self._driver, self._query, FORM_ROLES, "a field or a pop-up")

        def judge(page: Page) -> None:
            if (node := field(page)).subrole == SECURE:
                raise NotYet("a secure field does not show its value")
            if _says(value, value_of(node), False, True) is self._is_negated:
                raise NotYet(f"{described(page, node)} shows {quoted(value_of(node))}")

        # It may be a secret until the field is known to show it, and then the screen has it anyway.
        self._until(f"to_have_value({HIDDEN})", judge, timeout)

    def to_be_empty(self, *, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self._state("empty", lambda node: not (text_of(node) if node.children else value_of(node)), timeout)

    def to_be_checked(self, *, checked: bool = True, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        toggle = control(self._driver, self._query, TOGGLES, TOGGLE)
        self._state("checked" if checked else "unchecked", is_on if checked else is_off, timeout, toggle)

    def to_be_enabled(self, *, enabled: bool = True, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self._state("enabled" if enabled else "disabled", lambda node: (node.enabled is not False) is enabled, timeout)

    def to_be_disabled(self, *, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self.to_be_enabled(enabled=False, timeout=timeout)

    def to_be_selected(self, *, timeout: float | None = None) -> None:
        """Of a tab or a row, or of what is in a row."""
        __tracebackhide__ = True

        def own(page: Page) -> Node:
            node = self._locator._one(page)
            return node if node.role in TOGGLES else page.survey.holder(node, Role.ROW) or node

        self._state("selected", is_selected, timeout, own)

    def to_be_focused(self, *, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self._state("focused", lambda node: node.extra.get("focused") is True, timeout)

    def to_be_expanded(self, *, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self._state("expanded", lambda node: expansion(node) is True, timeout)

    def to_match_aria_snapshot(self, expected: str, *, timeout: float | None = None) -> None:
        """It holds these items in this order, at any depth, and may hold others."""
        __tracebackhide__ = True
        template = parse_template(expected)

        def judge(page: Page) -> None:
            lack = lack_in(page, self._locator._one(page), template)
            if bool(lack) is not self._is_negated:
                raise NotYet(lack or "it matches")

        self._until("to_match_aria_snapshot()", judge, timeout)

    def _presence(self, code: str, is_wanted: bool, timeout: float | None) -> None:
        __tracebackhide__ = True
        if is_wanted is self._is_negated:
            self._until(code, lambda page: insist_gone(self._driver, self._query, page), timeout)
        else:
            self._until(code, self._locator._one, timeout)

    def _text(
        self, name: str, expected: Text | Sequence[Text], says: Callable[[Text, str], bool], timeout: float | None
    ) -> None:
        __tracebackhide__ = True
        is_one = isinstance(expected, str | re.Pattern)
        wanted: Sequence[Text] = [expected] if isinstance(expected, str | re.Pattern) else expected

        def judge(page: Page) -> None:
            nodes = [self._locator._one(page)] if is_one else self._driver.nodes(self._query, page)
            texts = [text_of(node) for node in nodes]
            rest = iter(texts)
            in_order = all(any(says(one, text) for text in rest) for one in wanted)
            if (in_order and (len(texts) == len(wanted) or name == "to_contain_text")) is self._is_negated:
                raise NotYet(f"it shows {', '.join(map(quoted, texts))}" if nodes else self._query.why_none(page))

        self._until(call(name, expected), judge, timeout)

    def _state(
        self,
        name: str,
        holds: Callable[[Node], bool],
        timeout: float | None,
        target: Callable[[Page], Node] | None = None,
    ) -> None:
        __tracebackhide__ = True

        def judge(page: Page) -> None:
            if holds(node := (target or self._locator._one)(page)) is self._is_negated:
                raise NotYet(f"{described(page, node)} is {'' if self._is_negated else 'not '}{name}")

        self._until(f"to_be_{name}()", judge, timeout)

    def _until(self, code: str, judge: Callable[[Page], object], timeout: float | None) -> None:
        __tracebackhide__ = True
        title = f"expect({self._locator!r}).{'not_' * self._is_negated}{code}"
        with self._driver.step(title):
            try:
                self._driver.until(judge, TIMEOUT if timeout is None else timeout)
            except NotYet as reason:
                raise AssertionError("\n".join(filter(None, (self._message, f"{title}: {reason}")))) from None

    def _negated(self, name: str, /, *arguments: object, **named: object) -> None:
        __tracebackhide__ = True
        getattr(Expectation(self._locator, self._message, True), name)(*arguments, **named)

    not_to_be_visible = partialmethod(_negated, "to_be_visible")
    not_to_be_hidden = partialmethod(_negated, "to_be_hidden")
    not_to_have_count = partialmethod(_negated, "to_have_count")
    not_to_have_text = partialmethod(_negated, "to_have_text")
    not_to_contain_text = partialmethod(_negated, "to_contain_text")
    not_to_have_value = partialmethod(_negated, "to_have_value")
    not_to_be_empty = partialmethod(_negated, "to_be_empty")
    not_to_be_checked = partialmethod(_negated, "to_be_checked")
    not_to_be_enabled = partialmethod(_negated, "to_be_enabled")
    not_to_be_disabled = partialmethod(_negated, "to_be_disabled")
    not_to_be_selected = partialmethod(_negated, "to_be_selected")
    not_to_be_focused = partialmethod(_negated, "to_be_focused")
    not_to_be_expanded = partialmethod(_negated, "to_be_expanded")
    not_to_match_aria_snapshot = partialmethod(_negated, "to_match_aria_snapshot")


def _says(wanted: Text, text: str, ignore_case: bool, is_whole: bool) -> bool:
    """Only letters that are drawn alike may differ."""
    if isinstance(wanted, re.Pattern):
        return bool(re.search(wanted.pattern, plain(text), wanted.flags | re.IGNORECASE * ignore_case))
    first, second = (drawn_as(plain(one).casefold() if ignore_case else plain(one)) for one in (wanted, text))
    return first == second if is_whole else first in second
