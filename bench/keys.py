"""How often the keys that the corpus has no truth for are right: `python -m bench.keys out/screens`.

Give it screens from `tools.screens` with seeds that nothing was fitted to. Each leaf that was found is scored,
with the keys of its cell and its row.
"""

from __future__ import annotations

import argparse
import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bench.apps import samples
from classic import Engine, Node
from classic.lab.evaluation.matching import clicks_between

KEYS = "placeholder", "mixed", "column", "level"


def keys_by_leaf(node: Node, above: dict[str, object]) -> Iterator[tuple[Node, dict[str, object]]]:
    own = above | {key: node.extra[key] for key in KEYS if key in node.extra}
    yield from [(node, own)] if not node.children else (pair for c in node.children for pair in keys_by_leaf(c, own))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    logging.disable()
    engine, given, wanted = Engine(), defaultdict(list), defaultdict(list)
    for sample in (sample for sample in samples(parser.parse_args().data) if sample.truth):
        true, found = (list(keys_by_leaf(root, {})) for root in (sample.truth, engine.infer(sample.screenshot)))
        for row, column in clicks_between([leaf for leaf, _ in true], [leaf for leaf, _ in found]).items():
            truth, said = true[row][1], found[column][1]
            for tally, keys in ((given, said), (wanted, truth)):
                for key in keys:
                    tally[key].append(truth.get(key) == said.get(key))
    print("| key | right where it is given | given where it is due |\n|---|---|---|")
    for key in KEYS:
        cells = (f"{100 * sum(own[key]) / max(len(own[key]), 1):.0f}% of {len(own[key])}" for own in (given, wanted))
        print(f"| `{key}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
