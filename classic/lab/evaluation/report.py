"""One self-contained HTML page: the tables, and the worst screens with their mistakes drawn on them."""

from __future__ import annotations

import base64
import html
import io
from collections import Counter
from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from PIL import Image

from classic.core.errors import InputError
from classic.core.geometry import Box
from classic.core.overlay import BLUE, BROWN, GREEN, PINK, PURPLE, RED
from classic.core.quoting import one_line
from classic.lab.datasets.sample import Sample
from classic.lab.evaluation.figures import PER_SCREEN
from classic.lab.evaluation.glossary import MEANINGS
from classic.lab.evaluation.marks import Mark, Verdict
from classic.lab.evaluation.scoring import Scored
from classic.lab.evaluation.tables import Cell, Table
from classic.stages.screen import load_screen

WORST_COUNT = 12
LONGEST_SIDE = 1600  # px
JPEG_QUALITY = 85
RANKED_BY = ("element", "role", "click", "group", "task", "reading")
LISTED = (*PER_SCREEN, "label", "icon", "task", "reading")
COLOURS = dict(zip(Verdict, (GREEN, RED, BLUE, BROWN, PURPLE, PINK, RED, BLUE), strict=True))
OF_GROUPS = Verdict.MISSED_GROUP, Verdict.FALSE_GROUP
LABEL_SIZE = 10  # points
LETTER_WIDTH = 0.7  # of the font's size, at most, on average
STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; margin: 2rem; color: #1b1b1b; background: #fff }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; text-align: right; vertical-align: top; border-bottom: 1px solid #ddd }
th:first-child { text-align: left }
small { display: block; color: #595959 }
nav a { margin-right: 1rem }
#ranking div { max-height: 45vh; width: fit-content; max-width: 100%; overflow: auto }
fieldset, #ranking tr:first-child { position: sticky; top: 0; background: #fff }
fieldset label { white-space: nowrap; margin-right: 1rem }
figure { margin: 2rem 0; scroll-margin-top: 6rem }
svg { max-width: 100%; border: 1px solid #ddd; margin: .5rem .5rem 0 0; overflow: visible }
rect { fill: transparent; stroke-width: 1.5; vector-effect: non-scaling-stroke }
text { stroke: #fff; stroke-width: .3em; paint-order: stroke; stroke-linejoin: round; font-weight: 600 }
text { pointer-events: none; display: none }
g:hover text { display: inline }
rect.true { stroke-dasharray: 4 3; fill: none }
dl { display: grid; grid-template-columns: auto 1fr; gap: .2rem 1rem }
dt { font-weight: 600 }
i { display: inline-block; width: .7em; height: .7em; margin: 0 .3em 0 1em; border: 2px solid }
label i { margin-left: .3em }
""" + "".join(  # no script, so that the page can be opened anywhere
    f"main:has(#{kind.name}:checked) g:not(.{kind.name}) {{ display: none }}\n"
    f"main:has(#{kind.name}:checked) text {{ display: inline }}\n"
    for kind in Verdict
)


class Standing(NamedTuple):
    score: float
    name: str
    figures: dict[str, float]


class Exhibit(NamedTuple):
    standing: Standing
    image: Path | bytes | None
    marks: Sequence[Mark]


class Worst:
    """Every screen's figures. Only the images of the lowest-scoring ones are held on to."""

    def __init__(self) -> None:
        self.standings: list[Standing] = []
        self.exhibits: list[Exhibit] = []

    def consider(self, sample: Sample, scored: Scored) -> None:
        figures = {name: 100 * part / whole for name, (part, whole) in scored.tallies.items() if whole}
        known = [figures[name] for name in RANKED_BY if name in figures]
        if known := known or [100.0 * case.right_shape for case in scored.icons]:
            standing = Standing(fmean(known), sample.name, {n: figures[n] for n in LISTED if n in figures})
            self.standings.append(standing)
            self.exhibits.append(Exhibit(standing, sample.image, scored.marks))
            self.exhibits = sorted(self.exhibits, key=lambda exhibit: exhibit.standing.score)[:WORST_COUNT]


def as_html(tables: Sequence[Table], notes: Sequence[str], worst: Worst) -> str:
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>classic eval</title>\n<style>{STYLE}</style>\n<main>\n<h1>classic eval</h1>",
        *(f"<p>{_text(note)}</p>" for note in notes),
        '<nav><a href="#tables">Tables</a> <a href="#worst">The worst screens</a>',
        '<a href="#meanings">Meanings</a></nav>',
        f'<section id="ranking">{_ranking(worst)}</section>',
        '<section id="tables">',
        *map(_table, tables),
        '</section>\n<section id="worst">\n<h2>The worst screens</h2>',
        _choice(worst),
        *starmap(_figure, enumerate(worst.exhibits)),
        f'</section>\n<section id="meanings">{_glossary(tables)}</section>',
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


def _ranking(worst: Worst) -> str:
    ranked = sorted(worst.standings, key=lambda standing: standing.score)
    names = [name for name in LISTED if any(name in standing.figures for standing in ranked)]
    shown = {id(exhibit.standing): number for number, exhibit in enumerate(worst.exhibits)}

    def row(standing: Standing) -> str:
        name, figures = _text(standing.name), (standing.score, *map(standing.figures.get, names))
        name = f'<a href="#screen-{shown[id(standing)]}">{name}</a>' if id(standing) in shown else name
        cells = "".join(f"<td>{'-' if figure is None else f'{figure:.1f}'}</td>" for figure in figures)
        return f'<tr><th scope="row">{name}</th>{cells}</tr>'

    header = "".join(f'<th scope="col">{name}</th>' for name in ("screen", "score", *names))
    about = f"<p>The score is the mean of whichever it has of {', '.join(RANKED_BY)}.</p>"
    table = f'<div tabindex="0" role="group" aria-label="Ranking"><table><tr>{header}</tr>'
    return "\n".join(["<h2>Every screen, worst first</h2>", about, table, *map(row, ranked), "</table></div>"])


def _choice(worst: Worst) -> str:
    counts = Counter(mark.verdict for exhibit in worst.exhibits for mark in exhibit.marks)
    kinds = (
        f'<label><input type="radio" name="kind" id="{kind.name}"><i style="color:{colour}"></i>{kind} ({counts[kind]})'
        "</label>"
        for kind, colour in COLOURS.items()
        if counts[kind]
    )
    every = '<label><input type="radio" name="kind" checked>all, labelled under the pointer</label>'
    return f"<fieldset><legend>Show (a true box is dashed)</legend>{every} {' '.join(kinds)}</fieldset>"


def _glossary(tables: Sequence[Table]) -> str:
    named = {word for table in tables for word in (*table.header, *(row[0].value for row in table.rows))}
    terms = (f"<dt>{name}</dt><dd>{_text(meaning)}</dd>" for name, meaning in MEANINGS.items() if name in named)
    return f"<h2>What the figures mean</h2>\n<dl>{''.join(terms)}</dl>"


def _figure(number: int, exhibit: Exhibit) -> str:
    standing, counts = exhibit.standing, Counter(mark.verdict for mark in exhibit.marks)
    figures = ", ".join(f"{name} {figure:.1f}" for name, figure in standing.figures.items())
    legend = "".join(f'<i style="color:{colour}"></i>{kind}: {counts[kind]}' for kind, colour in COLOURS.items())
    caption = f"<figcaption><b>{_text(standing.name)}</b>: {figures}<br>{legend}</figcaption>"
    return f'<figure id="screen-{number}">{caption}{_picture(number, exhibit)}</figure>'


def _picture(number: int, exhibit: Exhibit) -> str:
    """Groups get a copy of their own, where they hide no element."""
    if exhibit.image is None:
        return "<p>It has no screenshot.</p>"
    try:
        screen = load_screen(exhibit.image)
    except InputError as error:  # scoring stored predictions never had to open it
        return f"<p>{_text(str(error))}</p>"
    picture, encoded = Image.fromarray(screen.rgb), io.BytesIO()
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.save(encoded, "JPEG", quality=JPEG_QUALITY)
    height, width = screen.grey.shape
    source, name = base64.b64encode(encoded.getvalue()).decode(), f"shot-{number}"
    image = f'<image id="{name}" width="{width}" height="{height}" href="data:image/jpeg;base64,{source}"/>'
    groups = [mark for mark in exhibit.marks if mark.verdict in OF_GROUPS]
    layers = [(image, [mark for mark in exhibit.marks if mark.verdict not in OF_GROUPS], "elements")]
    layers += [(f'<use href="#{name}"/>', groups, "groups")] if groups else []
    size = LABEL_SIZE * screen.scale
    return "".join(
        f'<svg role="img" aria-label="{_text(exhibit.standing.name)}, with its {what} marked" viewBox="0 0 {width} '
        f'{height}" width="{width / screen.scale:.0f}" font-size="{size}">{ground}'
        f"{''.join(_drawn(mark, size, width) for mark in sorted(marks, key=lambda mark: -mark.box.area))}</svg>"
        for ground, marks, what in layers
    )


def _drawn(mark: Mark, size: float, width: int) -> str:
    def rect(box: Box, kind: str) -> str:
        return f'<rect class="{kind}" x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}"/>'

    colour, box = COLOURS[mark.verdict], mark.box
    left = max(min(box.left, width - LETTER_WIDTH * size * len(mark.label)), 0)
    label = f'<text x="{left:.0f}" y="{max(box.top - size / 5, size)}" fill="{colour}">{_text(mark.label)}</text>'
    parts = rect(box, "own"), rect(mark.true, "true") if mark.true else "", label if mark.label else ""
    return f'<g class="{mark.verdict.name}" stroke="{colour}">{"".join(parts)}</g>'
