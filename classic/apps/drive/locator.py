"""A lazy, strict way to name a thing on the screen, with Playwright's names."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from classic.apps.drive import forms, gestures, menus, selectors
from classic.apps.drive.driver import Driver
from classic.apps.drive.errors import NotYet
from classic.apps.drive.hands import Button, chord_of
from classic.apps.drive.page import Page
from classic.apps.drive.presence import insist_gone
from classic.apps.drive.query import Query
from classic.apps.drive.selectors import Step, Text, call, has_part, text_of, unique
from classic.apps.drive.tables import by_column
from classic.apps.find.pictures import find_picture
from classic.apps.find.places import Side
from classic.apps.find.roles import is_on
from classic.core.errors import SettingsError
from classic.core.node import Node
from classic.core.roles import TOGGLES
from classic.formats.aria import to_plain_aria
from classic.stages.screen.decode import ImageSource

T = TypeVar("T")
HIDDEN = "…"  # stands for typed text that the screen does not show


class Locator:
    """Nothing is looked for until it is asked or acted on. Every `timeout` is in milliseconds."""

    def __init__(self, driver: Driver, query: Query) -> None:
        self._driver, self._query = driver, query

    def __repr__(self) -> str:
        return str(self._query)

    def _then(self, step: Step) -> Locator:
        return Locator(self._driver, self._query.then(step))

    # Finding

    def window(self, title: Text | None = None) -> Locator:
        """The window with this in its title, or the front one; with its menus and dialogs."""
        return Locator(self._driver, replace(self._query.then(selectors.by_title(title)), title=title))

    def get_by_role(
        self,
        role: str,
        *,
        name: Text | None = None,
        exact: bool = False,
        has_text: Text | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        selected: bool | None = None,
        pressed: bool | None = None,
        level: int | None = None,
    ) -> Locator:
        states = {"checked": checked, "disabled": disabled, "expanded": expanded, "selected": selected}
        return self._then(selectors.by_role(role, name, exact, has_text, **states, pressed=pressed, level=level))

    def get_by_label(self, text: Text, *, exact: bool = False) -> Locator:
        return self._then(selectors.by_label(text, exact))

    def get_by_text(self, text: Text, *, exact: bool = False) -> Locator:
        return self._then(selectors.by_text(text, exact))

    def get_by_placeholder(self, text: Text, *, exact: bool = False) -> Locator:
        return self._then(selectors.by_placeholder(text, exact))

    def get_by_image(self, picture: ImageSource) -> Locator:
        def select(page: Page, nodes: list[Node]) -> list[Node]:
            found = find_picture(page.root, page.view.sight.screen, picture, engine=self._driver.source.engine)
            own = set(map(id, selectors.below(page, nodes)))
            unknown = (m.node for m in found if m.node.rule == "picture")
            return [m.node for m in found if id(m.node) in own] + [
                node for node in unknown if any(scope.box.contains(node.box) for scope in nodes)
            ]

        name = os.fspath(picture) if isinstance(picture, str | os.PathLike) else f"picture {id(picture):x}"
        return self._then(Step(call("get_by_image", name), select))

    def find(self, command: str) -> Locator:
        """By a command of `classic find`, such as "the icon left of Trash"."""
        return self._then(selectors.by_command(command))

    def cell(self, column: Text | int) -> Locator:
        """Of this row: by its column's name, or its number from 0."""
        return self._then(by_column(column))

    def locator(self, inner: Locator) -> Locator:
        def select(page: Page, nodes: list[Node]) -> list[Node]:
            return unique(found for node in nodes for found in inner._inside(page, node))

        return self._then(Step(call("locator", inner), select))

    def _inside(self, page: Page, node: Node) -> list[Node]:
        """As if it began at that node, and not at its window."""
        steps = tuple(step for step in self._query.steps if not step.code.startswith("window("))
        return Query(steps).nodes(page, node)

    # Narrowing

    def filter(
        self,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        def test(page: Page, node: Node) -> str | None:
            for text, is_wanted in ((has_text, True), (has_not_text, False)):
                if text is not None and has_part(text_of(node), text) is not is_wanted:
                    return f"it {'lacks' if is_wanted else 'has'} the text {text!r}"
            for inner, is_wanted in ((has, True), (has_not, False)):
                if inner is not None and bool(inner._inside(page, node)) is not is_wanted:
                    return f"it {'lacks' if is_wanted else 'has'} {inner!r}"
            return None

        code = call("filter", has_text=has_text, has_not_text=has_not_text, has=has, has_not=has_not)
        return self._then(selectors.narrowing(code, test, has_text))

    def nth(self, index: int) -> Locator:
        return self._nth(index, call("nth", index))

    @property
    def first(self) -> Locator:
        return self._nth(0, "first")

    @property
    def last(self) -> Locator:
        return self._nth(-1, "last")

    def _nth(self, index: int, code: str) -> Locator:
        def select(page: Page, nodes: list[Node]) -> list[Node]:
            return [nodes[index]] if -len(nodes) <= index < len(nodes) else []

        return self._then(Step(code, select, None, lambda page, node: "there are too few", narrows=True))

    def and_(self, other: Locator) -> Locator:
        def select(page: Page, nodes: list[Node]) -> list[Node]:
            both = set(map(id, other._query.nodes(page)))
            return [node for node in nodes if id(node) in both]

        return self._then(Step(call("and_", other), select, None, lambda page, node: f"it is not {other!r}", True))

    def or_(self, other: Locator) -> Locator:
        def select(page: Page, nodes: list[Node]) -> list[Node]:
            return sorted(unique((*self._query.nodes(page), *other._query.nodes(page))), key=lambda node: node.id)

        title = self._query.title if self._query.title == other._query.title else None
        return Locator(self._driver, Query((Step(f"{self!r}.{call('or_', other)}", select),), title))

    def right_of(self, anchor: Locator | str) -> Locator:
        """The nearest of these on that side. A string is a text on the screen."""
        return self._beside("right_of", Side.RIGHT, anchor)

    def left_of(self, anchor: Locator | str) -> Locator:
        return self._beside("left_of", Side.LEFT, anchor)

    def above(self, anchor: Locator | str) -> Locator:
        return self._beside("above", Side.ABOVE, anchor)

    def below(self, anchor: Locator | str) -> Locator:
        return self._beside("below", Side.BELOW, anchor)

    def near(self, anchor: Locator | str) -> Locator:
        return self._beside("near", Side.NEAR, anchor)

    def _beside(self, name: str, side: Side, anchor: Locator | str) -> Locator:
        query = Query((selectors.by_text(anchor, False),)) if isinstance(anchor, str) else anchor._query
        return self._then(selectors.beside(call(name, anchor), side, query.nodes))

    # Asking. Those that need no match answer at once; the others wait for one.

    def count(self) -> int:
        return len(self._now())

    def all(self) -> list[Locator]:
        return [self.nth(index) for index in range(self.count())]

    def all_inner_texts(self) -> list[str]:
        return [text_of(node) for node in self._now()]

    def is_visible(self) -> bool:
        nodes = self._now()
        return bool(nodes and self._ask("is_visible", lambda node: True, None) if len(nodes) > 1 else nodes)

    def is_hidden(self) -> bool:
        return not self.is_visible()

    def node(self, *, timeout: float | None = None) -> Node:
        """As it is now, with all that the engine says of it."""
        return self._ask("node", lambda node: node, timeout)

    def inner_text(self, *, timeout: float | None = None) -> str:
        return self._ask("inner_text", text_of, timeout)

    text_content, all_text_contents = inner_text, all_inner_texts

    def input_value(self, *, timeout: float | None = None) -> str:
        return self._ask("input_value", forms.value_of, timeout)

    def is_checked(self, *, timeout: float | None = None) -> bool:
        with self._driver.step(f"{self!r}.is_checked()"):
            return is_on(self._driver.until(forms.control(self._driver, self._query, TOGGLES, forms.TOGGLE), timeout))

    def is_enabled(self, *, timeout: float | None = None) -> bool:
        return self._ask("is_enabled", lambda node: node.enabled is not False, timeout)

    def is_disabled(self, *, timeout: float | None = None) -> bool:
        return not self.is_enabled(timeout=timeout)

    def bounding_box(self, *, timeout: float | None = None) -> dict[str, int]:
        """In pixels of the capture."""
        return dict(zip(("x", "y", "width", "height"), self.node(timeout=timeout).box.xywh, strict=True))

    def aria_snapshot(self, *, timeout: float | None = None) -> str:
        return self._ask("aria_snapshot", to_plain_aria, timeout)

    def wait_for(
        self, *, state: Literal["visible", "hidden", "attached", "detached"] = "visible", timeout: float | None = None
    ) -> None:
        __tracebackhide__ = True
        if state not in ("visible", "hidden", "attached", "detached"):
            raise SettingsError(f'the state must be "visible" or "hidden", not {state!r}')
        with self._driver.step(f"{self!r}.{call('wait_for', state=state)}"):
            is_gone = state in ("hidden", "detached")
            self._driver.until(
                (lambda page: insist_gone(self._driver, self._query, page)) if is_gone else self._one, timeout
            )

    def _now(self) -> list[Node]:
        return self._driver.nodes(self._query, self._driver.source.page())

    def _one(self, page: Page) -> Node:
        return self._query.only(page, self._driver.nodes(self._query, page))

    def _ask(self, name: str, answer: Callable[[Node], T], timeout: float | None) -> T:
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.{name}()"):
            return answer(self._driver.until(self._one, timeout))

    # Acting. `force` is for a control that is wrongly seen as disabled, or that never rests.

    def click(
        self,
        *,
        button: Button = "left",
        click_count: int = 1,
        modifiers: Sequence[str] = (),
        position: Mapping[str, float] | None = None,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        __tracebackhide__ = True
        if button not in ("left", "right", "middle"):
            raise SettingsError(f'the button must be "left", "right" or "middle", not {button!r}')
        keys = [key for modifier in modifiers for key in chord_of(modifier)]
        said = call("click", button=button != "left" and button, click_count=click_count != 1 and click_count)
        with self._driver.step(f"{self!r}.{said}"):
            aim = self._driver.aim(self._one, timeout, gestures.spot_at(position, self._query), force=force)
            self._driver.click(aim, button, click_count, keys)

    def dblclick(self, *, force: bool = False, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self.click(click_count=2, force=force, timeout=timeout)

    def hover(self, *, position: Mapping[str, float] | None = None, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.hover()"):
            aim = self._driver.aim(self._one, timeout, gestures.spot_at(position, self._query), needs_enabled=False)
            with self._driver.settling():
                self._driver.move(aim.page, aim.spot)

    def drag_to(
        self,
        target: Locator,
        *,
        source_position: Mapping[str, float] | None = None,
        target_position: Mapping[str, float] | None = None,
        timeout: float | None = None,
    ) -> None:
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.{call('drag_to', target)}"):
            spots = gestures.spot_at(source_position, self._query), gestures.spot_at(target_position, target._query)
            gestures.drag(self._driver, self._one, target._one, *spots, timeout)

    def fill(self, value: str, *, force: bool = False, timeout: float | None = None) -> None:
        """Replaces what the field holds, and reads it back."""
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.fill({HIDDEN})") as record:
            if forms.fill(self._driver, self._query, value, timeout, force):
                record.title = f"{self!r}.{call('fill', value)}"

    def clear(self, *, force: bool = False, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self.fill("", force=force, timeout=timeout)

    def press(self, key: str, *, timeout: float | None = None) -> None:
        """A key or a chord, such as "Enter" or "Control+S"."""
        __tracebackhide__ = True
        chord = chord_of(key)
        is_typing = len(chord[-1]) == 1 and set(chord[:-1]) <= {"Shift"}
        with self._driver.step(f"{self!r}.{f'press({HIDDEN})' if is_typing else call('press', key)}"):
            aim = gestures.focus(self._driver, self._one, gestures.spot_at(None, self._query), timeout)
            with self._driver.settling():
                self._driver.press(aim, chord)

    def press_sequentially(self, text: str, *, timeout: float | None = None) -> None:
        """Types at the caret, and confirms nothing."""
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.press_sequentially({HIDDEN})"):
            aim = gestures.focus(self._driver, self._one, gestures.spot_at(None, self._query), timeout)
            with self._driver.settling():
                self._driver.type(aim, text)

    def set_checked(self, checked: bool, *, force: bool = False, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.{'check' if checked else 'uncheck'}()"):
            forms.set_checked(self._driver, self._query, checked, timeout, force)

    def check(self, *, force: bool = False, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self.set_checked(True, force=force, timeout=timeout)

    def uncheck(self, *, force: bool = False, timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self.set_checked(False, force=force, timeout=timeout)

    def select_option(
        self, value: Text | None = None, *, label: Text | None = None, force: bool = False, timeout: float | None = None
    ) -> None:
        """In a pop-up or a list. Pixels show only labels, so `value` is one too."""
        __tracebackhide__ = True
        option = label if value is None else value
        if not isinstance(option, str | re.Pattern):
            raise SettingsError("select_option takes the label of one option")
        with self._driver.step(f"{self!r}.{call('select_option', option)}"):
            forms.select_option(self._driver, self._query, option, timeout, force)

    def menu(self, first: Text, *rest: Text, timeout: float | None = None) -> None:
        """Opens a menu of this window, and follows the path."""
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.{call('menu', first, *rest)}"):
            menus.follow(self._driver, self._query, (first, *rest), timeout)

    def scroll_into_view_if_needed(self, *, timeout: float | None = None) -> None:
        """Turns the wheel in what the chain has found so far, until the rest of it shows."""
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.scroll_into_view_if_needed()"):
            gestures.reveal(self._driver, self._query, timeout)

    def scroll(self, down: int = 0, right: int = 0, *, timeout: float | None = None) -> None:
        """In notches of the wheel; negative for up and left."""
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.{call('scroll', down=down, right=right)}"):
            gestures.turn_wheel(self._driver, self._one, right, down, timeout)

    def bring_to_front(self, *, timeout: float | None = None) -> None:
        """Of a window: clicks its title, which must show."""
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.bring_to_front()"):
            if not self._driver.until(lambda page: page.has_focus(self._one(page)), timeout):
                self._driver.click(self._driver.aim(self._on_the_frame(None), timeout))

    def close(self, *, timeout: float | None = None) -> None:
        """Of a window: clicks the button on its frame."""
        __tracebackhide__ = True
        with self._driver.step(f"{self!r}.close()"):
            self._driver.click(self._driver.aim(self._on_the_frame("close"), timeout))

    def _on_the_frame(self, button: str | None) -> Callable[[Page], Node]:
        def target(page: Page) -> Node:
            window = self._one(page)
            own = (node for node in page.furniture.values() if page.top(node) is window)
            if not (found := [node for node in own if (node.name == button if button else node.text)]):
                raise NotYet(f"the window's {f'{button} button' if button else 'title'} is not seen")
            return min(found, key=lambda node: node.box.top)

        return target
