"""Which figures go in which table, and the notes that say how they were made."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from classic.lab.evaluation.summary import (
    ALL,
    CAPTION_FIGURES,
    CLASS_FIGURES,
    DETECTION_FIGURES,
    ICON_FIGURES,
    TREE_FIGURES,
    Row,
)
from classic.version import VERSION

ABSENT = "-"
# A table is left out when the set has truth for none of its figures.
SECTIONS = {
    "Trees": TREE_FIGURES,
    "Detection": DETECTION_FIGURES,
    "Hierarchy, as Screen2AX scores it": ("paper_f1", "paper_leaf_f1", "paper_cm", "paper_ged", "paper_ged_late"),
    "Pages of text": ("reading",),
    "Icons": ICON_FIGURES,
    "Commands": ("task",),
    "Captions": CAPTION_FIGURES,
}
ON_REQUEST = ("paper_ged", "paper_ged_late", "caption_verdict")


class Cell(NamedTuple):
    value: str
    interval: str = ""
    cases: str = ""


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def tables_of(rows: Mapping[str, Row], by: str | None = None) -> list[Table]:
    total = rows[ALL]
    tables: list[Table] = []
    for title, figures in SECTIONS.items():
        if any(total[name] is not None for name in figures):
            shown = [name for name in figures if name not in ON_REQUEST or total[name] is not None]
            columns = ["screens", *shown, *(["seconds"] if not tables and total["seconds"] is not None else [])]
            tables.append(_table(title, by or "set", rows, columns))
    if total["classes"]:
        tables.append(_table("Classes", "class", total["classes"], ["true", "predicted", *CLASS_FIGURES]))
        tables.append(_table("Confusion", "true / predicted", total["confusion"], list(total["confusion"])))
    return tables


def _table(title: str, corner: str, rows: Mapping[str, Row], columns: Sequence[str]) -> Table:
    cells = [[Cell(key), *(_cell(row, name) for name in columns)] for key, row in rows.items()]
    return Table(title, [corner, *columns], cells)


def _cell(row: Row, name: str) -> Cell:
    interval, cases = row.get("intervals", {}).get(name), row.get("cases", {}).get(name)
    value = ABSENT if row[name] is None else str(row[name])
    return Cell(value, "{}-{}".format(*interval) if interval else "", f"n={cases}" if cases else "")


def notes_of(rows: Mapping[str, Row], sources: Mapping[str, object]) -> list[str]:
    """`sources` names the data and whatever else the rows themselves cannot tell."""
    total = rows[ALL]
    notes = [f"Scored by classic {VERSION}. {_listed(sources)}."]
    if made_with := total["made_with"]:
        notes.append(f"Trees made with {_listed({key: v for key, v in made_with.items() if key != 'params'})}.")
        notes += [f"Parameters: {_listed(made_with['params'])}."] if "params" in made_with else []
    notes.append(f"Percentages, except cider, paper_ged and seconds; 95% bootstrap intervals; {ABSENT} means no truth.")
    for key, what in (("unreadable", "Unreadable, left out"), ("unreadable_predictions", "Unreadable predictions")):
        notes += [f"{what}: {len(total[key])} ({', '.join(entry['name'] for entry in total[key])})."] * bool(total[key])
    if missing := total["missing_predictions"]:
        notes.append(f"No prediction, scored as an empty window: {len(missing)} ({', '.join(missing)}).")
    return notes


def _listed(values: object) -> str:
    if not isinstance(values, Mapping):
        return f"{values:g}" if isinstance(values, float) else str(values)
    return ", ".join(
        _listed(value) if isinstance(value, Mapping) else f"{key} {_listed(value)}"
        for key, value in values.items()
        if value is not None
    )
