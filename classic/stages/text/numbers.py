"""Digits stay digits: a word that is a number but for a look-alike or a doubtful space becomes that number."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from classic.stages.text.alphabet import UNREAD
from classic.stages.text.spelling import PLAUSIBLE, SETTLED, Letter

DIGIT_LIKE = {"l": "1", "I": "1", "O": "0", "o": "0"}
SIGNS = frozenset("%#$€£")  # that stand at an end of a number, and that some faces draw oddly
SURE_SPACE = 0.97  # a "1" is narrow in its cell, and the room beside it is often half taken for a space
SPACED = 1.35  # times the step from digit to digit; a space adds half of one
THOUSANDS = 3  # digits, which a thin space may lead
_NUMBER = re.compile(r"[-+(]?[$€£vV]?[0-9lIOo]+(?:[-.,:/][0-9lIOo]+)*[%),.]?|#[0-9a-flIOo]{6}")
_PARTED = re.compile(r"[-.,:/#]")


def as_numbers(letters: list[Letter]) -> list[Letter]:
    """`letters` are those of a whole line, with its spaces."""
    if not any(letter.shape.isdecimal() for letter in letters):
        return letters
    letters = [_as_sign(letters, at) for at in range(len(letters)) if not _is_false_space(letters, at)]
    shapes = "".join(letter.shape for letter in letters)
    for word in re.finditer(r"\S+", shapes):
        alike = [at for at in range(*word.span()) if shapes[at] in DIGIT_LIKE]
        if not alike or not _NUMBER.fullmatch(word[0]) or not any(_may_be_digit(letters[at]) for at in alike):
            continue
        # Its thousands may stand apart, as in "-1 260".
        has_digits = any(map(str.isdecimal, word[0])) or re.match(r" \d{3}\b", shapes[word.end() :])
        if has_digits and _PARTED.search(word[0]):
            for at in alike:
                letters[at] = Letter(DIGIT_LIKE[shapes[at]], SETTLED, "\0", 0, letters[at].x)
    return letters


def _may_be_digit(letter: Letter) -> bool:
    return letter.odds < SETTLED or (letter.rival == DIGIT_LIKE[letter.shape] and letter.rival_odds >= PLAUSIBLE)


def _as_sign(letters: Sequence[Letter], at: int) -> Letter:
    letter = letters[at]
    is_beside_digit = any(other.shape.isdecimal() for other in letters[max(at - 1, 0) : at + 2])
    if letter.shape == UNREAD and letter.rival in SIGNS and letter.rival_odds >= 1 - SURE_SPACE and is_beside_digit:
        return Letter(letter.rival, letter.rival_odds, "\0", 0, letter.x)
    return letter


def _is_false_space(letters: Sequence[Letter], at: int) -> bool:
    if not 0 < at < len(letters) - 1 or letters[at].shape != " " or letters[at].odds >= SURE_SPACE:
        return False
    before = "".join(letter.shape for letter in letters[:at]).rpartition(" ")[2]
    after = "".join(letter.shape for letter in letters[at + 1 :]).partition(" ")[0]
    if before.endswith("_"):
        return after.startswith("1")
    if re.search(r"\d,$", before):
        return letters[at].odds < SETTLED and bool(re.match(r"1\d\d[.,]\d", after))
    left, right = re.findall(r"\d*$", before)[0], re.findall(r"^\d*", after)[0]
    if not (left and right) or "1" not in (left[-1], right[0]) or len(right) == THOUSANDS:
        return False
    runs = letters[at - len(left) : at], letters[at + 1 : at + 1 + len(right)]
    steps = [second.x - first.x for run in runs for first, second in pairwise(run)]
    return bool(steps) and letters[at + 1].x - letters[at - 1].x < SPACED * fmean(steps)
