"""Whether a control's confidence means what it says: `python -m bench.calibration CORPUS/trees`.

A control is right if it is matched as for `kind`. `bench.blind` prints the same for the blind set.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bench.confidence import auc
from bench.scores import labelled_screens
from classic import Engine, Node
from classic.lab.evaluation.matching import Comparison, Truth


def outcomes(truth: Truth, root: Node) -> list[tuple[float, bool]]:
    comparison = Comparison(truth, root)
    right = set(comparison.kinds.values())
    return [(node.confidence, index in right) for index, node in enumerate(comparison.controls[1])]


def print_calibration(found: Sequence[tuple[float, bool]]) -> None:
    fifths = np.array_split(np.array(sorted(found, key=lambda outcome: outcome[0])), 5)
    print(f"AUC of controls: {auc(found)}")
    print("Confidence and precision by fifth:", ", ".join("{:.0f} and {:.0f}".format(*100 * f.mean(0)) for f in fifths))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    engine, screens = Engine(), labelled_screens(parser.parse_args().data)
    print_calibration([pair for truth in screens for pair in outcomes(truth, engine.infer(truth.sample.screenshot))])


if __name__ == "__main__":
    main()
