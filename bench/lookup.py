"""What `find` finds, and what it rightly does not: `python -m bench.lookup CORPUS`.

On each screen of CORPUS/trees it asks for every titled control that was read, and for titles of other apps' controls
that the screen does not show, and for every node by its role, name and states.
Then it tries the commands of CORPUS/tasks.
"""

from __future__ import annotations

import argparse
import json
import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bench.scores import labelled_screens
from classic import Box, Engine, Node, find
from classic.core import names
from classic.core.roles import INPUTS, INTERACTIVE, TOGGLES, spoken

FOREIGN = 12  # titles for each screen
LONG_NAME = 80  # characters


def split(text: str) -> list[str]:
    return [names.folded(word) for word in names.split(text)]


def titles(root: Node) -> list[str]:
    controls = (leaf for leaf in root.leaves() if leaf.role in INTERACTIVE - INPUTS)
    return [leaf.text for leaf in controls if leaf.text and sum(map(str.isalpha, leaf.text)) > 1]


def shows(root: Node, title: str) -> bool:
    wanted = f" {' '.join(split(title))} "
    said = (text for node in root.walk() for text in (node.name, node.text, node.description) if text)
    return any(wanted in f" {' '.join(split(text))} " for text in said)


def wordings(root: Node) -> Iterator[tuple[str, Node]]:
    """Plain ways to ask for each node, from its role's spoken form, its name and its states."""
    for node in list(root.walk())[1:]:
        kind = spoken(node.role, node.subrole)
        yield f"the {kind}", node
        if node.name and any(map(str.isalnum, node.name)) and len(node.name) < LONG_NAME and '"' not in node.name:
            yield f'the "{node.name}" {kind}', node
            yield from [(f"the {node.name} {kind}", node)] * node.name.replace(" ", "").isalnum()
        states = {
            "checked": node.role in TOGGLES and node.value == 1,
            "unchecked": node.role in TOGGLES and node.value == 0,
            "selected": node.selected,
            "disabled": node.enabled is False,
            "focused": node.extra.get("focused"),
            "expanded": node.extra.get("expanded") is True,
            "collapsed": node.extra.get("expanded") is False,
        }
        yield from ((f"the {state} {kind}", node) for state, holds in states.items() if holds)


def unreached(root: Node) -> Iterator[tuple[str, bool]]:
    """Each wording, and whether it leaves out a node that it is true of."""
    meant = defaultdict(list)
    for wording, node in wordings(root):
        meant[wording].append(id(node))
    for wording, nodes in meant.items():
        yield wording, not {id(match.node) for match in find(root, wording)}.issuperset(nodes)


def lookups(screens: list[tuple[str, Node, Node]]) -> Iterator[tuple[str, str, bool]]:
    """Each screen is its app, its truth and its tree."""
    rng, everywhere = Random(0), sorted({(app, title) for app, truth, _ in screens for title in titles(truth)})
    for app, truth, root in screens:
        for title in set(titles(truth)) & set(titles(root)):
            best = find(root, title)[:1]
            yield "found by its own title", title, any(split(m.node.text or "") == split(title) for m in best)
        yield from (("plain wordings", wording, not is_lost) for wording, is_lost in unreached(root))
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
