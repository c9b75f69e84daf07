"""`--lang auto`: the built-in reader, and for the lines in other scripts whichever readers are installed."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from classic.core.errors import UnavailableError
from classic.core.scene import Ink, Line, Word
from classic.core.screen import Screen
from classic.stages.options import StageOptions
from classic.stages.text.builtin import BuiltinReader
from classic.stages.text.languages import AUTO, CYRILLIC, LANGUAGES, Language, parse_languages, unreadable
from classic.stages.text.ppocr import PpocrReader
from classic.stages.text.reread import Rereader, is_beyond_latin
from classic.stages.text.tesseract import TesseractReader, installed_languages
from classic.stages.text.vision import VisionReader

SURE = 0.85  # a reading this confident is not offered to the next reader
# Each language of Tesseract's costs a pass, and these share their letters with a commoner one.
SECOND_OF_THEIR_SCRIPT = {"fa": "ar", "ur": "ar"}


class AutoReader:
    def __init__(self, options: StageOptions) -> None:
        self._options, self._first = options, BuiltinReader()

    @cached_property
    def _others(self) -> list[Rereader]:
        """Loaded when the first such line is met, the fastest first."""
        named = [language for language in self._options.languages if language != AUTO]
        choices: list[tuple[type[Rereader], Sequence[Language]]] = [
            (PpocrReader, parse_languages("zh,ja")),
            *([(VisionReader, named or parse_languages("zh,ja,ko"))] if sys.platform == "darwin" else []),
            # One at a time: with Chinese loaded, Tesseract drops the spaces of every language.
            *((TesseractReader, [language]) for language in named or _for_tesseract()),
        ]
        readers = []
        for reader, languages in choices:
            with suppress(UnavailableError):
                readers += [reader(replace(self._options, languages=tuple(languages)))] if languages else []
        return readers

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[list[Word]]:
        first = self._first.read(screen, lines)
        best = {index: (0.0, words) for index, words in enumerate(first) if _has_other_script(words)}
        for reader in self._others if best else ():
            unsure = [index for index, (confidence, _) in best.items() if confidence < SURE]
            for index, words in zip(unsure, reader.reread(screen, [first[index] for index in unsure]), strict=True):
                foreign = [
                    word.confidence for word in words if word.kind is Ink.TEXT and is_beyond_latin(word.text or "")
                ]
                if foreign and min(foreign) > best[index][0]:
                    best[index] = min(foreign), words
        return [best[index][1] if index in best else words for index, words in enumerate(first)]


def _has_other_script(words: Sequence[Word]) -> bool:
    return any(word.kind is Ink.OTHER_SCRIPT for word in words)


def _for_tesseract() -> list[Language]:
    tags = unreadable("builtin", [language for language in installed_languages() if language.script != CYRILLIC])
    return [LANGUAGES[tag] for tag in tags if SECOND_OF_THEIR_SCRIPT.get(tag) not in tags]
