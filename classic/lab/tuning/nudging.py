"""What the judge said of each row of an app's screens, beside what is true there; and the nudges that close the gap."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt

import numpy as np
from scipy.special import softmax

from classic.core.geometry import overlap_table
from classic.core.params import Params
from classic.core.roles import Role
from classic.engine.pipeline import Pipeline
from classic.lab.datasets.sample import Covers
from classic.lab.tuning import boosting
from classic.lab.tuning.boosting import Rows
from classic.lab.tuning.labels import IMAGE, NOTHING, labelled_rows, labelled_sets, true_elements
from classic.lab.tuning.reading import Reading
from classic.stages.classify import RuleClassifier, measured
from classic.stages.group import RuleGrouper, judged_sets
from classic.stages.group.arrangement import Arrangement
from classic.stages.group.sets import measure_sets
from classic.stages.judge.roles import CONTROLS, log_odds_of, role_odds, winners_columns
from classic.stages.layout.page import Page
from classic.stages.measure import Table
from classic.stages.measure.arrays import Column
from classic.stages.taught.lessons import Nudge
from classic.stages.taught.nudges import AREA, GROUP, ROLE, SORT, SUMS

HOPELESS = -6  # log odds of a row that teaches nothing by being nothing
CROWD = 40  # true rows; each of more counts for less, since figures are means over screens
SLOPES = {SORT: boosting.of_chances, ROLE: boosting.of_shares, AREA: boosting.of_margins, GROUP: boosting.of_chances}

Evidence = Mapping[str, Rows]
"""Of one screen, for each question."""


def of_leaves(reading: Reading, pipeline: Pipeline, params: Params) -> Evidence:
    truth, page = reading.truth, Page(reading.scene, reading.found.proposals, params)
    if not isinstance(pipeline.classifier, RuleClassifier) or Covers.ELEMENTS not in truth.sample.covers:
        return {}
    if not true_elements(truth) or not (offered := measured(page)):
        return {}
    judged = pipeline.classifier.hear(page, table := offered[1])
    verdict, is_told = judged.verdict, _is_told(reading, table)
    labels, known, areas, _ = labelled_rows(truth, table)
    real = np.flatnonzero(labels > NOTHING)
    weight, roles = _weight(len(real)), [(*CONTROLS, Role.IMAGE)[label] for label in labels[real]]
    winners, margins = winners_columns(verdict.columns, real, roles), (areas - table.boxes)[real] * [-1, -1, 1, 1]
    wanted = np.arcsinh(margins / table.em)
    said = judged.judge.questions[AREA](winners)
    found = {AREA: Rows(winners, said, np.where(is_told[real], wanted, said), np.full(wanted.shape, weight))}
    if Covers.ROLES in truth.sample.covers:
        odds, sorts = log_odds_of(verdict.chances), np.stack([labels >= 0, labels == IMAGE], 1)
        telling = (odds > HOPELESS).any(1) | (labels > NOTHING)
        found[SORT] = _some(
            Rows(verdict.columns, odds, np.where(is_told, sorts, verdict.chances), weight * known), telling
        )
        odds = role_odds(verdict.roles)
        is_role = np.where(is_told, labels[:, None] == np.arange(len(CONTROLS)), softmax(odds, axis=1))
        found[ROLE] = _some(Rows(verdict.columns, odds, is_role, np.full(odds.shape, weight)), labels >= 0)
    return found


def _is_told(reading: Reading, table: Table) -> Column:
    """In a corrected tree, only the rows that lie on a change. The others are wanted as they are, and so hold back."""
    if not reading.is_corrected:
        return np.ones((len(table.boxes), 1), bool)
    ours, theirs = ({(n.role, n.box) for n in side} for side in (reading.found.root.leaves(), reading.true))
    return np.asarray(overlap_table(table.boxes, [box for _, box in ours ^ theirs]).any(1, keepdims=True))


def of_groups(reading: Reading, pipeline: Pipeline, params: Params) -> Evidence:
    truth, layout = reading.truth, Arrangement(reading.scene, reading.found.elements, params)
    judge = pipeline.grouper.judge if isinstance(pipeline.grouper, RuleGrouper) else None
    if not judge or not truth.layout.groups or not (sets := judged_sets(layout)).offers:
        return {}
    (labels, known), columns = labelled_sets(truth, layout, sets), measure_sets(layout, sets)
    odds = judge.questions[GROUP](columns)
    every = Rows(columns, odds, labels[:, None], _weight(labels.sum()) * known[:, None])
    return {GROUP: _some(every, (odds[:, 0] > HOPELESS) | (labels > 0))}


def _weight(true_rows: float) -> float:
    return sqrt(min(CROWD / max(true_rows, 1), 1))


def _some(rows: Rows, chosen: Column) -> Rows:
    return Rows({name: column[chosen] for name, column in rows.columns.items()}, *(part[chosen] for part in rows[1:]))


def nudges_for(screens: Sequence[Evidence]) -> Iterator[Nudge]:
    for question, slopes in SLOPES.items():
        if own := [found[question] for found in screens if question in found and len(found[question].sums)]:
            yield from boosting.fitted(own, slopes, SUMS[question])
