"""Take a command apart: what it names, of which kind, which one of several, and where."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from classic.apps.find.places import Side
from classic.apps.find.sentence import QUOTED, take_apart
from classic.apps.find.words import split
from classic.core.roles import INPUTS, PRESSABLE, TOGGLES, Role

LAST = -1
MAX_RELATIONS = 3  # "left of the icon below the title" has two
WEAK = 0.2  # the weight of a word that is more often part of the asking than of the answer


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLER = _set(
    "the a an this that which is are be it its their my me i please to of on at in into inside for with and or by from"
    " click press tap hit just side corner labeled labelled titled named called says saying want located navigate"
)
_WEAK = _set(
    "open view show see get go select choose pick enter type use launch switch turn set toggle check enable disable"
    " page screen window app application web option item section number entry row column list area element symbol mark"
    " order bar"
    " red green blue yellow orange purple black white grey gray"
)
_OPENERS = _set("open launch select choose pick tick untick check uncheck enable disable toggle")
ROW = "row"
ICON = "icon"  # not a role: whatever shows a glyph and no text
_KINDS: dict[str, frozenset[str]] = {
    word: frozenset(roles)
    for words, roles in {
        "button btn": PRESSABLE - {Role.LINK},
        "icon symbol arrow logo glyph": {ICON},
        "image picture photo thumbnail": {Role.IMAGE},
        "link hyperlink": {Role.LINK},
        "field input textbox textfield type": INPUTS,
        "box": INPUTS | {Role.CHECK_BOX},
        "checkbox tickbox switch toggle tick untick uncheck enable disable": TOGGLES,
        "radio tab": {Role.RADIO_BUTTON},
        "dropdown popup combobox picker": {Role.POP_UP_BUTTON},
        "textarea": {Role.TEXT_AREA},
        "radiobutton": {Role.RADIO_BUTTON},
        "dialog": {Role.WINDOW, Role.SHEET},
        "menuitem": {Role.MENU_ITEM},
        "slider": {Role.SLIDER},
        "stepper spinner": {Role.INCREMENTOR},
        "scrollbar": {Role.SCROLL_BAR},
        "text label heading title word": {Role.STATIC_TEXT},
    }.items()
    for word in words.split()
}
_TWO_WORD_KINDS = re.compile(r"\b(text (area|field|box)|(check|combo) box|menu item|radio button|drop[ -]down)\b")
_COUNTING = "first second third fourth fifth sixth seventh eighth ninth tenth"
_ORDINALS = {word: number for number, word in enumerate(_COUNTING.split(), 1)} | {"last": LAST}
_ACROSS = {"left": 0.0, "leftmost": 0.0, "right": 1.0, "rightmost": 1.0}
_DOWN = {"top": 0.0, "upper": 0.0, "topmost": 0.0, "bottom": 1.0, "lower": 1.0}
_MIDDLE = _set("middle centre center")

_SIDES = {
    Side.LEFT: r"left(?: hand)?(?: side)? (?:of|to)(?! the (?:page|screen|window))",
    Side.RIGHT: r"right(?: hand)?(?: side)? (?:of|to)(?! the (?:page|screen|window))",
    Side.ABOVE: r"above|on top of(?! the (?:page|screen|window))",
    Side.BELOW: r"below|under|beneath|underneath",
    Side.BEFORE: r"before|preceding",
    Side.AFTER: r"after|following",
    Side.NEAR: r"next to|beside|besides|near|adjacent to",
}
_SIDE = re.compile("|".join(rf"\b(?P<{side.name}>{pattern})\b" for side, pattern in _SIDES.items()))
_LITERAL = "_"  # marks a quoted word, which no pattern here may take for grammar


@dataclass(frozen=True)
class Query:
    terms: dict[str, float]
    """The words to look for, in order, with their weights."""
    kinds: frozenset[str] = frozenset()
    ordinal: int | None = None
    x: float | None = None
    y: float | None = None
    side: Side | None = None
    anchor: tuple[Query, ...] = ()
    """The readings of what it lies on that side of."""
    indirect: bool = False
    """As in "the box for Wi-Fi": the words may be beside the thing and not on it."""
    verbatim: frozenset[str] = frozenset()
    """Words that could be grammar, and that this reading takes to be written on the node."""
    required: tuple[str, ...] = ()
    is_title: bool = False
    """These two are the `Sentence`'s."""
    wants_row: bool = False
    """For "the Budget row", but not for "Delete in the Budget row", which is something in it."""

    @property
    def names_something(self) -> bool:
        return any(weight > WEAK for weight in self.terms.values())

    @property
    def is_placed(self) -> bool:
        return (self.side, self.ordinal, self.x, self.y) != (None, None, None, None)


def readings(command: str) -> tuple[Query, ...]:
    """The "last" of "last name" may be grammar or a word on a control, so both readings are tried."""
    sentence = take_apart(command)
    parts = [part if index % 2 else _joined(part) for index, part in enumerate(QUOTED.split(sentence.text))]
    words = [_LITERAL * (index % 2) + word for index, part in enumerate(parts) for word in split(part)]
    named = split(sentence.named if len(parts) > 1 else _joined(sentence.named))
    if len(parts) == 1 and len(named) > 1 and named[-1] in (*_KINDS, ROW):
        named.pop()
    elif sentence.is_bare and sentence.is_title and not (named[:1] and named[0] in _ORDINALS and _is_plain(command)):
        opener = words[:1] * (len(words) > 1 and words[0] in _OPENERS)
        words = opener + [_LITERAL + word for word in words[len(opener) :]]
    if len(parts) == 1 and len(named) > 1 and named[0] in _OPENERS:
        del named[0]
    quoted = {word for part in parts[1::2] for word in split(part)}
    found = _readings([_mended(word) for word in words], MAX_RELATIONS)
    wants_row = words[-1:] == [ROW] and not any(word in ("in", "on", "of", "at", "from") for word in words)
    return tuple(replace(_demanding(one, named, sentence.is_title, quoted), wants_row=wants_row) for one in found)


def _joined(words: str) -> str:
    return _TWO_WORD_KINDS.sub(lambda kind: re.sub("[ -]", "", kind[0]), words)


def _is_plain(command: str) -> bool:
    """ "Last invoice" may count, but "Last Name" is a title."""
    return command[1:].islower()


def _mended(word: str) -> str:
    """A slip in a word of grammar must not be sought on the screen."""
    return next((known for known in ("which", "button") if sorted(word) == sorted(known)), word)


def _demanding(query: Query, named: list[str], is_title: bool, quoted: set[str]) -> Query:
    terms = query.terms
    if quoted & terms.keys():
        terms = {term: weight if term in quoted else min(weight, WEAK) for term, weight in terms.items()}
    required = tuple(word for word in named if terms.get(word, 0) > WEAK or (is_title and word in terms))
    anchor = tuple(_demanding(one, named, is_title, quoted) for one in query.anchor)
    return replace(query, terms=terms, required=required, is_title=is_title, anchor=anchor)


def _readings(words: list[str], relations: int) -> tuple[Query, ...]:
    sentence, parsed = " ".join(words), _phrase(words)
    grammar = {word for word in words if word.removeprefix(_LITERAL) not in parsed.terms}
    if relations and (place := _SIDE.search(sentence)) and (rest := sentence[place.end() :].split()):
        target = _phrase(sentence[: place.start()].split())
        parsed = replace(target, side=Side[str(place.lastgroup)], anchor=_readings(rest, relations - 1))
        grammar.add(place[0].split()[0])
    if not grammar:
        return (parsed,)
    return parsed, replace(
        _phrase([_LITERAL * (word in grammar) + word for word in words]), verbatim=frozenset(grammar)
    )


def _phrase(words: list[str]) -> Query:
    terms: dict[str, float] = {}
    query = Query(terms, indirect=any(a in _KINDS and b in ("for", "of", "in") for a, b in pairwise(words)))
    for word in words:
        numbered = re.fullmatch(r"([1-9]\d*)(?:st|nd|rd|th)", word)
        if numbered or word in _ORDINALS:
            query = replace(query, ordinal=int(numbered[1]) if numbered else _ORDINALS[word])
        elif word in _ACROSS or word in _DOWN:
            query = replace(query, x=_ACROSS.get(word, query.x), y=_DOWN.get(word, query.y))
        elif word in _MIDDLE:
            query = replace(query, x=0.5 if query.x is None else query.x, y=0.5 if query.y is None else query.y)
        elif word in _KINDS:
            query = replace(query, kinds=query.kinds | _KINDS[word])
            terms[word] = WEAK
        elif word in _FILLER:
            terms.setdefault(word, 0.0)
        else:
            terms[word.removeprefix(_LITERAL)] = WEAK if word in _WEAK else 1.0
    return query
