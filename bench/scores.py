"""The headline figures over some screens, for the benchmarks that compare variants of the engine."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from bench.apps import samples
from classic import Node
from classic.lab.evaluation.figures import Tally, own_tallies
from classic.lab.evaluation.matching import Comparison, Truth

FIGURES = ("element", "role", "control", "kind", "click", "word", "group", "edge", "state")


def labelled_screens(folder: Path, blind: bool = False) -> list[Truth]:
    return [Truth(sample, sample.truth) for sample in samples(folder, blind) if sample.truth]


class Scores:
    def __init__(self) -> None:
        self._tallies: defaultdict[str, list[Tally]] = defaultdict(list)

    def add(self, truth: Truth, root: Node) -> None:
        self.extend(own_tallies(Comparison(truth, root)))

    def extend(self, tallies: dict[str, Tally]) -> None:
        for name, tally in tallies.items():
            self._tallies[name].append(tally)

    def __getitem__(self, figure: str) -> float:
        if figure == "state":
            return (self["on"] + self["off"]) / 2
        part, whole = map(sum, zip(*self._tallies[figure], strict=True))
        return 100 * part / whole if whole else float("nan")


def print_header(first: str) -> None:
    print(f"| {first} | {' | '.join(FIGURES)} |\n|{'---|' * (len(FIGURES) + 1)}")


def print_row(name: str, scores: Scores, less: Scores | None = None) -> None:
    cells = (f"{round(scores[f] - less[f], 1) + 0:+.1f}" if less else f"{scores[f]:.1f}" for f in FIGURES)
    print(f"| {name} | {' | '.join(cells).replace('+0.0', '').replace('-0.0', '').replace('nan', '')} |", flush=True)
