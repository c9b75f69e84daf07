"""Text from a screen or a file name, written so that it stays text in JSON, in YAML and on a terminal."""

from __future__ import annotations

import json
import re
from operator import methodcaller

# What JSON leaves raw although terminals obey it, YAML forbids it or UTF-8 cannot hold it:
# C1 controls, line separators, direction overrides, lone surrogates and non-characters.
_UNSAFE = r"\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
_UNSAFE_IN_JSON = re.compile(f"[{_UNSAFE}]")
_UNSAFE_IN_A_LINE = re.compile(rf"[\x00-\x1f{_UNSAFE}]")


def json_text(data: object, indent: int | None = None) -> str:
    """JSON with readable accents. NumPy's numbers, which a user's own stage may put in a node, count as numbers."""
    separators = (",", ":") if indent is None else None
    text = json.dumps(data, ensure_ascii=False, indent=indent, separators=separators, default=methodcaller("tolist"))
    return _UNSAFE_IN_JSON.sub(_escape, text)


def quoted(text: str) -> str:
    """In double quotes, as both JSON and YAML read them."""
    return json_text(text)


def one_line(text: str) -> str:
    """With no line break, and nothing that a terminal would obey."""
    return _UNSAFE_IN_A_LINE.sub(_escape, " ".join(text.splitlines()))


def _escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
