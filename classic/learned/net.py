"""`--classifier net`: the shipped network is heard beside the judge, on the same candidates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classic.core.classes import Kind, kind_of
from classic.core.geometry import areas
from classic.learned.net_maps import Network
from classic.stages.classify import Judged, RuleClassifier
from classic.stages.judge import chance_of
from classic.stages.judge.roles import CONTROLS, log_odds_of
from classic.stages.layout.page import Page
from classic.stages.measure import Table
from classic.stages.measure.arrays import Corners, Indices, shared_area
from classic.stages.options import StageOptions

# The network's share of the say: on whether a thing is a control or an image, on its role, and on its hit area.
SORT_SHARE, ROLE_SHARE, AREA_SHARE = np.array([0.4, 0.2]), 0.5, 0.15
SURE = 0.02  # it is never heard as surer than this, either way
SAME_THING = 0.3  # of the larger box; where the two share less, the network means something else
KINDS = [kind_of(role) for role in CONTROLS]


@dataclass(frozen=True)
class Heard(Judged):
    seen: Corners
    """For each row, the box that the network sees there."""

    def corners(self, rows: Indices, roles: Sequence[str]) -> Corners:
        judged, seen = super().corners(rows, roles), self.seen[rows]
        agree = shared_area(judged, seen) > SAME_THING * np.maximum(areas(judged), areas(seen))
        return np.asarray(judged + AREA_SHARE * agree[:, None] * (seen - judged))


class NetClassifier(RuleClassifier):
    def __init__(self, options: StageOptions) -> None:
        super().__init__(options)
        self.network = Network()

    def hear(self, page: Page, table: Table) -> Judged:
        verdict, (kinds, seen) = super().hear(page, table).verdict, self.network(page.screen).within(table.boxes)
        sorts = np.stack([kinds[:, Kind.PRESS :].sum(1), kinds[:, Kind.IMAGE]], 1).clip(SURE, 1 - SURE)
        chances = chance_of((1 - SORT_SHARE) * log_odds_of(verdict.chances) + SORT_SHARE * log_odds_of(sorts))
        # It tells kinds apart, so the roles of one kind keep their proportions.
        judged = (verdict.roles[:, :, None] * np.equal.outer(KINDS, KINDS)).sum(1)
        roles = verdict.roles * ((kinds[:, KINDS] / sorts[:, :1] + SURE) / (judged + SURE)) ** ROLE_SHARE
        verdict = verdict._replace(chances=chances, roles=roles / roles.sum(1, keepdims=True))
        return Heard(page, table, verdict, self.judge, self.weights, seen)
