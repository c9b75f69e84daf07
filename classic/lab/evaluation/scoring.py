"""One sample in, everything that the tables need from it out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from time import perf_counter
from typing import Any

from classic.apps.find import find
from classic.core.errors import InputError
from classic.core.geometry import Box
from classic.core.node import Node
from classic.core.roles import Role
from classic.engine import Engine, trace
from classic.lab.datasets.sample import Covers, Sample, Task
from classic.lab.datasets.trees import load_tree
from classic.lab.evaluation import detection
from classic.lab.evaluation.captions import Caption, caption_of, tree_captions
from classic.lab.evaluation.edit_distance import edit_distance
from classic.lab.evaluation.figures import Tally, own_tallies
from classic.lab.evaluation.icons import IconCase, icon_cases
from classic.lab.evaluation.marks import Mark, Verdict, marks_of
from classic.lab.evaluation.matching import Comparison, Truth
from classic.lab.evaluation.paper import paper_tallies
from classic.lab.evaluation.reading import reading

PROVENANCE = ("version", "rules", "params", "engines", "languages", "lessons")

Chooser = Callable[[Node, str], Node | None]


@dataclass
class Scored:
    name: str
    tags: Mapping[str, str]
    made_with: Mapping[str, Any]
    seconds: float | None = None
    missing: bool = False
    fault: str | None = None
    """Why its prediction, which exists, could not be read."""
    tallies: dict[str, Tally] = field(default_factory=dict)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    rankings: dict[str, detection.Ranked] = field(default_factory=dict)
    captions: list[Caption] = field(default_factory=list)
    icons: list[IconCase] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


@dataclass(frozen=True)
class Scorer:
    """Holds only plain values until it is used, so that it can be sent to another process."""

    settings: Mapping[str, Any]
    predictions: Path | None = None
    with_edit_distance: bool = False
    make_chooser: Callable[[], Chooser] | None = None

    @cached_property
    def engine(self) -> Engine:
        return Engine(**self.settings)

    @cached_property
    def chooser(self) -> Chooser:
        return self.make_chooser() if self.make_chooser else _first_found

    def score(self, sample: Sample) -> Scored:
        """Raises `InputError` if the engine cannot read the screenshot."""
        scored = Scored(sample.name, sample.tags, {})
        root = self._stored(sample, self.predictions, scored) if self.predictions else self._inferred(sample, scored)
        scored.made_with = {key: root.extra[key] for key in PROVENANCE if key in root.extra}
        if sample.truth:
            self._score_tree(Comparison(Truth(sample, sample.truth), root), scored)
        if sample.page is not None:
            scored.tallies["reading"] = reading(sample.page, root)
        if sample.icons:
            scored.icons = icon_cases(sample.icons, root)
            scored.marks = [
                Mark(Verdict.HIT, icon.box) if case.right_shape else Mark(Verdict.MISS, icon.box, icon.label)
                for icon, case in zip(sample.icons, scored.icons, strict=True)
            ]
        if sample.tasks:
            self._score_tasks(sample.tasks, root, scored)
        return scored

    def _inferred(self, sample: Sample, scored: Scored) -> Node:
        engine, started = self.engine, perf_counter()
        root = trace(engine, sample.screenshot, sample.image_name).root
        scored.seconds = perf_counter() - started
        return root

    def _stored(self, sample: Sample, folder: Path, scored: Scored) -> Node:
        """A system that gave no answer, or an unreadable one, found nothing."""
        suffix = sample.image.suffix if isinstance(sample.image, Path) else ""
        paths = [path for end in ("", suffix) if (path := folder / f"{sample.name}{end}.json").exists()]
        scored.missing = not paths
        try:
            if paths:
                return load_tree(paths[0], sample.image)
        except InputError as error:
            scored.fault = str(error)
        return Node(Role.WINDOW, sample.truth.box if sample.truth else Box(0, 0, 0, 0))

    def _score_tree(self, c: Comparison, scored: Scored) -> None:
        scored.tallies |= own_tallies(c) | paper_tallies(c) | detection.detection_tallies(c)
        scored.confusion, scored.rankings = detection.confusion(c), detection.rankings(c)
        scored.captions, scored.marks = tree_captions(c), marks_of(c)
        if self.with_edit_distance and c.covers(Covers.NESTING):
            distance, late = edit_distance(c.true.padded, c.found.padded)
            scored.tallies |= {"paper_ged": Tally(distance, 1), "paper_ged_late": Tally(late, 1)}

    def _score_tasks(self, tasks: Sequence[Task], root: Node, scored: Scored) -> None:
        marks = []
        for task in tasks:
            chosen = self.chooser(root, task.command)
            if chosen and task.target.holds_centre(chosen.box):
                marks.append(Mark(Verdict.HIT, task.target))
            else:
                marks.append(Mark(Verdict.MISS, task.target, task.command))
                marks += [Mark(Verdict.FALSE_ALARM, chosen.box, "chosen")] if chosen else []
            if task.caption:
                inside = [leaf for leaf in root.leaves() if task.target.holds_centre(leaf.box)]
                closest = max(inside, key=lambda leaf: task.target.overlap(leaf.box), default=None)
                scored.captions.append(Caption(caption_of(closest), (task.caption,)))
        scored.tallies["task"] = Tally(sum(mark.verdict is Verdict.HIT for mark in marks), len(tasks))
        scored.marks = marks


def _first_found(root: Node, command: str) -> Node | None:
    return next((match.node for match in find(root, command)), None)
