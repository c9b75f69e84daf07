"""The words of a text, for comparing it with another."""

from __future__ import annotations

import re
import unicodedata


def words(text: str) -> list[str]:
    """Runs of letters and digits; each Chinese or Japanese character is a word of its own."""
    return re.findall(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+", unicodedata.normalize("NFKC", text))
