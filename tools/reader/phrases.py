"""Random strings of the kinds that interfaces show."""

from __future__ import annotations

import string
from functools import cache
from random import Random

import wordfreq

from classic.stages.text.alphabet import ALPHABET, SIGNS, shapes_of

# Language -> how often it is drawn, and letters that a face must have to draw it.
LANGUAGES = {
    "en": (62, ""), "de": (4, "ß"), "fr": (2, "œ"), "es": (1, "ñ"), "pt": (1, "ã"), "it": (0.5, "à"), "pl": (1, "ął"),
    "cs": (0.7, "řů"), "tr": (0.8, "ğı"), "sv": (0.4, "å"), "hu": (0.5, "ő"), "ro": (0.5, "ț"), "nb": (0.3, "ø"),
    "lt": (0.3, "ėų"), "lv": (0.3, "āķ"), "is": (0.2, "þ"), "sk": (0.3, "ľ"), "sh": (0.3, "đ"), "vi": (18, "ệư"),
    "ru": (12, "жё"), "uk": (1.5, "єї"), "bg": (0.5, "ъ"), "mk": (0.5, "љќ"), "el": (8, "λώ"),
}  # fmt: skip
# Scripts that the word lists lack, as ranges of letters.
UNLISTED = {"th": (0x0E01, 0x0E2E), "ka": (0x10D0, 0x10F0), "hy": (0x0561, 0x0586)}
ACRONYMS = (
    "ID", "API", "AI", "UI", "URL", "IP", "IO", "I/O", "CI", "CLI", "GUI", "IDE", "PIN", "SQL", "XML", "HTML", "OK",
    "II", "III", "IV", "I", "I", "I'm", "I'll", "ISO", "DPI", "HDMI", "ASCII", "Wi-Fi", "iOS", "macOS", "IDs", "APIs",
    "OS", "CPU", "USB", "SSO", "CSV", "VOL", "TODO", "INFO", "FAIL", "NULL", "All", "a", "A",
)  # fmt: skip
EXTENSIONS = (
    "txt", "pdf", "png", "jpg", "md", "py", "js", "json", "html", "css", "csv", "xlsx",
    "docx", "odt", "zip", "tar.gz", "mp3", "mp4", "svg", "xml", "yml", "sh", "c", "h",
    "app",
)  # fmt: skip
UNITS = (
    "kB", "KB", "MB", "GB", "KiB", "MiB", "GiB", "bytes", "px", "pt", "mm", "cm",
    "ms", "s", "min", "%", "°C", "dpi", "items", "x", "µs", "µm", "m²", "cm³", "€", "₽", "₫", "₴", "¢", "Ω", "°",
)  # fmt: skip
MONTHS = (
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
)  # fmt: skip
WRAPPERS = (
    "({})", "({})", "[{}]", '"{}"', "'{}'", "“{}”", "„{}“", "«{}»", "<{}>", "{{{}}}", "#{}", "@{}", "{}'s", "{}()",
    "*{}", "_{}", "`{}`", "{}™", "{}®", "¿{}?", "• {}", "- {}", "{} →", "← {}",
)  # fmt: skip
JOINERS = (
    " - ", " – ", " — ", " · ", " • ", " / ", " | ", " & ", " = ", " + ", " > ", " → ", ", ", ", ", ", ", ", ", ", ",
    ", ", ". ", ". ", ". ", ": ", "-", "-", "/", "_", ".",
)  # fmt: skip
ENDINGS = (":", ":", ":", ".", ".", ".", "…", "…", "…", ",", ",", "?", "!", ";", " *")
CURRENCIES = "$$$$€€££¥₹₩₽₺₪₫₴"
_SAYABLE = frozenset(ALPHABET)


def is_sayable(text: str) -> bool:
    return _SAYABLE.issuperset(shapes_of(text))


@cache
def vocabulary(language: str) -> list[str]:
    words = wordfreq.top_n_list(language, 30_000)
    if language not in LANGUAGES:
        return [word for word in words if not any(map(is_sayable, word))]
    if language == "el":  # the lists are case-folded, which loses the final sigma
        words = [word[:-1] + "ς" if word.endswith("σ") else word for word in words]
    return [word for word in words if is_sayable(word) and not any(map(str.isdigit, word))]


def word(rng: Random, language: str = "en") -> str:
    if language in UNLISTED:
        return "".join(chr(rng.randint(*UNLISTED[language])) for _ in range(rng.randint(3, 8)))
    words = vocabulary(language)
    # Common words come more often, but far less so than in prose: labels are terse.
    found = words[int(len(words) * rng.random() ** 3)]
    return found.replace("ss", "ß") if language == "de" and rng.random() < 0.4 else found


def hexadecimal(rng: Random, length: int) -> str:
    return "".join(rng.choices("0123456789abcdef", k=length))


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
            f"{rng.choice('#+--±§©№~≈')}{upto(10 ** rng.randint(1, 5)):,}",
            f"{rng.choice(('', '', '-', '+'))}{rng.choice(CURRENCIES)}{upto(10 ** rng.randint(1, 5)):,}.{upto(100):02}",
            f"{rng.choice(CURRENCIES)}{upto(10 ** rng.randint(1, 5)):,}",
            f"{upto(1000)},{upto(100):02} {rng.choice(CURRENCIES)}",
            f"{rng.choice(('-', '-', '- ', '+', ''))}{rng.choice(('', 0, upto(100)))}.{upto(100)}{rng.choice(' %')}",
            f"{rng.choice('-+')}{upto(12)}",
            f"{rng.choice(('x', upto(100)))} {rng.choice('≤≥≠≈<>=±')} {rng.choice((upto(99), upto(9), '∞', '√2'))}",
            f"{rng.choice(('', '', upto(10)))}{rng.choice('½¼¾')}",
            f"{1990 + upto(45)}-{upto(13):02}-{upto(32):02}",
            f"{upto(256)}.{upto(256)}.{upto(3)}.{upto(256)}{rng.choice(('', f':{upto(10_000)}'))}",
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
            f"{first}.org/{second}?{third[:3]}={rng.randrange(10_000)}{rng.choice(('', '&q=', '#'))}",
            f"~/{rng.choice(('', '.'))}{first}/{second}_{rng.randrange(100):02}.{rng.choice(EXTENSIONS)}",
            f"{rng.choice(('', f'{third}.'))}{first}@{second}.{rng.choice(('org', 'com', 'io'))}",
            f"{rng.choice(('#', '0x', ''))}{hexadecimal(rng, rng.randint(6, 8))}",
            "-".join(hexadecimal(rng, length) for length in (rng.choice((4, 8)), 4, 4)),
            f"{first[:3].upper()}-{rng.randrange(3000)}-{rng.randrange(200):04}",
            f"{first}_{second}".upper(),
            f"__{first}__{rng.choice(('', '.py', '()'))}",
            f"lib{first}.so.{rng.randrange(4)}",
            rng.choice(ACRONYMS),
            rng.choice(ACRONYMS),
            f"#{hexadecimal(rng, 6)}",
            f"I {first}",
            f"{first}{second.title()}",
            f"{first}_{second}({third})",
            f'{first} = "{second}";',
            f"{rng.choice(('Ctrl', 'Alt', 'Shift+Ctrl', 'Ctrl+Alt'))}+{key}",
            "".join(rng.sample("⌃⌥⇧⌘", rng.randint(1, 2))) + key,
            "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 4))),
            "".join(rng.choices(string.ascii_letters + string.digits, k=rng.randint(1, 9))),
            "".join(rng.choices(string.ascii_letters + string.punctuation, k=rng.randint(3, 9))),
            "".join(rng.choices(SIGNS + string.digits, k=rng.randint(2, 4))),
        )
    )


def phrase(rng: Random, language: str) -> str:
    if rng.random() < 0.04:  # a cell or a key
        return rng.choice(string.digits * 3 + string.ascii_uppercase)
    case = rng.choices((str.capitalize, string.capwords, str.lower, str.upper), (4, 3, 3, 1))[0]
    text = ""
    for _ in range(rng.choices((1, 2, 3, 4, 5), (4, 4, 3, 2, 1))[0]):
        kind = rng.random()
        if kind < 0.19:
            part = number(rng).strip()
        elif kind < (0.32 if language == "en" else 0.21):
            part = technical(rng)
        else:
            part = word(rng, language if rng.random() < 0.9 else "en")
            part = part if text and case is str.capitalize and not text.endswith(".") else case(part)
            part = part.replace("i", "I") if part == "i" or part.startswith("i'") else part
        if rng.random() < 0.06:
            part = rng.choice(WRAPPERS).format(part)
        text += (rng.choice(JOINERS) if rng.random() < 0.18 else " ") + part if text else part
    if language == "mk" and rng.random() < 0.6:  # Serbian is listed in Latin letters only
        text = text.translate(str.maketrans("ќѓЌЃ", "ћђЋЂ"))
    return text + (rng.choice(ENDINGS) if rng.random() < 0.2 else "")


def foreign_phrase(rng: Random, language: str) -> str:
    joiner = "" if language in ("zh", "ja", "th") else " "
    return joiner.join(word(rng, language) for _ in range(rng.randint(1, 3)))
