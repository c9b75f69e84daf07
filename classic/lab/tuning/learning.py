"""All the lessons of some screens, one kind after another, each from the trees that those before it give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from classic.core.params import Params
from classic.lab.tuning import habits, remembering
from classic.lab.tuning.rehearsal import Rehearsal
from classic.stages.group import RuleGrouper
from classic.stages.rules import RuleClassifier
from classic.stages.taught.lessons import Lessons

Kind = Callable[[Sequence[Rehearsal], Params, Lessons], Lessons]
FOLDS, MIN_FAMILIES = 3, 4  # fewer screens cannot tell a habit from chance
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


def with_controls(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    return replace(lessons, controls=remembering.controls_in([s.reading(params, lessons) for s in screens]))


def with_inked_controls(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    """Only those that are known by their own ink, and not by what stands beside them."""
    controls = with_controls(screens, params, lessons).controls
    return replace(lessons, controls=tuple(control for control in controls if not control.beside))


def with_names(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    return replace(lessons, controls=remembering.names_of(with_controls(screens, params, lessons).controls))


def with_groups(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    return replace(lessons, groups=remembering.groups_in([s.reading(params, lessons) for s in screens]))


def learn(families: Sequence[Sequence[Rehearsal]], params: Params, objective: Sequence[str]) -> Lessons:
    """Each kind is tried on the screens that it was not learned from. Near-duplicates are a family."""
    lessons, folds = Lessons(), min(FOLDS, len(families))
    screens = [screen for family in families for screen in family]

    def score(screen: Rehearsal, taught: Lessons) -> float:
        figures = screen.figures(params, taught)
        return fmean(figures[name] for name in objective if name in figures)

    def gain(kind: Kind) -> float:
        gains: list[float] = []
        for fold in range(folds if folds > 1 else 0):
            apart = [screen for family in families[fold::folds] for screen in family]
            tried = kind([screen for screen in screens if screen not in apart], params, lessons)
            gains += (score(screen, tried) - score(screen, lessons) for screen in apart)
        return fmean(min(gain, LOSS_AVERSION * gain) for gain in gains) if gains else 0

    for kind in (with_role_weights, with_paddings, with_group_weights) if len(families) >= MIN_FAMILIES else ():
        if gain(kind) >= MIN_GAIN:
            lessons = kind(screens, params, lessons)
    # What a person corrected is meant; what a toolkit says may hold for that one screen alone.
    is_meant = any(remembering.is_corrected(screen.truth) for screen in screens)
    harmless = (kind for kind in (with_controls, with_inked_controls) if is_meant or gain(kind) >= -MIN_GAIN)
    lessons = next(harmless, with_names)(screens, params, lessons)
    return with_groups(screens, params, lessons) if is_meant or gain(with_groups) >= MIN_GAIN / 2 else lessons
