"""F1 of the states that `classic eval` does not score: `python -m bench.states CORPUS/trees out/screens`.

Each is scored by folder, on the screens of apps whose truth gives it at all.
"""

from __future__ import annotations

import argparse
import logging
from collections import Counter, defaultdict
from pathlib import Path

from bench.apps import samples
from classic import Engine, Node, Role
from classic.core.roles import HEADING, SECURE
from classic.lab.evaluation.matching import clicks_between

STATES = {
    "focused": lambda node: not node.children and node.extra.get("focused"),
    "selected rows": lambda node: node.role == Role.ROW and node.selected,
    "expanded": lambda node: node.extra.get("expanded"),
    "headings": lambda node: HEADING in (node.subrole, node.role),
    "secure fields": lambda node: node.subrole == SECURE,
}


def holding(root: Node, state: str) -> list[Node]:
    return [node for node in root.walk() if STATES[state](node)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="+")
    logging.disable()
    engine, counts = Engine(), defaultdict(Counter)
    for sample in (sample for folder in parser.parse_args().data for sample in samples(folder) if sample.truth):
        root, app = engine.infer(sample.screenshot), Path(sample.image_name).parent
        for state in STATES:
            true, found = holding(sample.truth, state), holding(root, state)
            counts[state, app].update(true=len(true), found=len(found), hits=len(clicks_between(true, found)))
    totals = defaultdict(Counter)
    for (state, app), own in counts.items():
        if own["true"]:
            totals[state, app.parent.name] += own
    for (state, folder), own in sorted(totals.items()):
        print(f"{state}, {folder}: F1 {200 * own['hits'] / (own['true'] + own['found']):.0f}, {dict(own)}")


if __name__ == "__main__":
    main()
