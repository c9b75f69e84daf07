"""All the lessons of some screens, one kind after another, each from the trees that those before it give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from classic.core.params import Params
from classic.lab.tuning import nudging, remembering
from classic.lab.tuning.correcting import with_corrections
from classic.lab.tuning.privacy import without_plain_titles
from classic.lab.tuning.rehearsal import Rehearsal, mean_of
from classic.stages.taught.lessons import Control, Lessons

Kind = Callable[[Sequence[Rehearsal], Params, Lessons], Lessons]
FOLDS, MIN_FAMILIES = 3, 3  # fewer screens cannot tell an app's way from chance
MIN_GAIN = 1.0  # points on screens that were left out in turn; a few screens give less by chance
LOSS_AVERSION = 3  # a screen that gets worse counts so many times


def with_nudges(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    """Groups are fitted over the leaves that the nudged judge finds."""
    recorded = [screen for screen in screens if not screen.is_corrected]
    for gather, own in ((nudging.of_leaves, screens), (nudging.of_groups, recorded)):
        found = nudging.nudges_for([screen.evidence(gather, params, lessons) for screen in own])
        lessons = replace(lessons, nudges=(*lessons.nudges, *found))
    return lessons


def _controls(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> tuple[Control, ...]:
    """Against the engine's own answers, by which they will be found."""
    untaught = replace(lessons, controls=(), groups=())
    return remembering.controls_in([s.reading(params, untaught) for s in screens if not s.is_corrected])


def _with(lessons: Lessons, controls: Iterable[Control]) -> Lessons:
    """Of two lessons that fit as well the first is taken: a name that was given, and otherwise the new one."""
    named = (control for control in lessons.controls if control.name)
    return replace(lessons, controls=tuple(dict.fromkeys((*named, *controls, *lessons.controls))))


def with_controls(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    return _with(lessons, _controls(screens, params, lessons))


def with_inked_controls(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    """Only those that are known by their own ink, and not by what stands beside them."""
    return _with(lessons, (control for control in _controls(screens, params, lessons) if not control.beside))


def with_names(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    return _with(lessons, remembering.names_of(_controls(screens, params, lessons)))


def with_groups(screens: Sequence[Rehearsal], params: Params, lessons: Lessons) -> Lessons:
    ungrouped = replace(lessons, groups=())
    found = remembering.groups_in([s.reading(params, ungrouped) for s in screens if not s.is_corrected])
    return replace(lessons, groups=tuple(dict.fromkeys((*lessons.groups, *found))))


def learn(
    families: Sequence[Sequence[Rehearsal]], start: Params, params: Params, objective: Sequence[str], remembers: bool
) -> Lessons:
    """Each kind is tried on the screens that it was not learned from. Near-duplicates are a family."""
    screens = [screen for family in families for screen in family]
    known = without_plain_titles(screens[0].known)
    lessons, folds = replace(known, corrections=()), min(FOLDS, len(families))

    scores: dict[tuple[Rehearsal, str], float] = {}

    def score(screen: Rehearsal, taught: Lessons) -> float:
        if (key := (screen, repr(taught))) not in scores:
            scores[key] = mean_of(screen.figures(params, taught), objective)
        return scores[key]

    def gain(kind: Kind) -> float:
        gains: list[float] = []
        for fold in range(folds if folds > 1 else 0):
            apart = [screen for family in families[fold::folds] for screen in family]
            tried = kind([screen for screen in screens if screen not in apart], params, lessons)
            gains += (score(screen, tried) - score(screen, lessons) for screen in apart)
        return fmean(min(gain, LOSS_AVERSION * gain) for gain in gains) if gains else 0

    # A person's changes need not follow any rule. A toolkit does, and a check on so few screens refuses good nudges.
    is_recorded = not any(screen.is_corrected for screen in screens)
    if len(families) >= MIN_FAMILIES and (is_recorded or gain(with_nudges) >= MIN_GAIN):
        lessons = with_nudges(screens, params, lessons)
    if remembers and not all(s.is_corrected for s in screens):  # what a toolkit says may hold for one screen alone
        harmless = (kind for kind in (with_controls, with_inked_controls) if gain(kind) >= -MIN_GAIN)
        lessons = next(harmless, with_names)(screens, params, lessons)
        lessons = with_groups(screens, params, lessons) if gain(with_groups) >= MIN_GAIN / 2 else lessons
    return with_corrections(screens, start, params, replace(lessons, corrections=known.corrections))
