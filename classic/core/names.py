"""When the words that someone gave are the words on the screen.

Case, accents, punctuation and spaces do not count, nor does a letter that is drawn like another. One word may have a
slip. A digit, a first or last letter, and a word more or less always count: so "Save" is never "Don't save",
"Activate" never "Deactivate", and "Order 1041" never "Order 1047".
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

Words = Sequence[str]

SAME, SLIP = 1.0, 0.9  # how alike two names are; 0 if they are not
UNREAD = "\ufffd"
# Shorter words are too often a slip apart, as "trail" is from "trial", and "county" from "country".
MIN_SLIP_LETTERS, MIN_LETTERS_TO_LOSE_ANY = 6, 9
NEGATIONS = re.compile("no|not|non|never|without|cannot|un|(do|does|did|is|are|was|were|ca|could|wo|has|have)nt")

_CJK = r"\u3040-\u9fff"  # these have no spaces, so each character is a word
_NUMBER = rf"(?:(?<![\w)])-)?{UNREAD}*\d+(?:[.,:/]\d+)*{UNREAD}*"
_LETTERS = rf"{UNREAD}*(?:[^\W\d_{_CJK}]{UNREAD}*)+"
_WORD = re.compile(rf"[{_CJK}]|{_NUMBER}|{_LETTERS}|[+×÷=%#$€£¥]")
_UNWRITTEN = re.compile(r"[\u0300-\u036f]|['’]s\b|(?<=\w)['’](?=\w)")
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεκορτχ", "abekmhopctyxijsabekoptx")
_SHAPES = str.maketrans("I’‘“”−–АВЕКМНОРСТХаеорсух", "l''\"\"--ABEKMHOPCTXaeopcyx")
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"


class Run(NamedTuple):
    start: int
    end: int
    likeness: float


@lru_cache(maxsize=16384)
def split(text: str) -> tuple[str, ...]:
    """Its words, numbers and signs, in their own case. A title of nothing but punctuation, such as "<<", is a word."""
    plain = _UNWRITTEN.sub("", unicodedata.normalize("NFKD", text)).replace("&", " and ").replace("−", "-")
    plain = unicodedata.normalize("NFC", plain)
    return tuple(_WORD.findall(plain) or plain.replace(UNREAD, "").split())


@lru_cache(maxsize=65536)
def folded(text: str) -> str:
    return text.casefold().translate(_LOOK_ALIKES)


def drawn_as(text: str) -> str:
    """With one letter for all that are drawn alike. Case still counts."""
    return text.translate(_SHAPES)


def likeness(wanted: Words, seen: Words) -> float:
    if not wanted or not seen:
        return 0
    if _run_together(wanted) == _run_together(seen):
        return SAME
    if len(wanted) != len(seen):
        return 0
    apart = [(a, b) for a, b in zip(wanted, seen, strict=True) if not _is_drawn_alike(a, b)]
    return SAME if not apart else SLIP if len(apart) == 1 and _is_slip(*map(folded, apart[0])) else 0


def runs(part: Words, whole: Words) -> Iterator[Run]:
    """Each place where `whole` has these words, but not after a negation."""
    first = folded(part[0])[0] if part else None
    for start, word in enumerate(whole if part else ()):
        if folded(word)[0] != first and not {folded(word)[0], first} & {"i", "l", UNREAD}:
            continue
        if start and NEGATIONS.fullmatch(whole[start - 1].casefold()):
            continue
        # A reader loses and adds spaces.
        for end in range(start + max(len(part) - 2, 1), min(start + len(part) + 2, len(whole)) + 1):
            if alike := likeness(part, whole[start:end]):
                yield Run(start, end, alike)


def holds(whole: Words, part: Words) -> float:
    return max((run.likeness for run in runs(part, whole)), default=0)


def _run_together(words: Words) -> str:
    """Numbers stay apart: 1 5 is not 15."""
    return "".join(f" {word} " if word[-1].isdigit() else folded(word) for word in words)


def _is_drawn_alike(first: str, second: str) -> bool:
    """In most fonts, a capital I is a small l."""

    def shapes(word: str) -> set[str]:
        return {folded(word), folded(word.replace("I", "l")), folded((word[0].upper() + word[1:]).replace("I", "l"))}

    return len(first) == len(second) and not shapes(first).isdisjoint(shapes(second))


def _is_slip(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    if len(long) < MIN_SLIP_LETTERS or len(long) - len(short) > 1 or any(map(str.isdigit, short + long)):
        return False
    at = next((i for i, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    is_inner = 0 < at < len(long) - 1
    if len(short) < len(long):
        if len(long) > MIN_SLIP_LETTERS and long.replace("rn", "m") == short.replace("rn", "m"):
            return True
        is_slight = long[at] in "aeiou" or long[at] == long[at - 1] or len(long) >= MIN_LETTERS_TO_LOSE_ANY
        return is_inner and is_slight and short[at:] == long[at + 1 :]
    pair = short[at] + long[at]
    if short[at + 1 :] == long[at + 1 :]:
        return UNREAD in pair or (is_inner and (pair in ("il", "li") or pair in _KEY_ROWS or pair[::-1] in _KEY_ROWS))
    return is_inner and short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
