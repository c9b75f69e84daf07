"""Which key does what, and which of them the bridge holds at any moment."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from classic.core.documents import check_table, read_document, unknown
from classic.core.errors import SettingsError

KEYS_VERSION = 1
DEFAULT_KEYS = Path(__file__).with_name("keys.toml")
MODIFIERS = "ctrl", "alt", "shift", "super"
IN_A_LINE = "left", "right", "home", "end", "enter", "backspace", "delete"  # what editing one line takes
IN_A_TEXT = (*IN_A_LINE, "up", "down", "page_up", "page_down")
NAMED = (*IN_A_TEXT, "tab", "escape", "insert", "menu", "space", *(f"f{number}" for number in range(1, 13)))


class Chord(NamedTuple):
    key: str
    """One of `NAMED`, or a character."""
    modifiers: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return "+".join((*(name for name in MODIFIERS if name in self.modifiers), self.key))

    @property
    def typed(self) -> str:
        """The character that it types, if any."""
        key = " " if self.key == "space" else self.key
        return key if len(key) == 1 and self.modifiers <= {"shift"} else ""


Keys = Mapping[Chord, str]


def read_keys(path: Path | None = None) -> Keys:
    """The usual keys, with those of this file in their place."""
    listed = read_document(DEFAULT_KEYS, KEYS_VERSION, {"keys": dict})["keys"]
    own = read_document(path, KEYS_VERSION, {"keys": dict}).get("keys", {}) if path else {}
    own = {command: [chords] if isinstance(chords, str) else chords for command, chords in own.items()}
    check_table(own, dict.fromkeys(listed, list), path)
    keys: dict[Chord, str] = {}
    for command, chords in (listed | own).items():
        for chord in (_chord(str(text), f'{path}: "{command}"') for text in chords):
            if keys.setdefault(chord, command) != command:
                raise SettingsError(f'{path}: {chord} is given to both "{keys[chord]}" and "{command}"')
    if "mode" not in keys.values():
        raise SettingsError(f'{path}: "mode" needs a key, or the others could not be turned off')
    return keys


def _chord(text: str, where: str) -> Chord:
    *modifiers, key = (part.strip() for part in text.casefold().split("+"))
    for name in modifiers:
        if name not in MODIFIERS:
            raise SettingsError(f"{where}: {unknown('modifier', name, MODIFIERS)}")
    if key not in NAMED and not (len(key) == 1 and key.isascii() and key.isalnum()):
        raise SettingsError(f"{where}: {unknown('key', key, NAMED)}")
    if (chord := Chord(key, frozenset(modifiers))).typed:
        raise SettingsError(f"{where}: {chord} types a character, which the bridge would swallow: add ctrl or alt")
    return chord
