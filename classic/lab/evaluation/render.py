"""Tables as text, Markdown, LaTeX or CSV. Names come from users' files, so each form escapes them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from classic.core.columns import aligned
from classic.core.quoting import one_line
from classic.lab.evaluation.summary import ALL, Row
from classic.lab.evaluation.tables import Cell, Table

_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row these would be read as options of the line break before it.
    "[": "{[}",
    "*": "{*}",
}
# An underscore inside a word, as in our own column names, is no markup.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(tables: Sequence[Table], notes: Sequence[str]) -> str:
    blocks = []
    for table in tables:
        # Intervals and counts go on lines of their own, so that a table still fits a terminal.
        layers = (layer for row in table.rows for layer in zip(*row, strict=True) if any(layer))
        blocks.append("\n".join([table.title, *aligned([table.header, *layers])]))
    return "\n\n".join([*blocks, "\n".join(map(one_line, notes))])


def as_markdown(tables: Sequence[Table], notes: Sequence[str]) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", one_line(text))

    def cell(entry: Cell) -> str:
        detail = ", ".join(filter(None, (entry.interval, entry.cases)))
        return escaped(entry.value) + (f" ({detail})" if detail else "")

    blocks = []
    for table in tables:
        rule = ["---", *["---:"] * (len(table.header) - 1)]
        lines = [map(escaped, table.header), rule, *(map(cell, row) for row in table.rows)]
        blocks += [f"### {table.title}", "\n".join(f"| {' | '.join(line)} |" for line in lines)]
    return "\n\n".join([*blocks, *map(escaped, notes)])


def as_latex(tables: Sequence[Table], notes: Sequence[str]) -> str:
    def escaped(text: str) -> str:
        return "".join(_LATEX.get(char, char) for char in one_line(text))

    def cell(entry: Cell) -> str:
        detail = ", ".join(filter(None, (entry.interval.replace("-", "--"), entry.cases)))
        return escaped(entry.value) + (rf" {{\tiny ({detail})}}" if detail else "")

    lines = [f"% {escaped(note)}" for note in notes]
    for table in tables:
        lines += ["", f"% {table.title}", rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}", r"\hline"]
        lines += [" & ".join(map(escaped, table.header)) + r" \\", r"\hline"]
        lines += [" & ".join(map(cell, row)) + r" \\" for row in table.rows]
        lines += [r"\hline", r"\end{tabular}"]
    return "\n".join(lines)


def as_csv(rows: Mapping[str, Row], by: str | None = None) -> str:
    """One wide table, since a CSV file can hold only one. Every line says how it was made."""
    total = rows[ALL]
    shared = dict(_columns(total["made_with"] or {}))
    shared |= {key: len(total[key]) for key in ("unreadable", "unreadable_predictions", "missing_predictions")}
    own = {
        key: {name: value for name, value in row.items() if name not in (*shared, "made_with")}
        for key, row in rows.items()
    }
    records = [{by or "set": key, **dict(_columns(row)), **shared} for key, row in own.items()]
    header = list(dict.fromkeys(name for record in reversed(records) for name in record))
    out = io.StringIO()
    lines: list[Sequence[object]] = [header, *([record.get(name) for name in header] for record in records)]
    csv.writer(out, lineterminator="\n").writerows(map(_inert, line) for line in lines)
    return out.getvalue().removesuffix("\n")


def _columns(row: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in row.items():
        if name == "intervals":
            for figure, (low, high) in value.items():
                yield from ((f"{prefix}{figure}_low", low), (f"{prefix}{figure}_high", high))
        elif isinstance(value, Mapping):
            yield from _columns(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text


WRITERS: dict[str, Callable[[Sequence[Table], Sequence[str]], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "latex": as_latex,
}
