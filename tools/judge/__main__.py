from __future__ import annotations

import argparse
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from bench import folds
from bench.apps import FOLDS, UNSEEN
from bench.scores import labelled_screens
from classic.core.threads import limit_threads
from classic.engine.rulesets import load_rule_set
from classic.stages.classify import RuleClassifier
from classic.stages.group.arrangement import Arrangement
from classic.stages.judge import MODEL, Judge
from classic.stages.judge.roles import first_look
from classic.stages.options import StageOptions
from tools import judge as package
from tools.judge.boosting import save_judge
from tools.judge.examples import Example, compressed, example_of, page_of
from tools.judge.groups import fit_groups, grouping_of
from tools.judge.leaves import fit_first_look, fit_second_look, screen_weights

Judges = Mapping[int | None, Judge]
"""By the fold that each has not seen; None for the one that has seen them all."""


def apart(examples: Sequence[Example], fold: int | None) -> list[Example]:
    return [example for example in examples if fold is None or example.fold != fold]


def knowing(judge: Judge, questions: Mapping[str, Any]) -> Judge:
    return replace(judge, questions={**judge.questions, **questions})


def fit_leaves(examples: Sequence[Example], left_out: Sequence[int | None]) -> Judges:
    judges = {fold: fit_first_look(apart(examples, fold)) for fold in left_out}
    real = [example for example in examples if not example.is_drawn]
    firsts = {example: first_look(judges[example.fold], example.table) for example in real}
    return {fold: knowing(judge, fit_second_look(apart(real, fold), firsts)) for fold, judge in judges.items()}


def with_groups(judges: Judges, examples: Sequence[Example], cache: Path) -> Judges:
    """Groups are fitted over the leaves that a judge finds on screens which are new to it."""
    classifier, groupings = RuleClassifier(StageOptions(load_rule_set("default"))), {}
    for example in (example for example in examples if not example.is_drawn):
        classifier.judge, page = judges[example.fold], page_of(cache, example.truth)
        leaves = classifier.leaves(page, [], lambda page, e=example: classifier.bids(page, (e.offers, e.table)))
        if grouping := grouping_of(Arrangement(page.scene, leaves, page.params), example.truth):
            groupings[example] = grouping

    def fitted(fold: int | None) -> Mapping[str, Any]:
        weights = screen_weights(apart(list(groupings), fold))
        return fit_groups([groupings[example] for example in weights], list(weights.values()))

    return {fold: knowing(judge, fitted(fold)) for fold, judge in judges.items()}


def examples_in(cache: Path, folders: Sequence[Path], are_drawn: bool) -> list[Example]:
    truths = (truth for folder in folders for truth in labelled_screens(folder))
    fitted = (truth for truth in truths if truth.sample.tags["app"] not in UNSEEN)
    return [example for truth in fitted if (example := example_of(cache, truth, are_drawn))]


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.judge", description=package.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", type=Path, nargs="+", help="labelled screens of real apps")
    parser.add_argument("--drawn", type=Path, action="append", default=[], help="generated screens; may be repeated")
    parser.add_argument("--work", type=Path, default=folds.WORK, help="for measurements, and each fold's judge")
    parser.add_argument("--ship", action="store_true", help="also fit to every fold, and replace the engine's judge")
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    limit_threads(args.threads)
    logging.disable()
    real = [*args.folders, *(compressed(args.work, folder) for folder in args.folders)]
    examples = examples_in(args.work, real, False) + examples_in(args.work, args.drawn, True)
    if {example.fold for example in examples} - {None} != set(range(FOLDS)):
        parser.error(f"those folders hold too few apps: each of the {FOLDS} folds needs one")
    judges = with_groups(fit_leaves(examples, [*range(FOLDS), *[None] * args.ship]), examples, args.work)
    for fold, judge in judges.items():
        save_judge(MODEL if fold is None else folds.judge_path(args.work, fold), judge)
    folds.print_table(args.folders, args.work)


if __name__ == "__main__":
    main()
