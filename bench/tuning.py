"""What a profile gains on screens that it never saw, and what each of its parts adds.

    python -m bench.tuning CORPUS/trees

Each app with five screens or more is halved. `tune` gets one half, and its profile is scored on the other. The judge is
the one that `make judge` fitted without that app.
"""

from __future__ import annotations

import logging
import multiprocessing
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import NamedTuple

from bench import folds
from bench.apps import fold_of, samples
from bench.scores import Scores
from classic.core.threads import limit_threads
from classic.engine import pipeline_of
from classic.engine.teaching import taught
from classic.lab.datasets.sample import Sample
from classic.lab.evaluation.figures import Tally, own_tallies
from classic.lab.evaluation.matching import Comparison
from classic.lab.tuning import OBJECTIVE, Plan, split, tune
from classic.lab.tuning.journal import Journal
from classic.lab.tuning.rehearsal import Rehearsal
from classic.stages.screen import load_screen
from classic.stages.taught.lessons import Lessons

MIN_SCREENS = 5
PARTS = "defaults", "parameters", "nudges", "controls"  # each with those before it


class Result(NamedTuple):
    tallies: dict[str, list[dict[str, Tally]]]
    """For each part, those of each unseen screen."""
    given: int
    tuning_seconds: float
    infer_seconds: list[float]
    """Without the lessons, and with them."""
    trials: int
    verdict: str


def measure(screens: list[Sample], plan: Plan, work: Path) -> Result:
    logging.disable()
    engine, started = folds.engine_without(work, fold_of(screens[0].tags["app"])), process_time()
    given, unseen = split([Rehearsal(engine, sample) for sample in screens], 1 / 2, plan.seed)
    trials: list[None] = []
    outcome = tune(given, engine.params, plan, Journal(), lambda: trials.append(None))
    seconds, lessons = process_time() - started, outcome.lessons
    steps = [(engine.params, Lessons())]
    steps += [(outcome.params, part) for part in (Lessons(), replace(lessons, controls=(), groups=()), lessons)]
    tallies = {
        name: [own_tallies(Comparison(screen.truth, screen.reading(*step).found.root)) for screen in unseen]
        for name, step in zip(PARTS, steps, strict=True)
    }
    times = []
    for pipeline in (pipeline_of(engine), taught(pipeline_of(engine), lessons)):
        started = process_time()
        for screen in unseen:
            pipeline.run(load_screen(screen.truth.sample.screenshot), outcome.params)
        times.append(process_time() - started)
    return Result(tallies, len(given), seconds, times, len(trials), outcome.verdict)


def scores_of(results: list[Result], part: str) -> Scores:
    scores = Scores()
    for tallies in (tallies for result in results for tallies in result.tallies[part]):
        scores.extend(tallies)
    return scores


def mean_of(scores: Scores) -> float:
    return fmean(scores[name] for name in OBJECTIVE if scores[name] >= 0)


def main() -> None:
    parser = folds.parser_for(__doc__)
    parser.add_argument("--apps", nargs="+")
    parser.add_argument("--method", choices=("bayes", "grid"), default="bayes")
    parser.add_argument("--trials", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=multiprocessing.cpu_count())
    options = parser.parse_args()
    by_app = defaultdict(list)
    for sample in (sample for folder in options.folders for sample in samples(folder)):
        by_app[sample.tags["app"]].append(sample)
    apps = {app: own for app, own in sorted(by_app.items()) if len(own) >= MIN_SCREENS}
    apps = {app: by_app[app] for app in options.apps} if options.apps else apps
    if not apps:
        parser.error(f"no app has {MIN_SCREENS} screens")
    print(f"{'app':18}{'screens':>8}" + "".join(f"{part:>12}" for part in PARTS))
    results, plan = [], Plan(options.method, options.trials, options.seed)
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn"), limit_threads, (1,)) as pool:
        for app, result in zip(
            apps, pool.map(partial(measure, plan=plan, work=options.work), apps.values()), strict=True
        ):
            results.append(result)
            before, *after = (mean_of(scores_of([result], part)) for part in PARTS)
            gains = "".join(f"{mean - before:+12.1f}" for mean in after)
            print(
                f"{app:18}{len(apps[app]):8}{before:12.1f}{gains}  {result.trials} trials. {result.verdict}", flush=True
            )
    scores = [scores_of(results, part) for part in PARTS]
    for figure in (*OBJECTIVE, "icon"):
        print(f"{figure:26}" + "".join(f"{own[figure]:12.1f}" for own in scores))
    removed = (1 - (100 - mean_of(own)) / (100 - mean_of(scores[0])) for own in scores)
    print(f"{'error removed':26}" + "".join(f"{share:12.1%}" for share in removed))
    plain, with_lessons = (sum(result.infer_seconds[index] for result in results) for index in (0, 1))
    each = sum(result.tuning_seconds for result in results) / sum(result.given for result in results)
    print(f"infer takes {with_lessons / plain:.2f} times as long with lessons; tuning takes {each:.1f} s a screen")


if __name__ == "__main__":
    main()
