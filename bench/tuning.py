"""What tuning gains on screens that it never saw: Bayesian search against a grid, at equal trials.

    python -m bench.tuning CORPUS/trees

Each app with five screens or more is halved. `tune` gets one half, and its profile is scored on the other.
"""

from __future__ import annotations

import argparse
import multiprocessing
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import NamedTuple

from bench.apps import samples
from classic import Engine
from classic.core.threads import limit_threads
from classic.lab.datasets.sample import Sample
from classic.lab.tuning import OBJECTIVE, Plan, split, tune
from classic.lab.tuning.journal import Journal
from classic.lab.tuning.rehearsal import Rehearsal
from classic.lab.tuning.search import Jury

MIN_SCREENS = 5
METHODS = ("bayes", "grid")


class Result(NamedTuple):
    screens: int
    before: float
    gains: dict[str, float]
    changes: dict[str, float]  # those of the Bayesian search
    cpu_seconds: dict[str, float]


def measure(screens: list[Sample], trials: int, seed: int) -> Result:
    engine, journal = Engine(), Journal()
    given, unseen = split([Rehearsal(engine, sample) for sample in screens], 1 / 2, seed)
    jury = Jury(unseen, engine.params, OBJECTIVE, journal)
    before = fmean(jury.figures({}).values())
    changes, seconds = {}, {}
    for method in METHODS:
        started = process_time()
        outcome = tune(given, engine.params, Plan(method, trials, seed), journal)
        changes[method], seconds[method] = outcome.found if outcome.accepted else {}, process_time() - started
    gains = {method: fmean(jury.figures(changes[method]).values()) - before for method in METHODS}
    return Result(len(screens), before, gains, changes["bayes"], seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=multiprocessing.cpu_count())
    options = parser.parse_args()
    by_app = defaultdict(list)
    for sample in samples(options.trees):
        by_app[sample.tags["app"]].append(sample)
    apps = {app: own for app, own in sorted(by_app.items()) if len(own) >= MIN_SCREENS}
    if not apps:
        parser.error(f"no app has {MIN_SCREENS} screens")

    print(f"{'app':16}{'screens':>8}{'before':>8}{'bayes':>8}{'grid':>8}  what Bayesian search changed")
    results = []
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn"), limit_threads, (1,)) as pool:
        measured = pool.map(partial(measure, trials=options.trials, seed=options.seed), apps.values())
        for app, result in zip(apps, measured, strict=True):
            results.append(result)
            gains = "".join(f"{result.gains[method]:+8.1f}" for method in METHODS)
            changed = " ".join(f"{name}={value:g}" for name, value in result.changes.items())
            print(f"{app:16}{result.screens:8}{result.before:8.1f}{gains}  {changed}", flush=True)
    for label, combine in (("mean", fmean), ("worst", min)):
        print(f"{label:32}" + "".join(f"{combine(r.gains[method] for r in results):+8.1f}" for method in METHODS))
    print(f"{'CPU seconds':32}" + "".join(f"{sum(r.cpu_seconds[method] for r in results):8.0f}" for method in METHODS))


if __name__ == "__main__":
    main()
