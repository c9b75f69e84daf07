"""Fit the judge's questions about leaves."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from bench.apps import FOLDS
from classic.core.roles import Role
from classic.lab.tuning.labels import IMAGE, NOTHING
from classic.stages.judge import Judge, Question
from classic.stages.judge.roles import CONTROLS, WORTH_A_ROLE, Verdict, company, log_odds_of, role_odds, winners_columns
from classic.stages.judge.words import keys_of, word_columns
from classic.stages.measure.arrays import Column
from tools.judge.boosting import Examples
from tools.judge.examples import Example

COMMON = 3  # apps that have a word; a rarer one may be somebody's own
# Random cuts of few columns: an app's accidents are then harder to learn by heart.
LOOSE = {"objective": "binary", "extra_trees": True, "num_leaves": 64, "feature_fraction": 0.12}
# Few screens show a disabled control, so that question sees only what bears on it.
OF_SHADES = re.compile(
    "contrast(?! at| past| in the)|strength|^ink colourf|^texts in|^glyphs in|marks in|dark|macOS|^judged as"
    "|inside lightness over|stroke width$|faintest|strongest|proposed by (side_)?tabs"
)
DRAWN_WEIGHT, MAC_WEIGHT = 0.2, 1.5  # generated screens are all of a piece; Macs are few here, and come first
# A script can press what it takes for a text, but it cannot fill or tick it.
FILLED_IN, FORM_WEIGHT = [CONTROLS.index(role) for role in (Role.TEXT_FIELD, Role.CHECK_BOX)], 1.8


def screen_weights(examples: Sequence[Example]) -> dict[Example, float]:
    """An app with many screens is one design, though it shows more of it."""
    counts = Counter(example.app for example in examples)
    return {
        e: DRAWN_WEIGHT if e.is_drawn else (MAC_WEIGHT if "macos" in e.part else 1) / counts[e.app] ** 0.4
        for e in examples
    }


def row_weights(examples: Sequence[Example]) -> list[Column]:
    """Figures are means over screens, so a row of a crowded one counts for less."""
    return [
        np.where(np.isin(e.labels, FILLED_IN), FORM_WEIGHT, 1) * weight / ((e.labels > NOTHING).sum() + 10) ** 0.6
        for e, weight in screen_weights(examples).items()
    ]


def lexicon(examples: Sequence[Example]) -> dict[str, int]:
    apps: defaultdict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for example in (example for example in examples if not example.is_drawn):
        pressed = {title for title, label in zip(example.table.titles, example.labels, strict=True) if label >= 0}
        for title in {title for title, known in zip(example.table.titles, example.known[:, 0], strict=True) if known}:
            for key in filter(None, keys_of(title)):
                apps[key][title in pressed].add(example.app)
    odds = {
        key: round(1.5 * log((len(on) + 1) / (len(off) + 1)))
        for key, (off, on) in apps.items()
        if len(on | off) >= COMMON
    }
    return {key: odds[key] for key in sorted(odds) if odds[key]}


def fit_first_look(examples: Sequence[Example]) -> Judge:
    # A screen's words are counted without its whole fold: leaving out its app alone would leak its labels.
    words = {fold: lexicon([e for e in examples if e.fold != fold]) for fold in (*range(FOLDS), None)}
    tables = [{**e.table.columns, **dict(word_columns(e.table, words[e.fold]))} for e in examples]
    weights, labels = row_weights(examples), np.concatenate([e.labels for e in examples])
    known, every = np.concatenate([e.known for e in examples]), Examples(tables, weights)
    sort = every.question(
        every.trees(labels >= 0, 400, known[:, 0], **LOOSE, learning_rate=0.07)
        + every.trees(labels == IMAGE, 90, known[:, 1], **LOOSE, learning_rate=0.12)
    )
    controls = Examples(*_rows(tables, weights, [e.labels >= 0 for e in examples]))
    settings = {"objective": "multiclass", "num_class": len(CONTROLS), "learning_rate": 0.14, "num_leaves": 16}
    settings |= {"lambda_l2": 2, "min_data_in_leaf": 10, "min_sum_hessian_in_leaf": 0.5}
    role = controls.question(controls.trees(labels[labels >= 0], 60, **settings))
    of_winners = {"area": _fit_areas(examples, tables, weights), "disabled": _fit_disabled(examples, tables, weights)}
    return Judge({"sort": sort, "role": role, **of_winners}, words[None])


def _rows(
    tables: Sequence[Mapping[str, Column]], weights: Sequence[Column], chosen: Sequence[Column]
) -> tuple[list[dict[str, Column]], list[Column]]:
    rows = [{name: column[own] for name, column in table.items()} for table, own in zip(tables, chosen, strict=True)]
    return rows, [weight[own] for weight, own in zip(weights, chosen, strict=True)]


def _fit_areas(
    examples: Sequence[Example], tables: Sequence[Mapping[str, Column]], weights: Sequence[Column]
) -> Question:
    chosen, own_weights, margins = [], [], []
    for example, columns, weight in zip(examples, tables, weights, strict=True):
        rows = np.flatnonzero(example.labels > NOTHING)
        roles = [(*CONTROLS, Role.IMAGE)[label] for label in example.labels[rows]]
        chosen.append(winners_columns(columns, rows, roles))
        own_weights.append(weight[rows])
        margins.append((example.areas - example.table.boxes)[rows] * [-1, -1, 1, 1] / example.table.em)
    boxed, targets = Examples(chosen, own_weights), np.arcsinh(np.concatenate(margins))
    settings = {"objective": "huber", "alpha": 0.15, "learning_rate": 0.3, "lambda_l2": 2}
    return boxed.question([boxed.trees(side, 120, **settings)[0] for side in targets.T])


def _fit_disabled(
    examples: Sequence[Example], tables: Sequence[Mapping[str, Column]], weights: Sequence[Column]
) -> Question:
    """Most recordings mark no control so, however grey it is; only the folders that mark some are truth for it.

    But tabs and links are often faint and hardly ever disabled, so those of every folder count.
    """
    marking = {example.part for example in examples if not example.enabled[example.labels >= 0].all()}
    chosen, own_weights, labels = [], [], []
    for example, columns, weight in zip(examples, tables, weights, strict=True):
        is_tab = sum(columns.get(f"it or its kin is proposed by {rule}", 0) for rule in ("tabs", "side_tabs")) > 0
        is_tab &= (example.labels == CONTROLS.index(Role.RADIO_BUTTON)) & (columns["marks in it"] == 0)
        is_known = is_tab | (example.labels == CONTROLS.index(Role.LINK)) | (example.part in marking)
        if len(rows := np.flatnonzero(is_known & (example.labels >= 0))):
            own = winners_columns(columns, rows, [CONTROLS[label] for label in example.labels[rows]])
            chosen.append({name: column for name, column in own.items() if OF_SHADES.search(name)})
            own_weights.append(weight[rows])
            labels.append(~example.enabled[rows])
    marked = Examples(chosen, own_weights)
    settings = {"objective": "binary", "learning_rate": 0.1, "num_leaves": 8, "feature_fraction": 0.4}
    signs = [-name.startswith(("contrast", "strength of its ink")) for name in marked.names]  # fainter is never safer
    return marked.question(marked.trees(np.concatenate(labels), 120, monotone_constraints=signs, **settings))


def fit_second_look(examples: Sequence[Example], firsts: Mapping[Example, Verdict]) -> dict[str, Question]:
    """`firsts` are the verdicts of judges that had not seen those screens, as the shipped one will not have."""
    tables, weights = [dict(company(e.table, firsts[e])) for e in examples], row_weights(examples)
    every = Examples(tables, weights)
    labels, known = np.concatenate([e.labels for e in examples]), np.concatenate([e.known for e in examples])
    starts = log_odds_of(np.concatenate([firsts[e].chances for e in examples]))
    settings = {
        "objective": "binary",
        "learning_rate": 0.06,
        "num_leaves": 16,
        "feature_fraction": 0.4,
        "lambda_l2": 50,
    }
    sums = (
        every.trees(holds, rounds, known[:, sort], starts[:, sort], **settings)[0]
        for sort, (holds, rounds) in enumerate(((labels >= 0, 80), (labels == IMAGE, 40)))
    )
    asked = [(e.labels >= 0) & (firsts[e].chances[:, 0] > WORTH_A_ROLE) for e in examples]
    controls, rows = Examples(*_rows(tables, weights, asked)), np.concatenate(asked)
    odds = role_odds(np.concatenate([firsts[e].roles for e in examples]))[rows]
    of_roles = settings | {
        "objective": "multiclass",
        "num_class": len(CONTROLS),
        "num_leaves": 8,
        "learning_rate": 0.15,
    }
    roles = controls.trees(labels[rows], 20, start=odds, **of_roles)
    return {"sort again": every.question(list(sums)), "role again": controls.question(roles)}
