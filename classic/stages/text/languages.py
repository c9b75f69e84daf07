"""Language tags, and which reader can read which."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from classic.core.errors import SettingsError


class Language(NamedTuple):
    tag: str
    tesseract: str
    """The name of its data file."""
    script: str


def _table(**scripts: str) -> dict[str, Language]:
    pairs = ((script, *entry.split(":")) for script, entries in scripts.items() for entry in entries.split())
    return {tag: Language(tag, code, script) for script, tag, code in pairs}


LATIN, CYRILLIC, GREEK, HAN = "latin", "cyrillic", "greek", "han"
AUTO = Language("auto", "", "any")
LANGUAGES = _table(
    latin="af:afr ca:cat cs:ces cy:cym da:dan de:deu en:eng es:spa et:est eu:eus fi:fin fr:fra ga:gle gl:glg hr:hrv"
    " hu:hun id:ind is:isl it:ita lt:lit lv:lav ms:msa nl:nld no:nor pl:pol pt:por ro:ron sk:slk sl:slv sq:sqi"
    " sv:swe sw:swa tr:tur vi:vie",
    cyrillic="be:bel bg:bul kk:kaz mk:mkd ru:rus sr:srp uk:ukr",
    greek="el:ell",
    han="ja:jpn zh-Hans:chi_sim zh-Hant:chi_tra",
    other="ar:ara bn:ben fa:fas he:heb hi:hin hy:hye ka:kat ko:kor ta:tam te:tel th:tha ur:urd",
)
# Their alphabets have letters that the built-in reader's lacks.
_BEYOND_BUILTIN = frozenset({"kk"})
_TRADITIONAL = frozenset({"hant", "tw", "hk", "mo"})
_OTHER_NAMES = {"nb": "no", "nn": "no", "iw": "he"} | {lang.tesseract: tag for tag, lang in LANGUAGES.items()}


def parse_languages(tags: str | Iterable[str]) -> tuple[Language, ...]:
    """From `de`, `pt-BR`, `zh_TW.UTF-8` and the like, in a list or parted by commas."""
    listed = (tags if isinstance(tags, str) else ",".join(tags)).replace("+", ",").replace(",", " ").split()
    return tuple(dict.fromkeys(map(_language, listed)))


def _language(tag: str) -> Language:
    first, *rest = tag.lower().partition(".")[0].replace("_", "-").split("-")
    if tag.lower() == AUTO.tag:
        return AUTO
    if first == "zh":
        first = "zh-Hant" if _TRADITIONAL.intersection(rest) and "hans" not in rest else "zh-Hans"
    name = _OTHER_NAMES.get(tag.lower()) or _OTHER_NAMES.get(first, first)
    if name not in LANGUAGES:
        raise SettingsError(f'unknown language "{tag}": choose auto, or from {", ".join(sorted(LANGUAGES))}')
    return LANGUAGES[name]


def unreadable(reader: str, languages: Sequence[Language]) -> list[str]:
    """The tags that a reader is known not to read. Vision and Tesseract answer for themselves when they start."""
    if reader == "builtin":
        return [
            lang.tag for lang in languages if lang.script not in (LATIN, CYRILLIC, GREEK) or lang.tag in _BEYOND_BUILTIN
        ]
    if reader == "ppocr":
        return [lang.tag for lang in languages if lang.script not in (LATIN, HAN)]
    return [AUTO.tag] if AUTO in languages and reader in ("tesseract", "vision") else []
