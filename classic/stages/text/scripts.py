"""Settle by the whole screen the script of a word that says too little itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from classic.core.scene import Text, Word
from classic.stages.text.alphabet import CYRILLIC_TWINS
from classic.stages.text.reread import is_beyond_latin

SMALL_CAPITALS = dict(zip("вкмнт", "BKMHT", strict=True))  # Latin capitals look so in a line that an icon made higher
_AS_LATIN = str.maketrans(CYRILLIC_TWINS | SMALL_CAPITALS)
MIN_LATIN_WORDS = 3
SHORT = 2  # letters; a longer word speaks for itself


def in_the_screens_script(texts: Sequence[Text]) -> Sequence[Text]:
    """Where no word needs another script, "ок" is "OK"."""
    words = [word.text for text in texts for word in text.words if word.text]
    foreign = [word for word in words if not word.isascii() and is_beyond_latin(word)]
    if not foreign or len(words) - len(foreign) < MIN_LATIN_WORDS:
        return texts
    if any(sum(map(str.isalpha, word)) > SHORT or is_beyond_latin(word.translate(_AS_LATIN)) for word in foreign):
        return texts

    def latin(word: Word) -> Word:
        return word._replace(text=word.text.translate(_AS_LATIN).upper()) if word.text in foreign else word

    return [replace(text, words=tuple(map(latin, text.words))) for text in texts]
