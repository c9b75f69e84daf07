"""Text in columns, for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from classic.core.quoting import one_line


def aligned(rows: Sequence[Sequence[str]], left: int = 1) -> list[str]:
    """The first `left` columns are text, and the rest numbers."""
    lines = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    specs = [f"{'<' if index < left else '>'}{width}" for index, width in enumerate(widths)]
    return ["  ".join(map(format, line, specs)).rstrip() for line in lines]
