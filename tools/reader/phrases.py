"""Random strings of the kinds that interfaces show."""

from __future__ import annotations

import string
from functools import cache
from random import Random

import wordfreq

from classic.text.strip import ALPHABET

LATIN_LANGUAGES = ("de", "de", "de", "fr", "fr", "es", "pt", "it", "pl", "cs", "tr", "sv", "hu", "ro", "nb")
EXTENSIONS = (
    "txt", "pdf", "png", "jpg", "md", "py", "js", "json", "html", "css", "csv", "xlsx",
    "docx", "odt", "zip", "tar.gz", "mp3", "mp4", "svg", "xml", "yml", "sh", "c", "h",
    "app",
)  # fmt: skip
UNITS = (
    "kB", "KB", "MB", "GB", "KiB", "MiB", "GiB", "bytes", "px", "pt", "mm", "cm",
    "ms", "s", "min", "%", "°C", "dpi", "items", "x",
)  # fmt: skip
MONTHS = (
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
)  # fmt: skip
WRAPPERS = (
    "({})",
    "[{}]",
    '"{}"',
    "'{}'",
    "“{}”",
    "«{}»",
    "<{}>",
    "{{{}}}",
    "#{}",
    "@{}",
    "{}'s",
    "{}()",
    "*{}",
    "_{}",
)
JOINERS = (
    " - ",
    " – ",
    " — ",
    " · ",
    " • ",
    " / ",
    " | ",
    " & ",
    " = ",
    " + ",
    ", ",
    ", ",
    ". ",
    ": ",
    "-",
    "/",
    "_",
    ".",
)
ENDINGS = (":", ":", ":", ".", ".", "…", "…", "...", ",", "?", "!", ";", " *")


@cache
def vocabulary(language: str) -> list[str]:
    words = wordfreq.top_n_list(language, 30_000)
    if language == "en" or language in LATIN_LANGUAGES:
        return [word for word in words if set(word) <= set(ALPHABET)]
    return [word for word in words if not set(word) & set(ALPHABET)]


def word(rng: Random, language: str = "en") -> str:
    words = vocabulary(language)
    # Common words come more often, but far less so than in prose: labels are terse.
    found = words[int(len(words) * rng.random() ** 3)]
    return found.replace("ss", "ß") if language == "de" and rng.random() < 0.4 else found


def number(rng: Random) -> str:
    def upto(limit: int) -> int:
        return rng.randrange(limit)

    return rng.choice(
        (
            f"{upto(10)}",
            f"{upto(100)}",
            f"{upto(10 ** rng.randint(2, 7))}",
            f"{upto(1000)}{rng.choice('..,')}{upto(100)}",
            f"{upto(1000)}.{upto(10)} {rng.choice(UNITS)}",
            f"{upto(400)}{rng.choice(('', ' '))}{rng.choice(UNITS)}",
            f"{rng.choice('$$€£¥#+-±§©')}{upto(100_000):,}",
            f"{upto(24)}:{upto(60):02}{rng.choice(('', ' AM', ' PM', ':00'))}",
            f"{upto(32)} {rng.choice(MONTHS)} {1990 + upto(45)}",
            f"{rng.choice(MONTHS)} {upto(32)}, {1990 + upto(45)}",
            rng.choice("/-.").join((f"{upto(32):02}", f"{upto(13):02}", f"{1990 + upto(45)}")),
            f"{rng.choice(('', 'v'))}{upto(20)}.{upto(20)}.{upto(10)}",
            f"{upto(2000)} {rng.choice('×x÷')} {upto(2000)}",
        )
    )


def technical(rng: Random) -> str:
    first, second, third = (word(rng) for _ in range(3))
    key = rng.choice(string.ascii_uppercase + string.digits)
    return rng.choice(
        (
            f"{first}.{rng.choice(EXTENSIONS)}",
            f"{first.title()}{rng.choice('-_ ')}{rng.randrange(3000):02}.{rng.choice(EXTENSIONS)}",
            f"/{first}/{second}/{third}",
            f"C:\\{first.title()}\\{second}",
            f"https://{first}.com/{second}",
            f"{first}@{second}.org",
            f"{first}{second.title()}",
            f"{first}_{second}({third})",
            f'{first} = "{second}";',
            f"{rng.choice(('Ctrl', 'Alt', 'Shift+Ctrl', 'Ctrl+Alt'))}+{key}",
            "".join(rng.sample("⌃⌥⇧⌘", rng.randint(1, 2))) + key,
            "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 4))),
            "".join(rng.choices(string.ascii_letters + string.digits, k=rng.randint(1, 9))),
            "".join(rng.choices(string.ascii_letters + string.punctuation, k=rng.randint(3, 9))),
            "".join(rng.choices(ALPHABET[2:], k=rng.randint(3, 7))),
        )
    )


def latin_phrase(rng: Random) -> str:
    language = "en" if rng.random() < 0.75 else rng.choice(LATIN_LANGUAGES)
    case = rng.choices((str.capitalize, string.capwords, str.lower, str.upper), (4, 3, 3, 1))[0]
    phrase = ""
    for _ in range(rng.choices((1, 2, 3, 4), (4, 4, 3, 1))[0]):
        kind = rng.random()
        if kind < 0.14:
            part = number(rng)
        elif kind < 0.25:
            part = technical(rng)
        else:
            part = word(rng, language)
            part = part if phrase and case is str.capitalize else case(part)
        if rng.random() < 0.06:
            part = rng.choice(WRAPPERS).format(part)
        phrase += (rng.choice(JOINERS) if rng.random() < 0.12 else " ") + part if phrase else part
    return phrase + (rng.choice(ENDINGS) if rng.random() < 0.2 else "")


def foreign_phrase(rng: Random, language: str) -> str:
    joiner = "" if language in ("zh", "ja", "th") else " "
    phrase = joiner.join(word(rng, language) for _ in range(rng.randint(1, 3)))
    return phrase.capitalize() if rng.random() < 0.6 else phrase
