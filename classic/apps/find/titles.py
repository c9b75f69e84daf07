"""What a node answers to."""

from __future__ import annotations

import re
from functools import cache

from classic.core.names import SLIP, Words, folded, likeness, split
from classic.core.node import Node
from classic.core.roles import INPUTS, SECURE, Role

# An icon has no title, only our word for it, so another word for the same picture will do.
_ICON_WORDS = """
add, new, create, plus, + | delete, remove, trash, trash can, bin | close, dismiss, x, cross, cross mark
search, find, magnifying glass, magnifier | edit, pencil, pen | settings, preferences, options, gear, cog
menu, hamburger | more, more options, overflow, dots, three dots, ellipsis | back, previous | forward, next
refresh, reload | play, run, start | account, user, profile, person, avatar | help, question mark
info, information | maximize, maximise | minimize, minimise | star, favorite, favourite
like, heart, favorite, favourite | mail, email, envelope | chat, message, messages, comment | call, phone
notifications, bell | cart, basket, shopping cart | home, house | location, map pin | time, clock
image, picture, photo, gallery | volume, sound, speaker | microphone, mic | attach, attachment, paperclip
done, tick, check mark | folder, directory | print, printer | filter, funnel | lock, padlock | color, colour
minus, - | multiply, times, × | cut, scissors | align center, align centre | down, descending | up, ascending
"""
# What a toolkit draws beside a title: a shortcut, a mnemonic in brackets, or a plus as an icon.
_TRIMMINGS = re.compile(r"\s+(?:(?:ctrl|alt|shift|cmd|meta)[+-]\S+|[⌃⌥⇧⌘]+\s?\S+)$|(?<=[^ -~])\([A-Z]\)|^\+ ", re.I)
_PURPOSES = {"AXSearchField": "search", SECURE: "password"}  # a lens, or a row of dots, says as much
_ELLIPSIS = re.compile(r"(?<=\w)(…|\.\.\.)$")


def titles_of(node: Node) -> list[Words]:
    """Its name, and its own text unless that was typed or chosen."""
    is_content = node.role in INPUTS or (node.role == Role.POP_UP_BUTTON and node.text == node.value)
    said = (node.name, node.description, None if is_content else node.text, node.extra.get("placeholder"))
    texts = [text for text in said if isinstance(text, str)]
    return [words for words in dict.fromkeys(map(split, (*texts, *(_TRIMMINGS.sub("", t) for t in texts)))) if words]


def content_of(node: Node) -> Words:
    """What a text, field or pop-up shows."""
    shown = node.value if isinstance(node.value, str) else None
    return split(shown or (node.text or "" if node.role in (*INPUTS, Role.STATIC_TEXT) else ""))


def is_icon(node: Node) -> bool:
    """Whether it shows a glyph and no words."""
    return not node.text and bool(node.icon or node.role in (Role.IMAGE, Role.BUTTON, Role.DISCLOSURE_TRIANGLE))


def icon_words(node: Node) -> list[Words]:
    """Its shape, as in "the plus", and other words for its name."""
    if node.subrole in _PURPOSES:
        return [(_PURPOSES[node.subrole],)]
    if not node.icon or node.text or node.labelled_by:
        return []
    shape = node.icon.removeprefix("ICON_").partition(":")[0].lower()
    others = _synonyms().get((node.name or shape).lower(), [])
    return [split(shape), *others]


def name_likeness(wanted: Words, node: Node) -> float:
    """How well these words, and no others, name it."""
    return max((likeness(wanted, title) for title in titles_of(node)), default=0) or SLIP * is_cut_from(wanted, node)


def is_cut_from(wanted: Words, node: Node) -> bool:
    """Whether it shows the start of them, cut in the middle of a word: "Firefox W…", but not "Save As…"."""
    title = node.text or node.name or ""  # a picture is named by its caption
    shown = split(_ELLIPSIS.sub("", title)) if _ELLIPSIS.search(title) else ()
    if len(shown) < 2 or not likeness(wanted[: len(shown) - 1], shown[:-1]):
        return False
    stump, rest = folded(shown[-1]), [folded(word) for word in wanted[len(shown) - 1 :]]
    if not stump.isalpha() or not all(map(str.isalpha, rest)):
        return False
    return rest[0].startswith(stump) and rest[0] != stump if rest else len(stump) == 1


@cache
def _synonyms() -> dict[str, list[Words]]:
    table: dict[str, list[Words]] = {}
    for group in re.split(r"[|\n]", _ICON_WORDS.strip()):
        names = group.strip().split(", ")
        for name in names:
            table.setdefault(name, []).extend(map(split, names))
    return table
