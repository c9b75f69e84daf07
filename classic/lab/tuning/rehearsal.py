"""One screen, scored under any number of parameter values at the least cost."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from hashlib import blake2b
from statistics import fmean
from typing import Any, TypeVar

from classic.core.cache import new_cache
from classic.core.errors import InputError
from classic.core.geometry import Box
from classic.core.node import CORRECTED, REMOVED, STORED, Node
from classic.core.params import Params
from classic.core.scene import Line, Scene, Word
from classic.core.screen import Screen
from classic.engine import Engine, lessons_of, pipeline_of, screen_for
from classic.engine.lesson_tables import lessons_in
from classic.engine.pipeline import ORDER, Pipeline
from classic.engine.teaching import taught, with_judge_taught
from classic.lab.datasets.sample import Sample
from classic.lab.evaluation.figures import PER_SCREEN
from classic.lab.evaluation.matching import Comparison, Truth
from classic.lab.tuning.reading import Reading
from classic.stages.taught.lessons import Lessons
from classic.stages.text.reader import Reader

KEPT_STAGES = 60  # results, for each screen: those of the last ten trials or so

KEPT_LESSONS = 4
UNTAUGHT_STAGES = ORDER[: ORDER.index("classify")]

T = TypeVar("T")
Figures = dict[str, float]
"""Percentages; one that the screen has no truth for is left out."""


def mean_of(figures: Figures, objective: Sequence[str]) -> float:
    return fmean([figures[name] for name in objective if name in figures] or [0])


class Rehearsal:
    def __init__(self, engine: Engine, sample: Sample) -> None:
        """What the engine's profile has taught it is `known`, and is built on."""
        if sample.truth is None:
            raise InputError(f"{sample.name}: it has no true boxes to tune on")
        self.name, self.sample = sample.name, sample.truth
        self.known = lessons_in(json.loads(lessons_of(engine) or "{}"), "the profile")
        rules = {leaf.rule for leaf in sample.truth.leaves()}
        self.is_corrected = REMOVED in sample.truth.extra or not rules <= {"", STORED, CORRECTED}
        """Whether its tree is the engine's own, looked over by a person, and not a toolkit's."""
        self.screen = screen_for(engine, sample.screenshot, sample.image_name)
        self.truth = Truth(sample, sample.truth)
        pipeline = pipeline_of(engine)
        self.pipeline = replace(pipeline, reader=_ReadOnce(pipeline.reader))
        self._nameless = replace(taught(self.pipeline, replace(self.known, corrections=())), captioner=_Nameless())
        self._stages = new_cache(KEPT_STAGES)
        self._by_tree: dict[int, Figures] = {}
        self._taught, self._evidence = new_cache(KEPT_LESSONS), new_cache(KEPT_LESSONS)
        self.fingerprint = blake2b(
            self.screen.rgb.tobytes() + ascii((sample.truth, sample.ignore, sample.group_boxes)).encode(), digest_size=8
        ).hexdigest()

    def figures(self, params: Params, lessons: Lessons | None = None) -> Figures:
        """With no `lessons`, with those that are known."""
        if lessons is not None:
            return self._compared(self.reading(params, lessons).found.root)
        root = self._nameless.run(self.screen, params, self._stages).root
        key = hash(root)
        if key not in self._by_tree:  # most changes leave most screens as they were
            self._by_tree[key] = self._compared(root)
        return self._by_tree[key]

    def reading(self, params: Params, lessons: Lessons) -> Reading:
        slot = self._taught((params, repr(lessons)))
        if not slot:
            found = taught(self.pipeline, lessons).run(self.screen, params, self._before_lessons)
            slot.append(Reading(found, self.truth, self.is_corrected))
        reading: Reading = slot[0]
        return reading

    def evidence(self, gather: Callable[[Reading, Pipeline, Params], T], params: Params, lessons: Lessons) -> T:
        """What `gather` finds with the judge as these lessons leave it."""
        slot = self._evidence((gather, params, repr(lessons)))
        if not slot:
            slot.append(gather(self.reading(params, lessons), with_judge_taught(self.pipeline, lessons), params))
        found: T = slot[0]
        return found

    def _before_lessons(self, key: Hashable) -> list[Any]:
        return [] if isinstance(key, tuple) and key[0] not in UNTAUGHT_STAGES else self._stages(key)

    def has_truth_for(self, figures: Sequence[str]) -> bool:
        return not self._compared(self.truth.layout.padded).keys().isdisjoint(figures)

    def _compared(self, root: Node) -> Figures:
        comparison = Comparison(self.truth, root)
        tallies = {name: figure(comparison) for name, figure in PER_SCREEN.items()}
        return {name: 100 * tally.part for name, tally in tallies.items() if tally.whole}


class _ReadOnce:
    """Most lines come out the same whatever the parameters, and reading is the dearest stage."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._by_window: defaultdict[Box, dict[Line, Sequence[Word]]] = defaultdict(dict)

    def read(self, screen: Screen, lines: Sequence[Line]) -> list[Sequence[Word]]:
        words = self._by_window[screen.window]
        if fresh := [line for line in dict.fromkeys(lines) if line not in words]:
            words.update(zip(fresh, self._reader.read(screen, fresh), strict=True))
        return [words[line] for line in lines]


class _Nameless:
    """No objective looks at names."""

    def describe(self, scene: Scene, root: Node) -> Node:
        return root
