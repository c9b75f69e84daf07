"""Many screens' scores as rows of figures with their intervals: the JSON of `classic eval`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from statistics import fmean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classic.core.classes import CLASSES
from classic.lab.datasets.sample import Unreadable
from classic.lab.evaluation.captions import Caption, cider
from classic.lab.evaluation.detection import NOTHING, average_precision
from classic.lab.evaluation.figures import NO_TRUTH, Tally
from classic.lab.evaluation.icons import commonest_meanings, icon_tallies
from classic.lab.evaluation.scoring import Scored

RESULTS_VERSION = 1
RESAMPLES = 1000  # enough for a steady 95% interval
INTERVAL = (2.5, 97.5)  # percentiles
ALL = "all"

TREE_FIGURES = (
    *("element", "role", "control", "kind", "click", "word", "group", "edge"),
    *("label", "state", "icon", "paper_f1", "paper_cm"),
)
DETECTION_FIGURES = ("localisation_precision", "localisation_recall", "class_f1", "map50", "map50_95")
PAPER_FIGURES = ("paper_leaf_f1", "paper_ged", "paper_ged_late")
ICON_FIGURES = ("icon_found", "icon_shape", "icon_meaning", "icon_commonest")
CAPTION_FIGURES = ("cider", "caption_verdict")
FIGURES = (*TREE_FIGURES, *PAPER_FIGURES, *DETECTION_FIGURES, *ICON_FIGURES, "task", *CAPTION_FIGURES, "reading")
CLASS_FIGURES = ("precision", "recall", "f1", "ap50", "ap50_95")
COUNTED = ("label", "state", "icon", *ICON_FIGURES, "task", *CAPTION_FIGURES)
DECIMALS_OF_PLAIN = {"paper_ged": 1, "cider": 2}  # every other figure is a percentage

Row = dict[str, Any]
Judge = Callable[[Sequence[Caption]], Sequence[bool]]


def summarise(
    screens: Sequence[Scored], unreadable: Sequence[Unreadable] = (), by: str | None = None, judge: Judge | None = None
) -> dict[str, Row]:
    """A row for each value of the tag `by`, and last the row `all`, which also says how the figures were made."""
    _tally_across_screens(screens, judge)
    slices = defaultdict(list)
    for screen in screens if by else ():
        key = screen.tags.get(by or "", "unknown")
        slices[f"{by} {key}" if key == ALL else key].append(screen)
    rows = {key: _row(slices[key]) for key in sorted(slices)} | {ALL: _row(screens)}
    accounts = [screen.made_with for screen in screens if screen.made_with]
    rows[ALL] |= {
        "results_version": RESULTS_VERSION,
        "made_with": accounts[0] if accounts and accounts.count(accounts[0]) == len(accounts) else None,
        "unreadable": [entry._asdict() for entry in unreadable],
        "unreadable_predictions": [{"name": screen.name, "reason": screen.fault} for screen in screens if screen.fault],
        "missing_predictions": [screen.name for screen in screens if screen.missing],
    }
    return rows


def _tally_across_screens(screens: Sequence[Scored], judge: Judge | None) -> None:
    """The commonest meanings and the weights of words are those of the whole set."""
    commonest = commonest_meanings(case for screen in screens for case in screen.icons)
    captions = [caption for screen in screens for caption in screen.captions]
    scores = {"cider": iter(cider(captions))} | ({"caption_verdict": map(float, judge(captions))} if judge else {})
    for screen in screens:
        screen.tallies |= icon_tallies(screen.icons, commonest) if screen.icons else {}
        count = len(screen.captions)
        screen.tallies |= {name: Tally(sum(islice(values, count)), count) for name, values in scores.items()}


class _Totals:
    """Every tally summed over the screens, and over resamples of them. Index 0 is the set as it is."""

    def __init__(self, screens: Sequence[Scored]) -> None:
        names = sorted({name for screen in screens for name in screen.tallies})
        table = np.array([[screen.tallies.get(name, NO_TRUTH) for name in names] for screen in screens], float)
        flat, count = table.reshape(len(screens), -1), len(screens)
        random = np.random.default_rng(0)
        draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
        sums = np.array([flat.sum(0), *(weights @ flat for weights in draws)]).reshape(RESAMPLES + 1, -1, 2)
        self._sums = {name: sums[:, index] for index, name in enumerate(names)}
        self._screens = {name: table[:, index, 1] > 0 for index, name in enumerate(names)}

    def cases(self, *names: str) -> int:
        return sum(int(self._sums[name][0, 1]) for name in names if name in self._sums)

    def figure(self, names: Iterable[str], shown_as: str = "") -> tuple[float | None, list[float] | None]:
        """The mean of these tallies' ratios, and its interval."""
        known = [name for name in names if self.cases(name)]
        if not known:
            return None, None
        parts, wholes = np.stack([self._sums[name] for name in known]).transpose(2, 0, 1)
        ratios = np.divide(parts, wholes, out=np.zeros_like(parts), where=wholes > 0)
        present = (wholes > 0).sum(0)
        values: NDArray[np.float64] = ratios.sum(0)[present > 0] / present[present > 0]
        if np.any([self._screens[name] for name in known], 0).sum() < 2:  # one screen says nothing about spread
            return _shown(values[0], shown_as), None
        return _shown(values[0], shown_as), [_shown(bound, shown_as) for bound in np.percentile(values[1:], INTERVAL)]


def _shown(value: float, name: str = "") -> float:
    return round(float(value), DECIMALS_OF_PLAIN[name]) if name in DECIMALS_OF_PLAIN else round(100 * float(value), 1)


def _row(screens: Sequence[Scored]) -> Row:
    totals = _Totals(screens)
    ranked = [screen.rankings for screen in screens if screen.rankings]
    precisions = {name: average_precision([rankings[name] for rankings in ranked]) for name in CLASSES}
    with_truth = {name: steps for name, steps in precisions.items() if steps is not None}
    sources = {"state": ("off", "on"), "class_f1": tuple(f"{name}.f1" for name in with_truth)}
    figures = {name: totals.figure(sources.get(name, [name]), name) for name in FIGURES}
    row: Row = {"screens": len(screens)} | {name: value for name, (value, _) in figures.items()}
    if with_truth:
        row["map50"] = _shown(fmean(steps[0] for steps in with_truth.values()))
        row["map50_95"] = _shown(fmean(steps.mean() for steps in with_truth.values()))
    seconds = [screen.seconds for screen in screens if screen.seconds is not None]
    return row | {
        "seconds": round(median(seconds), 3) if seconds else None,
        "intervals": {name: interval for name, (_, interval) in figures.items() if interval},
        "cases": {name: count for name in COUNTED if (count := totals.cases(*sources.get(name, [name])))},
        "classes": {name: _class_row(totals, name, steps) for name, steps in with_truth.items()},
        "confusion": _confusion(sum((screen.confusion for screen in screens), Counter())),
    }


def _class_row(totals: _Totals, name: str, precisions: NDArray[np.float64]) -> Row:
    figures = {kind: totals.figure([f"{name}.{kind}"]) for kind in ("precision", "recall", "f1")}
    return {
        "true": totals.cases(f"{name}.recall"),
        "predicted": totals.cases(f"{name}.precision"),
        **{kind: value for kind, (value, _) in figures.items()},
        "ap50": _shown(precisions[0]),
        "ap50_95": _shown(precisions.mean()),
        "intervals": {kind: interval for kind, (_, interval) in figures.items() if interval},
    }


def _confusion(counts: Mapping[tuple[str, str], int]) -> dict[str, dict[str, int]]:
    names = (*CLASSES, NOTHING) if counts else ()
    return {true: {found: counts.get((true, found), 0) for found in names} for true in names}
