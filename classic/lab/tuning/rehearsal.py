"""One screen, scored under any number of parameter values at the least cost."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b

from classic.core.cache import new_cache
from classic.core.errors import InputError
from classic.core.node import Node
from classic.core.params import Params
from classic.core.scene import Line, Scene, Word
from classic.core.screen import Screen
from classic.engine import Engine, pipeline_of, screen_for
from classic.lab.datasets.sample import Sample
from classic.lab.evaluation.figures import PER_SCREEN
from classic.lab.evaluation.matching import Comparison, Truth
from classic.stages.text.reader import Reader

KEPT_STAGES = 60  # results, for each screen: those of the last ten trials or so

Figures = dict[str, float]
"""Percentages; one that the screen has no truth for is left out."""


class Rehearsal:
    def __init__(self, engine: Engine, sample: Sample) -> None:
        if sample.truth is None:
            raise InputError(f"{sample.name}: it has no true boxes to tune on")
        self.name = sample.name
        self.screen = screen_for(engine, sample.screenshot, sample.image_name)
        self._truth = Truth(sample, sample.truth)
        pipeline = pipeline_of(engine)
        self._pipeline = replace(pipeline, reader=_ReadOnce(pipeline.reader), captioner=_Nameless())
        self._stages = new_cache(KEPT_STAGES)
        self._by_tree: dict[int, Figures] = {}
        self.fingerprint = blake2b(
            self.screen.rgb.tobytes() + ascii((sample.truth, sample.ignore, sample.group_boxes)).encode(), digest_size=8
        ).hexdigest()

    def figures(self, params: Params) -> Figures:
        root = self._pipeline.run(self.screen, params, self._stages).root
        key = hash(root)
        if key not in self._by_tree:  # most changes leave most screens as they were
            self._by_tree[key] = self._compared(root)
        return self._by_tree[key]

    def has_truth_for(self, figures: Sequence[str]) -> bool:
        return not self._compared(self._truth.layout.padded).keys().isdisjoint(figures)

    def _compared(self, root: Node) -> Figures:
        comparison = Comparison(self._truth, root)
        tallies = {name: figure(comparison) for name, figure in PER_SCREEN.items()}
        return {name: 100 * tally.part for name, tally in tallies.items() if tally.whole}


class _ReadOnce:
    """Most lines come out the same whatever the parameters, and reading is the dearest stage."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._words: dict[Line, Sequence[Word]] = {}

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[Sequence[Word]]:
        if fresh := [line for line in dict.fromkeys(lines) if line not in self._words]:
            self._words.update(zip(fresh, self._reader.read(screen, fresh), strict=True))
        return [self._words[line] for line in lines]


class _Nameless:
    """No objective looks at names."""

    def describe(self, scene: Scene, root: Node) -> Node:
        return root
