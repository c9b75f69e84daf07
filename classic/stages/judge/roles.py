"""The judge's verdict on the candidates for leaves: a chance for each role, and a hit area."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from classic.core.classes import KIND_OF
from classic.core.geometry import areas
from classic.core.roles import Role, spoken
from classic.stages.judge import Judge, Question, chance_of
from classic.stages.judge.words import word_columns
from classic.stages.measure import Table
from classic.stages.measure.arrays import MISSING, SIDES, Column, Corners, greatest, of

CONTROLS = (
    *(Role.BUTTON, Role.LINK, Role.MENU_ITEM, Role.DISCLOSURE_TRIANGLE, Role.TEXT_FIELD, Role.TEXT_AREA),
    *(Role.INCREMENTOR, Role.POP_UP_BUTTON, Role.CHECK_BOX, Role.RADIO_BUTTON, Role.SLIDER),
)
WAYS = tuple(dict.fromkeys(KIND_OF[role] for role in CONTROLS))
IN_WAY = np.array([[KIND_OF[role] == way for way in WAYS] for role in CONTROLS], float)
SORTS = "control", "image"
LEAST_SHARE = 1e-3  # that a first look leaves to any role
WORTH_A_ROLE = 0.02  # a candidate that is less likely to be a control is not asked which


class Verdict(NamedTuple):
    chances: Column
    """For each row, that it is each of `SORTS`."""
    roles: Column
    """If it is a control, that it has each role of `CONTROLS`."""
    columns: Mapping[str, Column]
    """All that was weighed."""

    @property
    def ways(self) -> Column:
        return np.asarray((self.roles[:, :, None] * IN_WAY).sum(1))


def first_look(judge: Judge, table: Table) -> Verdict:
    """At each candidate by itself."""
    columns = {**table.columns, **dict(word_columns(table, judge.words))}
    chances = chance_of(judge.questions["sort"](columns))
    return Verdict(chances, _shares(_asked(judge.questions["role"], columns, chances)), columns)


def _asked(question: Question, columns: Mapping[str, Column], chances: Column) -> Column:
    odds, asked = np.zeros((len(chances), len(CONTROLS))), np.flatnonzero(chances[:, 0] > WORTH_A_ROLE)
    odds[asked] = question.forest(question.matrix(columns)[:, asked])
    return odds


def role_odds(roles: Column) -> Column:
    return np.asarray(np.log(roles + LEAST_SHARE))


def _shares(log_odds: Column) -> Column:
    odds = np.exp(log_odds - log_odds.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def log_odds_of(chances: Column) -> Column:
    bounded = chances.clip(1e-6, 1 - 1e-6)
    return np.asarray(np.log(bounded / (1 - bounded)))


def company(table: Table, first: Verdict) -> Iterator[tuple[str, Column]]:
    """What the first look made of each candidate's rivals, its neighbours, and those like it in its runs."""
    count, (one, other) = len(table.boxes), table.rivals
    is_larger = areas(table.boxes)[other] > areas(table.boxes)[one]
    ways = first.ways * first.chances[:, :1]
    is_piece = first.columns.get("is one text", np.zeros(count)) + first.columns.get("is one glyph", 0) > 0
    for sort, own in zip(SORTS, first.chances.T, strict=True):
        yield f"first impression as {sort}", own
        for size, pairs in (("larger", is_larger), ("smaller", ~is_larger)):
            yield f"its best {size} rival as {sort}", greatest(count, one[pairs], own[other[pairs]], 0)
        # A piece is as likely to be in a control as its best rival is to be one.
        best = np.maximum(own, greatest(count, one, own[other], 0))
        yield f"its lead as {sort}", own - greatest(count, one, own[other], 0)
        yield f"the screen's share of {sort}s", np.full(count, best[is_piece].mean() if is_piece.any() else 0)
        yield from (
            (f"the piece {side} as {sort}", of(best, at)) for side, at in zip(SIDES, table.neighbours, strict=True)
        )
    weight, (one, other) = first.chances[:, 0], table.kin
    for role, own in zip(map(spoken, CONTROLS), first.roles.T, strict=True):
        yield f"first impression as {role}", own
        pooled = own * weight + np.bincount(one, (own * weight)[other], count)
        yield f"its kin as {role}", pooled / (weight + np.bincount(one, weight[other], count))
        yield f"the screen's share of {role}s", np.full(count, (own * weight).sum() / (weight.sum() + 1))
    yield "its kin together as control", weight + np.bincount(one, weight[other], count)
    # Like candidates have the same parts.
    parts = [first.columns[name].clip(0, 2) for name in ("texts in it", "glyphs in it")]
    make = parts[0] * 3 + parts[1] + 9 * (first.columns["how much of its face it is"] == 1)
    for name, run in (*table.runs.items(), ("screen", np.rint(first.columns["height"] * 3).clip(0, 20))):
        _, set_of = np.unique(run * 18 + make, return_inverse=True)
        others = np.where(run >= 0, np.bincount(set_of)[set_of] - 1, 0)
        yield f"others like it in its {name}", others
        for what, own in zip((*SORTS, *map(spoken, WAYS)), np.hstack([first.chances, ways]).T, strict=True):
            mean = (np.bincount(set_of, own)[set_of] - own) / np.maximum(others, 1)
            yield f"those like it in its {name} as {what}", np.where(others > 0, mean, MISSING)


def second_look(judge: Judge, table: Table, first: Verdict) -> Verdict:
    """At each candidate in its company. It adds to the log odds of the first."""
    columns = {**first.columns, **dict(company(table, first))}
    chances = chance_of(log_odds_of(first.chances) + judge.questions["sort again"](columns))
    roles = _shares(role_odds(first.roles) + _asked(judge.questions["role again"], columns, chances))
    return Verdict(chances, roles, columns)


def winners_columns(columns: Mapping[str, Column], rows: Column, roles: Sequence[str]) -> dict[str, Column]:
    judged = {f"judged as {spoken(role)}": np.array(roles) == role for role in dict.fromkeys(roles)}
    return {**{name: column[rows] for name, column in columns.items()}, **judged}


def hit_areas(judge: Judge, table: Table, verdict: Verdict, rows: Column, roles: Sequence[str]) -> Corners:
    """Each side is moved out by the inverse hyperbolic sine of its margin, so small ones are told finely."""
    margins = np.sinh(judge.questions["area"](winners_columns(verdict.columns, rows, roles))) * table.em
    return np.asarray(table.boxes[rows] + margins * [-1, -1, 1, 1])


def disabled(judge: Judge, verdict: Verdict, rows: Column, roles: Sequence[str]) -> Column:
    """The chance that each is greyed out."""
    return chance_of(judge.questions["disabled"](winners_columns(verdict.columns, rows, roles))[:, 0])
