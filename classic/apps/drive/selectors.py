"""The steps that a locator is made of. Each takes the nodes so far, and gives the next."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from classic.apps.drive.labels import controls_beside, nearest_to_their_labels
from classic.apps.drive.page import Page
from classic.apps.find import RIVAL, Lookup, rivals
from classic.apps.find.places import Side, side_fit
from classic.apps.find.roles import expansion, is_on, is_selected
from classic.apps.find.titles import icon_words, is_icon, name_likeness
from classic.core.documents import unknown
from classic.core.errors import SettingsError
from classic.core.names import SAME, SLIP, folded, likeness, split
from classic.core.node import Node
from classic.core.quoting import quoted
from classic.core.roles import FORM_ROLES, INPUTS, TOGGLES, Role
from classic.formats.aria import ARIA_ROLES, ARIA_SUBROLES, ROWS_IN
from classic.stages.windows.choice import title_fit

Text = str | re.Pattern[str]
Test = Callable[[Page, Node], str | None]
"""Why the node is not what was asked for; None if it is."""

GUESS = 0.95  # an icon's name gives way to a title
_ROWS = {"row", *ROWS_IN.values()}
# What else answers to a role. Pixels do not tell a list from a table of one column, or from a tree with no branch.
_ALSO = dict.fromkeys(_ROWS, _ROWS) | {
    "option": {*_ROWS, "menuitem"},
    "textbox": {"searchbox"},
    "image": {"img"},
    "listbox": {"list"},
    "grid": {"table"},
    "gridcell": {"cell"},
    "alertdialog": {"dialog"},
}
# Only markup or a theme tells these apart, and each set is operated in one way.
_ALIKE = {"button", "link", "tab"}, {"checkbox", "radio", "switch"}
_LOOK_THE_SAME, SURE = {"button", "link"}, 0.9  # of any other two, only a less confident node may be either
ROLES = sorted({*ARIA_ROLES.values(), *ARIA_SUBROLES.values(), *_ALSO, "text", "generic", "columnheader"})
STATES: dict[str, Callable[[Node], object]] = {
    "checked": is_on,
    "pressed": is_on,
    "selected": is_selected,
    "expanded": expansion,
    "disabled": lambda node: node.enabled is False,
    "level": lambda node: node.extra.get("level"),
}


class Step(NamedTuple):
    code: str
    """As it is written in Python."""
    select: Callable[[Page, list[Node]], list[Node]]
    sought: Text | None = None
    """The words by which the nearest misses are found."""
    test: Test | None = None
    narrows: bool = False
    """Whether it chooses among the nodes so far, and not inside them."""
    at_a_pinch: Callable[[Page, list[Node]], list[Node]] | None = None
    """What an action takes if `select` goes on finding nothing."""


def call(name: str, /, *arguments: object, **named: object) -> str:
    given = (f"{key}={_code(value)}" for key, value in named.items() if value is not None and (value or key in STATES))
    return f"{name}({', '.join((*map(_code, arguments), *given))})"


def _code(value: object) -> str:
    return quoted(value) if isinstance(value, str) else repr(value)


def text_of(node: Node) -> str:
    """What is painted in it."""
    shown = (leaf.text or (leaf.value if isinstance(leaf.value, str) else "") for leaf in node.leaves() or [node])
    return " ".join(filter(None, shown))


def name_of(node: Node) -> str:
    """A row or cell is named by what it holds."""
    return node.name or (text_of(node) if node.role in (Role.ROW, Role.CELL) else "")


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def has_part(text: str, part: Text) -> bool:
    return (
        bool(part.search(plain(text))) if isinstance(part, re.Pattern) else folded(plain(part)) in folded(plain(text))
    )


def text_fit(wanted: Text, text: str, exact: bool = False) -> float:
    if isinstance(wanted, re.Pattern):
        return float(has_part(text, wanted))
    return float(plain(wanted) == plain(text)) if exact else likeness(split(wanted), split(text))


def name_fit(wanted: Text, node: Node, exact: bool = False) -> float:
    if isinstance(wanted, re.Pattern) or exact:
        return text_fit(wanted, name_of(node), exact)
    words = split(wanted)
    fit = name_likeness(words, node) or likeness(words, split(name_of(node)))
    fit = fit or SLIP * any(likeness(words, other) == SAME for other in icon_words(node))
    return fit * GUESS if is_icon(node) and not node.labelled_by else fit


def has_role(page: Page, node: Node, role: str) -> bool:
    if role == "columnheader":
        return (
            not node.children and bool(page.survey.holder(node, Role.TABLE)) and not page.survey.holder(node, Role.ROW)
        )
    return (own := page.role(node)) == role or own in _ALSO.get(role, ())


def unique(nodes: Iterable[Node]) -> list[Node]:
    return list({id(node): node for node in nodes}.values())


def below(page: Page, nodes: Sequence[Node]) -> list[Node]:
    return unique(inner for node in nodes for inner in page.inside(node))


def best(nodes: Iterable[Node], fit: Callable[[Node], float], share: float = 1) -> list[Node]:
    """A slip counts only where nothing has the very words."""
    fits = [(fit(node), node) for node in nodes]
    top = max((own for own, _ in fits), default=0)
    return [node for own, node in fits if own and own >= share * top]


def _by(code: str, test: Test, sought: Text | None, fit: Callable[[Text, Node], float]) -> Step:
    def select(page: Page, nodes: list[Node]) -> list[Node]:
        fitting = [node for node in below(page, nodes) if test(page, node) is None]
        return fitting if sought is None else best(fitting, lambda node: fit(sought, node))

    return Step(code, select, sought, test)


def by_role(role: str, name: Text | None, exact: bool, has_text: Text | None, **states: object) -> Step:
    if role not in ROLES:
        raise SettingsError(unknown("role", role, ROLES))

    def test(page: Page, node: Node, roles: Iterable[str] = (role,)) -> str | None:
        if not any(has_role(page, node, one) for one in roles):
            return f"its role is {page.role(node)}"
        if has_text is not None and not has_part(text_of(node), has_text):
            return f"it does not have the text {_code(has_text)}"
        wrong = (key for key, wanted in states.items() if wanted is not None and (STATES[key](node) or False) != wanted)
        return next((f"it has {key}={STATES[key](node) or False}" for key in wrong), None)

    def of_a_like_role(page: Page, nodes: list[Node]) -> list[Node]:
        roles = next((alike for alike in _ALIKE if role in alike), ())
        titled = (
            n for n in below(page, nodes) if isinstance(name, str) and text_fit(name, n.text or "", exact) == SAME
        )
        in_doubt = (n for n in titled if n.confidence < SURE or {role, page.role(n)} == _LOOK_THE_SAME)
        return [node for node in in_doubt if test(page, node, roles) is None]

    code = call("get_by_role", role, name=name, exact=exact, has_text=has_text, **states)
    step = _by(code, test, name, lambda wanted, node: name_fit(wanted, node, exact))
    return step._replace(sought=has_text if name is None else name, at_a_pinch=of_a_like_role)


def by_label(label: Text, exact: bool) -> Step:
    def test(page: Page, node: Node) -> str | None:
        is_labelled = node.role in FORM_ROLES | TOGGLES and page.role(node) != "tab"
        return None if is_labelled else f"its role is {page.role(node)}, which takes no label"

    step = _by(call("get_by_label", label, exact=exact), test, label, lambda text, node: name_fit(text, node, exact))

    def select(page: Page, nodes: list[Node]) -> list[Node]:
        if named := step.select(page, nodes):
            return nearest_to_their_labels(page.survey, named)
        texts = (node for node in below(page, nodes) if node.text and node.role not in FORM_ROLES)
        labels = best(texts, lambda text: text_fit(label, text.text or "", exact))
        return unique(control for text in labels for control in controls_beside(page.survey, text))

    return step._replace(select=select)


def by_placeholder(hint: Text, exact: bool) -> Step:
    def test(page: Page, node: Node) -> str | None:
        return None if node.role in FORM_ROLES else f"its role is {page.role(node)}"

    def fit(text: Text, node: Node) -> float:
        shown = node.extra.get("placeholder") or (None if node.labelled_by else node.name)
        return text_fit(text, shown, exact) if isinstance(shown, str) else 0

    return _by(call("get_by_placeholder", hint, exact=exact), test, hint, fit)


def by_text(text: Text, exact: bool) -> Step:
    def test(page: Page, node: Node) -> str | None:
        return None if node.text and not node.children else "those words are not painted in it"

    def fit(wanted: Text, node: Node) -> float:
        is_title = node.role not in INPUTS and node.text == node.name
        return text_fit(wanted, node.text or "", exact) or (name_fit(wanted, node, exact) if is_title else 0)

    return _by(call("get_by_text", text, exact=exact), test, text, fit)


def by_command(command: str) -> Step:
    lookup = Lookup(command)

    def select(page: Page, nodes: list[Node]) -> list[Node]:
        own = set(map(id, below(page, nodes)))
        return [m.node for m in rivals(lookup.matches(page.root, lambda node: id(node) in own))]

    return Step(call("find", command), select, command)


def by_title(title: Text | None) -> Step:
    def fit(window: Node) -> float:
        if title is None:
            return 1 + bool(window.extra.get("focused"))
        return title_fit(title, window.name or "") if isinstance(title, str) else has_part(window.name or "", title)

    def select(page: Page, nodes: list[Node]) -> list[Node]:
        found = best(page.windows or [page.root] * (page.view.stack is None), fit)
        # "About Shop" is a part of "Shop", and no rival to it.
        owned = {id(inner) for window in found if window is not page.root for inner in page.family(window)[1:]}
        return [window for window in found if id(window) not in owned]

    return Step(call("window", *[title] * (title is not None)), select)


def narrowing(code: str, test: Test, sought: Text | None = None) -> Step:
    return Step(code, lambda page, nodes: [n for n in nodes if test(page, n) is None], sought, test, narrows=True)


def beside(code: str, side: Side, anchors: Callable[[Page], list[Node]]) -> Step:
    """The nearest on that side of each anchor."""

    def nearest(page: Page, nodes: list[Node], anchor: Node) -> list[Node]:
        level = (n for n in nodes if n is not anchor and page.survey.layer(n) is page.survey.layer(anchor))
        return best(level, lambda node: side_fit(side, node.box, anchor.box), RIVAL)

    def select(page: Page, nodes: list[Node]) -> list[Node]:
        return unique(node for anchor in anchors(page) for node in nearest(page, nodes, anchor))

    return Step(code, select, None, lambda page, node: f"it is not {side.value} that", narrows=True)
