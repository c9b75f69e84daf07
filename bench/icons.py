"""Icon names, precision beside coverage: `python -m bench.icons [CORPUS]`. Needs npm and the train extra.

The icon set is one that the index was not built from. The screens are examples/screens, or CORPUS/trees.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from statistics import median

import numpy as np
from scipy.stats import binomtest

from bench.apps import samples
from classic import Engine, Role
from classic.engine import trace
from classic.lab.evaluation.figures import is_english, is_wordless
from classic.lab.evaluation.matching import Comparison, Truth
from classic.lab.evaluation.wording import meaning, same_meaning
from classic.stages.describe.glyph import glyph_in
from classic.stages.describe.shapes import bundled_index
from tools.icons.build import DOWNLOADS, chosen
from tools.icons.samples import settled, shown
from tools.icons.sources import KEPT_OUT, icons_of

EXAMPLES = Path(__file__).parents[1] / "examples" / "screens"


def show(title: str, outcomes: list[bool]) -> None:
    if outcomes:
        low, high = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
        print(f"  {title:38}{np.mean(outcomes):7.1%} of {len(outcomes):4}  ({low:.0%} to {high:.0%})")


def kept_out_set(downloads: Path) -> None:
    random = np.random.default_rng(1)
    cases = []
    for icon in chosen(icons_of(KEPT_OUT, downloads), random):
        ink = icon.draw()
        glyph = glyph_in(shown(ink, random))
        cases.append((settled(icon.shape, ink), bundled_index().match([glyph])[0].shape if glyph else ""))
    print(f"{KEPT_OUT.package}, at 14 to 48 px")
    show("listed shapes that get one (coverage)", [bool(said) for true, said in cases if true])
    show("of those, right (precision)", [said == true for true, said in cases if true and said])
    show("other icons that get a shape", [bool(said) for true, said in cases if not true])


def real_screens(folder: Path) -> None:
    engine, shares = Engine(), []
    outcomes: list[tuple[bool, bool]] = []
    for sample in samples(folder):
        if sample.truth is None:
            continue
        found = trace(engine, sample.screenshot)
        shares.append(found.seconds["describe"] / (sum(found.seconds.values()) - found.seconds["describe"]))
        comparison = Comparison(Truth(sample, sample.truth), found.root)
        outcomes += [
            (bool(twin and twin.name), bool(twin and same_meaning(true, twin)))
            for true, twin in comparison.clicked
            if is_english(comparison) and true.role == Role.BUTTON and is_wordless(true) and meaning(true)
        ]
    print("icon-only buttons")
    show("found and named (coverage)", [named for named, _ in outcomes])
    show("of those, as the toolkit names them", [right for named, right in outcomes if named])
    print(f"the describe stage adds {median(shares):.0%} to the other stages (median of {len(shares)} screens)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--downloads", type=Path, default=DOWNLOADS, help="where the icon set is kept")
    arguments = parser.parse_args()
    kept_out_set(arguments.downloads)
    real_screens(arguments.corpus / "trees" if arguments.corpus else EXAMPLES)


if __name__ == "__main__":
    main()
