"""What the words around a title ask for: a kind, a state, which one of several, and where."""

from __future__ import annotations

from dataclasses import dataclass, field

from classic.apps.find.roles import KINDS, STATES
from classic.apps.find.sentence import COUNTING, Phrase, relations
from classic.core.names import NEGATIONS, Words, likeness
from classic.core.roles import TOGGLE, TOGGLES

LAST = -1
MAX_TERM = 3  # words, as in "secure text field"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ARTICLES = _set("the a an this that my its")
_LINKS = _set("for of in into inside on at from within")
_JOINERS = _set("which is are to with has holds holding contains containing shows showing says saying please located")
_JOINERS |= _set("labeled labelled titled named called marked")
_POINTING = _set("click press tap hit open launch select choose pick")
_TICKING = _set("tick untick check uncheck enable disable toggle")
ASKING = _set("view show see get go navigate enter use switch find")  # these often begin a title, too
# These say nothing that a tree could deny.
_NOUNS = _set("app application option item section element entry column number file page screen corner side")
_PLACES = _set("context web sidebar dock taskbar toolbox panel appears")
_TICKED = TOGGLES | {"AXSwitch", TOGGLE}
_COLOURS = _set("red green blue yellow orange purple black white grey gray")
_ORDINALS = {word: number for number, word in enumerate(COUNTING, 1)} | {"last": LAST}
_ACROSS = {"left": 0.0, "leftmost": 0.0, "right": 1.0, "rightmost": 1.0}
_DOWN = {"top": 0.0, "upper": 0.0, "topmost": 0.0, "bottom": 1.0, "lower": 1.0}
_MIDDLE = _set("middle centre center")
# "Replace All" is a title, and not the Replace beside some text that has "all" in it.
_NEVER_CONTEXT = _ARTICLES | _LINKS | _JOINERS | _set("all as and or any other others up down out off now again")


@dataclass
class Sort:
    kinds: frozenset[str] = frozenset()
    states: list[str] = field(default_factory=list)
    said: str = ""


@dataclass
class Wish:
    own: Sort = field(default_factory=Sort)
    holder: Sort = field(default_factory=Sort)
    """What it is in, or acts on: the row of "Delete in the selected row" and of "delete the selected row"."""
    others: list[range] = field(default_factory=list)
    """The runs of words that are neither title nor grammar, and must be written around the node."""
    ordinal: int | None = None
    x: float | None = None
    y: float | None = None
    has_article: bool = False
    has_link: bool = False
    """As "the box for Wi-Fi" has: its words may be beside the thing, and not on it."""
    verb: str = ""


def can_be_context(words: Words) -> bool:
    return not all(word.lower() in _NEVER_CONTEXT or NEGATIONS.fullmatch(word.lower()) for word in words)


def wish_of(phrase: Phrase, title: range = range(0)) -> Wish:
    """`title` is the words that the node itself says."""
    wish, at = Wish(), 0
    words = [_as_grammar(phrase, at) if at not in title else "" for at in range(len(phrase.words))]
    sort = wish.own
    while at < len(words):
        if at in title:
            at = title.stop
            is_verb = not wish.has_article and not wish.own.kinds and _word(words, at) in _ARTICLES - {"that"}
            sort = wish.holder if is_verb else wish.own
        elif words[at] in _LINKS and at + 1 < len(words):
            if at >= title.stop and (title or wish.own.kinds):
                sort, wish.has_link = wish.holder, True
            at += 1
        elif length := _take(wish, sort, words, at, phrase, title):
            at += length
        else:
            is_next = wish.others and wish.others[-1].stop == at
            wish.others.append(range(wish.others.pop().start if is_next else at, at + 1))
            at += 1
    return wish


def _as_grammar(phrase: Phrase, at: int) -> str:
    """The word in lower case, or nothing if it is written as part of a title."""
    word, words = phrase.words[at].lower(), phrase.words
    if at in phrase.quoted:
        return ""
    if not phrase.is_written(at) or word.isdigit():
        return "button" if sorted(word) == sorted("button") or likeness([word], ["button"]) else word
    if at == 0 and len(words) > 1:
        return word if word in _POINTING | _TICKING | {"the"} or words[1].islower() else ""
    return word if at == len(words) - 1 and word in KINDS and "the" in map(str.lower, words) else ""


def _word(words: list[str], at: int) -> str | None:
    return words[at] if 0 <= at < len(words) else None


def _take(wish: Wish, sort: Sort, words: list[str], at: int, phrase: Phrase, title: range) -> int:
    """Notes the grammar that begins at this word, and returns how many words it has."""
    word, is_last = words[at], at == len(words) - 1
    if word in _POINTING | _TICKING | ASKING and not is_last and set(words[:at]) <= {"please"}:
        wish.verb = word
        wish.own.kinds = _TICKED if word in _TICKING else wish.own.kinds
        return 1
    for length in range(min(MAX_TERM, len(words) - at), 0, -1):
        said = words[at : at + length]
        term = "".join(said) if all(said) else ""
        # "Image size" is a title, and not the image named "size".
        if term in KINDS and (wish.has_article or wish.verb or at >= title.stop):
            shared = sort.kinds & KINDS[term] if sort.kinds else KINDS[term]
            if shared:
                sort.kinds, sort.said = shared, " ".join(said)
            if shared or sort is wish.holder:  # "in the row of the table", but a "radio group" is no group
                return length
        if term in STATES and (at + length < len(words) or _word(words, at - 1) == "is"):
            sort.states.append(term)
            return length
    if word in _ARTICLES | _JOINERS and not is_last:
        wish.has_article |= word in _ARTICLES
        return 1
    if word.isdigit() and int(word) and _word(words, at + 1) in ("st", "nd", "rd", "th"):
        wish.ordinal = int(word)
        return 2
    if word in _ORDINALS and not is_last:
        wish.ordinal = _ORDINALS[word]
        return 1
    return int(_takes_area(wish, words, at, phrase) or _is_idle(wish, sort, word, phrase, title))


def _takes_area(wish: Wish, words: list[str], at: int, phrase: Phrase) -> bool:
    """Only where it cannot be part of a title, as it is of "align left" and "top margin"."""
    word, areas = words[at], {*_ACROSS, *_DOWN, *_MIDDLE}
    if word == "near":
        return _word(words, at + 2) in areas
    if word not in areas:
        return False
    before = next((w for w in reversed(words[:at]) if w not in areas and w != "the"), None)
    after = next((i for i in range(at, len(words)) if words[i] not in areas), None)
    is_adjective = wish.has_article and after is not None and (words[after] in KINDS or phrase.is_written(after))
    if not (before in (*_LINKS, "near") or word.endswith("most") or is_adjective):
        return False
    if word in _MIDDLE:
        wish.x, wish.y = (0.5 if share is None else share for share in (wish.x, wish.y))
    wish.x, wish.y = _ACROSS.get(word, wish.x), _DOWN.get(word, wish.y)
    return True


def _is_idle(wish: Wish, sort: Sort, word: str, phrase: Phrase, title: range) -> bool:
    """Whether the word only describes a thing that is named anyway."""
    if not wish.has_article or not word.isalpha() or NEGATIONS.fullmatch(word):
        return False
    if sort is wish.holder and word in _PLACES:
        return True
    is_quoted = bool(title) and title.start in phrase.quoted and sort is wish.own
    return (is_quoted and not any(relations(phrase))) or word in _NOUNS or (bool(title) and word in _COLOURS)
