"""Logistic regression in which a reason for a claim can only help it, and one against can only harm it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classic.core.claims import BASE, Claim

PRIOR = 1.0  # log odds that a reason is worth until screens say otherwise
STIFFNESS = 1.0  # of the pull towards it, in examples
APP_LIMIT = 80  # examples that one app counts for at most; a long list is one design, not a hundred
STEPS = 30


class Example(NamedTuple):
    app: str
    claim: Claim
    is_right: bool
    weight: float = 1


def fit(examples: Sequence[Example]) -> dict[str, float]:
    signs = {name: -1 for example in examples for name in example.claim.despite}
    signs = dict(sorted((signs | {name: 1 for example in examples for name in example.claim.because}).items()))
    column = {name: index + 1 for index, name in enumerate(signs)}
    held = np.zeros((len(examples), len(signs) + 1))
    held[:, 0] = 1
    per_app: Counter[str] = Counter()
    for row, (app, claim, _, weight) in zip(held, examples, strict=True):
        per_app[app] += weight
        for name, extent in (*claim.because.items(), *claim.despite.items()):
            row[column[name]] = extent
    right = np.array([example.is_right for example in examples], float)
    counts = np.array([e.weight * min(1, APP_LIMIT / per_app[e.app]) for e in examples])
    weights = _newton(held, right, counts, np.array([0, *signs.values()]))
    return {name: round(float(weight), 2) for name, weight in zip((BASE, *signs), weights, strict=True)}


def _newton(held, right, counts, signs):
    prior = PRIOR * signs
    stiffness = np.where(signs == 0, STIFFNESS / 10, STIFFNESS)

    def loss(weights):
        odds = held @ weights
        return counts @ (np.logaddexp(0, odds) - right * odds) + stiffness @ (weights - prior) ** 2 / 2

    weights = np.zeros(len(signs))
    for _ in range(STEPS):
        chances = 1 / (1 + np.exp(-held @ weights))
        slope = held.T @ (counts * (chances - right)) + stiffness * (weights - prior)
        free = (weights != 0) | (slope * signs <= 0)
        curve = (held[:, free].T * (counts * chances * (1 - chances))) @ held[:, free] + np.diag(stiffness[free])
        step = np.zeros_like(weights)
        step[free] = np.linalg.solve(curve, slope[free])
        tries = (weights - step / 2**halvings for halvings in range(12))
        before = loss(weights)
        weights = next((w for w in (np.where(t * signs < 0, 0, t) for t in tries) if loss(w) < before), weights)
        if before - loss(weights) < 1e-4:
            break
    return weights
