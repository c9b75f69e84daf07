"""One self-contained HTML page: the tables, and the worst screens with their mistakes drawn on them."""

from __future__ import annotations

import base64
import html
import io
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from classic.core.errors import InputError
from classic.core.overlay import BLUE, GREEN, RED, draw_boxes
from classic.core.quoting import one_line
from classic.lab.datasets.sample import Sample
from classic.lab.evaluation.scoring import Marks, Scored
from classic.lab.evaluation.tables import Cell, Table
from classic.stages.screen import load_screen

WORST_COUNT = 12
LONGEST_SIDE = 1600  # px
JPEG_QUALITY = 85
RANKED_BY = ("element", "role", "click", "group", "task", "reading")
LEGEND = (("hits", GREEN), ("misses", RED), ("false alarms", BLUE))
STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; margin: 2rem; color: #1b1b1b; background: #fff }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; text-align: right; vertical-align: top; border-bottom: 1px solid #ddd }
th:first-child { text-align: left }
small { display: block; color: #595959 }
figure { margin: 2rem 0 }
img { max-width: 100%; border: 1px solid #ddd }
i { display: inline-block; width: .7em; height: .7em; margin: 0 .3em 0 1em; border: 2px solid }
"""


class Exhibit(NamedTuple):
    score: float
    name: str
    image: Path | bytes | None
    marks: Marks


class Worst:
    """The lowest-scoring screens so far. Only their images are held on to."""

    def __init__(self) -> None:
        self.exhibits: list[Exhibit] = []

    def consider(self, sample: Sample, scored: Scored) -> None:
        known = [
            tally.part / tally.whole for name, tally in scored.tallies.items() if name in RANKED_BY and tally.whole
        ]
        if known := known or [float(case.right_shape) for case in scored.icons]:
            self.exhibits.append(Exhibit(100 * fmean(known), sample.name, sample.image, scored.marks))
            self.exhibits = sorted(self.exhibits, key=lambda exhibit: exhibit.score)[:WORST_COUNT]


def as_html(tables: Sequence[Table], notes: Sequence[str], worst: Worst) -> str:
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>classic eval</title>\n<style>{STYLE}</style>\n<main>\n<h1>classic eval</h1>",
        *(f"<p>{_text(note)}</p>" for note in notes),
        *map(_table, tables),
        "<h2>The worst screens</h2>",
        *map(_figure, worst.exhibits),
        "</main>\n</html>\n",
    ]
    return "\n".join(parts)


def _text(text: str) -> str:
    return html.escape(one_line(text))


def _table(table: Table) -> str:
    def cell(entry: Cell) -> str:
        return f"<td>{_text(entry.value)}{''.join(f'<small>{detail}</small>' for detail in entry[1:] if detail)}</td>"

    header = "".join(f'<th scope="col">{_text(name)}</th>' for name in table.header)
    rows = (f'<tr><th scope="row">{_text(row[0].value)}</th>{"".join(map(cell, row[1:]))}</tr>' for row in table.rows)
    return "\n".join([f"<h2>{_text(table.title)}</h2>", "<table>", f"<tr>{header}</tr>", *rows, "</table>"])


def _figure(exhibit: Exhibit) -> str:
    legend = "".join(
        f'<i style="color:{colour}"></i>{label}: {len(boxes)}'
        for (label, colour), boxes in zip(LEGEND, exhibit.marks, strict=True)
    )
    caption = f"<figcaption><b>{_text(exhibit.name)}</b>, score {exhibit.score:.1f}{legend}</figcaption>"
    return f"<figure>{caption}{_picture(exhibit)}</figure>"


def _picture(exhibit: Exhibit) -> str:
    if exhibit.image is None:
        return "<p>It has no screenshot.</p>"
    try:
        screen = load_screen(exhibit.image)
    except InputError as error:  # scoring stored predictions never had to open it
        return f"<p>{_text(str(error))}</p>"
    layers = zip(LEGEND, exhibit.marks, strict=True)
    picture = draw_boxes(screen, ((box, colour) for (_, colour), boxes in layers for box in boxes))
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=JPEG_QUALITY, subsampling=0)  # subsampling would wash out thin lines
    source = f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
    return f'<img alt="{_text(exhibit.name)}, with hits, misses and false alarms outlined" src="{source}">'
