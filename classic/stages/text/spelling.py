"""From the shapes that the reader said to text: each word's script, and the letters that look alike.

A letter gives way only to a rival that the network itself saw there, and only in a word that is all letters or all
digits but for it. So an identifier or a number is never turned into a word.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from math import prod
from typing import NamedTuple

from classic.stages.text.alphabet import ACCENTS, ALPHABET, CYRILLIC_TWINS, GREEK_TWINS, UNREAD

PLAUSIBLE = 0.003  # the probability from which a rival may take a letter's place
LIKELY, CLOSE = 0.02, 0.1  # the same for a digit, inside a word and at its end
SETTLED = 0.8  # of the probability of either: what a choice by the rest of the word is worth
_ALIKE = ("Il1ı", "O0o", "x×")
_SAME_IN_BOTH_CASES = "cosuvwxzкмтпиф"
_BEFORE_CONSONANT = re.compile(r"[bcdfghkmnprstvwxzA-Z]|ll|l[a-z]{3}")
_ELLIPSIS = re.compile(r"\.*…[.…]*")  # three dots can be read both as stops and as the one sign
_CLOSING_QUOTE = re.compile('(“[^“”"]+)"')
_UNREAD_RUN = re.compile(f"{UNREAD}[{UNREAD}{ACCENTS}]+")
_LETTERS = re.compile(rf"(?:[^\W\d_]|[{ACCENTS}])+")
_STRAY_ACCENT = re.compile(f"[{ACCENTS}]")
_WORD_OR_NUMBER = re.compile(r"(?:[^\W_]|×)+")
_MICRO = re.compile(r"(?<![^\W\d])μ(?=[A-Za-z]|$)")


class Letter(NamedTuple):
    shape: str
    odds: float
    rival: str
    rival_odds: float
    x: float


class Script(Enum):
    LATIN = auto()
    CYRILLIC = auto()
    GREEK = auto()


def _inverse(twins: dict[str, str]) -> dict[str, str]:
    return {shape: letter for letter, shape in twins.items()}


_TWINS = {Script.LATIN: {}, Script.CYRILLIC: _inverse(CYRILLIC_TWINS), Script.GREEK: _inverse(GREEK_TWINS)}
# What a shape of another script must be, inside a word of this one. Italics account for many.
_LIKENESSES = {
    Script.LATIN: dict(zip("ικνυρηαγχτкиптгьУГв", "ikvupnayxTkunmrbYFB", strict=True)),
    Script.CYRILLIC: dict(zip("unmrbkgYNRΛπτφδεριlα", "иптгькдУИЯЛптфбєріІа", strict=True)),
    Script.GREEK: dict(zip("vupnayxiktwceЛптфбвє", "νυρηαγχικτωςεΛπτφδβε", strict=True)),
}
_SCRIPTS_OF = {
    shape: frozenset(
        script for script in Script if shape in _TWINS[script] or unicodedata.name(shape).startswith(script.name)
    )
    for shape in ALPHABET
    if shape.isalpha()
}
_ANY = frozenset(Script)


def spelled(words: Sequence[Sequence[Letter]]) -> list[tuple[str, float]]:
    """The text of each word of a line, and the probability that it is right."""
    settled = [_settled(word) for word in words]
    shapes = " ".join("".join(letter.shape for letter in word) for word in settled)
    if not shapes.isascii():
        shapes = _MICRO.sub("µ", _in_scripts(shapes))
        shapes = _STRAY_ACCENT.sub("", unicodedata.normalize("NFC", _UNREAD_RUN.sub(UNREAD, shapes)))
        shapes = _CLOSING_QUOTE.sub(r"\1”", _ELLIPSIS.sub("…", shapes))
    texts = shapes.split(" ") if words else []
    return [(text, prod(letter.odds for letter in word)) for text, word in zip(texts, settled, strict=True)]


def _in_scripts(line: str) -> str:
    """A word whose shapes fit several scripts takes that of the nearest word that shows its own."""
    words = list(_LETTERS.finditer(line))
    fits = [_likeliest(word[0]) for word in words]
    sure = [(index, next(iter(own))) for index, own in enumerate(fits) if len(own) == 1]
    shapes = list(line)
    for index, (word, own) in enumerate(zip(words, fits, strict=True)):
        near = sorted((abs(at - index), at, script) for at, script in sure if script in own)
        script = near[0][2] if near else next(script for script in Script if script in own)
        if line[word.start() - 1 : word.start()].isdigit() and Script.LATIN in own:  # a unit, or an identifier
            script = Script.LATIN
        twins, likenesses = _TWINS[script], _LIKENESSES[script]
        shapes[word.start() : word.end()] = [twins.get(shape) or likenesses.get(shape, shape) for shape in word[0]]
    return "".join(shapes)


def _likeliest(word: str) -> frozenset[Script]:
    if word[0] == "μ" and len(word) <= 2 and word[1:].isascii() and word[1:] != "o":  # µs, µm
        return frozenset({Script.LATIN})
    votes: Counter[Script] = Counter(script for shape in word for script in _SCRIPTS_OF.get(shape, ()))
    # An accent is Latin, unless the other script has it on that letter.
    votes[Script.CYRILLIC] -= sum(shape in ACCENTS and shape not in "\u0306\u0308\u0301" for shape in word)
    votes[Script.GREEK] -= sum(shape in ACCENTS and shape not in "\u0301\u0308" for shape in word)
    most = max(votes[script] for script in Script)
    return frozenset(script for script in _ANY if votes[script] == most)


def _settled(word: Sequence[Letter]) -> Sequence[Letter]:
    if all(letter.rival_odds < PLAUSIBLE or letter.rival == "\0" for letter in word):
        return word
    letters = list(word)
    shapes = "".join(letter.shape for letter in word)
    for part in _WORD_OR_NUMBER.finditer(shapes):
        for index in range(*part.span()):
            letter = letters[index]
            if letter.rival_odds >= PLAUSIBLE:
                before = "".join(other.shape for other in letters[part.start() : index])
                if _fits_better(letter, before, shapes[index + 1 : part.end()]):
                    both = letter.odds + letter.rival_odds
                    letters[index] = letter._replace(shape=letter.rival, odds=both * SETTLED)
    return letters


def _fits_better(letter: Letter, before: str, after: str) -> bool:
    """Whether the rival belongs between `before` and `after`, and the letter does not."""
    shape, rival, rest = letter.shape, letter.rival, before + after
    is_case = rival == shape.swapcase() and shape.lower() in _SAME_IN_BOTH_CASES
    if not is_case and not any(shape in alike and rival in alike for alike in _ALIKE):
        return False
    if rival == "ı":  # too rare to take another letter's place
        return False
    if rest.isdecimal():
        return rival.isdecimal() and shape != "x"
    if not rest:
        return (shape, rival) == ("l", "I")
    if not rest.isalpha() or not rival.isalpha():
        return False
    if shape.isdecimal():  # "m0de" or "TOD0", but not "utf1" or "x0"
        is_placed = bool(before and after) or (rest.isupper() and letter.rival_odds >= CLOSE)
        return is_placed and len(rest) > 2 and rival.islower() == rest[1:].islower() and letter.rival_odds >= LIKELY
    if not before:  # the first letter may have either case, but no word begins as "lnbox" or "Iist"
        if {shape, rival} == {"I", "l"}:
            return bool(_BEFORE_CONSONANT.match(after)) == (rival == "I") and after[:1] not in "osd"
        return is_case and rival.isupper() and len(after) > 1 and after.isupper()
    if before[0] not in "IVX" and re.fullmatch("[A-Z][Il]{2}", before + shape + after):  # "All", but "VII"
        return rival == "l"
    if rest.isupper() and (len(rest) > 1 or {shape, rival} == {"I", "l"}):
        return rival.isupper() and (not is_case or bool(after) or letter.rival_odds >= CLOSE)  # "GHz", "URLs"
    # A capital between small letters may begin the next word of a name, as in "getId".
    return (
        rival.islower()
        and rest[1:].islower()
        and (not after or shape == "×" or (shape == "I" and after[0] in "aeiouyl"))
    )
