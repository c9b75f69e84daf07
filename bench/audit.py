"""How many planted faults `classic audit` finds, and how often it cries wolf on untouched true trees.

    python -m bench.audit CORPUS/trees

One fault at a time is planted in each true tree, on an element picked at random.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bench.apps import samples
from classic import Box, Engine, Node, Role, Screen
from classic.apps.audit import audit, elements, grade
from classic.apps.audit.findings import Fault, Grade
from classic.core.classes import CLASS_OF
from classic.engine import trace
from classic.lab.datasets.sample import Sample

PLANTED = (Fault.MISSING, Fault.INVISIBLE, Fault.SHIFTED, Fault.MISCLASSIFIED)
GHOST_SIZE = (60, 24)  # points
GHOST_TRIES = 50
SHIFT = 1.5  # heights


def swapped(node: Node, old: Node, new: tuple[Node, ...]) -> Node:
    children = (n for child in node.children for n in (new if child is old else (swapped(child, old, new),)))
    return replace(node, children=tuple(children))


def plantings(tree: Node, screen: Screen, dice: random.Random) -> Iterator[tuple[Fault, Node, Box]]:
    """Each fault, the tree that has it, and where it is."""
    everything = elements(tree)
    controls = [node for node in everything if node.role in CLASS_OF and node.role != Role.IMAGE]
    spoken = controls + [node for node in everything if node.role not in CLASS_OF and node.text]
    if spoken:
        lost, slid = dice.choice(spoken), dice.choice(spoken)
        yield Fault.MISSING, swapped(tree, lost, ()), lost.box
        step = round(SHIFT * slid.box.height) * (1 if slid.box.centre_y < tree.box.centre_y else -1)
        box = slid.box.moved(abs(step) // 2, step)
        yield Fault.SHIFTED, swapped(tree, slid, (replace(slid, box=box),)), box
    if controls:
        control = dice.choice(controls)
        wrong = replace(control, role=dice.choice((Role.STATIC_TEXT, Role.IMAGE)))
        yield Fault.MISCLASSIFIED, swapped(tree, control, (wrong,)), control.box
    # Wherever the true tree has nothing, blank or not.
    for _ in range(GHOST_TRIES):
        corner = dice.randrange(tree.box.left, tree.box.right), dice.randrange(tree.box.top, tree.box.bottom)
        box = Box.from_xywh(*corner, *(side * screen.scale for side in GHOST_SIZE))
        if tree.box.contains(box) and not any(node.box.overlap(box) for node in everything):
            yield Fault.INVISIBLE, replace(tree, children=(*tree.children, Node(Role.BUTTON, box, "Ghost"))), box
            break


def measure(sample: Sample, screen: Screen, visible: Node, rounds: int) -> Counter[str]:
    tree = sample.truth
    assert tree
    untouched = audit(screen, visible, tree, sample.ignore)
    counts = Counter(f"alarm {finding.fault}" for finding in untouched)
    counts.update(screens=1, elements=len(elements(tree)), full=int(grade(tree, untouched) is Grade.FULL))
    counts["clean"] += not any(finding.fault in PLANTED for finding in untouched)
    dice = random.Random(sample.name)
    for _ in range(rounds):
        for fault, faulty, place in plantings(tree, screen, dice):
            findings = audit(screen, visible, faulty, sample.ignore)
            new = {f.fault for f in findings if f not in untouched and any(box.overlap(place) for box in f.boxes)}
            counts[f"planted {fault}"] += 1
            counts[f"named {fault}"] += fault in new
            counts[f"noticed {fault}"] += not new.isdisjoint(PLANTED)
    return counts


def show(title: str, counts: Counter[str]) -> None:
    print(f"\n{title}: {counts['screens']} screens, {counts['elements']} elements")
    print(f"{'fault':14}{'planted':>8}{'found as such':>15}{'found at all':>14}{'false alarms per 100 elements':>31}")
    for fault in PLANTED:
        planted = counts[f"planted {fault}"]
        named, noticed = (counts[f"{how} {fault}"] / max(planted, 1) for how in ("named", "noticed"))
        alarms = 100 * counts[f"alarm {fault}"] / counts["elements"]
        print(f"{fault:14}{planted:8}{named:15.0%}{noticed:14.0%}{alarms:31.2f}")
    print(f"untouched trees: {counts['clean']} with no false alarm, {counts['full']} graded full")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="faults of each kind in each tree")
    options = parser.parse_args()
    engine, totals = Engine(), Counter[str]()
    for sample in samples(options.trees):
        found = trace(engine, sample.screenshot)
        totals += measure(sample, found.scene.screen, found.root, options.rounds)
    show("all apps", totals)


if __name__ == "__main__":
    main()
