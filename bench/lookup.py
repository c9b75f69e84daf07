"""What `find` finds, and what it rightly does not: `python -m bench.lookup CORPUS`.

On each screen of CORPUS/trees it asks for every titled control that was read, and for titles of other apps' controls
that the screen does not show. Then it tries the commands of CORPUS/tasks.
"""

from __future__ import annotations

import argparse
import json
import logging
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.scores import labelled_screens
from classic import Box, Engine, Node, find
from classic.apps.find.words import split
from classic.core.roles import INPUTS, INTERACTIVE

FOREIGN = 12  # titles for each screen


def titles(root: Node) -> list[str]:
    controls = (leaf for leaf in root.leaves() if leaf.role in INTERACTIVE - INPUTS)
    return [leaf.text for leaf in controls if leaf.text and sum(map(str.isalpha, leaf.text)) > 1]


def shows(root: Node, title: str) -> bool:
    wanted = f" {' '.join(split(title))} "
    said = (text for node in root.walk() for text in (node.name, node.text, node.description) if text)
    return any(wanted in f" {' '.join(split(text))} " for text in said)


def lookups(screens: list[tuple[str, Node, Node]]) -> Iterator[tuple[str, str, bool]]:
    """Each screen is its app, its truth and its tree."""
    rng, everywhere = Random(0), sorted({(app, title) for app, truth, _ in screens for title in titles(truth)})
    for app, truth, root in screens:
        for title in set(titles(truth)) & set(titles(root)):
            best = find(root, title)[:1]
            yield "found by its own title", title, any(split(m.node.text or "") == split(title) for m in best)
        for other, title in rng.sample(everywhere, FOREIGN):
            if other != app and not shows(truth, title) and not shows(root, title):
                yield "absent, and not found", title, not find(root, title)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    corpus, engine = parser.parse_args().corpus, Engine()
    logging.disable()
    samples = [truth.sample for truth in labelled_screens(corpus / "trees")]
    results = list(lookups([(s.tags["app"], s.truth, engine.infer(s.screenshot)) for s in samples]))
    for task in map(json.loads, (corpus / "tasks" / "tasks.jsonl").read_text("utf-8").splitlines()):
        best = find(engine.infer(corpus / "tasks" / task["image"]), task["command"])[:1]
        results.append(("commands", "", any(Box.from_xywh(*task["bbox"]).holds_centre(m.node.box) for m in best)))
    for kind in dict.fromkeys(kind for kind, _, _ in results):
        outcomes = [is_right for own, _, is_right in results if own == kind]
        print(f"{kind:24}{sum(outcomes) / len(outcomes):7.1%} of {len(outcomes)}")


if __name__ == "__main__":
    main()
