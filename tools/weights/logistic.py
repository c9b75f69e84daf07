"""Logistic regression in which a reason for a claim can only help it, and one against can only harm it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from classic.core.claims import BASE, Claim

PRIOR = 1.0  # log odds that a reason is worth until screens say otherwise
STIFFNESS = 1.0  # of the pull towards it, in examples
APP_LIMIT = 80  # examples that one app counts for at most; a long list is one design, not a hundred


class Example(NamedTuple):
    app: str
    claim: Claim
    is_right: float
    weight: float = 1


def fit(examples: Sequence[Example], prior: float = PRIOR, stiffness: float = STIFFNESS) -> dict[str, float]:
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
    weights = _most_likely(held, right, counts, np.array([0, *signs.values()]), prior, stiffness)
    return {name: round(float(weight), 2) for name, weight in zip((BASE, *signs), weights, strict=True)}


def _most_likely(held, right, counts, signs, worth, pull):
    prior, stiffness = worth * signs, np.where(signs == 0, pull / 20, pull)
    held = csr_array(held)

    def loss_and_slope(weights):
        odds, off = held @ weights, weights - prior
        loss = counts @ (np.logaddexp(0, odds) - right * odds) + stiffness @ off**2 / 2
        return loss, held.T @ (counts * (expit(odds) - right)) + stiffness * off

    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in signs]
    return minimize(loss_and_slope, np.zeros(len(signs)), jac=True, bounds=bounds, method="L-BFGS-B").x
