"""What each rule adds on apps left out: the figures with it, less those without.

python -m bench.ablation CORPUS/wide --every 4
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from bench.folds import engine_new_to, parser_for
from bench.scores import Scores, labelled_screens, print_header, print_row
from classic.core.scene import Patch, Scene
from classic.core.threads import limit_threads, thread_limit
from classic.engine import pipeline_of, screen_for
from classic.engine.rulesets import load_rule_set
from classic.lab.evaluation.figures import Tally, own_tallies
from classic.lab.evaluation.matching import Comparison, Truth
from classic.stages.classify import RuleClassifier
from classic.stages.group import RuleGrouper
from classic.stages.options import StageOptions
from classic.stages.text.scene import read_scene
from classic.stages.tree import build_tree

WHOLE = "all rules"
RULES = load_rule_set("default")


def without(stage: str, rule: str) -> StageOptions:
    return StageOptions(replace(RULES, rules={**RULES.rules, stage: tuple(r for r in RULES.rules[stage] if r != rule)}))


def variants(work: Path, truth: Truth) -> dict[str, dict[str, Tally]]:
    limit_threads(1)
    engine = engine_new_to(truth, work)
    stages, params = pipeline_of(engine), engine.params
    full = stages.run(screen_for(engine, truth.sample.screenshot), params)
    scene, used = full.scene, {node.rule for node in (*full.elements, *full.groups)}

    def scored(scene: Scene, classifier=stages.classifier, grouper=stages.grouper, elements=None) -> dict[str, Tally]:
        classifier.judge = grouper.judge = stages.classifier.judge
        elements = elements or classifier.classify(scene, stages.detector.detect(scene, params), params)
        root = build_tree(scene.screen.window, elements, grouper.group(scene, elements, params))
        return own_tallies(Comparison(truth, root))

    whole = scored(scene)
    unmasked = replace(scene, glyphs=(*scene.glyphs, *(Patch(word.box) for text in scene.texts for word in text.words)))
    found = {WHOLE: whole, "text masking": scored(unmasked), "MSER": whole}
    if scene.regions.overprint:
        found["MSER"] = scored(read_scene(scene.screen, replace(scene.regions, overprint=()), stages.reader, params))
    for rule in RULES.rules["classify"]:
        found[f"`{rule}`"] = scored(scene, RuleClassifier(without("classify", rule))) if rule in used else whole
    for rule in RULES.rules["group"]:
        grouper = RuleGrouper(without("group", rule))
        found[f"`{rule}`, for groups"] = (
            scored(scene, grouper=grouper, elements=full.elements) if rule in used else whole
        )
    return found


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--every", type=int, default=1, help="take every nth screen")
    args = parser.parse_args()
    scores: defaultdict[str, Scores] = defaultdict(Scores)
    screens = [truth for folder in args.folders for truth in labelled_screens(folder)][:: args.every]
    with Pool(thread_limit()) as pool:
        for screen in pool.imap(partial(variants, args.work), screens):
            for name, tallies in screen.items():
                scores[name].extend(tallies)
    whole = scores.pop(WHOLE)
    print_header("rule")
    for name, lacking in scores.items():
        print_row(name, whole, less=lacking)


if __name__ == "__main__":
    main()
