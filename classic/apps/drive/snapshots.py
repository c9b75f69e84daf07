"""Playwright's aria snapshot as a template. Pixels only suggest groups, so an item's children may lie at any depth."""

from __future__ import annotations

import re
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from classic.apps.drive.forms import value_of
from classic.apps.drive.page import Page
from classic.apps.drive.selectors import ROLES, STATES, Text, has_role, name_fit, text_fit, text_of
from classic.core.errors import SettingsError, require
from classic.core.names import SLIP
from classic.core.node import Node

_KEY = re.compile(r'(?P<role>\w+)(?: (?P<name>"(?:[^"\\]|\\.)*"|/.*/))?(?P<states>(?: \[[^\]]+\])*)')
_STATES = STATES | {
    "active": lambda node: node.extra.get("focused") is True,
    "checked": lambda node: "mixed" if node.extra.get("mixed") else STATES["checked"](node),
}
_SAID = {"": True, "true": True, "mixed": "mixed"}
PLACEHOLDER = "/placeholder"


class Item(NamedTuple):
    line: str
    role: str
    name: Text | None
    states: dict[str, object]
    text: Text | None
    placeholder: Text | None
    children: Sequence[Item]


def parse_template(template: str) -> list[Item]:
    yaml = require("yaml", "an aria snapshot")

    def item(entry: object) -> Item:
        key, inner = next(iter(entry.items())) if isinstance(entry, dict) and len(entry) == 1 else (entry, None)
        match = _KEY.fullmatch(key) if isinstance(key, str) else None
        states = dict(re.findall(r"\[(\w+)=?([^\]]*)\]", match["states"])) if match else {}
        if not match or match["role"] not in ROLES or not states.keys() <= _STATES.keys() or isinstance(inner, dict):
            raise SettingsError(f"this line of the aria snapshot cannot be checked: {key!r}")
        name = match["name"] and (_text(match["name"]) if match["name"][0] == "/" else yaml.safe_load(match["name"]))
        wanted = {state: int(said) if said.isdigit() else _SAID.get(said, False) for state, said in states.items()}
        text = _text(inner) if isinstance(inner, str) and inner else None
        parts = inner if isinstance(inner, list) else []
        hints = [part for part in parts if isinstance(part, dict) and isinstance(part.get(PLACEHOLDER), str)]
        hint, children = _text(hints[0][PLACEHOLDER]) if hints else None, [item(p) for p in parts if p not in hints]
        return Item(str(key), match["role"], name, dict(wanted), text, hint, children)

    try:
        entries = yaml.load(dedent(template), yaml.BaseLoader)  # in which 1.50 stays a text
    except yaml.YAMLError as error:
        raise SettingsError(f"the aria snapshot is not YAML: {error}") from error
    if not entries or not isinstance(entries, list):
        raise SettingsError('an aria snapshot is a list of items, such as - button "Save"')
    return list(map(item, entries))


def _text(said: str) -> Text:
    return re.compile(said[1:-1]) if len(said) > 1 and said[0] == said[-1] == "/" else said


def lack_in(page: Page, node: Node, template: Sequence[Item]) -> str | None:
    """The first item that is not there in its turn."""
    return _lack(page, list(node.walk()), template)


def _lack(page: Page, nodes: list[Node], items: Sequence[Item]) -> str | None:
    at = 0
    for item in items:
        lack = (
            f"there is no {item.line}{f': {item.text!r}' if item.text else ''}{' after the item before it' * bool(at)}"
        )
        for place in (place for place in range(at, len(nodes)) if _fits(page, nodes[place], item)):
            inner = list(nodes[place].walk())[1:]
            if not (lack_within := _lack(page, inner, item.children)):
                at = place + 1 + len(inner) * bool(item.children)
                break
            lack = f"in {item.line}, {lack_within}"
        else:
            return lack
    return None


def _fits(page: Page, node: Node, item: Item) -> bool:
    """An assertion forgives no slip."""
    shown = text_of(node) if node.children else value_of(node)
    return (
        (has_role(page, node, item.role) or (item.role == "application" and page.is_dialog(node)))
        and (item.name is None or name_fit(item.name, node) > SLIP)
        and (item.text is None or text_fit(item.text, shown) > SLIP)
        and (item.placeholder is None or text_fit(item.placeholder, str(node.extra.get("placeholder", ""))) > SLIP)
        and all((_STATES[state](node) or False) == wanted for state, wanted in item.states.items())
    )
