"""`classic eval`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from classic.apps.cli import emit, report
from classic.apps.cli.options import engine_options
from classic.core.errors import InputError, SettingsError
from classic.core.files import write_atomically
from classic.core.quoting import json_text

if TYPE_CHECKING:
    from classic.lab.datasets.sample import Unreadable
    from classic.lab.datasets.sources import Read
    from classic.lab.evaluation.report import Worst
    from classic.lab.evaluation.scoring import Scored, Scorer

PATH = click.Path(path_type=Path, readable=False)
SLICES = ("app", "platform", "scale", "theme", "lang", "kind", "split")


@click.command("eval")
@click.argument("data", type=PATH)
@click.option("--predictions", type=PATH, metavar="DIR", help="Score these trees instead of running the engine.")
@click.option("--by", type=click.Choice(SLICES), help="Add a row for each value of this.")
@click.option("--format", "form", type=click.Choice(["text", "markdown", "csv", "latex", "json"]), default="text")
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("--report", "page", type=PATH, metavar="FILE", help="Also save an HTML page with the worst screens.")
@click.option("--ged", is_flag=True, help="Add graph edit distance, which takes up to 10 s a screen.")
@click.option("--images", type=PATH, metavar="DIR", help="Where the screenshots are, if not beside their labels.")
@click.option("--split", metavar="NAME", help="Only this split of a COCO, YOLO or Parquet set.")
@click.option("--boxes", type=click.Choice(["xywh", "xyxy", "unit"]), help="How a ScreenSpot file means its bbox.")
@click.option("--chooser", metavar="llm:MODEL", help="Let a language model answer a task set's commands.")
@click.option("--flat", is_flag=True, help="Show the chooser a flat list of the leaves.")
@click.option("--judge", metavar="llm:MODEL", help="Let a language model say which captions are right.")
@click.option("-j", "--jobs", type=click.IntRange(1), default=1, metavar="N", help="Processes.")
@engine_options("words", "explain")
def command(
    data: Path, predictions: Path | None, by: str | None, page: Path | None, settings: dict[str, Any], **flags: Any
) -> int:
    """Score the engine, or another system's trees, on the labelled set DATA."""
    from classic.lab.datasets import read_dataset
    from classic.lab.evaluation import render, tables
    from classic.lab.evaluation.report import as_html
    from classic.lab.evaluation.summary import summarise
    from classic.lab.evaluation.verdicts import LlmJudge

    if page and page.suffix.lower() not in (".html", ".htm"):  # which also keeps it off every input
        raise SettingsError(f"--report {page}: the name must end in .html")
    scorer = _scorer(settings, predictions, flags["ged"], flags["chooser"], flags["flat"])
    judge = LlmJudge(flags["judge"]) if flags["judge"] else None
    reads = read_dataset(data, flags["images"], flags["boxes"], flags["split"])
    screens, unreadable, worst = _score(scorer, reads, flags["jobs"])
    faults = [entry.reason for entry in unreadable] + [screen.fault for screen in screens if screen.fault]
    for fault in faults:
        report(fault)
    if not screens:
        return InputError.exit_status
    if predictions and all(screen.missing for screen in screens):
        report(f"{predictions} holds no tree for any sample: expected {screens[0].name}.json and so on")

    rows = summarise(screens, unreadable, by, judge)
    named = {name: flags[name] for name in ("split", "chooser", "flat", "judge") if flags[name]}
    laid_out = tables.tables_of(rows, by)
    notes = tables.notes_of(rows, {"Data": data, "predictions": predictions} | named)
    form = "json" if flags["as_json"] else flags["form"]
    try:
        if form in render.WRITERS:
            emit(render.WRITERS[form](laid_out, notes))
        else:
            emit(render.as_csv(rows, by) if form == "csv" else json_text(rows, indent=1))
    finally:  # a closed pipe must not cost the report
        if page:
            write_atomically(page, as_html(laid_out, notes, worst))
    return InputError.exit_status if faults else 0


def _scorer(settings: dict[str, Any], predictions: Path | None, ged: bool, chooser: str | None, flat: bool) -> Scorer:
    """Wrong settings are refused here, before any work."""
    from classic.lab.evaluation.scoring import Scorer
    from classic.learned.chooser import LlmChooser

    if flat and not chooser:
        raise click.UsageError("--flat needs --chooser")
    scorer = Scorer(settings, predictions, ged, partial(LlmChooser, chooser, flat) if chooser else None)
    if predictions:
        _check_predictions(predictions, settings)
    _ = scorer.chooser, predictions or scorer.engine
    return scorer


def _check_predictions(folder: Path, settings: dict[str, Any]) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in settings and context.get_parameter_source(option.name) is click.ParameterSource.COMMANDLINE:
            raise SettingsError(f"{option.opts[0]} sets up the engine, which does not run with --predictions")
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder of trees")


def _score(scorer: Scorer, reads: Iterable[Read], jobs: int) -> tuple[list[Scored], list[Unreadable], Worst]:
    from tqdm import tqdm

    from classic.lab.datasets.sample import Sample, Unreadable
    from classic.lab.evaluation.report import Worst
    from classic.lab.evaluation.running import score_all

    screens, unreadable, worst = [], [], Worst()
    with closing(score_all(scorer, reads, jobs)) as outcomes:
        for sample, outcome in tqdm(outcomes, unit=" screens", disable=None, leave=False):
            if isinstance(outcome, Unreadable):
                unreadable.append(outcome)
            elif isinstance(sample, Sample):
                screens.append(outcome)
                worst.consider(sample, outcome)
    return screens, unreadable, worst
