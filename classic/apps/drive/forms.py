"""Actions whose result pixels can confirm: a value, a tick, a choice."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Collection

from classic.apps.drive.driver import CARET, Aim, Driver, is_unchanged
from classic.apps.drive.errors import NotYet
from classic.apps.drive.labels import arrow_of, controls_beside
from classic.apps.drive.menus import choose
from classic.apps.drive.page import Page
from classic.apps.drive.pinning import at_the_place_of
from classic.apps.drive.query import Query, described
from classic.apps.drive.selectors import Text, below, best, name_fit, text_fit, text_of
from classic.apps.find.roles import is_off, is_on, is_selected
from classic.core.errors import SettingsError
from classic.core.geometry import Box
from classic.core.names import holds, likeness, split
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import INPUTS, SECURE, TOGGLES, Role

CONFIRMING, HOVERING = 5000, 700  # milliseconds to see a result; and before the pointer is taken off it
IN_FIELD = 0.4  # of its width: clear of a lens on the left, and of arrows on the right
WIDEST_LETTER = 0.9  # of a field's height: with fewer letters than this allows, a text does not fill it
INK = 60  # grey levels
MARK, TICK = 4, 0.15  # points from the middle of a check box; the share of that square which a thin tick covers
TOGGLE = "a check box or a radio button"
LISTS = frozenset({Role.LIST, Role.TABLE, Role.OUTLINE})


def control(driver: Driver, query: Query, roles: Collection[str], what: str) -> Callable[[Page], Node]:
    def target(page: Page) -> Node:
        nodes = driver.nodes(query, page)
        # A field and its arrow share one label; and a cell or a row may stand for the one control in it.
        if len({node.labelled_by for node in nodes}) == 1 and nodes[0].labelled_by:
            nodes = [node for node in nodes if node.role in roles] or nodes
        node = query.only(page, nodes)
        inner = [leaf for leaf in node.leaves() if leaf.role in roles] if node.role in (Role.CELL, Role.ROW) else []
        if node.role in TOGGLES and query.steps[-1].code.startswith("get_by_label("):  # as in "[x] Limit to: [ 5 ]"
            inner = [other for other in controls_beside(page.survey, node) if other.role in roles]
        if node.role not in roles and len(inner) != 1:
            raise NotYet(f"{described(page, node)} is not {what}")
        return node if node.role in roles else inner[0]

    return target


def confirm(driver: Driver, aim: Aim, judge: Callable[[Page, list[Node]], None]) -> None:
    """`judge` gets what now lies in the target's place, since the action may have changed its name."""

    def judged(page: Page) -> None:
        judge(page, at_the_place_of(aim.page, aim.node, page))

    try:
        driver.until(judged, HOVERING)
    except NotYet:  # a highlight or a tooltip may be in the way
        frame = aim.page.top(aim.node).box
        driver.move(aim.page, (frame.centre_x, frame.top + 1))
        driver.until(judged, CONFIRMING)


def in_field(node: Node) -> tuple[float, float]:
    return node.box.left + IN_FIELD * node.box.width, node.box.centre_y


def fill(driver: Driver, query: Query, text: str, timeout: float | None, force: bool) -> bool:
    """Whether the text can now be read on the screen. If not, it may be a secret, and no message has it."""
    __tracebackhide__ = True
    aim = driver.aim(control(driver, query, INPUTS | {Role.POP_UP_BUTTON}, "a field"), timeout, in_field, force=force)
    is_area = aim.node.role == Role.TEXT_AREA
    if not is_area and re.search("[\n\r\t]", text):
        raise SettingsError("a field of one line takes no line break or tab: press() those keys")
    driver.click(aim)
    # Control+A goes to the start of the line in Tk and in Motif.
    whole = ["Control"] * is_area
    chords = [["Meta", "a"]] if sys.platform == "darwin" else [[*whole, "End"], [*whole, "Shift", "Home"]]
    is_shown = is_garbled = False

    def replace_all() -> None:
        with driver.settling():
            for chord in (*chords, *[["Backspace"]] * (not text)):
                driver.press(aim, chord)
            driver.type(aim, text.replace("\r\n", "\n"))

    def judge(page: Page, there: list[Node]) -> None:
        nonlocal is_shown, is_garbled
        is_garbled = False
        # A field that now has the focus, or a text, may be judged anew.
        fields = [node for node in there if node.role in INPUTS | {Role.POP_UP_BUTTON}][:1]
        if not there or not (fields or any(node.text for node in there) or not text):
            raise NotYet("the field is no longer seen, so what was typed cannot be confirmed")
        shown = value_of(fields[0]) if fields else " ".join(node.text for node in there if node.text)
        is_secure = SECURE in (aim.node.subrole, *(node.subrole for node in fields))
        if not is_secure and (is_shown := shows(shown, text, aim.node)):
            return
        # Dots are seldom read, so a secret is confirmed only by there being ink that is no word.
        is_masked = is_secure or (not any(map(str.isalnum, shown)) and not _looks_the_same(aim, page))
        if not is_masked or (text and not (shown or _is_inked(aim, page))) or (not text and not is_secure):
            is_garbled = not is_area and bool(shown) and shown != value_of(aim.node)
            raise NotYet(f"the field shows {quoted(shown)}, which is not what was typed")

    replace_all()
    try:
        confirm(driver, aim, judge)
    except NotYet:
        if not is_garbled:
            raise
        replace_all()  # a busy app drops keys, above all one that the keyboard has only just been taught
        confirm(driver, aim, judge)
    return is_shown


def _middle(field: Box) -> Box:
    """Clear of its border and focus ring, and of a button at its end."""
    return field.grown(-field.height / 6, -field.height / 3)._replace(right=round(field.centre_x))


def _looks_the_same(aim: Aim, page: Page) -> bool:
    then, now = aim.page.live, page.live
    return not (then and now) or is_unchanged(then.pixels, now.pixels, _middle(aim.node.box), page.root.scale or 1)


def _is_inked(aim: Aim, page: Page) -> bool:
    """Whether more than a caret is drawn along the middle of the field."""
    middle, screen = _middle(aim.node.box), page.view.sight.screen
    if not screen or middle.shorter <= 0:
        return False
    grey = screen.grey[middle.slices].astype(int)
    return int((abs(grey - grey[0, -1]) > INK).any(0).sum()) > CARET * screen.scale


def value_of(node: Node) -> str:
    if isinstance(node.value, str):
        return node.value
    if node.role == Role.POP_UP_BUTTON:
        return node.text or ""
    is_hint = node.text in (node.name, node.extra.get("placeholder"))
    return "" if node.role in INPUTS and is_hint else node.text or ""


def shows(shown: str, text: str, field: Node) -> bool:
    """As far as a reader can tell. A stepper may add a unit or decimals, and a long text scrolls out of its field."""
    seen, typed = split(shown), split(text)
    if not typed or not seen or likeness(typed, seen):
        return bool(typed) == bool(seen)
    if field.role == Role.INCREMENTOR and len(typed) == 1:
        return typed[0] in (word.rstrip("0").rstrip(".") if "." in word else word for word in seen) or typed[0] in seen
    if field.role == Role.TEXT_AREA:
        return shown.count("\n") > 1 and bool(holds(typed, seen[1:]))
    is_full = len(shown) * WIDEST_LETTER * field.box.height >= field.box.width and len(shown) < len(text)
    return is_full and "".join(seen).casefold()[1:-1] in "".join(typed).casefold()


def set_checked(driver: Driver, query: Query, wanted: bool, timeout: float | None, force: bool) -> None:
    __tracebackhide__ = True
    has_state, target = is_on if wanted else is_off, control(driver, query, TOGGLES, TOGGLE)
    if has_state(driver.until(target, timeout, to_act=True)):
        return
    aim = driver.aim(target, timeout, force=force)
    if has_state(aim.node):
        return
    if aim.node.role == Role.RADIO_BUTTON and not wanted:
        raise NotYet("a radio button cannot be unchecked: check another")
    driver.click(aim)

    def judge(page: Page, there: list[Node]) -> None:
        now = next((node for node in there if node.role in TOGGLES), None)
        if not now and any(name_fit(aim.node.name or "", node) for node in there) and _has_new_mark(aim, page):
            return  # in its focus ring, it is taken for a button
        if not now or not has_state(now):
            state = "no longer seen" if not now else "not checked" if wanted else "still checked"
            raise NotYet(f"it was clicked, and is {state}")

    if aim.node.extra.get("mixed") and not has_state(driver.until(target, timeout, to_act=True)):  # it has three states
        driver.click(driver.aim(target, timeout, force=force))
    if aim.page.top(aim.node).role != Role.MENU:  # a menu closes
        confirm(driver, aim, judge)


def _has_new_mark(aim: Aim, page: Page) -> bool:
    """Whether the middle of its box or circle has changed by more than a highlight."""
    then, now, (x, y) = aim.page.live, page.live, map(round, aim.spot)
    if not (then and now) or aim.node.extra.get("mixed"):
        return False
    mark = Box(x, y, x, y).grown(MARK * (page.root.scale or 1)).clipped(page.root.box).slices
    return bool((abs(then.pixels[mark].astype(int) - now.pixels[mark]).max(2) > INK).mean() > TICK)


def select_option(driver: Driver, query: Query, option: Text, timeout: float | None, force: bool) -> None:
    __tracebackhide__ = True
    chooser = control(driver, query, LISTS | {Role.POP_UP_BUTTON}, "a pop-up or a list")

    def target(page: Page) -> Node:
        nodes = driver.nodes(query, page)
        return (len(nodes) == 1 and arrow_of(page.survey, nodes[0])) or chooser(page)

    aim = driver.aim(target, timeout, force=force)
    if aim.node.role in LISTS:
        return _select_row(driver, query, target, option, timeout)
    if text_fit(option, value_of(aim.node)) == 1:
        return None
    driver.click(aim)
    choose(driver, aim, option, timeout)

    def judge(page: Page, there: list[Node]) -> None:
        beside = [n for n in page.survey.nodes if n.labelled_by and n.labelled_by == aim.node.labelled_by]
        beside += [field for node in there[:1] for field in page.survey.line(node, lambda n: n.role in INPUTS)[:1]]
        shown = [value_of(node) for node in (*there, *beside) if not node.children and value_of(node)]
        if not any(
            text_fit(option, text) or (isinstance(option, str) and shows(text, option, aim.node)) for text in shown
        ):
            raise NotYet(f"it was chosen, but the pop-up shows {quoted(next(iter(shown), ''))}")

    return confirm(driver, aim, judge)


def _select_row(
    driver: Driver, query: Query, holder: Callable[[Page], Node], option: Text, timeout: float | None
) -> None:
    def row(page: Page) -> Node:
        rows = (node for node in below(page, [holder(page)]) if node.role == Role.ROW)
        if not (found := best(rows, lambda one: max(text_fit(option, text_of(part)) for part in one.walk()))):
            raise NotYet(f"no row shows {option!r}")
        return query.only(page, found)

    def judge(page: Page, there: list[Node]) -> None:
        if not any(map(is_selected, there)):
            raise NotYet("the row was clicked, and does not look selected")

    aim = driver.aim(row, timeout)
    if not is_selected(aim.node):
        driver.click(aim)
        confirm(driver, aim, judge)
