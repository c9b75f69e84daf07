"""What the built-in reader can say. The tool that trains it shares this.

It says shapes, not letters: an accent follows its letter as a sign of its own, and a Cyrillic or Greek letter that
is drawn like a Latin one is said as the Latin one. `spelling` turns shapes back into text.
"""

from __future__ import annotations

import string
import unicodedata

UNREAD = "\ufffd"  # stands for a sign or a word that is not in the alphabet

# Each letter, and the shape that it is said as.
CYRILLIC_TWINS = dict(zip("аеорсухіјѕАВЕКМНОРСТХІЈЅ", "aeopcyxijsABEKMHOPCTXIJS", strict=True))
GREEK_TWINS = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοΓΠΦκ", "ABEZHIKMNOPTYXoГПФк", strict=True))
_SAME_SIGNS = {"’": "'", "‘": "'", "−": "-", "µ": "μ", "Ð": "Đ", "\u00a0": " "}
_SHAPES = str.maketrans(CYRILLIC_TWINS | GREEK_TWINS | _SAME_SIGNS)

ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0309\u030a\u030b\u030c\u031b\u0323\u0326\u0327\u0328"
_LATIN = "æøœłđðþßıÆØŒŁĐÞ"
_CYRILLIC = "бвгджзиклмнптфцчшщъыьэюяєґђљњћџБГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯЄҐЂЉЊЋЏ"
_GREEK = "αβγδεζηθιλμνξπρςστυφχψωΔΘΛΞΣΨΩ"
SIGNS = "…–—•·“”„«»°©®™§¶№¿¡€£¥¢₹₩₽₺₪₫₴×÷±≤≥≠≈∞√½¼¾²³→←⌘⇧⌥⌃"
# Index 0 is the CTC blank.
ALPHABET = "\0 " + UNREAD + string.ascii_letters + string.digits + string.punctuation
ALPHABET += ACCENTS + _LATIN + _CYRILLIC + _GREEK + SIGNS


def shapes_of(text: str) -> str:
    """A text as the reader would say it."""
    return unicodedata.normalize("NFD", text).replace("=\u0338", "≠").translate(_SHAPES)  # that stroke is no accent
