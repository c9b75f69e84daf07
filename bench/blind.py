"""The figures of the blind set, as totals only: `python -m bench.blind CORPUS/trees`.

Run it when a piece of work is finished, and never to choose between changes.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from bench.calibration import outcomes, print_calibration
from bench.scores import Scores, labelled_screens, print_header, print_row
from classic import Engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    engine, scores, screens = Engine(), Scores(), labelled_screens(parser.parse_args().data, blind=True)
    if not screens:
        parser.error("none of the blind set's apps is in that folder")
    controls = []
    for truth in screens:
        root = engine.infer(truth.sample.screenshot)
        scores.add(truth, root)
        controls += outcomes(truth, root)
    print_header("screens")
    print_row(f"the blind set, {len(screens)}", scores)
    print_calibration(controls)


if __name__ == "__main__":
    main()
