"""The figures of the blind set, as totals only: `python -m bench.blind CORPUS/trees CORPUS/wide`.

Run it when a piece of work is finished, and never to choose between changes.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from bench.folds import outcomes, print_calibration
from bench.scores import Scores, labelled_screens, print_header, print_row
from classic import Engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    screens = [truth for folder in parser.parse_args().folders for truth in labelled_screens(folder, blind=True)]
    if not screens:
        parser.error("none of the blind set's apps is in those folders")
    print_header(f"the blind set, {len(screens)} screens")
    for name, engine in {
        "`--rules paper`": Engine(rules="paper"),
        "`--classifier net`": Engine(classifier="net"),
        "default": Engine(),
    }.items():
        scores, controls = Scores(), []
        for truth in screens:
            root = engine.infer(truth.sample.screenshot)
            scores.add(truth, root)
            controls += outcomes(truth, root)
        print_row(name, scores)
    print_calibration(controls)


if __name__ == "__main__":
    main()
