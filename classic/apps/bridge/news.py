"""What is worth saying of a change: once, and not at each tick of a clock."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from classic.apps.bridge.items import name_of, readable, value_of
from classic.apps.watch.changes import Change
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import INPUTS, INTERACTIVE, TOGGLES, Role

QUIET = 5.0  # seconds that a place must stay the same before it is spoken of again
MAX_NEWS = 4  # more at once is a new page, to be read and not listened to
MAX_WORDS = 400  # characters of a dialog's message
MIN_LETTERS = 2  # a spinner may be read as one


class News:
    def __init__(self) -> None:
        self._restless: list[tuple[Box, float]] = []

    def of(self, changes: Sequence[Change], cursor: str | None, now: float, is_caused: bool) -> list[str]:
        """`is_caused` if the user has just pressed something."""
        self._restless = [(box, when) for box, when in self._restless if now - when < QUIET]
        news = []
        for change in changes:
            if not change.after or not (said := _said(change.before, change.after, cursor, is_caused)):
                continue
            if change.after.role != Role.STATIC_TEXT or self._is_worth_saying(change, change.after.box, now, is_caused):
                news.append(said)
        news = list(dict.fromkeys(news))
        return news if len(news) <= MAX_NEWS else [f"{len(news)} things changed"]

    def _is_worth_saying(self, change: Change, box: Box, now: float, is_caused: bool) -> bool:
        elsewhere = [(other, when) for other, when in self._restless if not other.overlap(box)]
        is_restless, counts = len(elsewhere) < len(self._restless), _only_counts(change)
        if is_caused and not (is_restless and counts):  # a clock that ticked before the press is no answer to it
            return True
        self._restless = [*elsewhere, (box, now)]
        return not (is_restless or counts)


def _only_counts(change: Change) -> bool:
    """Whether no word has changed, or it has none."""
    sides = change.before, change.after
    before, after = ("".join(filter(str.isalpha, node.text or "")) if node else "" for node in sides)
    return before == after or len(after) < MIN_LETTERS


def _said(before: Node | None, node: Node, cursor: str | None, is_caused: bool) -> str | None:
    if node.role in TOGGLES and before and before.value != node.value:
        if node.role == Role.CHECK_BOX:  # under the cursor, the screen reader says it
            return None if node.ref == cursor else f"{name_of(node)} {'checked' if node.value else 'not checked'}"
        return f"{name_of(node)} selected" if node.value else None
    if node.role in (*INPUTS, Role.POP_UP_BUTTON) and before:
        is_heard = node.role != Role.TEXT_AREA and (node.ref == cursor or is_caused)
        return value_of(node) if is_heard and value_of(node) != value_of(before) else None
    if node.role == Role.ROW:
        return message_in(node.leaves()) if not before else None
    is_new_text = node.role == Role.STATIC_TEXT and node.ref != cursor and (not before or before.text != node.text)
    return name_of(node) if is_new_text and any(map(str.isalnum, node.text or "")) else None


def message_in(leaves: Iterable[Node]) -> str:
    """A dialog's own words, without its controls and their labels; or if it seems to have none, all its titles."""
    leaves = list(leaves)
    labels = {leaf.labelled_by for leaf in leaves if leaf.role in INTERACTIVE}
    texts = (leaf.text for leaf in leaves if leaf.role == Role.STATIC_TEXT and leaf.text and leaf.box not in labels)
    said = " ".join(texts) or ", ".join(leaf.text for leaf in leaves if leaf.text and leaf.role not in INPUTS)
    return readable(said)[:MAX_WORDS]
