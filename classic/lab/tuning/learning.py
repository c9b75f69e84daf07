"""All the lessons of some screens, one kind after another, each from the trees that those before it give."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from classic.core.params import Params
from classic.lab.tuning import habits, remembering
from classic.lab.tuning.rehearsal import Rehearsal
from classic.stages.group import RuleGrouper
from classic.stages.rules import RuleClassifier
from classic.stages.taught.lessons import Lessons

FOLDS = 3
MIN_GAIN = 1.0  # points on screens that were left out in turn; a few screens give less by chance
LOSS_AVERSION = 3  # a screen that gets worse counts so many times


def with_role_weights(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    if not isinstance(classifier := screens[0].pipeline.classifier, RuleClassifier):
        return lessons
    examples = (habits.role_examples(screen.reading(params, lessons), classifier, params) for screen in screens)
    return replace(lessons, weights={**lessons.weights, **habits.weight_changes(examples, classifier.weights)})


def with_paddings(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    return replace(lessons, habits=habits.habits_in([screen.reading(params, lessons) for screen in screens]))


def with_group_weights(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    if not isinstance(grouper := screens[0].pipeline.grouper, RuleGrouper):
        return lessons
    examples = (habits.group_examples(screen.reading(params, lessons), grouper, params) for screen in screens)
    return replace(lessons, weights={**lessons.weights, **habits.weight_changes(examples, grouper.weights)})


def learn_habits(families: Sequence[Sequence[Rehearsal]], params: Params, objective: Sequence[str]) -> Lessons:
    """Each kind is kept only if it helps the screens that it was not learned from. Near-duplicates are a family."""
    lessons, folds = Lessons(), min(FOLDS, len(families))
    screens = [screen for family in families for screen in family]

    def score(screen: Rehearsal, taught: Lessons) -> float:
        figures = screen.figures(params, taught)
        return fmean(figures[name] for name in objective if name in figures)

    for learn in (with_role_weights, with_paddings, with_group_weights) if folds > 1 else ():
        gains: list[float] = []
        for fold in range(folds):
            apart = [screen for family in families[fold::folds] for screen in family]
            tried = learn([screen for screen in screens if screen not in apart], params, lessons)
            gains += (score(screen, tried) - score(screen, lessons) for screen in apart)
        if fmean(min(gain, LOSS_AVERSION * gain) for gain in gains) >= MIN_GAIN:
            lessons = learn(screens, params, lessons)
    return lessons


def with_controls(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    lessons = replace(lessons, controls=remembering.controls_in([s.reading(params, lessons) for s in screens]))
    return replace(lessons, groups=remembering.groups_in([s.reading(params, lessons) for s in screens]))
