"""Fit a profile to one app's screens, and check the result on screens that the search never saw."""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean

from classic.core.params import Params
from classic.core.roles import INTERACTIVE
from classic.engine.profiles import Profile
from classic.lab.datasets.likeness import families, thumbnail
from classic.lab.tuning.journal import Journal
from classic.lab.tuning.learning import learn
from classic.lab.tuning.privacy import Stored, words_in
from classic.lab.tuning.rehearsal import Rehearsal
from classic.lab.tuning.search import Jury, search_bayes, search_grid, without
from classic.lab.tuning.space import Changes, Space, bayes_space, grid_size, grid_space
from classic.stages.taught.lessons import Lessons
from classic.stages.taught.pieces import Pieces

OBJECTIVE = ("element", "role", "control", "group")
TRIALS = 100
LEFT_OUT_SHARE = 1 / 3  # enough to check on, with most left to search on
MIN_GAIN = 0.5  # points on the left-out screens; less is within the noise of a screen or two


@dataclass(frozen=True)
class Plan:
    method: str = "bayes"
    trials: int | None = None
    """If None: `TRIALS`, or the whole of a grid whose values the user gave."""
    seed: int = 0
    objective: Sequence[str] = OBJECTIVE
    axes: Space = field(default_factory=dict)
    fixed: Collection[str] = ()
    remembers: bool = True
    """Whether it learns controls and groups, which hold something of the screens."""

    def space(self, start: Params) -> Space:
        if self.method == "grid":
            return grid_space(start, self.axes, self.trials or TRIALS, self.fixed)
        return bayes_space(start, self.axes, self.fixed)

    def size(self, start: Params) -> int:
        """How many trials will run."""
        if self.method == "grid":
            points = grid_size(self.space(start))
            return min(points, self.trials or points)
        return self.trials or TRIALS


@dataclass(frozen=True)
class Outcome:
    start: Params
    searched: Sequence[str]
    left_out: Sequence[str]
    found: Changes = field(default_factory=dict)
    """The search's best, whether or not it was accepted."""
    worth: Mapping[str, float] = field(default_factory=dict)
    """The points that the searched screens lose when one change alone is undone."""
    before: Mapping[str, float] = field(default_factory=dict)
    after: Mapping[str, float] = field(default_factory=dict)
    """On the left-out screens, with `found`."""
    accepted: bool = False
    lessons: Lessons = field(default_factory=Lessons)
    """From all the screens."""
    taught: Mapping[str, float] = field(default_factory=dict)
    """On the left-out screens, with the parameters and the lessons of the others."""
    words: Stored = field(default_factory=lambda: Stored([], [], 0))

    @property
    def params(self) -> Params:
        return replace(self.start, **self.found) if self.accepted else self.start

    @property
    def verdict(self) -> str:
        if not self.left_out:
            return "Kept the parameters: two different screens are needed, one to search on and one to check on."
        if not self.found:
            return f"Kept the parameters: nothing clearly beat them on {_screens(self.searched)}."
        change = f"{fmean(self.before.values()):.1f} to {fmean(self.after.values()):.1f}"
        result = f"{change} on {_screens(self.left_out)} left out of the search"
        if self.accepted:
            return f"Changed {', '.join(self.found)} to suit {_screens(self.searched)}: {result}."
        return f"Kept the parameters: the best trial did not hold up, going from {result}."

    @property
    def learned(self) -> str:
        lessons = self.lessons
        controls = sum(control.role in INTERACTIVE for control in lessons.controls)
        nudges = len(lessons.weights) + len(lessons.habits) + len(lessons.nudges)
        groups, corrections = len(lessons.groups), len(lessons.corrections)
        return f"It knows {nudges} nudges, {controls} controls, {groups} groups and {corrections} corrections."

    def profile(self, app: str, rules: str) -> Profile:
        """With all 15 values, since they were checked together."""
        return Profile(asdict(self.params), app, rules, f"{self.verdict} {self.learned}", self.lessons)


def _screens(names: Sequence[str]) -> str:
    return f"{len(names)} screen{'s' * (len(names) != 1)}"


def split(screens: Sequence[Rehearsal], share: float, seed: int) -> tuple[list[Rehearsal], list[Rehearsal]]:
    """Those to search on, and about `share` of them to leave out. Near-duplicates stay on one side."""
    groups = families([thumbnail(screen.screen.grey) for screen in screens])
    random.Random(seed).shuffle(groups)
    groups.remove(max(groups, key=len))
    left_out: set[int] = set()
    for group in groups:
        if not left_out or len(left_out) + len(group) <= round(share * len(screens)):
            left_out.update(group)
    return [s for i, s in enumerate(screens) if i not in left_out], [screens[i] for i in sorted(left_out)]


def tune(
    screens: Sequence[Rehearsal],
    start: Params,
    plan: Plan,
    journal: Journal,
    tried: Callable[[], object] = lambda: None,
) -> Outcome:
    """`tried` is called after each trial."""
    scored = [screen for screen in screens if screen.has_truth_for(plan.objective)]
    sides = split(scored, LEFT_OUT_SHARE, plan.seed) if scored else ([], [])
    searched, left_out = (Jury(side, start, plan.objective, journal) for side in sides)
    outcome = Outcome(start, [s.name for s in searched.screens], [s.name for s in left_out.screens])
    if left_out.screens:
        outcome = _with_parameters(outcome, searched, left_out, plan, tried)
        checked = _learned(searched.screens, outcome, plan)
        each = [screen.figures(outcome.params, checked) for screen in left_out.screens]
        outcome = replace(outcome, taught={name: fmean(f[name] for f in each if name in f) for name in outcome.before})
    lessons = _learned(screens, outcome, plan)
    found = [screen.reading(outcome.params, Lessons()).found for screen in screens]
    texts = [piece.text or "" for own in found for piece in Pieces(own.scene, (), own.elements).texts]
    texts += [text for own in found for leaf in own.root.leaves() for text in (leaf.text, leaf.name) if text]
    return replace(outcome, lessons=lessons, words=words_in(lessons, texts))


def _learned(screens: Sequence[Rehearsal], outcome: Outcome, plan: Plan) -> Lessons:
    alike = [[screens[index] for index in family] for family in families([thumbnail(s.screen.grey) for s in screens])]
    return learn(alike, outcome.start, outcome.params, plan.objective, plan.remembers)


def _with_parameters(
    outcome: Outcome, searched: Jury, left_out: Jury, plan: Plan, tried: Callable[[], object]
) -> Outcome:
    start = outcome.start
    search = search_grid if plan.method == "grid" else search_bayes
    found = search(searched, plan.space(start), plan.size(start), plan.seed, tried)
    worth = {name: fmean(searched.gains(found)) - fmean(searched.gains(without(found, name))) for name in found}
    before, after = left_out.figures({}), left_out.figures(found)
    accepted = fmean(after.values()) - fmean(before.values()) >= MIN_GAIN
    return replace(outcome, found=found, worth=worth, before=before, after=after, accepted=accepted)
