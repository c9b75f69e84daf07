"""The words that are written around a node: in its row, on its line or card, and over what holds it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from classic.apps.find.grammar import Wish, can_be_context
from classic.apps.find.roles import STATES
from classic.apps.find.survey import LAYERS, Survey, is_level
from classic.apps.find.titles import content_of, titles_of
from classic.core.names import Words, holds, likeness, split
from classic.core.node import Node
from classic.core.roles import PRESSABLE, Role

SMALL_GROUP = 12  # leaves: a card, whose members speak of one thing
IN_PART = 0.9  # of the score, where the words are only a part of a text
# People name these loosely, and pixels often do not show them.
_LOOSE = LAYERS | {Role.TOOLBAR, Role.MENU_BAR, Role.POP_UP_BUTTON, Role.GROUP, Role.LIST}


def is_held(survey: Survey, node: Node, wish: Wish, unseen: float) -> float:
    """1 if it is in or beside the kind of thing that was named, and `unseen` if it may be."""
    holder = wish.holder
    if not holder.kinds and not holder.states:
        return 1

    def fits(other: Node) -> bool:
        is_of_kind = not holder.kinds or bool({other.role, other.subrole} & holder.kinds)
        return is_of_kind and all(STATES[state](other) for state in holder.states)

    if any(map(fits, survey.ancestors(node))) or survey.line(node, fits):
        return 1
    return unseen * (not holder.states and bool(holder.kinds & _LOOSE or wish.others))


def is_around(survey: Survey, node: Node, words: Words, wish: Wish, is_titled: bool) -> float:
    if not can_be_context(words):
        return 0
    if node.children:
        return _said_by(node.leaves(), words) if node.role not in (Role.MENU, Role.MENU_BAR) else 0
    row = survey.holder(node, Role.ROW)
    if not is_titled and not wish.has_link:
        # As in "the Hooli checkbox". A button without a title is never "the Cancel button".
        if node.name or node.text or node.role in PRESSABLE - {Role.POP_UP_BUTTON, Role.DISCLOSURE_TRIANGLE}:
            return 0
        label = [text for text in survey.line(node, _is_prose)[:1] if not survey.is_label(text)]
        return _said_by(row.leaves(), words) if row else float(_said_by(label, words) == 1)
    near = row.leaves() if row else _beside(survey, node) if is_titled or not node.name else []
    return max(_said_by((leaf for leaf in near if leaf is not node), words), _in_a_name(survey, node, words, wish))


def _beside(survey: Survey, node: Node) -> list[Node]:
    """The texts on its line; or, if there are none, those of its card."""
    level = (leaf for leaf in survey.layer(node).leaves() if is_level(leaf.box, node.box))
    line = sorted((leaf for leaf in level if _is_prose(leaf) or _is_twin(leaf, node)), key=lambda n: n.box.left)
    twins = [at for at, leaf in enumerate(line) if _is_twin(leaf, node)]
    if len(line) > len(twins) > 1:
        # "Acme [Buy] Hooli [Buy]": each has the texts on the side where the line begins or ends with one.
        ends, own = [-1, *twins, len(line)], next(n for n, at in enumerate(twins) if line[at] is node)
        own += not twins[0]
        return line[ends[own] + 1 : ends[own + 1]]
    if line := survey.line(node, _is_prose):
        return sorted(line, key=lambda text: text.box.left)
    for above in survey.ancestors(node):
        leaves = above.leaves()
        texts = [leaf for leaf in leaves if leaf is not node and _is_prose(leaf)]
        if texts or above.role in LAYERS:
            has_twin = any(leaf is not node and _is_twin(leaf, node) for leaf in leaves)
            is_card = len(leaves) <= SMALL_GROUP and not has_twin
            return [text for text in texts if is_card and not survey.holder(text, Role.ROW)]
    return []


def _in_a_name(survey: Survey, node: Node, words: Words, wish: Wish) -> float:
    """Of a group or window that holds it. A dialog's title may be just another text."""
    if not (wish.has_link or wish.has_article):
        return 0
    names = [title for above in survey.ancestors(node) for title in titles_of(above)]
    found = max((likeness(words, name) for name in names), default=0)
    if wish.holder.kinds & LAYERS:
        texts = (leaf for leaf in survey.layer(node).leaves() if _is_prose(leaf))
        return max([found, *(holds(name, words) for name in names), *(likeness(words, content_of(t)) for t in texts)])
    return IN_PART * found


def _is_twin(first: Node, second: Node) -> bool:
    return (first.role, first.name) == (second.role, second.name)


def _is_prose(node: Node) -> bool:
    return node.role in (Role.STATIC_TEXT, Role.LINK)


def _said_by(leaves: Iterable[Node], words: Words) -> float:
    texts = [split(leaf.text or leaf.name or "") or content_of(leaf) for leaf in leaves]
    whole = max((likeness(words, text) for text in texts), default=0)
    return whole or IN_PART * max(holds(text, words) for text in (*texts, tuple(chain(*texts))))
