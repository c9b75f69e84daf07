"""A pipeline that has learned a profile's lessons."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from classic.core.claims import BASE, Weights
from classic.engine.pipeline import Pipeline, Trace
from classic.engine.weights import is_users
from classic.stages.classify import RuleClassifier
from classic.stages.classify.chooser import Chooser
from classic.stages.group import RuleGrouper
from classic.stages.taught import TaughtCaptioner, TaughtClassifier, TaughtGrouper
from classic.stages.taught.controls import Memory
from classic.stages.taught.corrections import corrected
from classic.stages.taught.lessons import Correction, Lessons
from classic.stages.taught.nudges import nudged
from classic.stages.tree import numbered

Stage = TypeVar("Stage")


@dataclass(frozen=True)
class CorrectedPipeline(Pipeline):
    corrections: tuple[Correction, ...] = ()

    def run(self, *arguments: Any, **options: Any) -> Trace:
        found = super().run(*arguments, **options)
        if not self.corrections:
            return found
        return replace(found, root=numbered(corrected(found.scene, found.root, self.corrections)))


def taught(pipeline: Pipeline, lessons: Lessons) -> Pipeline:
    pipeline = with_judge_taught(pipeline, lessons)
    stages = {
        **{stage.name: getattr(pipeline, stage.name) for stage in fields(Pipeline)},
        "classifier": TaughtClassifier(
            pipeline.classifier, lessons.habits, Memory(lessons.controls) if lessons.controls else None
        ),
        "grouper": TaughtGrouper(pipeline.grouper, lessons.groups),
        "captioner": TaughtCaptioner(pipeline.captioner),
    }
    return CorrectedPipeline(**stages, corrections=lessons.corrections)


def with_judge_taught(pipeline: Pipeline, lessons: Lessons) -> Pipeline:
    def own(stage: Stage) -> Stage:
        stage = reweighed(stage, lessons.weights)
        if lessons.nudges and isinstance(stage, RuleClassifier | RuleGrouper) and stage.judge:
            judge, stage = nudged(stage.judge, lessons.nudges), copy(stage)
            stage.judge = judge
        return stage

    return replace(pipeline, classifier=own(pipeline.classifier), grouper=own(pipeline.grouper))


def reweighed(stage: Stage, changes: Weights) -> Stage:
    """A user's own rule that has no weights is trusted, and stays so."""
    if not (changes and isinstance(stage, Chooser | RuleGrouper)):
        return stage
    changed = copy(stage)
    changed.weights = {
        rule: {reason: weight + changes.get(rule, {}).get(reason, 0) for reason, weight in own.items()}
        for rule, own in {
            **{rule: {BASE: 0.0} for rule in changes if not is_users(rule)},
            **{rule: {BASE: 0.0, **own} for rule, own in stage.weights.items()},
        }.items()
    }
    return changed
