"""The figures on apps that were left out: `python -m bench.folds CORPUS/trees CORPUS/wide`.

Each screen is read by the judge that `tools.judge` fitted without its fold. With `--classifier net`, only the fold that
the network never trains on is scored.
"""

from __future__ import annotations

import argparse
import logging
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bench.apps import FOLDS, NET_FOLD, fold_of
from bench.confidence import auc
from bench.scores import Scores, labelled_screens, print_header, print_row
from classic import Engine, Node
from classic.core.files import write_atomically
from classic.engine import pipeline_of
from classic.lab.evaluation.matching import Comparison, Truth
from classic.stages.judge import load_judge

WORK = Path("out/judge")


def judge_path(work: Path, fold: int) -> Path:
    return work / f"without-fold-{fold}.npz"


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--work", type=_fitted, default=str(WORK), help="where tools.judge left each fold's judge")
    return parser


def _fitted(name: str) -> Path:
    if not judge_path(Path(name), 0).exists():
        raise argparse.ArgumentTypeError(f"{name} holds no judges: run make judge first")
    return Path(name)


def engine_new_to(truth: Truth, work: Path) -> Engine:
    return engine_without(work, fold_of(truth.sample.tags["app"]))


@cache
def engine_without(work: Path, fold: int, classifier: str = "rules") -> Engine:
    engine = Engine(classifier=classifier)
    stages = pipeline_of(engine)
    stages.classifier.judge = stages.grouper.judge = load_judge(judge_path(work, fold))
    return engine


def outcomes(truth: Truth, root: Node) -> list[tuple[float, bool]]:
    """Each control's confidence, and whether it is matched as for `kind`."""
    comparison = Comparison(truth, root)
    right = set(comparison.kinds.values())
    return [(node.confidence, index in right) for index, node in enumerate(comparison.controls[1])]


def print_calibration(found: Sequence[tuple[float, bool]]) -> None:
    fifths = np.array_split(np.array(sorted(found, key=lambda outcome: outcome[0])), 5)
    print(f"AUC of controls: {auc(found)}")
    print("Confidence and precision by fifth:", ", ".join("{:.0f} and {:.0f}".format(*100 * f.mean(0)) for f in fifths))


def print_table(folders: Sequence[Path], work: Path, classifier: str = "rules", only: int | None = None) -> None:
    """The trees are left in `work`, for other scorers."""
    engines = {fold: engine_without(work, fold, classifier) for fold in range(FOLDS) if only in (None, fold)}
    scores, controls = defaultdict[str, Scores](Scores), []
    for folder, truth in ((own, truth) for own in folders for truth in labelled_screens(own)):
        if engine := engines.get(fold_of(truth.sample.tags["app"])):
            root, name = engine.infer(truth.sample.screenshot), f"{folder.name}/{truth.sample.name}"
            write_atomically(work / classifier / f"{name}.json", root.to_json())
            for part in {folder.name, "/".join(name.split("/")[:-2])}:
                scores[part].add(truth, root)
            controls += outcomes(truth, root)
    print_header("on apps left out")
    for part in sorted(scores):
        print_row(f"`{part}`", scores[part])
    print_calibration(controls)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--classifier", choices=("rules", "net"), default="rules")
    parser.add_argument("--net-fold", action="store_true", help="score only that fold, whatever the classifier")
    args = parser.parse_args()
    logging.disable()
    print_table(
        args.folders, args.work, args.classifier, NET_FOLD if args.net_fold or args.classifier == "net" else None
    )


if __name__ == "__main__":
    main()
