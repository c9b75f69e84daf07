"""Rebuild the app profiles in params/.

    python -m tools.tune_profiles CORPUS/trees

An app gets one where its parameters or nudges help on the screens that were left out.
One that was released stays, since `--app` names it.
"""

from __future__ import annotations

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

from classic import Engine
from classic.core.threads import limit_threads
from classic.engine.profiles import Profile, write_profile
from classic.lab.tuning import MIN_GAIN, OBJECTIVE, Outcome, Plan, tune
from classic.lab.tuning.journal import Journal
from classic.lab.tuning.samples import rehearsals

PARAMS = Path(__file__).parent.parent / "params"
# Each app with nine screens or more, and where its truth comes from.
TRUTH = {
    "Finder": "The labels are model-labelled.",
    **dict.fromkeys(("Caja", "Geany", "Nautilus", "PCManFMQt", "Thunar"), "The truth is the toolkit's own tree."),
    **dict.fromkeys(("Tabler", "VsCodeWeb"), "The truth is Chromium's own tree."),
}


def tuned(app: str, trees: Path, trials: int) -> Outcome:
    engine = Engine()
    screens, faults = rehearsals(engine, trees, app, OBJECTIVE)
    if faults:
        raise SystemExit(faults[0])
    return tune(screens, engine.params, Plan(trials=trials, remembers=False), Journal())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--apps", nargs="+", choices=list(TRUTH), default=list(TRUTH))
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=multiprocessing.cpu_count())
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn"), limit_threads, (1,)) as pool:
        outcomes = pool.map(partial(tuned, trees=options.trees, trials=options.trials), options.apps)
        for app, outcome in zip(options.apps, outcomes, strict=True):
            path = PARAMS / f"{app}.toml"
            before, after = (fmean(figures.values()) for figures in (outcome.before, outcome.taught))
            result = f"From {before:.1f} to {after:.1f} on {len(outcome.left_out)} screens left out of the tuning."
            if after >= before + MIN_GAIN:
                # Only what the evidence changed, so that the rest follows the defaults of each release.
                values = outcome.found if outcome.accepted else {}
                write_profile(path, Profile(values, app, "default", f"{result} {TRUTH[app]}", outcome.lessons))
            elif path.exists():
                write_profile(path, Profile({}, app, "default", "Nothing clearly beat the defaults."))
            print(f"{app}: {result}", flush=True)


if __name__ == "__main__":
    main()
