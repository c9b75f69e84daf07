"""Whether the reader's confidence tells right from wrong: `python -m bench.confidence PAGES`.

PAGES holds x.png beside x.txt. The AUC is the chance that a right word, or text, is surer than a wrong one.
"""

from __future__ import annotations

import argparse
import logging
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from scipy.stats import mannwhitneyu

from bench.apps import samples
from classic import Engine
from classic.lab.evaluation.reading import tokens


def auc(outcomes: Sequence[tuple[float, bool]]) -> str:
    right, wrong = ([confidence for confidence, is_right in outcomes if is_right is side] for side in (True, False))
    if not (right and wrong):
        return f"none, with {len(right)} right and {len(wrong)} wrong"
    return (
        f"{mannwhitneyu(right, wrong).statistic / len(right) / len(wrong):.2f}, {len(wrong)} wrong of {len(outcomes)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", type=Path, nargs="+")
    logging.disable()
    engine, words, texts = Engine(words=True), [], []
    for sample in (sample for folder in parser.parse_args().pages for sample in samples(folder) if sample.page):
        leaves = [leaf for leaf in engine.infer(sample.screenshot).leaves() if "lines" in leaf.extra]
        said = [(leaf, word) for leaf in leaves for line in leaf.extra["lines"] for word in line["words"]]
        spelt = [" ".join(tokens(word["text"])) for _, word in said]
        blocks = SequenceMatcher(None, tokens(sample.page), spelt, autojunk=False).get_matching_blocks()
        right = {index for _, start, size in blocks for index in range(start, start + size)}
        words += [(word["confidence"], index in right) for index, (_, word) in enumerate(said)]
        faulty = {leaf.id for index, (leaf, _) in enumerate(said) if index not in right}
        texts += [(leaf.confidence, leaf.id not in faulty) for leaf in leaves if leaf.role == "AXStaticText"]
    print(f"AUC of words: {auc(words)}\nAUC of static texts: {auc(texts)}")


if __name__ == "__main__":
    main()
