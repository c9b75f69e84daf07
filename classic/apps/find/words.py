"""When a word of a command means a word on the screen."""

from __future__ import annotations

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cache, lru_cache

from classic.core.node import Node

SYNONYM, NEAR_SPELLING, PREFIX = 0.8, 0.75, 0.6  # against 1 for the word itself
MIN_RESEMBLANCE = 0.8  # one slip in a word of five letters
MIN_FUZZY_LETTERS = 4  # shorter words are all near each other: "cut" and "cat"

_SYNONYMS = """
add new create plus insert compose + | delete remove trash bin erase discard | close dismiss cancel exit quit x cross
clear erase reset | search find magnifying magnifier lookup | edit rename modify pencil pen change
settings preferences options configure configuration gear cog setup | menu hamburger navigation drawer
more options overflow dots ellipsis actions | back previous return | forward next continue proceed
refresh reload sync update retry | play start run resume | pause suspend | stop halt | copy duplicate clone
user account profile person avatar | help question faq support | info information details about
maximize maximise zoom fullscreen enlarge | minimize minimise | download import | upload export | share export
favorite favourite star bookmark | like heart love favorite favourite | mail email envelope inbox
chat message comment | call phone dial | notifications bell alerts | cart basket bag | home house homepage
location map pin place | calendar date | time clock | picture photo image gallery | camera photo
volume sound audio speaker | mute silence | microphone mic voice dictate | attach attachment paperclip
ok okay confirm accept yes done apply | check tick checkmark | folder directory | document file | print printer
sidebar panel pane | sort order arrange | filter funnel | tag label | undo revert | send submit | expand unfold
collapse fold | login signin | logout signout | register signup | password passcode | lock padlock | color colour
minus subtract decrease − | multiply times × | divide ÷ | equals = | cut scissors | center centre
browser firefox chrome safari edge | descending down | ascending up
"""

# Chinese and Japanese have no spaces, so each of their characters is a word; so is a calculator's sign.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+|[+−×÷=%]")
_ENDING = re.compile(r"(?<=\w{3})(ies|ing|ed|es|(?<!s)s|e|y)$")


def split(text: str) -> list[str]:
    """Its words in lower case, without accents."""
    plain = re.sub("[\u0300-\u036f]|['’]s\\b", "", unicodedata.normalize("NFKD", text.casefold()))
    return _WORD.findall(unicodedata.normalize("NFC", plain))


def stem(word: str) -> str:
    return _ENDING.sub("", word)


def phrases_of(node: Node) -> list[list[str]]:
    """Each thing that a node says of itself, as words. An icon also answers to its shape: "the plus"."""
    shape = node.icon and node.icon.removeprefix("ICON_").partition(":")[0]
    said = (node.name, node.text, node.description, node.value, shape)
    return [words for text in dict.fromkeys(t for t in said if isinstance(t, str)) if (words := split(text))]


@cache
def _synonyms() -> dict[str, set[str]]:
    table: dict[str, set[str]] = {}
    for group in re.split(r"[|\n]", _SYNONYMS):
        stems = {stem(word) for word in group.split()}
        for word in stems:
            table.setdefault(word, set()).update(stems)
    return table


def is_misspelling(wanted: str, seen: str) -> bool:
    if 2 * min(len(wanted), len(seen)) < MIN_RESEMBLANCE * (len(wanted) + len(seen)):
        return False
    if re.sub(r"\D", "", wanted) not in re.sub(r"\D", "", seen):  # invoice 17 is not a slip for invoice 18
        return False
    return SequenceMatcher(None, wanted, seen).ratio() >= MIN_RESEMBLANCE


@lru_cache(maxsize=65536)
def likeness(wanted: str, seen: str) -> float:
    """From 0 for unrelated words to 1 for the same one."""
    if wanted == seen:
        return 1.0
    if stem(wanted) == stem(seen):
        return (1 + SYNONYM) / 2
    if stem(seen) in _synonyms().get(stem(wanted), ()):
        return SYNONYM
    if min(len(wanted), len(seen)) < MIN_FUZZY_LETTERS or wanted.isdigit() or seen.isdigit():
        return 0.0
    if is_misspelling(wanted, seen):
        return NEAR_SPELLING
    return PREFIX if seen.startswith(wanted) or wanted.startswith(seen) else 0.0
