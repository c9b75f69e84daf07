"""Fit the weights of every rule to labelled screens, and write them to rules/weights.

    python -m tools.weights CORPUS/trees CORPUS/android out/screens out/pages --folds 4

With --folds, it also scores each app with weights that were fitted without it. The blind set is never read.
"""

from __future__ import annotations

import argparse
import logging
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bench.scores import Scores, labelled_screens, print_header, print_row
from classic import Engine, Node
from classic.core.claims import Weights
from classic.engine import pipeline_of, trace
from classic.stages.group import for_each_rule
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.nest import Nest
from classic.stages.layout.page import Page
from classic.stages.tree import build_tree
from tools.weights.claims import Marked, fit_rules
from tools.weights.files import write_weights
from tools.weights.groups import MarkedGroups, fit_groups

FOLDER = Path(__file__).parents[2] / "rules" / "weights"
# Apps that share a design stay in one fold.
FAMILIES = {
    **dict.fromkeys(("ChromiumPages", "ChromiumSettings"), "ChromiumDevTools"),
    **dict.fromkeys(("Furo", "ReadTheDocs"), "PythonDocs"),
    **dict.fromkeys(("Metalworks", "FileChooserDemo"), "SwingSet2"),
}


class Fitter:
    def __init__(self, folders: Sequence[Path]) -> None:
        engine = Engine()
        self.params, stages = engine.params, pipeline_of(engine)
        self.classifier, self.grouper, self.screens = stages.classifier, stages.grouper, []
        for truth in (truth for folder in folders for truth in labelled_screens(folder)):
            found = trace(engine, truth.sample.screenshot)
            page = Page(found.scene, found.proposals, engine.params)
            self.screens.append(Marked(truth.sample.tags["app"], page, truth, self.classifier))

    def elements(self, screen: Marked, weights: Weights) -> list[Node]:
        self.classifier.weights = weights
        return self.classifier.settle(screen.page, [], screen.reweighed(screen.claims, weights), True)

    def fit(self, screens: Sequence[Marked]) -> tuple[Weights, Weights]:
        """Groups are fitted on the elements that the new weights find."""
        roles = fit_rules(screens, self.classifier)
        # How the generator nests its screens is only its own habit.
        screens = [screen for screen in screens if screen.truth.sample.tags.get("platform") != "drawn"]
        nests = (Nest(Arrangement(s.page.scene, self.elements(s, roles), self.params)) for s in screens)
        marked = [MarkedGroups(s.app, nest, s.truth, self.grouper) for s, nest in zip(screens, nests, strict=True)]
        return roles, fit_groups(marked)

    def score_by_folds(self, folds: int) -> None:
        scores: defaultdict[str, Scores] = defaultdict(Scores)
        for fold in range(folds):
            apart = [s for s in self.screens if zlib.crc32(FAMILIES.get(s.app, s.app).encode()) % folds == fold]
            roles, groups = self.fit([screen for screen in self.screens if screen not in apart])
            self.grouper.weights = for_each_rule(groups)
            for screen in apart:
                page, elements = screen.page, self.elements(screen, roles)
                root = build_tree(page.window, elements, self.grouper.group(page.scene, elements, self.params))
                scores[Path(screen.truth.sample.image_name).parent.parent.name].add(screen.truth, root)
        print_header("folder, on apps left out")
        for name, own in sorted(scores.items()):
            print_row(name, own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--folds", type=int, default=0)
    parser.add_argument("-o", "--output", type=Path, default=FOLDER, help="the folder for the two files")
    args = parser.parse_args()
    logging.disable()
    fitter = Fitter(args.data)
    args.output.mkdir(parents=True, exist_ok=True)
    for name, weights in zip(("classify", "group"), fitter.fit(fitter.screens), strict=True):
        write_weights(args.output / f"{name}.toml", weights)
    if args.folds:
        fitter.score_by_folds(args.folds)


if __name__ == "__main__":
    main()
