"""A command as words: without why it is asked or what is to be typed, and split where it names a place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from classic.apps.find.places import Side
from classic.core.names import split

_QUOTED = r"""(?<!\w)["'“‘](.+?)["'”’](?!\w)"""
QUOTED = re.compile(_QUOTED)
_POINTING = r"(?:click|press|tap|hit|select|choose)"
_AIMS = (
    "open|see|view|show|start|go|get|make|prepare|begin|access|apply|check|ensure|confirm|download|save|replace|close"
    "|continue|browse|press|wait|change|finish|bring|display"
)
# Each is tried in turn, and its group kept.
_CUTS = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        r"(?:right|left|double)[- ](click\b.*)",
        r"click to (?:open|start|launch) (.+?)\.?",
        r"in (the .+?)(?: of the [^,]+)?, (?:type|enter) .+",
        r"(.+) by (?:clicking|pressing|tapping) (?:on )?it\W*",
        r".* by (?:clicking|pressing|tapping) (?:on )?([^ ]+ .+)",
        rf"({_POINTING}(?: (?!to |and ).+?)?)\s(?:to|and) (?-i:{_AIMS})(?: .+|\.?)",
        rf"(?:type|enter) {_QUOTED.replace('(.+?)', '.+?')} (?:in|into|as) (.+)",
        r"(.+ the (?:top|bottom)(?:[ -]left|[ -]right)?(?: corner)?) of the .+",
    )
]
COUNTING = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBERED = re.compile(rf"\bthe ({'|'.join(COUNTING)}) (?:page|slide|step)\W*$")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s ")  # it parts two names
_NOT_THE_SCREEN = r"(?! the (?:page|screen|window)\b)"
_SIDES = {
    Side.LEFT: rf"left(?: hand)?(?: side)? (?:of|to){_NOT_THE_SCREEN}",
    Side.RIGHT: rf"right(?: hand)?(?: side)? (?:of|to){_NOT_THE_SCREEN}",
    Side.ABOVE: rf"above|on top of{_NOT_THE_SCREEN}",
    Side.BELOW: r"below|under|beneath|underneath",
    Side.BEFORE: r"before|preceding",
    Side.AFTER: r"after|following",
    Side.NEAR: r"next to|beside|besides|near(?! the (?:top|bottom))|adjacent to",
}
_SIDE = re.compile(
    rf"(?:(?:which|that) is )?(?:just |directly )?(?:(?:to|on|at) (?:the )?(?=left|right))?"
    rf"\b(?:{'|'.join(f'(?P<{side.name}>{pattern})' for side, pattern in _SIDES.items())}) "
)


class Phrase(NamedTuple):
    words: tuple[str, ...]
    quoted: frozenset[int] = frozenset()
    """The places of the words that were in quotes."""

    def part(self, start: int, end: int) -> Phrase:
        return Phrase(self.words[start:end], frozenset(at - start for at in self.quoted if start <= at < end))

    def is_written(self, at: int) -> bool:
        """Whether that word is given as the screen has it: in quotes, or with a capital."""
        return at in self.quoted or not self.words[at].islower()


def phrases_of(command: str) -> list[Phrase]:
    """The whole command, since it may be a title; and then what is left when its purpose is cut off."""
    text = command.strip()
    for cut in _CUTS:
        match = cut.fullmatch(text)
        if match and not any(q.start() < match.end(1) < q.end() for q in QUOTED.finditer(text)):
            text = match[1]
    # Pages and slides bear their numbers, and not the word for them.
    numbered = _NUMBERED.sub(lambda match: f"the '{COUNTING.index(match[1]) + 1}'", text)
    return list(dict.fromkeys(map(_phrase, (command, text, numbered, _POSSESSIVE.sub(" of ", text)))))


def relations(phrase: Phrase) -> Iterator[tuple[Phrase, Side, Phrase]]:
    """Each way to read it as a thing, a side, and the thing whose side that is."""
    text = " ".join("_" if at in phrase.quoted else _mended(word) for at, word in enumerate(phrase.words))
    for match in _SIDE.finditer(text):
        start, end = len(text[: match.start()].split()), len(text[: match.end()].split())
        if start:
            yield phrase.part(0, start), Side[str(match.lastgroup)], phrase.part(end, len(phrase.words))


def _mended(word: str) -> str:
    return "which" if sorted(word) == sorted("which") else word


def _phrase(text: str) -> Phrase:
    words: list[str] = []
    quoted: set[int] = set()
    parts = QUOTED.split(text)
    for number, part in enumerate(parts):
        found = split(part) if number % 2 or len(parts) == 1 or re.search(r"\w", part) else ()
        quoted.update(range(len(words), len(words) + len(found)) if number % 2 else ())
        words += found
    return Phrase(tuple(words), frozenset(quoted))
